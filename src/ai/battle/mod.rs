//! Decisions before and after a battle between armies that go by road.

mod blocks;
pub mod factors;
mod figures;
pub mod regimes;

pub(super) use blocks::{main_army, reward};
pub(super) use figures::{aftermath, ground, retreat, stance};
