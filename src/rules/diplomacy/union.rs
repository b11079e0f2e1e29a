//! One regime joins another for good.

use super::cards;
use crate::engine::Journal;
use crate::model::{Attack, Card, Coffers, Owner, Piece, PowerId, Regime, RegimeNews};
use crate::rules::powers::realms;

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
    for enemy in realms::living(board).filter(|it| board.are_enemies(power, *it)) {
        cards::set_war(journal, [power, enemy], false);
    }
}
