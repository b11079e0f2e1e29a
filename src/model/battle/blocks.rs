//! A battle between armies counted in blocks: how it is laid out, and how it ended.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Blocks, Method, Modifier, PieceId, PowerId, ProvinceId, Weather};

/// A side of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    North,
    East,
    South,
    West,
}

impl Edge {
    pub fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
            Self::West => Self::East,
        }
    }
}

/// Where a main army may set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deployment {
    /// It was there first.
    Occupying,
    /// It attacks an occupier, with the better scouting or without.
    Attacking { scouted: bool },
    /// Both armies were on the march.
    Meeting { scouted: bool },
}

/// The headquarters of one side that came by one road, or that stood there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contingent {
    pub hqs: Vec<PieceId>,
    pub from: Option<ProvinceId>,
    pub edge: Edge,
    /// The turn on which it enters. None for the main army.
    pub arrives: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wing {
    pub power: PowerId,
    /// The main army first.
    pub armies: Vec<Contingent>,
    pub deployment: Deployment,
    /// The main army's.
    pub scouting: u32,
    pub trains: u8,
    /// It had no orders and no road, so the enemy has the first turn to himself.
    pub surprised: bool,
    /// What the scenario's gauges add to its die.
    pub spirit: Vec<Modifier>,
}

impl Wing {
    pub fn hqs(&self) -> impl Iterator<Item = PieceId> + Clone {
        self.armies.iter().flat_map(|army| army.hqs.iter().copied())
    }
}

/// On a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockBattle {
    pub province: ProvinceId,
    pub wings: [Wing; 2],
    pub weather: Arc<Weather>,
}

/// On a seat: the road of the army that it has named as its main one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vanguard(pub ProvinceId);

/// On a seat: it may raise the rating of one headquarters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Laurels;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockResult {
    /// A place in the battle's pairs.
    pub winner: usize,
    pub losses: Vec<(PieceId, Blocks)>,
    /// The `winner` is then the defender, who keeps the field and gains nothing else.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_drawn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockBattleReport {
    #[serde(rename = "array")]
    pub block_battle: BlockBattle,
    pub method: Method,
    pub winner: usize,
    pub engaged: [Blocks; 2],
    pub lost: [Blocks; 2],
    pub decisive: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_drawn: bool,
}
