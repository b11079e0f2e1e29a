//! Moving armies that go by road, on command cards or by written orders.

pub(super) mod cards;
mod fleets;
pub mod guns;
pub mod in_turn;
pub mod operations;
mod patrols;
pub mod stances;
pub(super) mod written;
