//! The panels of a war between armies counted in factors.

pub mod armies;
pub mod battle;
pub mod powers;
pub mod province;
