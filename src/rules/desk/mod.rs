//! The club's desk, for any campaign: the queue of battles, the clerk who answers from letters, and
//! the umpire's rulings.

mod clerk;
mod queue;
mod rulings;

use bevy::ecs::prelude::In;

pub(super) use queue::{adjourn, await_result, book, check_adjournment, resume_due};
pub use queue::{due, is_due, is_lopsided, most_nights, threshold};
pub use rulings::{check as check_ruling, complement};

use crate::engine::{Board, Journal, Office, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.open_office(Office { check, clerk: clerk::answer, lapse: clerk::lapse }, enact);
}

fn check(board: Board, deed: &Deed) -> Result<(), Refusal> {
    let goes_back = matches!(deed, Deed::Rule(Ruling::Back { .. }, _));
    require(goes_back || !board.is_over(), Refusal::GameOver)?;
    match deed {
        Deed::Rule(ruling, reason) => {
            let fits = (1..=LONGEST_REASON).contains(&reason.trim().chars().count());
            require(fits && !reason.contains(char::is_control), DeskRefusal::NoReason)?;
            rulings::check(board, ruling)
        }
        Deed::Result(battle, _) => {
            require(board.has::<Fixture>(*battle), Refusal::NoSuch("battle in the queue"))?;
            check_leisure(board)
        }
        Deed::Order(..) | Deed::Post(_) => Ok(()),
    }
}

fn check_leisure(board: Board) -> Result<(), Refusal> {
    require(board.all::<Prompt>().all(|(_, it)| it.question.is_at_leisure()), DeskRefusal::Busy)
}

fn enact(In(deed): In<Deed>, mut journal: Journal) {
    match deed {
        Deed::Rule(ruling, reason) => rulings::enact(&mut journal, ruling, reason.trim().into()),
        Deed::Result(battle, _) => queue::take_up(&mut journal, battle),
        Deed::Post(letters) => {
            letters.into_iter().for_each(|(seat, lines)| clerk::file(&mut journal, seat, lines));
        }
        Deed::Order(..) => {}
    }
}
