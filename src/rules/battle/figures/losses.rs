//! After a battle each unit pays for its losses to date, in figures or in morale.

use bevy::ecs::prelude::In;

use super::alter;
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{Aftermath, Happening, LossOption, Order, Question, Refusal, Stage};
use crate::rules::forces::losses;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Losses, ask_for_options);
    book.question(Question::Losses, QuestionRules { candidates, check }, obey);
}

fn ask_for_options(mut journal: Journal) {
    let aftermaths = journal.board().all::<Aftermath>();
    let mut undecided = aftermaths.filter(|(_, left)| !left.undecided.is_empty()).peekable();
    if undecided.peek().is_none() {
        journal.finish();
    }
    for (seat, _) in undecided {
        journal.ask(seat, Question::Losses, journal.frame().subject);
    }
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let both = |&unit| {
        [LossOption::Figures, LossOption::Morale].map(|option| Order::TakeLoss { unit, option })
    };
    board.the::<Aftermath>(ask.seat).undecided.iter().flat_map(both).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::TakeLoss { unit, option } = *order else { return Err(ask.irrelevant()) };
    let undecided = board.the::<Aftermath>(ask.seat).undecided.contains(&unit);
    let found = board.unit(unit).filter(|_| undecided).ok_or(Refusal::NoLossToTake(unit))?;
    losses::after_loss(board.tables(), &found, option).map(drop)
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let Order::TakeLoss { unit: id, option } = order else { return };
    let board = journal.board();
    let unit = board.unit(id).expect("it was checked");
    let now = losses::after_loss(board.tables(), &unit, option).expect("it was checked");
    let mut aftermath = board.the::<Aftermath>(ask.seat).clone();
    aftermath.undecided.retain(|other| *other != id);
    let unit = unit.muster.name.clone();
    let figures = now.figures;
    let grade = now.grade;
    let event = journal.tell(Happening::LossTaken { corps: id.0, unit, figures, grade });
    alter(board, event.put(ask.seat, aftermath), id, now);
}
