//! The war at sea: fitting out, carrying armies, and blockading and hunting the enemy.

mod action;
mod cruise;
mod landing;

pub(super) use action::{fight_or_run, haven, intercept};
pub(super) use landing::port_of_embarkation;

use super::computer::Drill;

pub(super) const SAIL: &[Drill] =
    &[cruise::fit_out, landing::embark, landing::convey, cruise::cruise];
