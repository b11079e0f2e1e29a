//! One power picks its place in the order of moves.

use bevy::ecs::prelude::In;

use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Happening, Order, PowerId, Precedence, Question, Refusal, Sequence, Side, Stack, Stage, Terms,
    require,
};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Precedence, ask_for_place);
    book.question(Question::Precedence, QuestionRules { candidates, check }, obey);
}

/// The power that picks, and the others in their order.
pub fn move_order(board: Board) -> (PowerId, Vec<PowerId>) {
    let frame = board.global::<Stack>().0.last().expect("a stage is running");
    match &board.global::<Sequence>().get(frame.listing).terms {
        Terms::PowersByChoice { powers, yields } => board.choosing(powers, *yields),
        _ => unreachable!("this stage is listed with its powers"),
    }
}

fn ask_for_place(mut journal: Journal) {
    let (board, (power, _)) = (journal.board(), move_order(journal.board()));
    if board.the::<Side>(board.side(power)).wars.is_empty() {
        journal.finish();
    } else {
        journal.ask_power(power, Question::Precedence);
    }
}

fn candidates(board: Board, _: Ask) -> Vec<Order> {
    (0..=move_order(board).1.len() as u8).map(Order::Precede).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Precede(place) = *order else { return Err(ask.irrelevant()) };
    require(usize::from(place) <= move_order(board).1.len(), Refusal::NoSuch("place in the order"))
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let Order::Precede(place) = order else { return };
    let power = ask.power();
    let others = move_order(journal.board()).1;
    let after = place.checked_sub(1).map(|before| others[usize::from(before)]);
    journal.tell(Happening::PlacePicked { power, after }).put(power, Precedence(place));
    journal.finish();
}
