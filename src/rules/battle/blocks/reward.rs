//! A decisive victory raises the rating of one of the winner's headquarters.

use bevy::ecs::prelude::In;

use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    BlockNews, BlockOrder, BlockRefusal, Headquarters, Laurels, Order, PieceId, Question, Refusal,
    Seat, SeatId, Stage, require,
};
use crate::rules::forces::headquarters;
use crate::rules::pieces;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Reward, honour);
    let rules = QuestionRules { candidates: deserving, check: check_reward };
    book.question(Question::Reward, rules, reward);
}

fn honour(mut journal: Journal) {
    let board = journal.board();
    let Some(seat) = board.ids::<Laurels>().next() else { return journal.finish() };
    match improvable(board, seat)[..] {
        [] => _ = journal.note().remove::<Laurels>(seat),
        [only] => promote(&mut journal, seat, only),
        _ => journal.ask(seat, Question::Reward, journal.frame().subject),
    }
}

fn improvable(board: Board, seat: SeatId) -> Vec<PieceId> {
    let best = *board.blocks().headquarters.best_rating;
    let own = headquarters::commands(board, board.the::<Seat>(seat).power).map(|(hq, _)| hq);
    own.filter(|hq| board.the::<Headquarters>(*hq).rating < best).collect()
}

fn promote(journal: &mut Journal, seat: SeatId, hq: PieceId) {
    let before = *journal.board().the::<Headquarters>(hq);
    let rating = before.rating + 1;
    let event = journal.tell(BlockNews::Rewarded { hq, rating });
    event.put(hq, Headquarters { rating, ..before }).remove::<Laurels>(seat);
}

fn deserving(board: Board, ask: Ask) -> Vec<Order> {
    improvable(board, ask.seat).into_iter().map(|hq| BlockOrder::Reward(hq).into()).collect()
}

fn check_reward(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Blocks(BlockOrder::Reward(hq)) = *order else { return Err(ask.irrelevant()) };
    pieces::own(board, board.the::<Seat>(ask.seat).power, hq)?;
    require(improvable(board, ask.seat).contains(&hq), BlockRefusal::AtBest(hq))
}

fn reward(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    if let Order::Blocks(BlockOrder::Reward(hq)) = order {
        promote(&mut journal, ask.seat, hq);
    }
}
