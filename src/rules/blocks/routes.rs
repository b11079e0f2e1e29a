//! Where a headquarters can go in one march: by road at its slowest block's pace, or from port to
//! port over seas that its fleets hold.

use super::{blocks_of, has_depot, stands_alone, stock};
use crate::engine::Board;
use crate::model::*;
use crate::rules::movement;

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
    let around = |at| board.the::<Province>(at).neighbours.iter().copied();
    let is_port = |at| board.the::<Province>(at).port;
    let mut steps: Vec<_> =
        around(from).filter(|to| movement::check_step(board, side, from, *to).is_ok()).collect();
    let (mut open, mut held) = (Vec::from_iter(is_port(from).then_some(from)), Vec::new());
    while let Some(at) = open.pop() {
        for next in around(at) {
            if board.is_sea(next) && stands_alone(board, side, next) && !held.contains(&next) {
                held.push(next);
                open.push(next);
            } else if board.is_sea(at) && is_port(next) && next != from {
                steps.extend(movement::check_entry(board, side, next).ok().map(|()| next));
            }
        }
    }
    steps
}

/// In thousandths of a degree of latitude, of which one of longitude is about two thirds in Europe.
fn length(board: Board, route: &[ProvinceId]) -> i64 {
    let leg = |ends: &[ProvinceId]| {
        let [from, to] = [0, 1].map(|end| board.the::<Province>(ends[end]).position.map(i64::from));
        (((to[0] - from[0]) * 2 / 3).pow(2) + (to[1] - from[1]).pow(2)).isqrt()
    };
    route.windows(2).map(leg).sum()
}

/// The shortest route to each place within so many steps, from its start to its end. Of two as
/// many steps, it takes one that is clear of the enemy, and then the straighter.
fn spread(board: Board, side: SideId, from: ProvinceId, most: u8) -> Vec<Vec<ProvinceId>> {
    let (mut routes, mut done) = (vec![vec![from]], 0);
    for _ in 0..most {
        let mut longer = Vec::new();
        for route in &routes[std::mem::replace(&mut done, routes.len())..] {
            let onward = steps(board, side, route[route.len() - 1]).into_iter();
            let open = onward.filter(|to| board.battle_in(*to).is_none());
            longer.extend(open.map(|to| [&route[..], &[to]].concat()));
        }
        longer.sort_by_key(|route| {
            let is_barred =
                route[1..route.len() - 1].iter().any(|at| board.has_enemy_of(side, *at));
            (route[route.len() - 1], is_barred, length(board, route))
        });
        for route in longer {
            if routes.iter().all(|it| it.last() != route.last()) {
                routes.push(route);
            }
        }
    }
    routes.split_off(1)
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
    let mut reached = std::collections::BTreeSet::from([at]);
    for _ in 0..most {
        let onward: Vec<_> = reached.iter().flat_map(|from| steps(board, side, *from)).collect();
        reached.extend(onward.into_iter().filter(|to| !board.has_enemy_of(side, *to)));
    }
    reached.into_iter().any(stocked)
}
