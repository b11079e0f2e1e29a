//! Keeping armies fed.

pub mod convoys;
pub mod depots;
