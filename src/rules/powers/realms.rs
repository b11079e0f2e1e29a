//! A regime's towns, capital, comrades and forces, and distances on its map of hexes.

use crate::engine::Board;
use crate::model::{
    Blocks, Character, Constitution, Grant, Owner, PieceId, PowerId, Province, ProvinceId, Regime,
    Side, Switch, Township, Unplayed,
};

pub fn owner(board: Board, at: ProvinceId) -> Option<PowerId> {
    board.get::<Owner>(at).map(|it| it.0)
}

pub fn towns_of(board: Board<'_>, power: PowerId) -> impl Iterator<Item = ProvinceId> + Clone {
    board.ids::<Township>().filter(move |at| owner(board, *at) == Some(power))
}

pub fn capital(board: Board, power: PowerId) -> ProvinceId {
    board.the::<Character>(power.nation()).capital.expect("the checker gives a regime a capital")
}

pub fn holds_capital(board: Board, power: PowerId) -> bool {
    owner(board, capital(board, power)) == Some(power)
}

/// In hexes, as the crow flies. None if either is at sea.
pub fn distance(board: Board, from: ProvinceId, to: ProvinceId) -> Option<u32> {
    let hex = |at| board.the::<Province>(at).plot.map(|plot| plot.hex);
    Some(hex(from)?.distance(hex(to)?))
}

/// Whether two regimes are one, or are at peace with each other and have an enemy in common.
pub fn are_comrades(board: Board, power: PowerId, other: PowerId) -> bool {
    let [ours, theirs] = [power, other].map(|it| &board.the::<Side>(board.side(it)).wars);
    power == other
        || (!board.are_enemies(power, other) && ours.iter().any(|it| theirs.contains(it)))
}

/// Whether a regime moves as in the field and is supplied as in garrison.
pub fn has_advantage(board: Board, power: PowerId) -> bool {
    board.has::<Unplayed>(power) && board.is_on(Switch::ComputerAdvantage)
}

/// A regime's corps and fleets on the map.
pub fn forces(
    board: Board<'_>,
    power: PowerId,
) -> impl Iterator<Item = (PieceId, ProvinceId)> + Clone {
    board.owned::<Blocks>(power)
}

/// The regimes that have joined no other.
pub fn living(board: Board<'_>) -> impl Iterator<Item = PowerId> + Clone {
    board.all::<Regime>().filter(|(_, regime)| regime.heir.is_none()).map(|it| it.0)
}

/// The living regime that this one is, or is part of.
pub fn heir(board: Board, power: PowerId) -> PowerId {
    board.the::<Regime>(power).heir.map_or(power, |joined| heir(board, joined))
}

/// What a regime enjoys in its own right or in that of one that has joined it, each with whose it was.
pub(in crate::rules) fn grants(
    board: Board<'_>,
    power: PowerId,
) -> impl Iterator<Item = (PowerId, &Grant)> {
    let parts = board.all::<Constitution>().filter(move |(part, _)| heir(board, *part) == power);
    let all = parts.flat_map(|(part, its)| its.privileges.iter().map(move |it| (part, it)));
    all.filter(move |(_, it)| it.unless_with.is_none_or(|other| heir(board, other) != power))
        .map(|(part, it)| (part, &it.grant))
}
