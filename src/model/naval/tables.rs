//! The numbers of a war at sea, as its tables file spells them.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::model::tables::tables;
use crate::model::{At, Factors, Money, Price};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SeaTables(pub Option<Arc<SeaTableSet>>);

tables! {
    pub struct SeaTableSet {
        pub fleets: FleetTable,
        pub search: SearchTable,
        pub battle: GunneryTable,
        pub yards: YardTable,
    }

    pub struct FleetTable {
        pub ships: At<u8>,
        /// Where fleets may not stack.
        pub ships_unstacked: At<u8>,
        pub points: At<u8>,
        /// How many a nation may have, unless its traits say otherwise.
        pub most: u8,
        pub upkeep_at_sea: Money,
        /// For a besieged port, each month.
        pub relief: Money,
        /// A fleet of this many ships, kept for this many months, makes a naval tradition.
        pub tradition: (Factors, u8),
    }

    /// Each is the most that a d6 may show, but for `gale` and the modifiers.
    pub struct SearchTable {
        /// Pairs of the movement points left, at least, and what finds the enemy with those.
        pub finding: At<Vec<(u8, u8)>>,
        pub same_zone: u8,
        pub next_zone: u8,
        pub own_coast: i8,
        pub admiral: i8,
        pub evade: u8,
        /// From another day's battle.
        pub evade_again: u8,
        pub rendezvous: u8,
        pub gale: u8,
    }

    pub struct GunneryTable {
        /// By modified die from 1: the hits, as a percentage of the ships that fire.
        pub broadside: At<Vec<u8>>,
        /// By fortress level from 0: the ships that a garrisoned port's guns are worth.
        pub guns: At<Vec<u8>>,
        /// The most ships that fire in a day, under the optional rule.
        pub firing: Factors,
        /// The highest modified dice on which a ship that is hit is disabled, and captured.
        pub fates: (u8, u8),
        pub most_stakes: At<u8>,
    }

    pub struct YardTable {
        pub prices: Vec<Price>,
        pub rot_month: At<u8>,
        /// The least d6 on which a hulk rots.
        pub rot: u8,
        /// Hulks are taken into an ally's port, or fitted out there, only if he gives access.
        #[serde(default)]
        pub needs_leave: bool,
    }
}
