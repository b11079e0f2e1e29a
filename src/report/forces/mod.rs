//! Words for troops, however they are counted.

pub mod blocks;
pub mod factors;
pub mod regimes;
mod vocabulary;

pub use vocabulary::vocabulary;
