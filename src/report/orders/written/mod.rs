//! Written orders, and the builds and battles of armies that go by road.

pub mod marches;
pub mod notation;
pub mod prompts;
pub mod refusals;
pub mod stories;
