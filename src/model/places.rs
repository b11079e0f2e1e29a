//! The spaces of a map.

use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{CampaignPoints, PowerId, ProvinceId, SideId};

/// Any one space on a map.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Province {
    /// In id order.
    pub neighbours: Arc<[ProvinceId]>,
    /// Paid to the owner at each scoring.
    pub worth: CampaignPoints,
    /// An entry area admits one side only.
    pub entry_for: Option<SideId>,
    /// Longitude and latitude in thousandths of a degree.
    pub position: [i32; 2],
}

impl Province {
    pub fn admits(&self, side: SideId) -> bool {
        self.entry_for.is_none_or(|only| only == side)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner(pub PowerId);

/// The side that held a province at the last victory check, and for how many checks running.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub side: SideId,
    pub turns: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Terrain {
    #[default]
    Clear,
    Forest,
    Mountain,
    Marsh,
    Desert,
    Sea,
}
