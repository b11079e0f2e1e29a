//! What is done to any piece: naming, veiling, manning and removing it.

use crate::engine::{Board, Journal};
use crate::model::{
    Aboard, Arrived, Attack, Audience, Character, Corps, Depot, Formed, Garrison, Happening,
    Inside, Label, Lent, Location, Name, NationId, Piece, PieceId, PieceKind, PowerId, Prepared,
    ProvinceId, Refusal, SetUpArea, SideId, Sighted, Switch, Troops, Veil, require,
};

/// A piece as a dispatch can name it, even after it has gone.
pub(super) fn label(board: Board, piece: PieceId) -> Label {
    match board.kind(piece) {
        PieceKind::Leader => Label::Leader(piece),
        kind => Label::Other(board.nation_of(piece), kind),
    }
}

/// What a garrison, a depot or hulks are called. Their ids follow their places.
pub fn local_name(kind: PieceKind, nation: &str, adjective: &str, province: &str) -> Name {
    let word = kind.word();
    let slug = format!("{nation}-{word}-{province}").into();
    Name { slug, text: format!("{adjective} {word}").into() }
}

pub(super) fn name_at(board: Board, kind: PieceKind, nation: NationId, at: ProvinceId) -> Name {
    local_name(kind, board.slug(nation), &board.the::<Character>(nation).adjective, board.slug(at))
}

pub fn rename(journal: &mut Journal, piece: PieceId, to: ProvinceId) {
    let board = journal.board();
    let kind = journal.board().kind(piece);
    if matches!(kind, PieceKind::Garrison | PieceKind::Depot | PieceKind::Hulks) {
        journal.note().put(piece, name_at(board, kind, board.nation_of(piece), to));
    }
}

/// Hides a piece's strength from all but its own side and any power that has lent it, if the campaign
/// hides strength.
pub(super) fn veil(journal: &mut Journal, piece: PieceId, side: SideId) {
    let board = journal.board();
    if board.is_on(Switch::HiddenStrength) {
        let lender = board.get::<Lent>(piece).and_then(|_| board.patron(board.nation_of(piece)));
        let seats = board.seats_of(side).chain(lender.map(|power| board.seat_for(power)));
        journal.note().put(piece, Veil(Audience::of(seats)));
    }
}

/// Puts a new garrison or depot on the map.
pub(super) fn found(
    journal: &mut Journal,
    kind: PieceKind,
    owner: Piece,
    at: ProvinceId,
    troops: Troops,
) -> PieceId {
    let piece = journal.new_id().into();
    let name = name_at(journal.board(), kind, owner.nation, at);
    let event = journal.note().put(piece, name).put(piece, owner);
    event.put(piece, Location(at)).put(piece, troops);
    match kind {
        PieceKind::Garrison => event.put(piece, Garrison),
        _ => event.put(piece, Depot::default()),
    };
    veil(journal, piece, owner.side);
    piece
}

/// Gives a piece its new strength. One with nothing left, unless it is a depot, leaves the map.
pub(super) fn man(journal: &mut Journal, piece: PieceId, troops: Troops) {
    let board = journal.board();
    let event = journal.note();
    if !troops.is_empty() || board.has::<Depot>(piece) {
        event.put(piece, troops);
    } else if board.has::<Corps>(piece) {
        event.remove::<Location>(piece).remove::<Troops>(piece).remove::<Formed>(piece);
        event.remove::<Sighted>(piece).remove::<Prepared>(piece);
        event
            .remove::<Inside>(piece)
            .remove::<SetUpArea>(piece)
            .remove::<Arrived>(piece)
            .remove::<Aboard>(piece)
            .remove::<Lent>(piece);
    } else {
        event.despawn(piece);
    }
}

/// A corps or a garrison leaves the war with all its troops.
pub(super) fn disband(journal: &mut Journal, piece: PieceId) {
    if !journal.has_removed::<Location>(piece) {
        let troops = journal.latest::<Troops>(piece).copied().unwrap_or_default();
        journal.tell(Happening::Disbanded { nation: journal.board().nation_of(piece), troops });
        man(journal, piece, Troops::default());
    }
}

/// Where a power's own piece stands.
pub(super) fn own(board: Board, power: PowerId, piece: PieceId) -> Result<ProvinceId, Refusal> {
    let owner = board.get::<Piece>(piece).ok_or(Refusal::NoSuch("piece in play"))?;
    require(owner.power == power, Refusal::NotYours(piece))?;
    board.place(piece).ok_or(Refusal::OffMap(piece))
}

/// The provinces in which a power has corps ashore.
pub fn camps(board: Board, power: PowerId) -> Vec<ProvinceId> {
    let mut camps: Vec<_> = board
        .owned::<Corps>(power)
        .filter(|(it, _)| !board.is_aboard(*it))
        .map(|(_, at)| at)
        .collect();
    camps.sort();
    camps.dedup();
    camps
}

/// Where a piece stands, if it is this regime's and is not committed to an attack.
pub(in crate::rules) fn uncommitted(
    board: Board,
    power: PowerId,
    piece: PieceId,
) -> Result<ProvinceId, Refusal> {
    let at = own(board, power, piece)?;
    require(!board.has::<Attack>(piece), Refusal::Engaged(piece)).map(|()| at)
}

pub fn passengers(board: Board<'_>, fleet: PieceId) -> impl Iterator<Item = PieceId> + Clone {
    board.all::<Aboard>().filter(move |(_, on)| on.0 == fleet).map(|(piece, _)| piece)
}
