//! Checks the orders of battle and puts their pieces on the map.

pub mod blocks;
pub mod factors;
pub mod figures;
pub mod rosters;
pub mod units;
