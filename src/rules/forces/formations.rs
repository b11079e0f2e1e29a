//! The corps on a nation's roster, and putting one on the map.

use crate::engine::{Board, Journal};
use crate::model::{
    Corps, Formation, Formations, Formed, Location, MoveState, NationId, Piece, PieceId,
    ProvinceId, Troops,
};
use crate::rules::pieces;

/// The formations that are not on the map, by their places in the roster.
pub fn idle_formations(
    board: Board<'_>,
    nation: NationId,
) -> impl Iterator<Item = (u8, &Formation)> {
    let formations = board.the::<Formations>(nation);
    let raised: Vec<_> =
        formations.counters.iter().filter_map(|it| board.get::<Formed>(*it)).collect();
    (0..).zip(formations.roster.iter()).filter(move |(place, _)| !raised.contains(&&Formed(*place)))
}

pub fn free_counters(board: Board<'_>, nation: NationId) -> impl Iterator<Item = PieceId> {
    let counters = board.the::<Formations>(nation).counters.iter().copied();
    counters.filter(move |counter| board.place(*counter).is_none())
}

/// Puts a formation on the map.
pub fn form(
    journal: &mut Journal,
    (counter, formed): (PieceId, Formed),
    owner: Piece,
    at: ProvinceId,
    troops: Troops,
) {
    let event = journal.note().put(counter, Corps).put(counter, owner).put(counter, formed);
    event.put(counter, Location(at)).put(counter, troops).remove::<MoveState>(counter);
    pieces::veil(journal, counter, owner.side);
}
