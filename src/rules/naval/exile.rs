//! A conquered government that sails away, and whose fleet comes back to fight on.

use super::dockyard::home_ports;
use super::fitting::{capacity, found_fleet};
use super::ships::{afloat, lots, ships, tally, withdraw};
use super::waters::blockaders;
use crate::engine::Journal;
use crate::model::{
    Berth, Character, Exile, Factors, Fleet, NationId, PieceId, PowerId, Refuge, SeaNews, Switch,
    Tally, Troops,
};
use crate::rules::movement;

/// Returns the fleets that have got away from a state's conqueror.
pub(in crate::rules) fn flee(
    journal: &mut Journal,
    nation: NationId,
    conqueror: PowerId,
) -> Vec<PieceId> {
    let board = journal.board();
    let hunted = |it: &&Refuge| {
        board.is_on(Switch::Exiles) && board.at_war(board.side(conqueror), board.side(it.protector))
    };
    let Some((refuge, capital)) =
        board.get::<Refuge>(nation).filter(hunted).zip(board.the::<Character>(nation).capital)
    else {
        return Vec::new();
    };
    let watched = movement::fleets_at(board, Berth::Station(capital))
        .any(|it| board.power_of(it) == conqueror);
    let free = |fleet: &PieceId| match board.berth(*fleet) {
        Berth::Port(port) => blockaders(board, board.side_of(*fleet), port).is_empty(),
        _ => true,
    };
    let fleets: Vec<_> = board
        .ids::<Fleet>()
        .filter(|it| !watched && board.nation_of(*it) == nation && free(it))
        .collect();
    if !fleets.is_empty() {
        let away = Exile::Away {
            ships: ships(board, &fleets),
            until: board.month().plus(refuge.months.into()),
            conqueror,
        };
        journal.tell(SeaNews::Fled(nation)).put(nation, away);
        sail_away(journal, &fleets);
    }
    fleets
}

fn sail_away(journal: &mut Journal, fleets: &[PieceId]) {
    let board = journal.board();
    for lot in fleets.iter().flat_map(|fleet| lots(board, *fleet)) {
        let place = (lot.nation, board.berth(lot.piece).province());
        tally(journal, place, afloat(lot.ships), Troops::default(), Tally::Exiled);
        withdraw(journal, &[lot]);
    }
}

/// Half an exiled fleet joins its protector when its time comes, and serves while the war lasts.
pub(super) fn review(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    let at_war = |other| board.at_war(board.side(power), board.side(other));
    let protected =
        |nation: &NationId| board.get::<Refuge>(*nation).is_some_and(|it| it.protector == power);
    for nation in board.ids::<Exile>().filter(protected) {
        match (*board.the::<Exile>(nation), board.patron(nation)) {
            (Exile::Away { until, .. }, _) if board.month() < until => {}
            (Exile::Away { ships, conqueror, .. }, _) => {
                let ships = Factors(ships.0 / 2).min(capacity(board));
                let port = home_ports(board, power, power.nation()).first().copied();
                let Some(port) = port.filter(|_| at_war(conqueror) && ships.0 > 0) else {
                    journal.note().remove::<Exile>(nation);
                    continue;
                };
                tally(journal, (nation, port), Troops::default(), afloat(ships), Tally::Returned)
                    .put(nation, Exile::Serving);
                found_fleet(journal, board.piece_for(power, nation), port, ships);
            }
            (Exile::Serving, Some(master)) if at_war(master) => {}
            (Exile::Serving, master) => {
                let fleets = board.owned::<Fleet>(power).map(|(fleet, _)| fleet);
                let leaving: Vec<_> = fleets
                    .filter(|it| board.nation_of(*it) == nation && master != Some(power))
                    .collect();
                sail_away(journal, &leaving);
                journal.note().remove::<Exile>(nation);
            }
        }
    }
}
