//! Bringing armies on to the map, and moving troops between corps, cities and depots.

pub mod headquarters;
mod irregulars;
mod levies;
mod raising;
mod recruiting;
mod reinforcement;
mod set_up;
mod transfer;
pub mod units;

pub(super) use levies::{levy, rouse_guerrillas};
pub use raising::{free_counters, idle_formations};
pub(super) use recruiting::raise_corps;
pub use transfer::{check_billet, city_room, held, holders_at, may_garrison, may_stock, room_for};
pub(super) use {raising::form, transfer::samples};

use crate::engine::{Answer, Ask, Board, Journal, Rulebook};
use crate::model::*;
use crate::rules::naval;

pub(super) fn plugin(book: &mut Rulebook) {
    irregulars::plugin(book);
    reinforcement::plugin(book);
    set_up::plugin(book);
    recruiting::plugin(book);
    book.stage(Stage::Levies, levies::return_levies);
}

/// Checks the orders that every stage of mustering and moving takes.
pub(super) fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    match *order {
        Order::Pass => Ok(()),
        Order::Transfer { from, to, troops } => transfer::check(board, ask, from, to, troops),
        Order::Raise { nation, formation, at } => raising::check(board, ask, nation, formation, at),
        _ => Err(ask.irrelevant()),
    }
}

pub(super) fn obey(journal: &mut Journal, Answer { ask, order }: Answer) {
    match order {
        Order::Transfer { from, to, troops } => transfer::obey(journal, ask, from, to, troops),
        Order::Raise { nation, formation, at } => {
            raising::obey(journal, ask, nation, formation, at)
        }
        Order::Place { piece, to } => {
            let event =
                journal.tell(Happening::Placed { piece: label(journal.board(), piece), to });
            event.put(piece, Location(to));
            rename(journal, piece, to);
            naval::hoist_flag(journal, piece, to);
        }
        _ => journal.finish(),
    }
}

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

fn rename(journal: &mut Journal, piece: PieceId, to: ProvinceId) {
    let (board, kind) = (journal.board(), journal.board().kind(piece));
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
    let (piece, name) = (journal.new_id().into(), name_at(journal.board(), kind, owner.nation, at));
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
    let (board, event) = (journal.board(), journal.note());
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

/// Whether a province has one of a nation's own cities, with no enemy in it or before it.
pub fn check_home_city(
    board: Board,
    power: PowerId,
    nation: NationId,
    at: ProvinceId,
) -> Result<(), Refusal> {
    let is_city = board.the::<Province>(at).spires > 0;
    require(is_city && board.is_home(at, nation), Refusal::NotHomeCity(at, nation))?;
    check_billet(board, power, nation, at)?;
    require(is_clear(board, board.side(power), at), Refusal::EnemyThere(at))
}

/// Whether a side has no enemy in a province, in the field or in its city.
pub(super) fn is_clear(board: Board, side: SideId, at: ProvinceId) -> bool {
    let mut troops = board.corps_in(at).chain(board.here::<Garrison>(at));
    !troops.any(|piece| board.at_war(side, board.side_of(piece)))
}

/// The cities in which a nation can raise troops now, its capital first.
pub fn home_cities(
    board: Board<'_>,
    power: PowerId,
    nation: NationId,
) -> impl Iterator<Item = ProvinceId> {
    let capital = board.the::<Character>(nation).capital;
    let is_other =
        move |at: &ProvinceId| board.the::<Province>(*at).spires > 0 && Some(*at) != capital;
    let others = board.home_provinces(nation).into_iter().filter(is_other);
    capital
        .into_iter()
        .chain(others)
        .filter(move |at| check_home_city(board, power, nation, *at).is_ok())
}
