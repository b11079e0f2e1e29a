//! Corps and fleets: what they hold, how they are filled and emptied, and what ships can carry.

use std::cmp::Reverse;

use super::blocks::blocks_of;
use crate::engine::{Board, Journal};
use crate::model::{
    Aboard, ActionPoints, Arm, Attack, Auxiliary, Block, BlockRefusal, Blocks, Ceh, Corps,
    FULL_READINESS, Fitness, Fleet, Going, Location, Mishap, PieceId, Post, PowerId, Provenance,
    Province, ProvinceId, Readiness, Refusal, RegimeNews, RegimeRefusal, RegimeTableSet, require,
};
use crate::rules::leaders::chief_of;
use crate::rules::pieces;

pub fn ceh(board: Board, pieces: impl IntoIterator<Item = PieceId>) -> Ceh {
    pieces.into_iter().filter_map(|it| board.strength(it)).map(Ceh).sum()
}

pub fn capacity(tables: &RegimeTableSet, ships: &Blocks) -> Ceh {
    tables.each(ships).map(|(row, count)| *row.cargo * count).sum()
}

pub fn load(board: Board, fleet: PieceId) -> Ceh {
    ceh(board, pieces::passengers(board, fleet))
}

/// The corps, or the fleets, that a regime has still to form.
pub fn spares(board: Board, power: PowerId, for_ships: bool) -> impl Iterator<Item = PieceId> {
    let corps = board.ids::<Corps>().filter(move |_| !for_ships);
    let fleets = board.ids::<Fleet>().filter(move |_| for_ships);
    corps.chain(fleets).filter(move |piece| {
        board.place(*piece).is_none()
            && !board.has::<Auxiliary>(*piece)
            && board.power_of(*piece) == power
    })
}

pub fn spare(board: Board, power: PowerId, for_ships: bool) -> Option<PieceId> {
    spares(board, power, for_ships).next()
}

/// A hex holds the corps of one regime.
pub fn check_room(board: Board, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
    require(board.corps_in(at).all(|it| board.power_of(it) == power), RegimeRefusal::NoHalt(at))
}

/// The corps or fleet that new troops or ships would join: one there with room, or else a new one.
/// Troops of another pace are kept apart, so that a siege train does not slow an army.
pub(in crate::rules) fn billet(
    board: Board,
    power: PowerId,
    at: ProvinceId,
    blocks: &Blocks,
) -> Result<PieceId, Refusal> {
    let tables = board.regimes();
    let ships = tables.are_ships(blocks);
    let room = tables.room(blocks);
    require(tables.ceh(blocks) <= room, RegimeRefusal::Overfull(room))?;
    check_room(board, power, at).or_else(|refusal| require(ships, refusal))?;
    let is_slow = |blocks: &Blocks| tables.each(blocks).any(|(row, _)| *row.pace > 100);
    let takes = |piece: &PieceId| {
        pieces::uncommitted(board, power, *piece).is_ok()
            && !board.has::<Auxiliary>(*piece)
            && !board.is_aboard(*piece)
            && board.has::<Fleet>(*piece) == ships
            && (ships || is_slow(board.the(*piece)) == is_slow(blocks))
            && ceh(board, [*piece]) + tables.ceh(blocks) <= room
    };
    let present = board.here::<Blocks>(at).find(takes);
    present.or_else(|| spare(board, power, ships)).ok_or(RegimeRefusal::NoneSpare.into())
}

/// Adds to a corps or fleet, or forms it. The two parts share their readiness, and the lesser of
/// their action points.
pub(in crate::rules) fn reinforce(
    journal: &mut Journal,
    (piece, at): (PieceId, ProvinceId),
    blocks: &Blocks,
    theirs: Fitness,
) {
    let board = journal.board();
    let tables = journal.board().regimes();
    let had = blocks_of(board, [piece]);
    let own = board.get::<Fitness>(piece).unwrap_or(&theirs);
    let old = tables.ceh(&had).0;
    let new = tables.ceh(blocks).0;
    let fitness = Fitness {
        readiness: Readiness((own.readiness * old + theirs.readiness * new).0 / (old + new)),
        points: own.points.min(theirs.points),
        moved: own.moved || theirs.moved,
    };
    journal.note().put(piece, Location(at)).put(piece, had + blocks).put(piece, fitness);
}

/// Brings new troops or ships on the map. They hold back nobody that they join.
pub fn muster(
    journal: &mut Journal,
    power: PowerId,
    (piece, at): (PieceId, ProvinceId),
    (blocks, how): (Blocks, Provenance),
) {
    let board = journal.board();
    let fresh = Fitness { readiness: FULL_READINESS, points: ActionPoints(0), moved: true };
    let fitness = Fitness {
        readiness: *board.regimes().readiness.recruits,
        ..board.get::<Fitness>(piece).copied().unwrap_or(fresh)
    };
    journal.tell(RegimeNews::Mustered { power, piece, at, blocks: blocks.clone(), how });
    reinforce(journal, (piece, at), &blocks, fitness);
}

/// A piece that is left with nothing leaves the map, and its leader is free.
pub fn man(journal: &mut Journal, piece: PieceId, blocks: Blocks) {
    if !blocks.is_empty() {
        journal.note().put(piece, blocks);
        return;
    }
    let leader = chief_of(journal.board(), piece);
    let event = journal.note().remove::<Blocks>(piece).remove::<Location>(piece);
    event.remove::<Fitness>(piece).remove::<Attack>(piece).remove::<Aboard>(piece);
    leader.into_iter().for_each(|leader| _ = event.remove::<Post>(leader));
}

/// A loss outside a battle. A leader shares the fate of a corps that is lost whole, unless it starved.
pub(in crate::rules) fn lose(journal: &mut Journal, piece: PieceId, blocks: Blocks, how: Mishap) {
    let board = journal.board();
    let power = board.power_of(piece);
    let at = board.position(piece);
    let left = blocks_of(board, [piece]) - &blocks;
    let leader = chief_of(board, piece).filter(|_| left.is_empty() && how != Mishap::Hunger);
    journal.tell(RegimeNews::Lost { power, piece, at, blocks, how });
    man(journal, piece, left);
    leader.into_iter().for_each(|leader| crate::rules::leaders::staff::fall(journal, leader, at));
}

/// The units that make up a loss, spread evenly over the kinds. What is too little for another
/// unit is rounded, and up from a half.
pub fn casualties(tables: &RegimeTableSet, had: &Blocks, loss: Ceh) -> Blocks {
    let mut left = had.clone();
    let mut owed = loss;
    while owed > Ceh(0) {
        let size = |block: Block| *tables.row(block.0).ceh;
        let share =
            |(block, count): (Block, u16)| u32::from(count) * 1000 / u32::from(had.count(block));
        let fitting = left.each().filter(|it| size(it.0) <= owed);
        let nearest = left.each().filter(|it| size(it.0) <= owed * 2).min_by_key(|it| size(it.0));
        let Some((hit, _)) = fitting.min_by_key(|it| Reverse((share(*it), it.1))).or(nearest)
        else {
            break;
        };
        (left, owed) = (left - &Blocks::of(hit, 1), owed - size(hit));
    }
    had.clone() - &left
}

pub(in crate::rules) fn check_assignment(
    board: Board,
    power: PowerId,
    (from, to): (PieceId, PieceId),
    blocks: &Blocks,
) -> Result<(), Refusal> {
    let at = check_detachment(board, power, from, blocks)?;
    let tables = board.regimes();
    let ships = board.has::<Fleet>(from);
    let alike = if ships { board.has::<Fleet>(to) } else { board.has::<Corps>(to) };
    require(alike && from != to, RegimeRefusal::MixedParty)?;
    require(!board.has::<Auxiliary>(to), RegimeRefusal::OwnTroopsOnly(to))?;
    require(board.power_of(to) == power, Refusal::NotYours(to))?;
    if board.place(to).is_some() {
        require(
            pieces::uncommitted(board, power, to)? == at && !board.is_aboard(to),
            Refusal::NotTogether,
        )?;
    }
    let room = tables.room(blocks);
    require(ceh(board, [to]) + tables.ceh(blocks) <= room, RegimeRefusal::Overfull(room))
}

/// Whether a corps or fleet can spare these. Returns where it is.
pub(in crate::rules) fn check_detachment(
    board: Board,
    power: PowerId,
    from: PieceId,
    blocks: &Blocks,
) -> Result<ProvinceId, Refusal> {
    let at = pieces::uncommitted(board, power, from)?;
    let had = blocks_of(board, [from]);
    require(!board.is_aboard(from), Refusal::Immobile(from))?;
    require(!board.has::<Auxiliary>(from), RegimeRefusal::OwnTroopsOnly(from))?;
    require(!blocks.is_empty(), Refusal::NothingToMove)?;
    require(had.includes(blocks), BlockRefusal::NoSuchBlocks(from))?;
    if board.has::<Fleet>(from) && pieces::passengers(board, from).next().is_some() {
        let left = had - blocks;
        let carries = !left.is_empty() && load(board, from) <= capacity(board.regimes(), &left);
        require(carries, RegimeRefusal::NoCargoRoom(from))?;
    }
    Ok(at)
}

pub(in crate::rules) fn assign(
    journal: &mut Journal,
    (from, to): (PieceId, PieceId),
    blocks: Blocks,
) {
    let board = journal.board();
    journal.tell(RegimeNews::Assigned { from, to, blocks: blocks.clone() });
    reinforce(journal, (to, board.position(from)), &blocks, *board.the(from));
    man(journal, from, blocks_of(board, [from]) - &blocks);
}

pub fn bare_worth(board: Board, piece: PieceId, going: Going, against_town: bool) -> u32 {
    let units = board.get::<Blocks>(piece).into_iter().flat_map(|it| board.regimes().each(it));
    let each = units.map(|(row, count)| {
        let going = match row.arm {
            Some(Arm::Cavalry) => going.cavalry,
            Some(Arm::Artillery) => going.artillery,
            _ => 100,
        };
        count
            * u32::from(row.siege.filter(|_| against_town).unwrap_or(row.worth))
            * u32::from(going)
    });
    each.sum::<u32>() / 100
}

pub fn siege_worth(board: Board, pieces: &[PieceId]) -> u32 {
    pieces.iter().map(|piece| bare_worth(board, *piece, Going::default(), true)).sum()
}

/// The worth against towns that it takes to enter one that no corps defends.
pub fn walls(board: Board, at: ProvinceId) -> u32 {
    let (town, (spire, level)) = (board.the::<Province>(at), board.regimes().combat.walls);
    u32::from(town.spires) * u32::from(spire) + u32::from(town.fortress) * u32::from(level)
}

/// Such a corps is there to guard its port.
pub fn has_coastal_guns(board: Board, piece: PieceId) -> bool {
    let has_guns = |blocks| board.regimes().each(blocks).any(|(row, _)| row.against_ships > 0);
    board.get::<Blocks>(piece).is_some_and(has_guns)
}
