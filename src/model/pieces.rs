//! What stands on the map: corps with their units, and leaders.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{
    Figures, Grade, NationId, PieceId, PowerId, ProvinceId, Round, SeatId, Share, SideId, UnitId,
};

/// Whose a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub seat: SeatId,
    pub power: PowerId,
    pub side: SideId,
    pub nation: NationId,
}

/// A piece without one has left the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location(pub ProvinceId);

/// A body of troops that moves as one. It has a [`Roster`] of units, or `Troops` in factors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corps;

/// On a corps that must pass a test to obey.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commander {
    pub name: Arc<str>,
    /// The percentile roll that passes his orders test.
    pub rating: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leader;

/// What a leader does for an orders test, and for a battle by dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bonus {
    /// Taken off the orders roll of a corps that he attaches to.
    pub orders: u8,
    /// Added to his side's battle die.
    pub battle: u8,
}

/// The round in which a piece last used its move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Acted(pub Round);

/// On a command that starts off the map, until a trigger brings it on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Awaited;

/// How a corps came to where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrived {
    pub from: ProvinceId,
    pub round: Round,
}

/// On a seat: the rest of a march, which waits while the triggers on its last step are tested.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Underway {
    pub pieces: Vec<PieceId>,
    pub to: ProvinceId,
    pub forced: bool,
}

/// Marks a corps that must fall back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Retiring {
    /// Declined battle, or drew one. With no road open it stays.
    Unbeaten,
    /// With no road open it surrenders.
    Beaten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arm {
    Infantry,
    Cavalry,
    Artillery,
    Engineers,
}

impl Arm {
    pub const ALL: [Self; 4] = [Self::Infantry, Self::Cavalry, Self::Artillery, Self::Engineers];

    pub fn word(self) -> &'static str {
        match self {
            Self::Infantry => "infantry",
            Self::Cavalry => "cavalry",
            Self::Artillery => "artillery",
            Self::Engineers => "engineers",
        }
    }
}

/// The most units in a corps, and the most figures in a unit.
pub const MOST_UNITS: usize = 200;
pub const MOST_FIGURES: u32 = 1000;

/// A unit as it took the field at the start of the campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Muster {
    pub name: Arc<str>,
    pub arm: Arm,
    pub figures: Figures,
    pub grade: Grade,
    pub ace: u8,
}

/// A corps' order of battle as first mustered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Establishment(pub Arc<[Muster]>);

/// A unit as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// What it brings to its next battle. None, once it is struck off.
    pub figures: Figures,
    pub grade: Grade,
    /// Every figure lost in battle to date.
    pub lost: Figures,
    /// How much of that loss has been paid for, by either option.
    pub paid: Share,
    /// How much of it was paid in figures.
    pub cut: Share,
}

impl From<&Muster> for Condition {
    fn from(muster: &Muster) -> Self {
        let (figures, grade) = (muster.figures, muster.grade);
        Self { figures, grade, lost: Figures(0), paid: Share(0), cut: Share(0) }
    }
}

/// The condition of each unit of the [`Establishment`], in the same order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster(pub Vec<Condition>);

/// The command cards of this round.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    /// In seat order: each draw takes one at random, so the pile holds no secret.
    pub pile: Vec<SeatId>,
    /// The card being played.
    pub card: Option<SeatId>,
    /// The leader who has ridden on that card.
    pub rider: Option<PieceId>,
}

/// A unit of a corps, as mustered and as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'w> {
    pub id: UnitId,
    pub muster: &'w Muster,
    pub now: Condition,
}
