//! One regime joins another for good, and what then becomes of the privileges of each.

use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::diplomacy::cards;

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

/// Its land, pieces and coffers pass to the heir, and its wars end.
pub(in crate::rules) fn join(journal: &mut Journal, power: PowerId, heir: PowerId) {
    let board = journal.board();
    let event = journal.tell(RegimeNews::Played { power, card: Card::Join(heir) });
    event
        .put(power, Regime { heir: Some(heir), ..Regime::default() })
        .put(power, Coffers::default());
    for (at, _) in board.all::<Owner>().filter(|(_, owner)| owner.0 == power) {
        event.put(at, Owner(heir));
    }
    for (piece, whose) in board.all::<Piece>().filter(|(_, whose)| whose.power == power) {
        event.put(piece, board.piece_for(heir, whose.nation));
    }
    board.ids::<Attack>().for_each(|piece| _ = event.remove::<Attack>(piece));
    let Coffers { output, supply, points, building } = board.the::<Coffers>(power).clone();
    journal.amend::<Coffers>(heir, |it| {
        (it.output, it.supply, it.points) =
            (it.output + output, it.supply + supply, it.points + points);
        it.building.extend(building);
    });
    for enemy in living(board).filter(|it| board.are_enemies(power, *it)) {
        cards::set_war(journal, [power, enemy], false);
    }
}
