//! The ways of counting troops.

mod blocks;
mod factors;
mod figures;
mod units;

pub use blocks::*;
pub use factors::*;
pub use figures::*;
pub use units::*;
