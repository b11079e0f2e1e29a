//! Words and JSON, made from a view when they are shown. Nothing here needs a display.

pub mod advice;
pub mod briefing;
mod form;
pub mod json;
pub mod land;
pub mod notation;
pub mod politics;
pub mod position;
pub mod prompts;
pub mod refusals;
pub mod sea;
pub mod stories;
pub mod tally;
pub mod words;
