//! Where a headquarters can go in one march: by road at its slowest block's pace, or from port to
//! port over seas that its fleets hold.

use super::{blocks_of, has_depot, stands_alone, stock};
use crate::engine::Board;
use crate::model::*;
use crate::rules::movement;
use crate::rules::search::{Search, outward};

/// The steps that it takes without forcing.
pub fn pace(board: Board, hq: PieceId) -> u8 {
    let (tables, blocks) = (board.blocks(), blocks_of(board, [hq]));
    let slowest = blocks.each().map(|(Block(kind, _), _)| tables.row(kind).pace).min();
    slowest.unwrap_or(tables.headquarters.pace)
}

/// The most steps that it can take. Ships cannot be forced.
pub(super) fn allowance(board: Board, hq: PieceId) -> u8 {
    let ashore = board.place(hq).is_some_and(|at| !board.is_sea(at));
    pace(board, hq) + *board.blocks().headquarters.forced * u8::from(ashore)
}

/// Where one step leads.
fn steps(board: Board, side: SideId, from: ProvinceId) -> Vec<ProvinceId> {
    let is_port = |at| board.the::<Province>(at).port;
    let by_road =
        board.neighbours(from).filter(|to| movement::check_step(board, side, from, *to).is_ok());
    let is_held = |at: &ProvinceId| board.is_sea(*at) && stands_alone(board, side, *at);
    let seas = is_port(from).then(|| outward(from, |at, _| board.neighbours(at).filter(is_held)));
    let seas = seas.into_iter().flatten().map(|(at, _)| at).filter(|at| board.is_sea(*at));
    let ports = seas.flat_map(|sea| board.neighbours(sea)).filter(|to| is_port(*to) && *to != from);
    by_road.chain(ports.filter(|to| movement::check_entry(board, side, *to).is_ok())).collect()
}

/// In thousandths of a degree of latitude, of which one of longitude is about two thirds in Europe.
fn length(board: Board, ends: [ProvinceId; 2]) -> i64 {
    let [from, to] = ends.map(|end| board.the::<Province>(end).position.map(i64::from));
    (((to[0] - from[0]) * 2 / 3).pow(2) + (to[1] - from[1]).pow(2)).isqrt()
}

/// What makes one route better than another, the chief thing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    steps: u8,
    passes_enemy: bool,
    length: i64,
    last_but_one: ProvinceId,
}

/// The shortest route to each place within so many steps, from its start to its end. Of two as
/// many steps, it takes one that is clear of the enemy, and then the straighter.
fn spread(board: Board, side: SideId, from: ProvinceId, most: u8) -> Vec<Vec<ProvinceId>> {
    let mut routes = Vec::new();
    let start = Cost { steps: 0, passes_enemy: false, length: 0, last_but_one: from };
    let mut search = Search::new(from, start);
    while let Some((at, cost)) = search.visit() {
        if at != from {
            routes.push(search.path());
        }
        if cost.steps == most {
            continue;
        }
        let passes_enemy = cost.passes_enemy || (at != from && board.has_enemy_of(side, at));
        for to in steps(board, side, at).into_iter().filter(|to| board.battle_in(*to).is_none()) {
            let length = cost.length + length(board, [at, to]);
            search.offer(to, || {
                Some(Cost { steps: cost.steps + 1, passes_enemy, length, last_but_one: at })
            });
        }
    }
    routes.sort_by_key(|route| (route.len(), route.last().copied()));
    routes
}

/// The routes of a headquarters on the map that has already taken so many steps.
pub fn routes(board: Board, hq: PieceId, taken: u8) -> Vec<Vec<ProvinceId>> {
    let (from, left) = (board.the::<Location>(hq).0, allowance(board, hq).saturating_sub(taken));
    spread(board, board.side_of(hq), from, if board.battle_in(from).is_some() { 0 } else { left })
}

pub fn route(board: Board, hq: PieceId, taken: u8, to: ProvinceId) -> Option<Vec<ProvinceId>> {
    routes(board, hq, taken).into_iter().find(|route| route.last() == Some(&to))
}

/// Why a headquarters on the map cannot march somewhere.
pub fn march_flaw(board: Board, hq: PieceId, to: ProvinceId) -> Option<Flaw> {
    let from = board.the::<Location>(hq).0;
    let pending = [from, to].into_iter().find(|at| board.battle_in(*at).is_some());
    let beyond = || match allowance(board, hq) {
        most @ 2.. if board.is_sea(from) == board.is_sea(to) => Flaw::TooFar(most),
        _ => Flaw::NoRoad,
    };
    pending.map(Flaw::Pending).or_else(|| route(board, hq, 0, to).is_none().then(beyond))
}

/// Whether a power has a depot or a logistics point within so many steps, with no enemy between.
pub fn is_supplied(board: Board, power: PowerId, at: ProvinceId, most: u8) -> bool {
    let side = board.side(power);
    let stocked = |at| has_depot(board, power, at) || stock(board, power, at).points > 0;
    let onward = |from, taken: u16| {
        let steps = if taken < most.into() { steps(board, side, from) } else { Vec::new() };
        steps.into_iter().filter(|to| !board.has_enemy_of(side, *to))
    };
    outward(at, onward).any(|(at, _)| stocked(at))
}
