//! The orders of the hex field, what is told of them, and why they are refused.

use serde::{Deserialize, Serialize};

use crate::model::{
    Boon, BoonKind, CardKind, Command, Decision, Facing, Happening, HexTerrain, Order, ProvinceId,
    Refusal, Salvo, SeatId, Spoil, Spot, Stand, Who,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldOrder {
    Play(CardKind),
    Discard(CardKind),
    /// A unit's move, and a leader's own.
    March(Spot, Spot),
    Ride(Spot, Spot),
    Face(Spot, Facing),
    /// Comes out of square.
    Reform(Spot),
    Attack(Spot, Spot),
    Square,
    Retire,
    Forestall,
    /// Takes ground, or breaks through to a hex beyond it.
    Advance(Spot),
    /// Takes a guerrilla counter by scouting, and spends one.
    Rouse,
    Ambush,
    Spend(Boon),
    /// At the players' own board: a side spends glory, or rolls for a capture.
    Note(usize, BoonKind),
    Capture(usize, Spoil),
    Banners([u8; 2]),
}

impl From<FieldOrder> for Order {
    fn from(order: FieldOrder) -> Self {
        Self::Tactics(order)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldNews {
    /// A battle of the campaign's list comes up.
    Announced {
        plan: u8,
        at: ProvinceId,
    },
    Deployed(ProvinceId),
    Drew {
        seat: SeatId,
        cards: Vec<CardKind>,
    },
    Played {
        seat: SeatId,
        command: Command,
    },
    Discarded {
        seat: SeatId,
        card: CardKind,
    },
    Marched {
        who: Who,
        to: Spot,
    },
    Turned {
        who: Who,
        facing: Facing,
    },
    Squared {
        who: Who,
        formed: bool,
    },
    Struck(Salvo),
    /// `lost` blocks were for want of room.
    FellBack {
        who: Who,
        to: Spot,
        lost: u8,
    },
    Advanced {
        who: Who,
        to: Spot,
    },
    Imperilled {
        who: Who,
        hit: bool,
    },
    Broken(Who),
    Quit(Who),
    Captured {
        seat: SeatId,
        spoil: Spoil,
        taken: bool,
    },
    Roused(SeatId),
    Ambushed {
        seat: SeatId,
        worked: bool,
    },
    Spent {
        seat: SeatId,
        boon: BoonKind,
        on: Option<Who>,
    },
    /// With the field as it was left.
    Decided(Box<(Decision, HexTerrain, Vec<Stand>)>),
}

impl From<FieldNews> for Happening {
    fn from(news: FieldNews) -> Self {
        Self::Tactics(news)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldRefusal {
    NotHeld(CardKind),
    Usable(CardKind),
    NoUnit(Spot),
    NoLeader(Spot),
    NoEnemy(Spot),
    /// The card does not reach it, or has no order left for it.
    NotCalled(Spot),
    OrdersSpent,
    Moved(Spot),
    Fought(Spot),
    Halted,
    InSquare(Spot),
    NotInSquare(Spot),
    Pinned(Spot),
    NoWay(Spot),
    AlreadyFacing,
    MustFaceEnemy,
    TooLateToTurn,
    MarchedTooFar(Spot),
    Disordered(Spot),
    OutOfRange(Spot),
    InContact(Spot),
    NoFire,
    OutOfSight(Spot),
    NoDice,
    NoSquare,
    NoRetiring,
    FromBehind,
    NoFirstStrike,
    Impetuous(Spot),
    NoGlory,
    Glorified(Spot),
    GunsNotHeroic,
    TooLateForGlory,
    NoGuerrillas,
    NoMilitia,
    NoBillet(Spot),
    NoSpoil(Spoil),
    Banners([u8; 2]),
}

impl From<FieldRefusal> for Refusal {
    fn from(refusal: FieldRefusal) -> Self {
        Self::Tactics(refusal)
    }
}
