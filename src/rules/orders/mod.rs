//! Who may move, and whether the order gets through: command cards and the orders test.

mod cards;
mod test;

pub(super) use cards::plugin;
pub use cards::{free_to_act, idle_pieces};
pub use test::orders_test;
