//! Checks that a tables file leaves the rules no gap to fall into.

pub mod blocks;
pub mod factors;
pub mod figures;
pub mod regimes;
