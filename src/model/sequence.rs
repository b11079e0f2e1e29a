//! The sequence of play, and where in it a campaign stands.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Id, PowerId, Span, Stage};

/// The parameters of a listed stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Terms {
    None,
    Times(u16),
    Powers(Vec<PowerId>),
    /// One of these powers moves to the place that it has picked: the first or, if it `yields`, any
    /// that is dominant on land while the first is not.
    PowersByChoice {
        powers: Vec<PowerId>,
        yields: bool,
    },
    Months(Vec<u8>),
    FirstTurn,
    Span(Span),
}

/// A stage's place in [`Sequence::stages`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Listing(pub u16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub stage: Stage,
    pub terms: Terms,
    pub children: Vec<Listing>,
}

/// A tree of stages, flattened in reading order. The first is the whole turn.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequence {
    pub stages: Arc<[Listed]>,
}

impl Sequence {
    pub fn get(&self, listing: Listing) -> &Listed {
        &self.stages[usize::from(listing.0)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BareFrame", into = "BareFrame")]
pub struct Frame {
    pub stage: Stage,
    /// The listed stage that this is, or interrupts.
    pub listing: Listing,
    /// How far the stage has got, in its own counting.
    pub step: u16,
    /// The power whose turn it is, or the battle at hand.
    pub subject: Option<Id>,
}

impl Frame {
    /// The whole stack at the start of a turn.
    pub const TURN: Self =
        Self { stage: Stage::Group, listing: Listing(0), step: 0, subject: None };
}

/// As it is saved. With the names of its fields it would be a quarter of a record.
type BareFrame = (Stage, Listing, u16, Option<Id>);

impl From<BareFrame> for Frame {
    fn from((stage, listing, step, subject): BareFrame) -> Self {
        Self { stage, listing, step, subject }
    }
}

impl From<Frame> for BareFrame {
    fn from(frame: Frame) -> Self {
        (frame.stage, frame.listing, frame.step, frame.subject)
    }
}

/// The stages under way. The last is running.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stack(pub Vec<Frame>);

pub const MOST_TURNS: u16 = 1000;

/// What a campaign is called, and how long it runs.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub name: Arc<str>,
    /// The word for one pass through the sequence, like "Week".
    pub turn_name: Arc<str>,
    pub turns: u16,
    pub pace: Pace,
}

/// The least by which a calendar moves, and so how finely its dates are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pace {
    Days,
    Months,
    Seasons,
}

/// The turn that the players have chosen to end on, in place of the campaign's own.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastTurn(pub Option<u16>);

/// Which of the record's copies of the scenario's files is in force.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition(pub u16);

/// The dice to come. The generator is keyed by seed and count, so its whole state is two numbers.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    pub seed: u64,
    pub rolled: u64,
    /// Results to use before the generator's, next first. A nought leaves that die to the generator.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub script: Vec<u16>,
}
