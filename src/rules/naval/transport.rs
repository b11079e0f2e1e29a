//! Corps and leaders going on board and coming ashore.

use super::ships::strongest;
use crate::engine::{Board, Journal};
use crate::model::{
    Aboard, Arrived, Berth, Corps, Factors, Fleet, Inside, Leader, Location, MoveState, PieceId,
    PowerId, ProvinceId, Pursued, Ratings, Refusal, SeaNews, SeaRefusal, require,
};
use crate::rules::{forces, leaders, movement, pieces, rising};

pub fn is_laden(board: Board, fleet: PieceId) -> bool {
    pieces::passengers(board, fleet).any(|piece| board.has::<Corps>(piece))
}

fn is_soldier(board: Board, piece: PieceId) -> bool {
    board.has::<Corps>(piece) || leaders::is_general(board, piece)
}

/// A power's corps and generals that are at sea, corps first, each with its sea zone.
pub fn convoys(board: Board, power: PowerId) -> Vec<(PieceId, ProvinceId)> {
    let at_sea =
        |(piece, at): &(PieceId, ProvinceId)| board.is_sea(*at) && is_soldier(board, *piece);
    let mut all: Vec<_> = board.owned::<Aboard>(power).filter(at_sea).collect();
    all.sort_by_key(|(piece, at)| (*at, !board.has::<Corps>(*piece)));
    all
}

pub(super) fn own_fleet(board: Board, power: PowerId, fleet: PieceId) -> Result<Berth, Refusal> {
    board.get::<Fleet>(fleet).ok_or(Refusal::NoSuch("fleet"))?;
    pieces::own(board, power, fleet).map(|_| board.berth(fleet))
}

pub(super) fn check_embark(
    board: Board,
    power: PowerId,
    piece: PieceId,
    fleet: PieceId,
) -> Result<(), Refusal> {
    let berth = own_fleet(board, power, fleet)?;
    pieces::own(board, power, piece)?;
    let is_corps = board.has::<Corps>(piece);
    require(is_corps || board.has::<Leader>(piece), Refusal::NoSuch("corps or leader"))?;
    require(board.get(piece) != Some(&Aboard(fleet)), SeaRefusal::IsAboard(piece))?;
    require(matches!(berth, Berth::Port(_)) || !is_corps, SeaRefusal::NotInPort(fleet))?;
    require(board.berth(piece) == berth, Refusal::NotTogether)?;
    require(!is_corps || !movement::is_homebound(board, piece), Refusal::Immobile(piece))?;
    require(!board.move_state(piece).landed, SeaRefusal::JustLanded(piece))?;
    require(!is_corps || !is_laden(board, fleet), SeaRefusal::Laden(fleet))
}

pub(super) fn embark(journal: &mut Journal, piece: PieceId, fleet: PieceId) {
    let board = journal.board();
    let news =
        SeaNews::Embarked { piece: pieces::label(board, piece), at: board.berth(fleet).province() };
    journal.tell(news).put(piece, Aboard(fleet)).remove::<Inside>(piece).remove::<Arrived>(piece);
}

/// An admiral who has been posted somewhere takes his power's strongest fleet there.
pub(in crate::rules) fn hoist_flag(journal: &mut Journal, leader: PieceId, at: ProvinceId) {
    let board = journal.board();
    let own =
        board.here::<Fleet>(at).filter(|fleet| board.power_of(*fleet) == board.power_of(leader));
    if let Some(fleet) =
        strongest(board, own).filter(|_| board.get::<Ratings>(leader).is_some_and(|it| it.admiral))
    {
        journal.note().put(leader, Aboard(fleet));
    }
}

/// With the enemy before a port, its troops can land only within the walls, and this many.
fn room_ashore(board: Board, power: PowerId, port: ProvinceId) -> Option<Factors> {
    let besieged = board.has_enemy_of(board.side(power), port);
    besieged.then(|| forces::city_room(board, power, port).unwrap_or_default())
}

pub(super) fn check_disembark(board: Board, power: PowerId, piece: PieceId) -> Result<(), Refusal> {
    pieces::own(board, power, piece)?;
    let on = board.get::<Aboard>(piece).filter(|_| is_soldier(board, piece));
    let fleet = on.ok_or(SeaRefusal::NotAboard(piece))?.0;
    let Berth::Port(port) = board.berth(fleet) else {
        return Err(SeaRefusal::NotInPort(fleet).into());
    };
    require(movement::may_enter(board, piece, port), Refusal::Closed(port))?;
    match room_ashore(board, power, port) {
        Some(room) => require(board.troops(piece).total() <= room, Refusal::CityTooSmall(room)),
        None => Ok(()),
    }
}

pub(super) fn disembark(journal: &mut Journal, piece: PieceId, at: ProvinceId) {
    let board = journal.board();
    let event = journal.tell(SeaNews::Disembarked { piece: pieces::label(board, piece), at });
    event.remove::<Aboard>(piece).put(piece, Location(at));
    if board.has::<Corps>(piece) && board.has_enemy_of(board.side_of(piece), at) {
        event.put(piece, Inside);
    }
}

/// Lands all that fleets have brought to a port, as far as there is room.
pub(super) fn go_ashore(journal: &mut Journal, fleets: &[PieceId], port: ProvinceId) {
    let board = journal.board();
    let mut landed = Factors(0);
    let aboard = fleets.iter().flat_map(|fleet| pieces::passengers(board, *fleet));
    for piece in aboard.filter(|piece| is_soldier(board, *piece)) {
        if journal.has_removed::<Location>(piece) || !movement::may_enter(board, piece, port) {
            continue;
        }
        let size = board.troops(piece).total();
        if room_ashore(board, board.power_of(piece), port).is_none_or(|room| landed + size <= room)
        {
            landed = landed + size;
            disembark(journal, piece, port);
            journal.note().put(piece, MoveState { landed: true, ..board.move_state(piece) });
            rising::greet(journal, piece, port);
        }
    }
}

/// Whether a passenger can land on an open coast, which it does as the first step of its march.
pub(in crate::rules) fn check_landing(board: Board, piece: PieceId) -> Result<(), Refusal> {
    let Some(&Aboard(fleet)) = board.get(piece) else { return Ok(()) };
    require(matches!(board.berth(fleet), Berth::Sea(_)), SeaRefusal::NotOffCoast(piece))?;
    require(board.get(fleet) != Some(&Pursued(board.round())), SeaRefusal::Pursued(fleet))
}
