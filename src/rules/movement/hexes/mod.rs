//! Marches and voyages on a map of hexes, paid in action points.

pub(in crate::rules) mod marches;
pub(in crate::rules) mod passage;

pub use passage::{HexRoute, Marchers};
