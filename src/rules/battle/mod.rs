//! Battles. Contact makes one; it waits, locking its pieces, until the `Battles` stage takes it
//! through the stages below. Dice and the table meet again at `verdict`. Armies counted in factors
//! fight theirs in `field`.

mod contact;
mod dice;
pub mod factors;
mod forecast;
mod ground;
mod hexes;
mod losses;
mod promotion;
mod roll_off;
mod strength;
mod table;
mod verdict;

pub(super) use contact::meet;
pub use dice::modifiers;
pub(super) use dice::superiority;
pub use forecast::{Forecast, forecast};
pub use ground::engineers;
pub(super) use ground::roll_weather;
pub use losses::after_loss;
pub(super) use roll_off::RollOff;
pub use strength::{ace, average_ace, force_factor};
pub use table::{LONGEST_OBJECTIVE, objectives, suggested_objectives};
pub(super) use table::{host, is_on_hexes};

use std::cmp::Reverse;

use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;
use crate::rules::umpire;

const COURSE: [Stage; 8] = [
    Stage::Method,
    Stage::Field,
    Stage::Works,
    Stage::FigureBattle,
    Stage::Losses,
    Stage::Promotions,
    Stage::Retreat,
    Stage::Close,
];

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Battles, next_battle).stage(Stage::Close, close);
    contact::plugin(book);
    factors::plugin(book);
    ground::plugin(book);
    table::plugin(book);
    losses::plugin(book);
    promotion::plugin(book);
}

fn next_battle(mut journal: Journal) {
    if journal.frame().step == 0 {
        journal.next_step();
        return contact::renew(&mut journal);
    }
    if let Some(id) = take_next(&mut journal, &COURSE) {
        journal.note().put(id, Ground::default());
    }
}

/// Starts the next battle on its course, or takes up one that is due from the table, or ends the stage.
pub(super) fn take_next(journal: &mut Journal, course: &[Stage]) -> Option<BattleId> {
    let board = journal.board();
    let Some((id, battle)) = board.all::<Battle>().find(|(id, _)| !board.has::<TableBattle>(*id))
    else {
        if !umpire::resume_due(journal) {
            journal.finish();
        }
        return None;
    };
    // Armies drawn up for battle see each other.
    for corps in forces(board, battle).concat() {
        if board.has::<Veil>(corps.into()) {
            journal.note().remove::<Veil>(corps);
        }
    }
    journal.interrupt(course, Some(id.into()));
    Some(id)
}

fn close(mut journal: Journal) {
    let (board, (id, _)) = (journal.board(), at_hand(&journal));
    journal.note().despawn(id);
    let pieces = board.ids::<Corps>().chain(board.ids::<Garrison>()).chain(board.ids::<Depot>());
    let still_fighting = |piece| {
        let table_battle = board.place(piece).and_then(|at| board.table_battle_in(at));
        table_battle.is_some_and(|(other, _)| other != id)
    };
    for piece in pieces.filter(|it| !board.has::<Veil>((*it).into()) && !still_fighting(*it)) {
        super::muster::veil(&mut journal, piece, board.side_of(piece));
        if let Some(&troops) = board.get::<Corps>(piece).and(board.get::<Troops>(piece)) {
            journal.note().put(piece, Sighted { troops, month: board.month() });
        }
    }
    journal.finish();
}

/// The battle that the running stage is about.
pub(super) fn at_hand<'w>(journal: &Journal<'w, '_>) -> (BattleId, &'w Battle) {
    let id = journal.frame().subject.expect("this stage is about a battle").into();
    (id, journal.board().the(id))
}

/// Each side's corps on the field.
pub fn forces(board: Board, battle: &Battle) -> [Vec<PieceId>; 2] {
    match board.all::<RegimeBattle>().find(|(_, lineup)| lineup.province == battle.province) {
        Some((_, lineup)) => lineup.lines.each_ref().map(|line| line.pieces.clone()),
        None => battle.sides.map(|side| board.force(battle.province, side)),
    }
}

pub fn units_of<'w>(board: Board<'w>, force: &[PieceId]) -> Vec<Unit<'w>> {
    force.iter().flat_map(|corps| board.units(*corps)).collect()
}

/// The seat that speaks for each side: the one with most corps there, then the first listed.
pub fn commanders(board: Board, battle: &Battle) -> [SeatId; 2] {
    if let Some((_, hex_battle)) =
        board.all::<HexBattle>().find(|(id, _)| board.the::<Battle>(*id) == battle)
    {
        return hex_battle.armies.each_ref().map(|army| army.seat);
    }
    forces(board, battle).map(|force| {
        let seats = force.iter().map(|corps| board.seat_of(*corps));
        let corps_of = |seat| seats.clone().filter(|other| *other == seat).count();
        let senior = seats.clone().min_by_key(|seat| (Reverse(corps_of(*seat)), *seat));
        senior.expect("both sides stand on the field until the verdict")
    })
}

/// Asks each commander who has not yet answered with a `T`. Returns both answers once they are in.
fn ask_commanders<'w, T: Fact<Of = SeatId>>(
    journal: &mut Journal<'w, '_>,
    question: Question,
) -> Option<[&'w T; 2]> {
    ask_both(journal, commanders(journal.board(), at_hand(journal).1), question)
}

fn ask_both<'w, T: Fact<Of = SeatId>>(
    journal: &mut Journal<'w, '_>,
    seats: [SeatId; 2],
    question: Question,
) -> Option<[&'w T; 2]> {
    let (board, (id, _)) = (journal.board(), at_hand(journal));
    let [first, second] = seats.map(|seat| {
        let answer = board.get::<T>(seat);
        if answer.is_none() {
            journal.ask(seat, question, Some(id.into()));
        }
        answer
    });
    Some([first?, second?])
}

/// Clears the commanders' answers once they have been acted on.
pub(super) fn forget<T: Fact<Of = SeatId>>(journal: &mut Journal) {
    for seat in journal.board().ids::<T>() {
        journal.note().remove::<T>(seat);
    }
}

/// Adds to an event a unit's new condition.
fn alter(board: Board, event: &mut Event, unit: UnitId, condition: Condition) {
    let mut roster = board.the::<Roster>(unit.0).clone();
    roster.0[usize::from(unit.1)] = condition;
    event.put(unit.0, roster);
}
