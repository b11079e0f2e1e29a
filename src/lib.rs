//! Bivouac, a Napoleonic strategic map game. Each module may use only those listed before it:
//! `model`, `engine`, `rules`, `atlas`, `scenario`, `ai`, `report`, `app`, `cli`.

pub mod ai;
#[cfg(feature = "window")]
mod app;
pub mod atlas;
pub mod cli;
pub mod engine;
pub mod model;
pub mod report;
pub mod rules;
pub mod scenario;
