//! The panels of a war between armies counted in factors.

pub mod armies;
pub mod powers;
pub mod province;
