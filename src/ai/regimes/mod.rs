//! A regime's turn.

mod attacks;
mod marches;
mod navy;
mod staff;
mod statecraft;
mod survey;
mod workshops;

use super::computer::Planner;
use super::context::AiContext;
use crate::model::*;
use crate::rules::battle::regimes;
use crate::rules::leaders;

/// Third-party battles need corps that have not marched, so attacks are looked for twice.
pub(super) const TURN: &[Planner] = &[
    statecraft::relations,
    statecraft::footing,
    workshops::minors,
    workshops::builds,
    staff::merge,
    staff::appoint,
    attacks::attacks,
    navy::sail,
    navy::land,
    marches::marches,
    navy::embark,
    attacks::attacks,
    staff::ride,
    staff::appoint,
];

fn go(pieces: Vec<PieceId>, to: ProvinceId) -> Order {
    Order::Move { pieces, to, forced: false }
}

fn weight(ai: &AiContext, pieces: impl IntoIterator<Item = PieceId>) -> f32 {
    pieces.into_iter().map(|it| regimes::worth(ai.board, it, Going::default(), false) as f32).sum()
}

/// Its corps that stand on land.
fn corps<'w>(ai: &AiContext<'w>) -> impl Iterator<Item = (PieceId, ProvinceId)> + Clone + use<'w> {
    let board = ai.board;
    board.owned::<Corps>(ai.power).filter(move |it| !board.is_aboard(it.0))
}

fn is_led(ai: &AiContext, corps: PieceId) -> bool {
    leaders::chief_of(ai.board, corps).is_some()
}

/// Whether a corps serves coastal guns, and so is to stay where it is.
fn is_garrison(ai: &AiContext, corps: PieceId) -> bool {
    ai.board.regimes().each(ai.board.the(corps)).any(|(row, _)| row.against_ships > 0)
}
