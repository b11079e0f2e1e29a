//! Battles. Contact makes one, and it waits, locking its pieces, until a stage takes it through its
//! course. Each rule book has a folder, and `settlement` sends the battles of all to the dice, the
//! table or the hex field.

pub mod blocks;
mod contact;
pub mod factors;
pub mod figures;
mod on_hexes;
mod outlook;
pub mod queue;
pub mod regimes;
mod retreat;
mod roll_off;
pub(super) mod settlement;
pub mod siege;

use std::cmp::Reverse;

pub(super) use contact::{find_battles, meet};
pub use outlook::{Force, Forecast, chance, forecast};
pub use retreat::{is_cornered, retreat_roads};
pub(super) use roll_off::{RollOff, superiority};
pub use settlement::needless_method;

use self::outlook::Prospect;
use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Battle, BattleId, Corps, CountedIn, Depot, Fact, Garrison, Ground, HexBattle, PieceId,
    Question, RegimeBattle, SeatId, Sighted, Stage, TableBattle, Troops, Veil,
};
use crate::rules::{leaders, moments, pieces};

/// A rule book for the battles of armies that go by road.
struct RoadBattle {
    course: &'static [Stage],
    /// Enemies may be left facing each other, and then fight again in the next round.
    may_be_drawn: bool,
    /// A side's chance of winning by dice, as a percentage.
    chance: fn(Board, &Force, &Force) -> u32,
    forecast: fn(Board, Prospect) -> Forecast,
    /// Taken off the die of a side that has no logistics point.
    no_trains: fn(Board) -> u8,
}

fn road_battle(board: Board) -> &'static RoadBattle {
    if board.counted_in() == CountedIn::Figures { &figures::RULES } else { &blocks::RULES }
}

/// None in a campaign that has no logistics points.
pub fn cost_of_no_baggage(board: Board) -> Option<u8> {
    board.logistics().map(|_| (road_battle(board).no_trains)(board))
}

pub(super) fn plugin(book: &mut Rulebook) {
    regimes::plugin(book);
    book.stage(Stage::Battles, next_battle).stage(Stage::Combats, next_battle);
    book.stage(Stage::Close, close);
    contact::plugin(book);
    settlement::plugin(book);
    figures::plugin(book);
    factors::plugin(book);
    blocks::plugin(book);
    retreat::plugin(book);
    siege::plugin(book);
}

fn next_battle(mut journal: Journal) {
    let rules = road_battle(journal.board());
    if journal.frame().step == 0 {
        if rules.may_be_drawn {
            journal.next_step();
        }
        if contact::find_battles(&mut journal) || rules.may_be_drawn {
            return;
        }
    }
    if let Some(id) = take_next(&mut journal, rules.course)
        && rules.course.contains(&Stage::Field)
    {
        journal.note().put(id, Ground::default());
    }
}

/// Starts the next battle on its course, or takes up one that is due from the table, or ends the stage.
pub(super) fn take_next(journal: &mut Journal, course: &[Stage]) -> Option<BattleId> {
    let board = journal.board();
    let Some((id, battle)) = board.all::<Battle>().find(|(id, _)| !board.has::<TableBattle>(*id))
    else {
        if !queue::resume_due(journal) {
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
        pieces::veil(&mut journal, piece, board.side_of(piece));
        if let Some(&troops) = board.get::<Corps>(piece).and(board.get::<Troops>(piece)) {
            journal.note().put(piece, Sighted { troops, month: board.month() });
        }
    }
    journal.finish();
    moments::run_pending(&mut journal);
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
        None if crate::rules::forces::has_simple_fleets(board) => {
            battle.sides.map(|side| board.field_force(battle.province, side))
        }
        None => battle.sides.map(|side| board.force(battle.province, side)),
    }
}

/// The seat that speaks for each side: that of the highest rank there, or else the one with most corps,
/// and then the first listed.
pub fn commanders(board: Board, battle: &Battle) -> [SeatId; 2] {
    if let Some((_, hex_battle)) =
        board.all::<HexBattle>().find(|(id, _)| board.the::<Battle>(*id) == battle)
    {
        return hex_battle.armies.each_ref().map(|army| army.seat);
    }
    forces(board, battle).map(|force| {
        let seats = force.iter().map(|corps| board.seat_of(*corps));
        let corps_of = |seat| seats.clone().filter(|other| *other == seat).count();
        let present = board.leaders_in(battle.province);
        let chief = leaders::ranking(board, present.filter(|it| corps_of(board.seat_of(*it)) > 0));
        let largest = || seats.clone().min_by_key(|seat| (Reverse(corps_of(*seat)), *seat));
        let senior = chief.map(|leader| board.seat_of(leader)).or_else(largest);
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
