//! The war at sea.

mod battle;
mod fleets;
mod tables;

pub use battle::*;
pub use fleets::*;
pub use tables::*;
