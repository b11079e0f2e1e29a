//! A die, and the named modifiers to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{NationId, PieceId, Terrain};

/// Why a die was modified.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Why {
    Leader(PieceId),
    Strength,
    River,
    /// A field or a work, by name.
    Ground(Arc<str>),
    NoLeader,
    Cavalry,
    Terrain(Terrain),
    Crossing,
    Fortress,
    Months,
    FewDefenders,
    Crowding,
    ForcedMarch,
    Winter,
    Era,
    Home,
    Rest,
    Mouths,
    Setback,
    Sailors(NationId),
    OwnCoast,
    Harbour,
    Standing,
    Leaning,
    AtWar,
    Discontent,
    Occupying,
    Scouting,
    Surprise,
    NoTrains,
    Prepared,
    Guns,
    EnemyNear,
    Earthworks,
    /// By a scenario's own word.
    Named(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub why: Why,
    pub by: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub sides: u16,
    /// The bare die.
    pub value: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    /// A test passes on a modified roll of this or less.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<i32>,
    /// It passes on its target or more instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub high: bool,
}

impl Roll {
    pub fn bare(sides: u16, value: u16) -> Self {
        Self { sides, value, modifiers: Vec::new(), target: None, high: false }
    }

    pub fn total(&self) -> i32 {
        i32::from(self.value) + net(&self.modifiers)
    }

    pub fn success(&self) -> Option<bool> {
        self.target
            .map(|target| if self.high { self.total() >= target } else { self.total() <= target })
    }

    /// The bare die as a place in a list with one entry for each face.
    pub fn face(&self) -> usize {
        usize::from(self.value) - 1
    }
}

pub fn net(modifiers: &[Modifier]) -> i32 {
    modifiers.iter().map(|modifier| modifier.by).sum()
}

/// Those of these modifiers that apply and are not nothing.
pub fn modifiers<const N: usize>(all: [(Why, bool, i32); N]) -> Vec<Modifier> {
    let counted = all.into_iter().filter(|(_, applies, by)| *applies && *by != 0);
    counted.map(|(why, _, by)| Modifier { why, by }).collect()
}
