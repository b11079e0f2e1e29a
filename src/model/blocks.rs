//! Armies counted in blocks: their headquarters, their stores, and the orders written for them.

use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::*;

/// A place in the tables' list of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BlockKind(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quality {
    Militia,
    Regular,
    Elite,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Militia, Self::Regular, Self::Elite];

    pub fn word(self) -> &'static str {
        match self {
            Self::Militia => "militia",
            Self::Regular => "regular",
            Self::Elite => "elite",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Block(pub BlockKind, pub Quality);

/// The most blocks that one headquarters commands.
pub const MOST_BLOCKS: u16 = 999;

/// How many there are of each block, in order, with none of them nought.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blocks(Vec<(Block, u16)>);

impl Blocks {
    pub fn of(block: Block, count: u16) -> Self {
        Self((count > 0).then_some((block, count)).into_iter().collect())
    }

    pub fn regular(kind: BlockKind, count: u16) -> Self {
        Self::of(Block(kind, Quality::Regular), count)
    }

    pub fn each(&self) -> impl DoubleEndedIterator<Item = (Block, u16)> + Clone {
        self.0.iter().copied()
    }

    pub fn count(&self, block: Block) -> u16 {
        self.each().find(|it| it.0 == block).map_or(0, |it| it.1)
    }

    pub fn total(&self) -> u32 {
        self.each().map(|it| u32::from(it.1)).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn includes(&self, part: &Self) -> bool {
        part.each().all(|(block, count)| self.count(block) >= count)
    }
}

impl Add<&Self> for Blocks {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        for (block, count) in other.each() {
            match self.0.binary_search_by_key(&block, |it| it.0) {
                Ok(place) => self.0[place].1 = self.0[place].1.saturating_add(count),
                Err(place) => self.0.insert(place, (block, count)),
            }
        }
        self
    }
}

impl Sub<&Self> for Blocks {
    type Output = Self;

    /// Stops at nothing left.
    fn sub(mut self, other: &Self) -> Self {
        self.0.iter_mut().for_each(|it| it.1 = it.1.saturating_sub(other.count(it.0)));
        self.0.retain(|it| it.1 > 0);
        self
    }
}

impl Sum for Blocks {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, more| sum + &more)
    }
}

/// A power has a fixed set, and one that is off the map can be formed anew. An army's headquarters
/// may have no blocks, and is then a `Leader` instead of a `Corps`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headquarters {
    pub rating: u8,
    pub of_army: bool,
    /// It commands ships, and nothing else.
    pub afloat: bool,
}

/// The power that raises its troops in a province, for as long as it holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HomeOf(pub PowerId);

/// What one power has laid up in a province.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    /// Logistics points.
    pub points: u8,
    /// Captured points that are destroyed unless a convoy takes them away this turn.
    pub booty: u8,
    /// One that it has built. A home has its own besides.
    pub depot: bool,
}

/// In the order of the powers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stores(pub Vec<(PowerId, Stock)>);

/// What is written for a headquarters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    #[default]
    NoOrders,
    Hold,
    Move(ProvinceId),
}

/// On a seat: its secret orders for the turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dispositions {
    /// In the order of the headquarters.
    pub errands: Vec<(PieceId, Errand)>,
    /// From and to, in order.
    pub convoys: Vec<(ProvinceId, ProvinceId)>,
    pub sealed: bool,
}

impl Dispositions {
    pub fn errand(&self, hq: PieceId) -> Option<Errand> {
        self.errands.iter().find(|it| it.0 == hq).map(|it| it.1)
    }
}

/// What became of a headquarters' last orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    Idle,
    Holding,
    Marched,
    /// It went beyond its pace.
    Forced,
    /// It met the enemy on the road, and was driven back to where it started.
    Repulsed,
}

/// On a seat: what it has left to place in a build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recruits {
    pub corps: u32,
    pub points: u32,
    /// The places in the tables of the corps that it has raised.
    pub raised: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BlockOrder {
    Write {
        hq: PieceId,
        errand: Errand,
    },
    Convoy {
        from: ProvinceId,
        to: ProvinceId,
    },
    /// Strikes a convoy out again.
    Halt {
        from: ProvinceId,
        to: ProvinceId,
    },
    /// To a headquarters in the same place, or to one off the map, which is formed there.
    Assign {
        from: PieceId,
        to: PieceId,
        blocks: Blocks,
    },
    /// Two regular blocks become an elite and a militia one.
    Combine {
        hq: PieceId,
        kind: BlockKind,
    },
    /// A regular block becomes two of militia.
    Split {
        hq: PieceId,
        kind: BlockKind,
    },
    Raise {
        corps: u8,
        at: ProvinceId,
    },
    Stock(ProvinceId),
    /// The army that came from here is the main one.
    Lead(ProvinceId),
    Reward(PieceId),
    Result(BlockResult),
}

impl From<BlockOrder> for Order {
    fn from(order: BlockOrder) -> Self {
        Self::Blocks(order)
    }
}

/// Why a written order counts for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flaw {
    NoRoad,
    /// It can take only so many steps.
    TooFar(u8),
    /// A battle is still to be fought here.
    Pending(ProvinceId),
    OutOfSeason,
    NothingToSend,
    RoadTaken,
    NoRoom,
}

/// What settled a meeting on a road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mastery {
    Scouting([u32; 2]),
    Numbers([u32; 2]),
    Die,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BlockNews {
    VoidMarch {
        hq: PieceId,
        to: ProvinceId,
        flaw: Flaw,
    },
    VoidConvoy {
        from: ProvinceId,
        to: ProvinceId,
        flaw: Flaw,
    },
    Sealed(SeatId),
    Weather(std::sync::Arc<str>),
    /// Lost away from any battle.
    Wasted {
        hq: PieceId,
        blocks: Blocks,
    },
    Convoyed {
        power: PowerId,
        from: ProvinceId,
        to: ProvinceId,
    },
    /// The first power drives the second back along the road.
    Met {
        powers: [PowerId; 2],
        from: ProvinceId,
        to: ProvinceId,
        by: Mastery,
    },
    Plundered {
        by: PowerId,
        of: PowerId,
        at: ProvinceId,
        kept: u8,
        booty: u8,
        burnt: u8,
        depot: bool,
    },
    BootyBurnt {
        power: PowerId,
        at: ProvinceId,
    },
    DepotBuilt {
        power: PowerId,
        at: ProvinceId,
    },
    Stocked {
        power: PowerId,
        at: ProvinceId,
    },
    Raised {
        hq: PieceId,
        corps: u8,
        at: ProvinceId,
    },
    Assigned {
        from: PieceId,
        to: PieceId,
        blocks: Blocks,
        formed: bool,
    },
    Exchanged {
        hq: PieceId,
        from: Blocks,
        to: Blocks,
    },
    Arrayed(Box<BlockBattle>),
    Fought(Box<BlockBattleReport>),
    /// Too few blocks were left for a headquarters. They join another, or are lost.
    BrokenUp {
        hq: PieceId,
        into: Option<PieceId>,
    },
    Rewarded {
        hq: PieceId,
        rating: u8,
    },
}

impl From<BlockNews> for Happening {
    fn from(news: BlockNews) -> Self {
        Self::Blocks(news)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum BlockRefusal {
    NoSuchBlocks(PieceId),
    TooFew { hq: PieceId, least: u8 },
    TooMany(PieceId),
    NoHeadquartersLeft,
    NotHome(ProvinceId),
    NoHarbour(ProvinceId),
    WrongService(PieceId),
    NoCorpsLeft,
    NoPointsLeft,
    RaisedEnough { corps: u8, most: u8 },
    Full(ProvinceId),
    NoPoint(ProvinceId),
    HasDepot(ProvinceId),
    NoConvoy,
    NoArmyFrom(ProvinceId),
    AtBest(PieceId),
    NotEngaged(PieceId),
    WinnerWipedOut,
}

impl From<BlockRefusal> for Refusal {
    fn from(refusal: BlockRefusal) -> Self {
        Self::Blocks(refusal)
    }
}
