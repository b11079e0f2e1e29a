//! Checks what the powers rule, and lays it out.

pub mod aims;
pub mod regimes;
pub mod states;
