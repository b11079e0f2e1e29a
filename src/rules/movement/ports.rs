//! The ports and straits that are open to a side.

use super::route;
use crate::engine::Board;
use crate::model::{Berth, Corps, Crossing, Fleet, PieceId, Province, ProvinceId, SideId};

pub fn fleets_at(board: Board<'_>, berth: Berth) -> impl Iterator<Item = PieceId> + Clone {
    board.here::<Fleet>(berth.province()).filter(move |fleet| board.berth(*fleet) == berth)
}

pub fn enemies_at(
    board: Board<'_>,
    side: SideId,
    berth: Berth,
) -> impl Iterator<Item = PieceId> + Clone {
    fleets_at(board, berth).filter(move |fleet| board.at_war(side, board.side_of(*fleet)))
}

/// The sea zones beside a province.
pub fn seas(board: Board<'_>, at: ProvinceId) -> impl Iterator<Item = ProvinceId> {
    board.the::<Province>(at).neighbours.iter().copied().filter(move |next| board.is_sea(*next))
}

/// A port is open to the friends of whoever has its city, or failing that a corps there, or
/// failing that the right to it.
pub fn is_open(board: Board, side: SideId, port: ProvinceId) -> bool {
    let friendly = |piece| board.are_friends(side, board.side_of(piece));
    if !board.the::<Province>(port).port {
        return false;
    } else if let Some(holder) = board.in_city(port).next() {
        return friendly(holder);
    }
    let mut present =
        board.here::<Corps>(port).filter(|corps| board.berth(*corps) == Berth::Port(port));
    let held = present.any(friendly) && route::trespasses_on(board, side, port).is_none();
    let by_right =
        || board.sovereign(port).is_some_and(|power| board.are_friends(side, board.side(power)));
    held || (!board.has_enemy_of(side, port) && by_right())
}

/// Open, and not blockaded.
pub fn is_free(board: Board, side: SideId, port: ProvinceId) -> bool {
    is_open(board, side, port) && enemies_at(board, side, Berth::Station(port)).next().is_none()
}

/// Whether the enemy's ships, and none of a side's own, command the strait between two provinces.
pub fn closes_strait(board: Board, side: SideId, from: ProvinceId, to: ProvinceId) -> bool {
    if board.the::<Province>(from).crossing(to) != Some(Crossing::Strait)
        || board.sea_tables().is_none()
    {
        return false;
    }
    let between = seas(board, from).filter(|zone| seas(board, to).any(|other| other == *zone));
    let berths = between.map(Berth::Sea).chain([from, to].map(Berth::Station));
    let sides: Vec<_> =
        berths.flat_map(|berth| fleets_at(board, berth)).map(|it| board.side_of(it)).collect();
    sides.iter().any(|other| board.at_war(side, *other))
        && !sides.iter().any(|other| board.are_friends(side, *other))
}
