//! The club's desk, for any campaign: taking up battles, answering from letters, and rulings.

mod answers;
mod letters;
mod rulings;
pub mod vetting;

use bevy::ecs::prelude::In;

pub use answers::arises;
pub use letters::has_written;
pub use rulings::{check as check_ruling, complement};

use crate::engine::{Board, Journal, Rulebook, UmpireRules};
use crate::model::{
    Battle, BattleId, Intervention, LONGEST_REASON, Prompt, Refusal, Ruling, TableBattle,
    UmpireRefusal, require,
};
use crate::rules::battle::queue;
use crate::rules::orders;

pub(super) fn plugin(book: &mut Rulebook) {
    let rules = UmpireRules {
        check,
        read_letters: answers::answer,
        is_left_to_staff: answers::is_left_to_staff,
        lapse: letters::lapse,
    };
    book.set_umpire_rules(rules, enact);
}

fn check(board: Board, intervention: &Intervention) -> Result<(), Refusal> {
    let goes_back = matches!(intervention, Intervention::Rule(Ruling::Back { .. }, _));
    require(goes_back || !board.is_over(), Refusal::GameOver)?;
    match intervention {
        Intervention::Rule(ruling, reason) => {
            let fits = (1..=LONGEST_REASON).contains(&reason.trim().chars().count());
            require(fits && !reason.contains(char::is_control), UmpireRefusal::NoReason)?;
            rulings::check(board, ruling)
        }
        Intervention::Result(battle, _) => {
            require(board.has::<TableBattle>(*battle), Refusal::NoSuch("battle in the queue"))?;
            check_leisure(board)
        }
        Intervention::Order(..) | Intervention::Post(_) => Ok(()),
    }
}

fn check_leisure(board: Board) -> Result<(), Refusal> {
    require(board.all::<Prompt>().all(|(_, it)| it.question.is_at_leisure()), UmpireRefusal::Busy)
}

fn enact(In(intervention): In<Intervention>, mut journal: Journal) {
    match intervention {
        Intervention::Rule(ruling, reason) => {
            rulings::enact(&mut journal, ruling, reason.trim().into())
        }
        Intervention::Result(battle, _) => take_up(&mut journal, battle),
        Intervention::Post(letters) => {
            letters.into_iter().for_each(|letter| letters::file(&mut journal, letter));
        }
        Intervention::Order(..) => {}
    }
}

/// Breaks off whatever is being asked, which is asked again afterwards, to take up one battle.
pub(super) fn take_up(journal: &mut Journal, id: BattleId) {
    let board = journal.board();
    if board.the::<TableBattle>(id).shelved.is_empty() {
        return;
    }
    for (seat, prompt) in board.all::<Prompt>() {
        journal.note().remove::<Prompt>(seat);
        prompt.battle().into_iter().for_each(|other| queue::shelve(journal, other));
    }
    for corps in board.corps_in(board.the::<Battle>(id).province) {
        orders::unseal(journal, board.seat_of(corps));
    }
    queue::resume(journal, id);
}
