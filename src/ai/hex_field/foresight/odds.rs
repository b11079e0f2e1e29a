//! Attacks as chances, with no dice rolled: what one roll costs, and what becomes of a unit under several.

use crate::ai::hex_field::merit::{binomial, chance};
use crate::model::{Face, Manner, StandId};
use crate::rules::hex_field::HexBoard;

/// A unit with more blocks is reckoned to have so many.
const MOST_BLOCKS: usize = 7;
/// More are too rare for the room behind a unit to matter.
const MOST_FLAGS: u8 = 3;
const FLAG: f32 = 1.0 / Face::ALL.len() as f32;
/// In banners: being driven back.
const LOST_GROUND: f32 = 0.025;
/// What a block that has been driven back counts for in the next turn.
const RALLY: f32 = 0.55;

/// A chance for each number of blocks.
type Spread = [f32; MOST_BLOCKS + 1];

/// What one roll costs a unit that keeps its ground, and one that is driven off it.
#[derive(Default)]
pub struct Toll {
    standing: Spread,
    driven: Spread,
}

impl Toll {
    /// Flags count, and so do the blocks that are lost for want of room to retreat.
    pub fn of(field: &HexBoard, dice: u8, [id, target]: [StandId; 2], manner: Manner) -> Self {
        let hit = chance(field, id, target, manner);
        let stride = field.stride(target);
        let ignored = match manner {
            Manner::Parting => dice,
            Manner::Square => 0,
            _ => field.steadiness(target).total(),
        };
        let furthest = dice.saturating_sub(ignored).min(MOST_FLAGS) * stride;
        let room = furthest - field.flight(target, furthest).short;
        let mut toll = Self::default();
        for (hits, of_hits) in binomial(dice, hit) {
            for (flags, of_flags) in binomial(dice - hits, FLAG / (1.0 - hit)) {
                let hexes = flags.saturating_sub(ignored).saturating_mul(stride);
                let loss = usize::from(hits) + usize::from(hexes.saturating_sub(room));
                let is_driven = hexes.min(room) > 0 || manner == Manner::Parting;
                let spread = if is_driven { &mut toll.driven } else { &mut toll.standing };
                spread[loss.min(MOST_BLOCKS)] += of_hits * of_flags;
            }
        }
        toll
    }
}

/// What a unit may have left, in its hex and out of it. The chance that is missing is that it is broken.
#[derive(Clone, Copy)]
pub struct Fate {
    standing: Spread,
    driven: Spread,
    /// Those that it has now.
    blocks: usize,
    /// In banners: for being on the field at all, and for each block.
    presence: f32,
    block: f32,
}

impl Fate {
    pub fn new(blocks: u8, presence: f32, block: f32) -> Self {
        let blocks = usize::from(blocks).min(MOST_BLOCKS);
        let mut standing = Spread::default();
        standing[blocks] = 1.0;
        Self { standing, driven: Spread::default(), blocks, presence, block }
    }

    /// After a roll that has this chance of being made, if the unit is still in its hex.
    pub fn suffer(&mut self, toll: &Toll, chance: f32) {
        for blocks in 1..=self.blocks {
            let struck = self.standing[blocks] * chance;
            self.standing[blocks] -= struck;
            for loss in 0..blocks {
                self.standing[blocks - loss] += struck * toll.standing[loss];
                self.driven[blocks - loss] += struck * toll.driven[loss];
            }
        }
    }

    /// The mean of a measure, which is given a number of blocks and the chances of having them in the hex
    /// and out of it.
    fn sum(&self, measure: impl Fn(f32, f32, f32) -> f32) -> f32 {
        (1..=self.blocks).map(|it| measure(it as f32, self.standing[it], self.driven[it])).sum()
    }

    pub fn survival(&self) -> f32 {
        self.sum(|_, standing, driven| standing + driven)
    }

    /// The share of its present strength that should still be in its hex.
    pub fn holding(&self) -> f32 {
        self.sum(|blocks, standing, _| blocks * standing) / self.blocks as f32
    }

    /// The share that it should be able to attack with in its next turn.
    pub fn vigour(&self) -> f32 {
        self.sum(|blocks, standing, driven| blocks * (standing + RALLY * driven))
            / self.blocks as f32
    }

    pub fn worth(&self) -> f32 {
        self.sum(|blocks, standing, driven| {
            (standing + driven) * (self.presence + self.block * blocks) - driven * LOST_GROUND
        })
    }
}
