//! Moving ships between fleets and yards, commissioning fleets, and making and burning hulks.

use super::chances;
use super::dockyard::idle_hulks;
use super::ships::{Lot, afloat, dock, enlist, first, hulked, keeper, lots, sail, tally, withdraw};
use super::transport::is_laden;
use crate::engine::{Ask, Board, Journal};
use crate::model::{
    Aboard, Acted, Berth, Character, Factors, Fleet, Location, MoveState, Name, NationId, Piece,
    PieceId, PieceKind, PoliticalRefusal, Power, PowerId, ProvinceId, Question, Refusal,
    Rendezvous, Reserve, SeaNews, SeaRefusal, SetUpArea, Switch, Tally, Troops, Yard, require,
};
use crate::rules::{movement, pieces};

/// The ships that a fleet holds.
pub fn capacity(board: Board) -> Factors {
    let table = &board.sea().fleets;
    Factors(u32::from(*if board.is_on(Switch::NoStacking) {
        table.ships_unstacked
    } else {
        table.ships
    }))
}

pub fn fleet_name(nation: &str, adjective: &str, number: usize) -> Name {
    let ending = match (number % 10, number % 100 / 10) {
        (1, tens) if tens != 1 => "st",
        (2, tens) if tens != 1 => "nd",
        (3, tens) if tens != 1 => "rd",
        _ => "th",
    };
    Name {
        slug: format!("{nation}-fleet-{number}").into(),
        text: format!("{number}{ending} {adjective} fleet").into(),
    }
}

fn most_fleets(board: Board, nation: NationId) -> u8 {
    board.the::<Character>(nation).traits.fleets.unwrap_or(board.sea().fleets.most)
}

/// How many more fleets a nation could have on the map.
pub fn fleets_left(board: Board, nation: NationId) -> usize {
    let out = board.ids::<Fleet>().filter(|fleet| board.nation_of(*fleet) == nation).count();
    usize::from(most_fleets(board, nation)).saturating_sub(out)
}

/// Puts a new fleet in a port, under the lowest number that is free.
pub(super) fn found_fleet(
    journal: &mut Journal,
    owner: Piece,
    port: ProvinceId,
    ships: Factors,
) -> PieceId {
    let board = journal.board();
    let name = |number| {
        fleet_name(
            board.slug(owner.nation),
            &board.the::<Character>(owner.nation).adjective,
            number,
        )
    };
    let free = (1..usize::MAX).map(name).find(|name| board.find::<Location>(&name.slug).is_none());
    let fleet = journal.new_id().into();
    let event = journal.note().put(fleet, free.expect("some number is free")).put(fleet, owner);
    event.put(fleet, Fleet).put(fleet, Location(port)).put(fleet, afloat(ships));
    fleet
}

/// A new fleet takes the nation's ships that are laid up in the port, or else one from a fleet there.
fn nucleus(board: Board, power: PowerId, nation: NationId, at: ProvinceId) -> Option<Lot> {
    let own = |piece: &PieceId| board.get::<Piece>(*piece).is_some_and(|it| it.power == power);
    let theirs = |piece| lots(board, piece).find(|lot| lot.nation == nation);
    let laid_up = board.here::<Yard>(at).filter(own).find_map(theirs);
    let mut spare = movement::fleets_at(board, Berth::Port(at))
        .filter(|it| own(it) && board.troops(*it).ship.0 > 1);
    let laid_up = laid_up.map(|lot| Lot { ships: lot.ships.min(capacity(board)), ..lot });
    laid_up.or_else(|| Some(Lot { ships: Factors(1), ..spare.find_map(theirs)? }))
}

pub(in crate::rules) fn check_commission(
    board: Board,
    ask: Ask,
    nation: NationId,
    at: ProvinceId,
) -> Result<(), Refusal> {
    require(board.commands(ask.power(), nation), Refusal::NotYourNation(nation))?;
    let lot = board.sea_tables().and_then(|_| nucleus(board, ask.power(), nation, at));
    let lot = lot.ok_or(SeaRefusal::NoShipsThere(at))?;
    require(fleets_left(board, nation) > 0, SeaRefusal::AllFleetsOut(most_fleets(board, nation)))?;
    match ask.prompt.question {
        Question::SetUp => {
            require(board.has::<SetUpArea>(lot.piece), Refusal::OutsideSetUpArea(at))
        }
        _ => require(board.the::<Reserve>(nation).fleets > 0, SeaRefusal::NoFleetReady),
    }
}

pub(in crate::rules) fn commission(
    journal: &mut Journal,
    ask: Ask,
    nation: NationId,
    at: ProvinceId,
) {
    let board = journal.board();
    let lot = nucleus(board, ask.power(), nation, at).expect("it was checked");
    journal.tell(SeaNews::Commissioned { nation, at });
    let fleet = found_fleet(journal, board.piece_for(ask.power(), nation), at, lot.ships);
    journal.note().put(fleet, board.move_state(lot.piece));
    match ask.prompt.question {
        Question::SetUp => _ = journal.note().put(fleet, board.the::<SetUpArea>(lot.piece).clone()),
        _ => journal.amend::<Reserve>(nation, |reserve| reserve.fleets -= 1),
    }
    withdraw(journal, &[lot]);
}

/// The ships that a power may move out of a fleet or yard: all of its own piece's, and its own
/// nations' in an ally's. Those of the nation that they go to are taken first.
fn movable(
    board: Board,
    power: PowerId,
    from: PieceId,
    to: Option<PieceId>,
) -> Result<Vec<Lot>, Refusal> {
    let naval = matches!(board.kind(from), PieceKind::Fleet | PieceKind::Hulks);
    let owner =
        board.get::<Piece>(from).filter(|_| naval).ok_or(Refusal::NoSuch("fleet or yard"))?;
    let mut lots: Vec<_> = lots(board, from)
        .filter(|lot| owner.power == power || keeper(board, *lot).power == power)
        .collect();
    require(owner.power == power || !lots.is_empty(), Refusal::NotYours(from))?;
    lots.sort_by_key(|lot| {
        to.is_none_or(|to| board.get::<Piece>(to).is_none_or(|it| it.nation != lot.nation))
    });
    Ok(lots)
}

fn chosen(
    board: Board,
    power: PowerId,
    from: PieceId,
    to: Option<PieceId>,
    ships: Factors,
) -> Result<Vec<Lot>, Refusal> {
    let lots = first(movable(board, power, from, to)?, ships);
    require(ships.0 > 0 && to != Some(from), Refusal::NothingToMove)?;
    require(lots.iter().map(|lot| lot.ships).sum::<Factors>() == ships, SeaRefusal::NoSuchShips)?;
    require(ships < board.troops(from).ship || !is_laden(board, from), SeaRefusal::Laden(from))?;
    Ok(lots)
}

fn in_port(board: Board, piece: PieceId) -> Result<(), Refusal> {
    require(matches!(board.berth(piece), Berth::Port(_)), SeaRefusal::NotInPort(piece))
}

/// None if a fleet has not looked for a friend this month.
fn has_met(board: Board, fleet: PieceId) -> Option<bool> {
    board.get::<Rendezvous>(fleet).filter(|it| it.round == board.round()).map(|it| it.met)
}

pub(super) fn check_shift(
    board: Board,
    power: PowerId,
    from: PieceId,
    to: Option<PieceId>,
    ships: Factors,
) -> Result<(), Refusal> {
    let lots = chosen(board, power, from, to, ships)?;
    let Some(to) = to else {
        board.get::<Fleet>(from).ok_or(Refusal::NoSuch("fleet"))?;
        return in_port(board, from)
            .and(require(board.is_on(Switch::LaidUpShips), Refusal::OptionOff));
    };
    board.get::<Fleet>(to).ok_or(Refusal::NoSuch("fleet"))?;
    require(board.are_friends(board.side(power), board.side_of(to)), Refusal::NotYours(to))?;
    require(board.berth(from) == board.berth(to), Refusal::NotTogether)?;
    let one_flag = lots.iter().all(|lot| lot.nation == board.nation_of(to));
    require(one_flag || board.is_on(Switch::MixedFleets), SeaRefusal::OtherFlag)?;
    let room = capacity(board) - board.troops(to).ship;
    require(ships <= room, Refusal::NoRoom(afloat(room)))?;
    let missed = [from, to].iter().any(|fleet| has_met(board, *fleet) == Some(false));
    require(!missed || !matches!(board.berth(to), Berth::Sea(_)), SeaRefusal::Missed)
}

/// Fleets that do not stack must find each other before they can share ships at sea.
fn meet(journal: &mut Journal, power: PowerId, fleets: [PieceId; 2]) -> bool {
    let board = journal.board();
    let Berth::Sea(at) = board.berth(fleets[0]) else { return true };
    if !board.is_on(Switch::NoStacking) || fleets.iter().all(|it| has_met(board, *it) == Some(true))
    {
        return true;
    }
    let (roll, met) = chances::rendezvous(board, power, at).roll(journal);
    let event = journal.tell(SeaNews::Rendezvous { by: sail(board, &fleets), at }).rolled([roll]);
    for fleet in fleets {
        event.put(fleet, Rendezvous { round: board.round(), met });
    }
    met
}

pub(super) fn shift(
    journal: &mut Journal,
    power: PowerId,
    from: PieceId,
    to: Option<PieceId>,
    ships: Factors,
) {
    let board = journal.board();
    let at = journal.board().berth(from).province();
    if to.is_some_and(|to| !meet(journal, power, [from, to])) {
        return;
    }
    let lots = chosen(board, power, from, to, ships).expect("it was checked");
    journal.tell(SeaNews::Shifted { nation: lots[0].nation, ships, at, laid_up: to.is_none() });
    withdraw(journal, &lots);
    let Some(to) = to else {
        return lots.iter().for_each(|lot| {
            _ = dock(journal, keeper(board, *lot), at, Troops::default(), afloat(lot.ships))
        });
    };
    lots.iter().for_each(|lot| enlist(journal, to, lot.nation, lot.ships));
    // Ships cannot sail twice by changing fleets.
    let spent = board.move_state(from).spent.max(board.move_state(to).spent);
    journal.note().put(to, MoveState { spent, ..board.move_state(to) });
    if ships == board.troops(from).ship && board.power_of(from) == board.power_of(to) {
        for leader in pieces::passengers(board, from) {
            journal.note().put(leader, Location(at)).put(leader, Aboard(to));
        }
    }
}

pub(super) fn check_hulk(
    board: Board,
    power: PowerId,
    from: PieceId,
    ships: Factors,
) -> Result<(), Refusal> {
    require(board.is_on(Switch::Hulking), Refusal::OptionOff)?;
    chosen(board, power, from, None, ships)?;
    in_port(board, from)
}

pub(super) fn hulk(journal: &mut Journal, power: PowerId, from: PieceId, ships: Factors) {
    let board = journal.board();
    let lots = chosen(board, power, from, None, ships).expect("it was checked");
    cut_down(journal, &lots, board.berth(from).province());
}

/// Ships become hulks in a port.
pub(super) fn cut_down(journal: &mut Journal, lots: &[Lot], port: ProvinceId) {
    for &lot in lots {
        tally(journal, (lot.nation, port), afloat(lot.ships), hulked(lot.ships), Tally::Hulked);
        dock(journal, keeper(journal.board(), lot), port, Troops::default(), hulked(lot.ships));
        withdraw(journal, &[lot]);
    }
}

pub(super) fn check_burn(board: Board, power: PowerId, yard: PieceId) -> Result<(), Refusal> {
    require(board.is_on(Switch::Hulking), Refusal::OptionOff)?;
    let port = pieces::own(board, power, yard)?;
    require(board.troops(yard).hulk.0 > 0, SeaRefusal::NoHulks(port))?;
    require(board.get(yard) != Some(&Acted(board.round())), SeaRefusal::JustTaken)
}

pub(super) fn burn(journal: &mut Journal, yard: PieceId) {
    let board = journal.board();
    let port = board.berth(yard).province();
    let hulks = hulked(board.troops(yard).hulk);
    tally(journal, (board.nation_of(yard), port), hulks, Troops::default(), Tally::Burnt);
    dock(journal, *board.the(yard), port, hulks, Troops::default());
}

fn idle_hulks_of(board: Board, yard: PieceId) -> Factors {
    let Piece { power, nation, .. } = *board.the(yard);
    idle_hulks(board, power, nation, board.berth(yard).province())
}

pub(super) fn check_gift(
    board: Board,
    power: PowerId,
    yard: PieceId,
    to: PowerId,
) -> Result<(), Refusal> {
    let port = pieces::own(board, power, yard)?;
    require(board.has::<Power>(to), Refusal::NoSuch("power"))?;
    require(board.are_allies(power, to), PoliticalRefusal::NotAllied(to))?;
    let has_hulks = board.has::<Yard>(yard) && idle_hulks_of(board, yard).0 > 0;
    require(has_hulks, SeaRefusal::NoHulks(port))?;
    require(movement::is_open(board, board.side(to), port), SeaRefusal::NoLeave(port))
}

pub(super) fn give(journal: &mut Journal, yard: PieceId, to: PowerId) {
    let board = journal.board();
    let port = board.berth(yard).province();
    let hulks = hulked(idle_hulks_of(board, yard));
    tally(journal, (board.nation_of(yard), port), hulks, hulks, Tally::HandedOver);
    dock(journal, board.piece_for(to, to.nation()), port, Troops::default(), hulks);
    dock(journal, *board.the(yard), port, hulks, Troops::default());
}
