//! Regimes on a map of hexes: production and supply, cards, marches paid in action points, and
//! attacks from hex to hex that are trivial combats or third-party battles.

mod advance;
mod attacks;
mod cards;
mod combat;
mod irregulars;
mod marches;
mod odds;
mod operations;
mod passage;
mod production;
mod provision;
mod purchases;
mod staff;
mod sweep;
mod troops;
mod union;

pub use attacks::{attackers, defenders, is_pitched, line_up, pending};
pub use cards::price;
pub use odds::{chance, modifiers, siege_worth, walls, worth};
pub use operations::is_attack;
pub use passage::{Party, Route};
pub use production::production;
pub use provision::{is_in_supply, is_wintry, need};
pub use purchases::{kinds_for, minor_draft, price_in_points};
pub use staff::{attendance, chief_of, is_army_leader, senior};
pub use troops::{capacity, casualties, ceh, load, spare};
pub(super) use troops::{check_room, man, muster, spares};
pub use union::{heir, living};

use crate::engine::{Board, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    production::plugin(book);
    irregulars::plugin(book);
    provision::plugin(book);
    operations::plugin(book);
    attacks::plugin(book);
    combat::plugin(book);
    advance::plugin(book);
}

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
