//! Under fog, a marshal's lightest horse looks for an enemy who is out of sight, and stands between him and
//! the army.

use super::written::within_reach;
use crate::ai::Reason;
use crate::ai::context::{AiContext, best};
use crate::model::{Corps, Errand, FogTable, PieceId, ProvinceId, Viewer};
use crate::rules::fog::{self, Watch};

/// A patrol is at most one part in so many of a seat's troops.
const PARTS_TO_A_PATROL: u32 = 8;
/// Against finding an enemy corps that is out of sight: keeping one in sight, and standing on its road to
/// the army.
const KEEPING: f32 = 0.3;
const SCREENING: f32 = 0.3;

fn strength(ai: &AiContext, corps: PieceId) -> u32 {
    ai.board.supposed_strength(corps).unwrap_or(0)
}

/// An order for one of these corps, if one can be spared and there is anything for it to do.
pub fn patrol(ai: &AiContext, free: &[(PieceId, ProvinceId)]) -> Option<(PieceId, Errand, Reason)> {
    let board = ai.board;
    (ai.skill.resourceful && board.has_fog()).then_some(())?;
    let whole: u32 = free.iter().map(|it| strength(ai, it.0)).sum();
    let is_light_horse = |corps: PieceId| {
        fog::range(board, corps) > *board.global::<FogTable>().corps
            && PARTS_TO_A_PATROL * strength(ai, corps) <= whole
    };
    let horse = free.iter().filter(|it| is_light_horse(it.0));
    let &(scout, from) = horse.min_by_key(|it| strength(ai, it.0))?;
    let camp = |at| free.iter().filter(move |it| it.1 == at && it.0 != scout);
    let army = best(free, |it| camp(it.1).map(|it| strength(ai, it.0) as f32).sum())?.1;
    let places = [from].into_iter().chain(within_reach(ai, scout, from, |_| false));
    let clear = places.filter(|at| !board.has_enemy_of(ai.side, *at));
    let posts = clear.filter_map(|at| Some((at, use_of(ai, scout, at, army)?)));
    let (to, (_, reason)) = best(posts, |(_, (worth, _))| *worth)?;
    Some((scout, if to == from { Errand::NoOrders } else { Errand::Move(to) }, reason))
}

/// What a scout would do for the army from a place, and the chief thing. None if nothing.
fn use_of(
    ai: &AiContext,
    scout: PieceId,
    at: ProvinceId,
    army: ProvinceId,
) -> Option<(f32, Reason)> {
    let board = ai.board;
    let sight = Watch::by(board, scout, at);
    let roads = |from, to| u16::from(ai.roads.to(to)[from]);
    let gain = |enemy: PieceId| {
        let camp = board.place(enemy).filter(|it| sight.over(*it).includes(Viewer::Public))?;
        let is_between = at != army && roads(camp, at) + roads(at, army) == roads(camp, army);
        let (seeing, reason) = match ai.seat_view.board.place(enemy) {
            None => (1.0, Reason::Scout(camp)),
            Some(_) if is_between => (KEEPING, Reason::Screen(army)),
            Some(_) => (KEEPING, Reason::Scout(camp)),
        };
        Some(((seeing + SCREENING * f32::from(is_between)) * strength(ai, enemy) as f32, reason))
    };
    let enemies = board.ids::<Corps>().filter(|it| ai.is_hostile(board.side_of(*it)));
    let gains: Vec<_> = enemies.filter_map(gain).collect();
    Some((gains.iter().map(|it| it.0).sum(), best(&gains, |it| it.0)?.1))
}
