//! Troops counted in blocks, and their headquarters.

use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::model::PowerId;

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

/// On a seat: what it has left to place in a build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recruits {
    pub corps: u32,
    pub points: u32,
    /// The places in the tables of the corps that it has raised.
    pub raised: Vec<u8>,
}
