//! Spreading idle armies out over country that can feed them.

use super::armies::FieldArmy;
use crate::ai::context::AiContext;
use crate::ai::{Advice, Reason};
use crate::model::{Order, PieceId, ProvinceId};
use crate::rules::{movement, supply};

/// The hundredths of a factor a month that a corps must save by changing its quarters.
const WORTH_MOVING: u32 = 15;

/// Each hungry corps goes to the province of its own power where it would lose least.
pub(super) fn disperse(ai: &AiContext, idle: &[FieldArmy]) -> Vec<Advice> {
    let board = ai.board;
    let mut moves = Vec::<(PieceId, ProvinceId)>::new();
    for (corps, from) in idle.iter().flat_map(|it| it.corps.iter().map(|corps| (*corps, it.at))) {
        let hunger = |at: ProvinceId| {
            let stays = |it: &PieceId| *it != corps && moves.iter().all(|(gone, _)| gone != it);
            let others = board.in_field(at).filter(stays).count()
                + moves.iter().filter(|(_, to)| *to == at).count();
            supply::foraging(board, corps, at, (0, others), false).expected().0
        };
        let Some(bearable) = hunger(from).checked_sub(WORTH_MOVING) else { continue };
        let routes = movement::reach(board, &[corps], false).into_iter().filter(|route| {
            route.path.iter().all(|at| board.sovereign(*at) == Some(ai.power))
                && !board.has_enemy_of(ai.side, route.end())
        });
        let best = routes.map(|route| (hunger(route.end()), route.cost, route.end())).min();
        moves.extend(best.filter(|it| it.0 <= bearable).map(|it| (corps, it.2)));
    }
    let order = |(corps, to)| Order::Move { pieces: vec![corps], to, forced: false };
    moves.into_iter().map(|it| Reason::Quarters.so(order(it))).collect()
}
