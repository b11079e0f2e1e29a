//! The hex field.

mod battle;
mod grid;
mod orders;
mod tables;

pub use battle::*;
pub use grid::*;
pub use orders::*;
pub use tables::*;
