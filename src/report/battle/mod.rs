//! Battles on land in words: how the sides stand, and how it went.

pub mod blocks;
pub mod factors;
pub mod plan;
pub mod regimes;
