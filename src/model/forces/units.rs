//! What a regime's units have besides their number.

use serde::{Deserialize, Serialize};

use crate::model::{ActionPoints, BlockKind, Blocks, ProvinceId, Readiness};

pub const FULL_READINESS: Readiness = Readiness(100);

/// On a corps, fleet or leader: what it is fit for this month.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitness {
    pub readiness: Readiness,
    pub points: ActionPoints,
    pub moved: bool,
}

/// On the corps of a minor country.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Auxiliary {
    /// All must be held. It is raised in the first.
    pub towns: Vec<ProvinceId>,
    pub blocks: Blocks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Irregulars {
    pub kind: BlockKind,
    pub limit: u16,
    /// How many come together.
    pub band: u16,
    pub summons: Summons,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Summons {
    /// All that are lacking, in these months, at these towns.
    Seasons(Vec<u8>, Vec<ProvinceId>),
    /// One band a month, while the regime is at war and its homeland is occupied.
    Occupation,
}
