//! Who may move, and whether the order gets through: command cards, written orders and the orders test.

mod cards;
pub(super) mod operations;
mod test;
mod written;

pub use cards::{free_to_act, idle_pieces};
pub use operations::is_attack;
pub use test::{helper, orders_test};
pub use written::marchers;
pub(super) use written::{ask as ask_to_write, is_sealed, unseal};

use crate::engine::Rulebook;

pub(super) fn plugin(book: &mut Rulebook) {
    operations::plugin(book);
    cards::plugin(book);
    written::plugin(book);
}
