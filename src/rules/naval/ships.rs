//! Keeping count of ships: whose they are, and moving, docking and striking them off.

use super::transport::go_ashore;
use crate::engine::{Board, Journal};
use crate::model::{
    Aboard, Berth, Corps, Event, Factors, Fleet, Guests, Location, MoveState, NationId, OnStation,
    Piece, PieceId, PieceKind, PowerId, ProvinceId, Ratings, Sail, SeaNews, Tally, TroopType,
    Troops, Watch, Yard,
};
use crate::rules::pieces;

/// One nation's ships in one fleet or yard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lot {
    pub piece: PieceId,
    pub nation: NationId,
    pub ships: Factors,
}

pub fn ships(board: Board, pieces: &[PieceId]) -> Factors {
    board.troops_of(pieces).ship
}

/// All the ships in a power's fleets.
pub fn navy(board: Board, power: PowerId) -> Factors {
    board.owned::<Fleet>(power).map(|(fleet, _)| board.troops(fleet).ship).sum()
}

pub(super) fn afloat(ships: Factors) -> Troops {
    Troops::of(TroopType::Ship, ships)
}

pub(super) fn hulked(hulks: Factors) -> Troops {
    Troops::of(TroopType::Hulk, hulks)
}

fn guests(board: Board<'_>, piece: PieceId) -> &[(NationId, Factors)] {
    board.get::<Guests>(piece).map_or(&[], |guests| &guests.0)
}

/// A piece's own nation's ships, then its guests'.
pub fn lots(board: Board<'_>, piece: PieceId) -> impl Iterator<Item = Lot> {
    let guests = guests(board, piece).iter().copied();
    let own = board.troops(piece).ship - guests.clone().map(|(_, ships)| ships).sum();
    let all = [(board.nation_of(piece), own)].into_iter().chain(guests);
    all.filter(|(_, ships)| ships.0 > 0).map(move |(nation, ships)| Lot { piece, nation, ships })
}

/// The first `count` ships of some lots.
pub(super) fn first(lots: impl IntoIterator<Item = Lot>, mut count: Factors) -> Vec<Lot> {
    let take = |lot: Lot| {
        let ships = lot.ships.min(count);
        count = count - ships;
        (ships.0 > 0).then_some(Lot { ships, ..lot })
    };
    lots.into_iter().filter_map(take).collect()
}

/// Whose a lot's ships are once they leave their fleet.
pub(super) fn keeper(board: Board, lot: Lot) -> Piece {
    let host = *board.the::<Piece>(lot.piece);
    let friend = |power: &PowerId| {
        lot.nation != host.nation && board.are_friends(host.side, board.side(*power))
    };
    board.piece_for(board.patron(lot.nation).filter(friend).unwrap_or(host.power), lot.nation)
}

pub(super) fn strongest(
    board: Board,
    fleets: impl IntoIterator<Item = PieceId>,
) -> Option<PieceId> {
    fleets.into_iter().min_by_key(|fleet| std::cmp::Reverse(board.troops(*fleet).ship))
}

pub(super) fn admiral(board: Board, fleets: &[PieceId]) -> Option<PieceId> {
    let mut aboard = fleets.iter().flat_map(|fleet| pieces::passengers(board, *fleet));
    aboard.find(|piece| board.get::<Ratings>(*piece).is_some_and(|it| it.admiral))
}

pub(super) fn sail(board: Board, fleets: &[PieceId]) -> Sail {
    let chief = strongest(board, fleets.iter().copied()).expect("there are fleets");
    Sail {
        nation: board.nation_of(chief),
        admiral: admiral(board, fleets),
        ships: ships(board, fleets),
    }
}

/// Accounts for ships and hulks that come, go or change.
pub(super) fn tally<'j>(
    journal: &'j mut Journal,
    (nation, at): (NationId, ProvinceId),
    lost: Troops,
    gained: Troops,
    why: Tally,
) -> &'j mut Event {
    journal.tell(SeaNews::Tally { nation, at, lost, gained, why })
}

/// Takes from and adds to a nation's yard in a port, which comes and goes with what is in it.
pub(super) fn dock(
    journal: &mut Journal,
    owner: Piece,
    port: ProvinceId,
    out: Troops,
    into: Troops,
) -> PieceId {
    let board = journal.board();
    let theirs = |yard: &PieceId| {
        journal.latest(*yard) == Some(&Location(port))
            && journal.latest::<Piece>(*yard).is_some_and(|it| it.nation == owner.nation)
    };
    let known = board.here::<Yard>(port).chain(journal.given::<Yard>()).find(theirs);
    let yard = known.unwrap_or_else(|| journal.new_id().into());
    let held = journal.latest::<Troops>(yard).copied().unwrap_or_default() + into - out;
    let name = pieces::name_at(board, PieceKind::Hulks, owner.nation, port);
    let event = journal.note().put(yard, name).put(yard, owner).put(yard, Yard);
    event.put(yard, Location(port)).put(yard, held);
    if held.is_empty() {
        event.despawn(yard);
    }
    yard
}

/// Takes ships out of their fleets and yards. A fleet with none left is struck off.
pub(super) fn withdraw(journal: &mut Journal, lots: &[Lot]) {
    let board = journal.board();
    for &Lot { piece, nation, ships } in lots.iter().filter(|lot| lot.ships.0 > 0) {
        if board.has::<Yard>(piece) {
            dock(
                journal,
                *board.the(piece),
                board.berth(piece).province(),
                afloat(ships),
                Troops::default(),
            );
            continue;
        }
        journal.amend::<Troops>(piece, |troops| troops.ship = troops.ship - ships);
        if nation != board.nation_of(piece) {
            journal.amend::<Guests>(piece, |guests| {
                guests.0.iter_mut().filter(|it| it.0 == nation).for_each(|it| it.1 = it.1 - ships);
                guests.0.retain(|(_, left)| left.0 > 0);
            });
        }
        if journal.latest::<Troops>(piece).is_some_and(|left| left.is_empty()) {
            strike_off(journal, piece);
        }
    }
}

pub(super) fn enlist(journal: &mut Journal, fleet: PieceId, nation: NationId, ships: Factors) {
    journal.amend::<Troops>(fleet, |troops| troops.ship = troops.ship + ships);
    if nation != journal.board().nation_of(fleet) {
        let mut guests = journal.latest::<Guests>(fleet).cloned().unwrap_or_default();
        match guests.0.iter_mut().find(|it| it.0 == nation) {
            Some((_, more)) => *more = *more + ships,
            None => guests.0.push((nation, ships)),
        }
        journal.note().put(fleet, guests);
    }
}

/// A corps goes down with its fleet. Leaders get away, to be posted afresh.
fn strike_off(journal: &mut Journal, fleet: PieceId) {
    let board = journal.board();
    for piece in pieces::passengers(board, fleet) {
        let at = board.berth(fleet).province();
        let troops = board.troops(piece);
        if !board.has::<Corps>(piece) {
            journal.note().remove::<Aboard>(piece).remove::<Location>(piece);
        } else if !journal.has_removed::<Location>(piece)
            && journal
                .latest::<MoveState>(piece)
                .is_none_or(|it| !it.landed || it.round != board.round())
        {
            journal.tell(SeaNews::Drowned { nation: board.nation_of(piece), troops, at });
            pieces::man(journal, piece, Troops::default());
        }
    }
    super::chances::set_watch(journal, fleet, Watch::Ask);
    journal.note().despawn(fleet);
}

/// Moves fleets with all on board. In port, the troops go ashore if they can.
pub(super) fn moor(journal: &mut Journal, fleets: &[PieceId], to: Berth) {
    let board = journal.board();
    for &fleet in fleets {
        let event = journal.note();
        for piece in pieces::passengers(board, fleet).chain([fleet]) {
            event.put(piece, Location(to.province()));
        }
        match to {
            Berth::Station(_) => event.put(fleet, OnStation),
            _ => event.remove::<OnStation>(fleet),
        };
    }
    if let Berth::Port(port) = to {
        go_ashore(journal, fleets, port);
    }
}

/// Uses some of each fleet's movement points. Fleets that sail together keep the slowest's pace.
pub(super) fn spend(journal: &mut Journal, fleets: &[PieceId], points: u8) {
    let board = journal.board();
    let before = fleets.iter().map(|fleet| board.move_state(*fleet).spent).max().unwrap_or(0);
    for &fleet in fleets {
        journal.note().put(
            fleet,
            MoveState { spent: before.saturating_add(points), ..board.move_state(fleet) },
        );
    }
}

pub(super) fn end_move(journal: &mut Journal, fleets: &[PieceId]) {
    spend(journal, fleets, *journal.board().sea().fleets.points);
}
