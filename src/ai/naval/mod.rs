//! The war at sea: fitting out, carrying armies, and blockading and hunting the enemy.

mod action;
mod cruise;
pub mod hexes;
mod landing;
mod raid;

pub(super) use action::{fight_or_run, haven, intercept};
pub(super) use landing::port_of_embarkation;

use super::computer::Planner;

pub(super) const SAIL: &[Planner] = &[
    raid::break_out,
    cruise::fit_out,
    cruise::give_hulks,
    landing::embark,
    landing::convey,
    cruise::cruise,
];
