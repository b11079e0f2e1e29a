//! What a power wants and how it goes about it, when the computer plays it. No rule reads these.

use serde::{Deserialize, Serialize};

use crate::model::{At, PowerId, ProvinceId, RegionId};

/// Each is from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Temperament {
    /// How poor the odds may be at which it gives battle.
    pub boldness: At<u8>,
    /// How readily it starts a war.
    pub ambition: At<u8>,
    /// How much it will risk for an ally.
    pub loyalty: At<u8>,
    /// How long it fights on in a war that goes badly, or nowhere.
    pub tenacity: At<u8>,
    /// How much it spends on its navy.
    pub seafaring: At<u8>,
    /// How far from its own country it campaigns.
    pub range: At<u8>,
}

impl Default for Temperament {
    fn default() -> Self {
        let even = At::from(50);
        Self {
            boldness: even,
            ambition: even,
            loyalty: even,
            tenacity: even,
            seafaring: 20.into(),
            range: 100.into(),
        }
    }
}

/// What a power wants besides the scenario's goals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aims {
    pub rivals: Vec<PowerId>,
    pub friends: Vec<PowerId>,
    /// Land to conquer, or to ask for in a peace.
    pub covets: Vec<RegionId>,
    /// Places to hold, as it does its capital.
    pub guards: Vec<ProvinceId>,
}
