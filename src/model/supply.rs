//! Logistics points, and the winter that makes armies hungry.

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::PowerId;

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

/// Whether this month is wintry in the winter zone.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wintry(pub bool);
