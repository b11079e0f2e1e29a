//! The hex field: a battle fought out by command cards between units of blocks.

mod attack;
mod board;
mod cards;
mod dice;
mod flight;
mod glory;
mod ground;
mod manoeuvre;
mod orders;
mod pursuit;
mod turn;

pub use board::HexBoard;
pub use dice::{Factor, Volley};
pub use glory::awards;
pub(super) use ground::lay_out;

use crate::engine::Rulebook;

pub(super) fn plugin(book: &mut Rulebook) {
    turn::plugin(book);
    attack::plugin(book);
    orders::plugin(book);
}
