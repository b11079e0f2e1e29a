//! A regime's turn.

mod marches;
mod survey;

pub use survey::Situation;

use crate::ai::battle;
use crate::ai::context::AiContext;
use crate::ai::diplomacy::cards;
use crate::ai::economy::purchases;
use crate::ai::leaders::staff;
use crate::ai::look_ahead::steer;
use crate::ai::muster::units;
use crate::ai::naval::hexes;
use crate::ai::own_rules;
use crate::ai::staff::Planner;
use crate::model::{Corps, Going, Order, PieceId, ProvinceId};
use crate::rules::battle::regimes;
use crate::rules::leaders;

/// Third-party battles need corps that have not marched, so attacks are looked for twice.
pub const TURN: &[Planner] = &[
    own_rules::offers,
    cards::relations,
    cards::footing,
    purchases::minors,
    purchases::transports,
    purchases::builds,
    units::merge,
    staff::appoint,
    battle::regimes::attacks,
    hexes::sail,
    hexes::land,
    |ai| steer(ai, marches::marches(ai)),
    hexes::embark,
    battle::regimes::attacks,
    staff::ride,
    staff::appoint,
];

pub fn go(pieces: Vec<PieceId>, to: ProvinceId) -> Order {
    Order::Move { pieces, to, forced: false }
}

pub fn weight(ai: &AiContext, pieces: impl IntoIterator<Item = PieceId>) -> f32 {
    pieces.into_iter().map(|it| regimes::worth(ai.board, it, Going::default(), false) as f32).sum()
}

/// Its corps that stand on land.
pub fn corps<'w>(
    ai: &AiContext<'w>,
) -> impl Iterator<Item = (PieceId, ProvinceId)> + Clone + use<'w> {
    let board = ai.board;
    board.owned::<Corps>(ai.power).filter(move |it| !board.is_aboard(it.0))
}

/// Those of its enemies, aboard ship or not.
pub fn hostile_corps(ai: &AiContext) -> Vec<(PieceId, ProvinceId)> {
    let board = ai.board;
    let hostile = board.ids::<Corps>().filter(|it| ai.is_hostile(board.side_of(*it)));
    hostile.filter_map(|it| Some((it, board.place(it)?))).collect()
}

pub fn is_led(ai: &AiContext, corps: PieceId) -> bool {
    leaders::chief_of(ai.board, corps).is_some()
}
