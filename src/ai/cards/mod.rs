//! War by command cards between units of figures. Everything is weighed in campaign points.

mod battle;
mod march;

pub(super) use battle::{aftermath, ground, retreat, stance};
pub(super) use march::play;
