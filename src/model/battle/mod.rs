//! Battles on land, under each set of rules.

mod blocks;
mod factors;
mod figures;
mod regimes;

pub use blocks::*;
pub use factors::*;
pub use figures::*;
pub use regimes::*;
