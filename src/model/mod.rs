//! The nouns of a campaign: components, resources, orders and events. Nothing here knows a rule.

mod battle;
mod calendar;
mod event;
mod facts;
mod ids;
mod order;
mod pieces;
mod places;
mod powers;
mod quantities;
mod refusal;
mod sequence;
mod tables;
mod written;

pub use battle::*;
pub use calendar::*;
pub use event::*;
pub use facts::*;
pub use ids::*;
pub use order::*;
pub use pieces::*;
pub use places::*;
pub use powers::*;
pub use quantities::*;
pub use refusal::*;
pub use sequence::*;
pub use tables::*;
pub use written::*;
