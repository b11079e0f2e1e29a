//! The hex field: a battle fought out by command cards between units of blocks. A campaign may be a
//! list of such battles, linked by glory, or may send any battle of its map here.

mod attack;
mod board;
mod cards;
mod dice;
mod flight;
mod glory;
mod ground;
mod levy;
mod manoeuvre;
mod orders;
mod own_board;
mod pursuit;
mod refight;
mod turn;

pub use board::HexBoard;
pub use dice::{Factor, Volley};
pub use glory::awards;
pub(super) use levy::{Carried, Host, contest};

use crate::engine::Rulebook;

pub(super) fn plugin(book: &mut Rulebook) {
    turn::plugin(book);
    attack::plugin(book);
    orders::plugin(book);
    own_board::plugin(book);
    refight::plugin(book);
}
