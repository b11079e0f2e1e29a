//! What sets one regime apart from another, and its towns.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{
    BlockKind, CampaignPoints, Hundredths, Irregulars, Output, PowerId, ProvinceId, Round,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Garrison,
    Field,
}

/// On a power: the cards that are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Regime {
    pub footing: Footing,
    /// When it last changed its footing.
    pub changed: Option<Round>,
    /// It has played Forced March, and its troops have still to pay for it.
    pub forced: bool,
    /// It has left the field since its troops were last fed, and must feed them in full once more.
    #[serde(default)]
    pub just_returned: bool,
    pub asleep: bool,
    /// The regime that it has asked to join, until it confirms or thinks better.
    pub joining: Option<PowerId>,
    /// The regime that it has joined.
    pub heir: Option<PowerId>,
}

/// On a power: what sets it apart. Its privileges pass to a regime that it joins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constitution {
    /// A percentage.
    pub productivity: u16,
    /// From beyond the map, while it holds its capital.
    pub revenue: Output,
    /// It may raise minor corps.
    pub major: bool,
    pub privileges: Arc<[Privilege]>,
    /// The average of victory points that it is measured against. Either every regime has one or none has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<CampaignPoints>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Privilege {
    pub grant: Grant,
    /// It ends when the regime combines with this one.
    pub unless_with: Option<PowerId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grant {
    /// Every regime at peace with it adds the trade of its ports to its productivity.
    Trade,
    /// One percent for each victory point of this regime, while at peace with it.
    Tribute(PowerId),
    /// One percent for each ship of this kind.
    Piracy(BlockKind),
    Irregulars(Irregulars),
}

/// On a power: its victory points at the start, and over all the months so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tenure {
    pub start: CampaignPoints,
    pub total: CampaignPoints,
    pub months: u16,
}

impl Tenure {
    pub fn average(self) -> Hundredths {
        match self.months {
            0 => Hundredths::whole(self.start.0),
            months => Hundredths::ratio(self.total.0.into(), months.into()),
        }
    }
}

/// On the hex of a town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Township {
    /// The regime whose people live there.
    pub home: Option<PowerId>,
    pub trade: u8,
    /// The hexes that change hands with it, its own among them.
    pub district: Arc<[ProvinceId]>,
}
