//! Troops and the powers that have them, however they are counted.

pub mod blocks;
pub mod factors;
pub mod figures;
pub mod regimes;
