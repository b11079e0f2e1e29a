//! Words, JSON and pictures, made from a view when they are shown. Nothing here needs a display.

pub mod advice;
pub mod balance;
pub mod blocks;
pub mod briefing;
pub mod desk;
pub mod export;
mod form;
pub mod history;
pub mod json;
pub mod land;
pub mod manual;
pub mod notation;
pub mod overwrite;
pub mod picture;
pub mod politics;
pub mod position;
pub mod prompts;
pub mod refusals;
pub mod regimes;
pub mod sea;
pub mod stories;
pub mod tactics;
pub mod tally;
mod war_figures;
pub mod words;
