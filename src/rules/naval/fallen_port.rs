//! What armies do to navies: fleets are forced out of a fallen port, and its hulks are taken.

use super::battle;
use super::gunnery::opponents;
use super::ships::{dock, hulked, moor, sail, tally};
use crate::engine::Journal;
use crate::model::{
    Aboard, Acted, Berth, Corps, Depot, Fleet, Happening, Location, Occasion, Piece, PieceId,
    PowerId, SeaNews, Switch, Tally, Troops, Yard,
};
use crate::rules::battle::siege;
use crate::rules::{movement, pieces, powers};

/// Puts one thing right, if anything is amiss.
pub(in crate::rules) fn tidy(journal: &mut Journal) {
    let board = journal.board();
    let shut = |piece: &PieceId| match (board.get::<Piece>(*piece), board.berth(*piece)) {
        (Some(owner), Berth::Port(port)) => !movement::is_open(board, owner.side, port),
        _ => false,
    };
    let captor = |yard: PieceId| {
        let holder = powers::occupier(board, board.berth(yard).province())?;
        board.at_war(board.side(holder), board.side_of(yard)).then_some((yard, holder))
    };
    // Hulks are the port's owner's, once their own nation has no army or no right to lie there.
    let heir = |yard: PieceId| {
        let owner = board.get::<Piece>(yard)?;
        let holder = powers::occupier(board, board.berth(yard).province())?;
        let is_orphan = !board.commands(owner.power, owner.nation) && owner.power == holder;
        let is_left = shut(&yard) && !board.are_friends(owner.side, board.side(holder));
        (is_orphan || is_left).then_some((yard, holder))
    };
    let adrift = |depot: &PieceId| {
        let at = board.berth(*depot);
        matches!(at, Berth::Sea(_))
            && movement::fleets_at(board, at).all(|it| board.power_of(it) != board.power_of(*depot))
    };
    if let Some(fleet) = board.ids::<Fleet>().find(shut) {
        force_out(journal, fleet);
    } else if let Some((yard, power)) = board.ids::<Yard>().filter(shut).find_map(captor) {
        seize(journal, yard, power, Tally::Taken);
    } else if let Some((yard, power)) = board.ids::<Yard>().find_map(heir) {
        seize(journal, yard, power, Tally::HandedOver);
    } else if let Some(depot) = board.ids::<Depot>().find(adrift) {
        let at = board.berth(depot).province();
        journal
            .tell(Happening::StoodDown { piece: pieces::label(board, depot), at })
            .despawn(depot);
    } else if let Some((piece, on)) =
        board.all::<Aboard>().find(|(it, on)| board.power_of(*it) != board.power_of(on.0))
    {
        // Its fleet has changed sides.
        match board.get::<Corps>(piece) {
            Some(_) => siege::capitulate(journal, &[piece], board.power_of(on.0)),
            None => _ = journal.note().remove::<Aboard>(piece).remove::<Location>(piece),
        }
    }
}

fn force_out(journal: &mut Journal, first: PieceId) {
    let board = journal.board();
    let side = journal.board().side_of(first);
    let port = journal.board().berth(first).province();
    let together = |it: &PieceId| {
        *it == first || (board.side_of(*it) == side && !board.is_on(Switch::NoStacking))
    };
    let fleets = movement::fleets_at(board, Berth::Port(port)).filter(together).collect::<Vec<_>>();
    let station = Berth::Station(port);
    journal.tell(SeaNews::ForcedOut { sail: sail(board, &fleets), port });
    match opponents(board, side, station) {
        Some((Occasion::Attack, blockaders)) => {
            moor(journal, &fleets, station);
            battle::begin(journal, station, Occasion::Flight, [fleets, blockaders]);
        }
        _ => moor(journal, &fleets, movement::seas(board, port).next().map_or(station, Berth::Sea)),
    }
}

/// Ships that lie there with no crews are good only for hulks.
fn seize(journal: &mut Journal, yard: PieceId, captor: PowerId, why: Tally) {
    let board = journal.board();
    let port = board.berth(yard).province();
    let held = board.troops(yard);
    tally(journal, (board.nation_of(yard), port), held, hulked(held.total()), why).despawn(yard);
    let taken = dock(
        journal,
        board.piece_for(captor, captor.nation()),
        port,
        Troops::default(),
        hulked(held.total()),
    );
    journal.note().put(taken, Acted(board.round()));
}
