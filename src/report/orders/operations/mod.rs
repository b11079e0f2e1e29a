//! A regime's turn.

pub mod notation;
pub mod prompts;
pub mod refusals;
pub mod stories;
