//! What follows from armies having moved: sieges end, depots fall, and leaders get away.

use crate::engine::{Journal, Rulebook};
use crate::model::*;
use crate::rules::{leaders, supply};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Tidy, tidy);
}

fn tidy(mut journal: Journal) {
    let board = journal.board();
    for at in board.ids::<Siege>().filter(|at| !board.is_besieged(*at)) {
        if board.in_city(at).next().is_some() {
            journal.tell(Happening::Relieved { at });
        }
        journal.note().remove::<Siege>(at);
    }
    for corps in board.ids::<Inside>() {
        if board.place(corps).is_none_or(|at| !board.is_besieged(at)) {
            journal.note().remove::<Inside>(corps);
        }
    }
    for depot in board.ids::<Depot>() {
        let (side, at) = (board.side_of(depot), board.the::<Location>(depot).0);
        if let Some(raider) = board.in_field(at).find(|it| board.at_war(side, board.side_of(*it))) {
            supply::raid(&mut journal, board.power_of(raider), at, true);
            // One at a time, as taking one may use up the raider's last depot.
            if journal.has_written() {
                return;
            }
        }
    }
    leaders::escape(&mut journal);
    journal.finish();
}
