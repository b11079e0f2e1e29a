//! Ports, stations and sea zones: who may lie where, and the courses between.

use super::threats;
use crate::engine::Board;
use crate::model::{
    Berth, Fleet, Piece, PieceId, PowerId, Province, ProvinceId, SideId, Terrain, Yard,
};
use crate::rules::search::Search;
use crate::rules::{movement, powers};

pub(super) fn enemy_yards(
    board: Board<'_>,
    side: SideId,
    port: ProvinceId,
) -> impl Iterator<Item = PieceId> {
    let hostile = move |yard: &PieceId| {
        board.get::<Piece>(*yard).is_some_and(|it| board.at_war(side, it.side))
    };
    board.here::<Yard>(port).filter(hostile)
}

pub fn blockaders(board: Board, side: SideId, port: ProvinceId) -> Vec<PieceId> {
    movement::enemies_at(board, side, Berth::Station(port)).collect()
}

/// Whether a berth is in a port that a side's enemies blockade.
pub fn is_shut_in(board: Board, side: SideId, berth: Berth) -> bool {
    matches!(berth, Berth::Port(port) if !blockaders(board, side, port).is_empty())
}

/// Whether a side has any business off a port: the enemy holds it, lies in it or blockades it.
fn is_contested(board: Board, side: SideId, port: ProvinceId) -> bool {
    powers::occupier(board, port).is_some_and(|power| board.at_war(side, board.side(power)))
        || board.here::<Fleet>(port).any(|fleet| board.at_war(side, board.side_of(fleet)))
}

/// The berths that one movement point leads to.
pub(super) fn steps(board: Board, side: SideId, from: Berth) -> Vec<Berth> {
    let out = |port| movement::seas(board, port).map(Berth::Sea);
    match from {
        Berth::Port(port) if !blockaders(board, side, port).is_empty() => {
            vec![Berth::Station(port)]
        }
        Berth::Port(port) => out(port).collect(),
        Berth::Station(port) => out(port)
            .chain(movement::is_open(board, side, port).then_some(Berth::Port(port)))
            .collect(),
        Berth::Sea(zone) => {
            let berth = |&next: &ProvinceId| match board.the::<Province>(next) {
                Province { terrain: Terrain::Sea, .. } => Some(Berth::Sea(next)),
                Province { port: false, .. } => None,
                _ if movement::is_free(board, side, next) => Some(Berth::Port(next)),
                _ => is_contested(board, side, next).then_some(Berth::Station(next)),
            };
            board.the::<Province>(zone).neighbours.iter().filter_map(berth).collect()
        }
    }
}

/// The movement points left to the slowest of these fleets.
pub fn points_left(board: Board, fleets: &[PieceId]) -> u8 {
    let spent = fleets.iter().map(|fleet| board.move_state(*fleet).spent).max();
    spent.map_or(0, |spent| board.sea().fleets.points.saturating_sub(spent))
}

/// A course to each berth within some points, nearest first. Each starts with `from`. Of two as
/// short, it is the one with less `risk`.
fn explore(
    board: Board,
    side: SideId,
    from: Berth,
    points: u8,
    risk: impl Fn(ProvinceId) -> u32,
) -> Vec<Vec<Berth>> {
    let mut courses = Vec::new();
    let mut search = Search::new(from, (0, 0));
    while let Some((at, (spent, risked))) = search.visit() {
        let is_leaving_port =
            at == Berth::Station(from.province()) && from == Berth::Port(from.province());
        let sails_on = at == from || matches!(at, Berth::Sea(_)) || is_leaving_port;
        if spent == points || !sails_on {
            continue;
        }
        let course = search.path();
        for next in steps(board, side, at) {
            if search.cheapest(next).is_none() {
                let more = if let Berth::Sea(zone) = next { risk(zone) } else { 0 };
                search.offer(next, || Some((spent + 1, risked + more)));
                courses.push([&course[..], &[next]].concat());
            }
        }
    }
    courses
}

/// The shortest course to each berth that fleets can reach, and of those the least watched.
pub fn courses(board: Board, fleets: &[PieceId]) -> Vec<Vec<Berth>> {
    let Some(&first) = fleets.first() else { return Vec::new() };
    let side = board.side_of(first);
    let risk = |zone| {
        threats(board, side, zone).iter().map(|threat| u32::from(threat.test.sixths())).sum()
    };
    explore(board, side, board.berth(first), points_left(board, fleets), risk)
}

/// The ports that a power's ships can run to, nearest first and its own before its allies', each
/// with the points that it takes. An ally's must be `willing`.
pub(super) fn havens(
    board: Board,
    power: PowerId,
    from: Berth,
    willing: impl Fn(SideId) -> bool,
) -> Vec<(ProvinceId, u8)> {
    let side = board.side(power);
    let reached = explore(board, side, from, u8::MAX, |_| 0).into_iter().chain([vec![from]]);
    let ports = reached.filter_map(|course| {
        let Some(&Berth::Port(port)) = course.last() else { return None };
        let holder = board.side(powers::occupier(board, port)?);
        (holder == side || (board.are_friends(side, holder) && willing(holder))).then_some((
            course.len() as u8 - 1,
            holder != side,
            port,
        ))
    });
    let mut ports: Vec<_> = ports.collect();
    ports.sort();
    ports.into_iter().map(|(distance, _, port)| (port, distance)).collect()
}
