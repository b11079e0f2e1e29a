//! The war at sea: fitting out, carrying armies, and blockading and hunting the enemy.

mod action;
mod cruise;
mod dockyard;
pub mod hexes;
mod landing;
mod raid;

pub(super) use action::{fight_or_run, haven, intercept};
pub(super) use dockyard::port_for;
pub(super) use landing::port_of_embarkation;

use super::staff::Planner;

pub(super) const SAIL: &[Planner] = &[
    raid::break_out,
    dockyard::fit_out,
    dockyard::give_hulks,
    landing::embark,
    landing::convey,
    cruise::cruise,
];
