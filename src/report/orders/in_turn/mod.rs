//! A power's month on land, played in its turn.

pub mod notation;
pub mod stories;
