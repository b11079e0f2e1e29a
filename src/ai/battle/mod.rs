//! Decisions before and after a battle between armies that go by road.

mod blocks;
mod figures;

pub(super) use blocks::{main_army, reward};
pub(super) use figures::{aftermath, ground, retreat, stance};
