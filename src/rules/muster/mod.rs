//! Bringing armies on to the map, and moving troops between corps, cities and depots.

mod irregulars;
mod raising;
mod recruiting;
mod reinforcement;
mod set_up;
mod transfer;

pub use reinforcement::postings;
pub(super) use transfer::samples;
pub use transfer::{held, holders_at, room_for};

use crate::engine::{Answer, Ask, Board, Journal, Rulebook};
use crate::model::{Happening, Location, Order, Refusal, Stage};
use crate::rules::{forces, naval, pieces};

pub(super) fn plugin(book: &mut Rulebook) {
    irregulars::plugin(book);
    reinforcement::plugin(book);
    set_up::plugin(book);
    recruiting::plugin(book);
    book.stage(Stage::Levies, forces::return_levies);
}

/// Checks the orders that every stage of mustering and moving takes.
pub(super) fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    match *order {
        Order::Pass => Ok(()),
        Order::Transfer { from, to, troops } => transfer::check(board, ask, from, to, troops),
        Order::Raise { nation, formation, at } => raising::check(board, ask, nation, formation, at),
        _ => Err(ask.irrelevant()),
    }
}

pub(super) fn obey(journal: &mut Journal, Answer { ask, order }: Answer) {
    match order {
        Order::Transfer { from, to, troops } => transfer::obey(journal, ask, from, to, troops),
        Order::Raise { nation, formation, at } => {
            raising::obey(journal, ask, nation, formation, at)
        }
        Order::Place { piece, to } => {
            let event = journal
                .tell(Happening::Placed { piece: pieces::label(journal.board(), piece), to });
            event.put(piece, Location(to));
            pieces::rename(journal, piece, to);
            naval::hoist_flag(journal, piece, to);
        }
        _ => journal.finish(),
    }
}
