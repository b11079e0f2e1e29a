//! Who plays: sides, powers and seats, with their colours and scores.

mod regimes;
mod states;
mod temperament;

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

pub use regimes::*;
pub use states::*;
pub use temperament::*;

use super::{CampaignPoints, Hundredths, Id, PowerId, ProvinceId, SideId, When};
use crate::model::BadValue;

/// Powers that win together, or one power alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub wars: Vec<SideId>,
    pub allies: Vec<SideId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Power {
    pub side: SideId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score(pub CampaignPoints);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub power: PowerId,
    pub side: SideId,
}

/// All the final victory points that a seat has won in battle, spent or not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generalship(pub Hundredths);

/// Written `"#RRGGBB"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// This share of the way to another.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let part =
            |it: usize| f32::from(self.0[it]) * (1.0 - share) + f32::from(other.0[it]) * share;
        Self([0, 1, 2].map(|it| part(it).round() as u8))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02X}{g:02X}{b:02X}")
    }
}

impl TryFrom<String> for Colour {
    type Error = BadValue;

    fn try_from(text: String) -> Result<Self, BadValue> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, r, g, b] = number.ok_or(BadValue::Colour(text))?.to_be_bytes();
        Ok(Self([r, g, b]))
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

/// One layer of a flag. Widths are percentages of the flag's height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Device {
    Bands(Vec<Colour>),
    Upright(Vec<Colour>),
    Cross(Colour, u8),
    Saltire(Colour, u8),
}

/// How a power or nation is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Colours {
    pub counter: Colour,
    pub wash: Colour,
    pub flag: Arc<[Device]>,
}

/// A way to win, tested in order at each `Victory` stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Hold {
        province: ProvinceId,
        turns: u16,
    },
    Par(CampaignPoints),
    /// The last turn has ended.
    Outlast,
    /// Hold all of these, after any turn or only after the last.
    Towns {
        provinces: Arc<[ProvinceId]>,
        at_end: bool,
    },
    /// Have more points than any other side when the last turn has ended.
    Lead,
    /// Of the sides with most points when the last turn has ended, have the most troops.
    TieBreak,
    /// Do best against its own quota of victory points when the campaign ends.
    Quota,
    /// Hold every enemy's homes.
    Homes,
    /// Have the highest average of victory points when the last turn has ended.
    Average,
    /// A condition holds.
    When {
        text: Arc<str>,
        when: When<Id>,
    },
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goals(pub Arc<[(SideId, Goal)]>);

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Undecided,
    Won(SideId, Goal),
    Drawn,
}
