//! What politics leaves behind on powers, states and seats.

use serde::{Deserialize, Serialize};

use crate::model::{CampaignPoints, Month, NationId, PowerId, ProvinceId, Side, Standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tie {
    /// It may not declare war on the other.
    Truce,
    /// It may do so at no cost.
    Grievance,
    Tribute,
    Share,
    Access,
    Embargo,
    /// The other's victory points are safe from it.
    Immunity,
    /// The other has taken away its rights in foreign cities.
    Dissolution,
    /// It has beaten the other.
    Victory,
    /// It is at war with America. The other is itself.
    AmericanWar,
    /// The other has refused its demand for peace, which it may not yet repeat.
    Defied,
    /// Their alliance was broken, and cannot yet be made again.
    Estranged,
    /// Their royal houses are joined.
    Marriage,
    /// The other has sent it money.
    Subsidy,
}

impl Tie {
    pub fn word(self) -> &'static str {
        match self {
            Self::Truce => "truce",
            Self::Grievance => "grievance",
            Self::Tribute => "tribute",
            Self::Share => "share",
            Self::Access => "access",
            Self::Embargo => "embargo",
            Self::Immunity => "immunity",
            Self::Dissolution => "dissolution",
            Self::Victory => "victory",
            Self::AmericanWar => "american_war",
            Self::Defied => "defied",
            Self::Estranged => "estranged",
            Self::Marriage => "marriage",
            Self::Subsidy => "subsidy",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bond {
    pub tie: Tie,
    pub with: NationId,
    /// The first month in which it no longer holds.
    pub until: Option<Month>,
}

/// On a power.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bonds(pub Vec<Bond>);

/// On a corps that serves another power until a month.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lent(pub Month);

/// On a region that a power holds apart from its nation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ceded(pub PowerId);

/// On a region that has been made part of another state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joined(pub NationId);

/// On a neutral state that is at war with no protector.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assailed {
    pub by: Vec<PowerId>,
    /// Who overawed its capital at the end of last month.
    pub held: Option<PowerId>,
}

/// On a new state that resents some masters: how it feels about its present one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loyalty {
    pub sullen: bool,
    /// When its mood began. After long enough it is won over for good.
    pub since: Month,
    pub won_over: bool,
    /// It was first created by a power that it does not resent.
    pub liberated: bool,
}

/// Marks a power that no person plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unplayed;

/// The power that this one favours while it is unplayed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patron(pub PowerId);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quarter {
    pub standing: Standing,
    pub score: CampaignPoints,
    pub dominant: bool,
}

/// On a power: how it stood at each economic phase.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Annals(pub Vec<Quarter>);

/// On a power with a gold convoy: the months running that the enemy has held its capital, and what
/// such spells have taken off the convoy's dice for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Discontent {
    pub months: u8,
    pub penalty: u8,
}

/// On a seat that has passed until a month, or until its outlook changes for the worse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resting {
    pub until: Month,
    pub relations: Side,
    pub provinces: usize,
    /// Its land, armies and ports that have the enemy in or beside them.
    pub threatened: Vec<ProvinceId>,
    /// The factors, counters and leaders that wait to be placed.
    pub ready: u32,
}
