//! The ways of counting troops.

mod blocks;
mod factors;
mod figures;
mod units;

pub use blocks::*;
pub use factors::*;
pub use figures::*;
pub use units::*;

/// What a campaign counts its troops in. Each layer has one table that goes by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountedIn {
    Figures,
    Factors,
    Blocks,
    Ceh,
}
