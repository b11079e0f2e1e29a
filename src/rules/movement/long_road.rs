//! Marches that take more than a month.

use super::hexes::Marchers;
use super::route::{may_enter, reach, step_cost, trespasses_on};
use crate::engine::Board;
use crate::model::{CountedIn, PieceId, ProvinceId};
use crate::rules::forces;
use crate::rules::search::{Search, outward};

/// The movement points that an army will go out of its way to keep off a province of a neutral power.
const DETOUR: u16 = 12;
/// The provinces within which an enemy corps is cause to halt.
const ALARMING: u16 = 2;

/// The cheapest way from where pieces stand to a far place, round any enemy.
pub fn long_road(board: Board, pieces: &[PieceId], to: ProvinceId) -> Option<Vec<ProvinceId>> {
    let first = *pieces.first()?;
    if board.counted_in() == CountedIn::Ceh {
        return Marchers::of(board, board.power_of(first), pieces).ok()?.long_road(to);
    }
    let side = board.side_of(first);
    let mut search = Search::new(board.place(first)?, 0u16);
    while let Some((at, so_far)) = search.visit() {
        if at == to {
            return Some(search.path());
        }
        for next in board.neighbours(at) {
            search.offer(next, || {
                let (ground, water) = step_cost(board, side, at, next)?;
                let is_open = super::check_step(board, side, at, next).is_ok()
                    && (next == to || !board.has_enemy_of(side, next))
                    && pieces.iter().all(|piece| may_enter(board, *piece, next));
                let toll = trespasses_on(board, side, next).map_or(0, |_| DETOUR);
                is_open.then_some(so_far + u16::from(ground + water) + toll)
            });
        }
    }
    None
}

/// Where pieces would end each month on a road, this one first. They stop short of any enemy.
pub fn halts(board: Board, pieces: &[PieceId], road: &[ProvinceId]) -> Vec<ProvinceId> {
    if board.counted_in() == CountedIn::Ceh {
        let party = Marchers::of(board, board.power_of(pieces[0]), pieces);
        return party.map_or(vec![road[0]], |party| party.halts_on(road));
    }
    let side = board.side_of(pieces[0]);
    let today = reach(board, pieces, false);
    let is_reached = |at: &ProvinceId| {
        !board.has_enemy_of(side, *at) && today.iter().any(|route| route.end() == *at)
    };
    let first = road.iter().rposition(is_reached).unwrap_or(0);
    let pace = pieces.iter().map(|piece| forces::allowance(board, *piece)).min().unwrap_or(0);
    let mut halts = vec![road[first]];
    let mut left = 0;
    for step in road[first..].windows(2) {
        let cost =
            step_cost(board, side, step[0], step[1]).map_or(0, |(ground, water)| ground + water);
        if cost > left {
            halts.push(step[1]);
            left = pace;
        }
        left = left.saturating_sub(cost);
        *halts.last_mut().expect("there is a first") = step[1];
    }
    halts
}

/// The nearest enemy corps' province, if it is near enough for a march to or from a place to be thought over.
pub fn enemy_near(board: Board, piece: PieceId, at: ProvinceId) -> Option<ProvinceId> {
    let onward = |from, steps| {
        board.neighbours(from).filter(move |to| steps < ALARMING && !board.is_sea(*to))
    };
    let side = board.side_of(piece);
    outward(at, onward).map(|(camp, _)| camp).find(|camp| board.has_enemy_of(side, *camp))
}
