//! Who may move and when, and whether the order gets through: command cards, written orders, a
//! power's moves in its turn, and a regime's operations.

mod after_move;
mod brushing_aside;
mod cards;
mod guns;
mod in_turn;
mod initiative;
mod kept_orders;
pub(super) mod operations;
mod precedence;
mod readying;
mod setting_out;
mod simultaneous;
mod strides;
mod test;
mod written;

pub(super) use cards::check_march as check_card_march;
pub use cards::{destinations, free_to_act, idle_pieces};
pub use guns::within_earshot;
pub(super) use in_turn::check_march as check_march_in_turn;
pub use in_turn::{army_at, starting_points};
pub use operations::is_attack;
pub use precedence::move_order;
pub use test::{helper, orders_test};
pub(super) use written::{ask as ask_to_write, check as check_written, unseal};
pub use written::{is_sealed, marchers, unordered};

use crate::engine::Rulebook;

pub(super) fn plugin(book: &mut Rulebook) {
    operations::plugin(book);
    cards::plugin(book);
    written::plugin(book);
    in_turn::plugin(book);
    precedence::plugin(book);
    after_move::plugin(book);
    simultaneous::plugin(book);
    readying::plugin(book);
    guns::plugin(book);
}
