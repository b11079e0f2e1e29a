//! Every written march is made at once, a step at a time. Enemies who meet on a road settle who gives way, and
//! an army with no orders falls back before an attack.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{blocks_of, pace, route, scouting};
use crate::engine::{Journal, Rulebook};
use crate::model::*;
use crate::rules::{leaders, movement, triggers};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Marches, carry_out);
}

/// The stage's step once every march has ended. Until then it counts the steps taken.
const ARRIVED: u16 = u16::MAX;

/// Strikes out the rest of a march.
pub(in crate::rules) fn halt(journal: &mut Journal, hq: PieceId) {
    let seat = journal.board().seat_of(hq);
    if journal.latest::<Dispositions>(seat).is_some() {
        journal.amend::<Dispositions>(seat, |written| written.errands.retain(|it| it.0 != hq));
    }
}

fn carry_out(mut journal: Journal) {
    if let Ok(taken) = u8::try_from(journal.frame().step) {
        return march(&mut journal, taken);
    }
    let board = journal.board();
    for (hq, at) in board.ids::<Corps>().filter_map(|it| Some((it, board.place(it)?))) {
        let attacked = board.battle_in(at).is_none() && board.has_enemy_of(board.side_of(hq), at);
        if attacked && board.get(hq) == Some(&Posture::Idle) {
            journal.note().put(hq, Retiring::Unbeaten);
        }
    }
    journal.finish();
    journal.interrupt(&[Stage::Retreat], None);
}

fn march(journal: &mut Journal, taken: u8) {
    let board = journal.board();
    let (mut columns, mut pressing_on) = (BTreeMap::<_, Vec<PieceId>>::new(), Vec::new());
    for hq in board.ids::<Headquarters>() {
        let Some(from) = board.place(hq).filter(|at| board.battle_in(*at).is_none()) else {
            continue;
        };
        let written = board.get::<Dispositions>(board.seat_of(hq)).and_then(|it| it.errand(hq));
        let stopped = taken > 0
            && (board.has_enemy_of(board.side_of(hq), from)
                || board.get(hq) == Some(&Posture::Idle));
        let ahead = match written {
            Some(Errand::Move(to)) if !stopped => route(board, hq, taken, to),
            _ => None,
        };
        match (ahead, written) {
            (Some(route), _) => {
                columns.entry((from, route[1], board.side_of(hq))).or_default().push(hq);
                pressing_on.extend((route.len() > 2).then_some(hq));
            }
            _ if taken > 0 && written.is_none() => {}
            _ if taken > 0 => halt(journal, hq),
            (_, Some(Errand::Hold)) => _ = journal.note().put(hq, Posture::Holding),
            _ => _ = journal.note().put(hq, Posture::Idle),
        }
    }
    let mut repulsed = Vec::new();
    for (&(from, to, side), ours) in columns.iter().filter(|((from, to, _), _)| from < to) {
        let oncoming = columns.iter().filter(|((start, end, other), _)| {
            (*start, *end) == (to, from) && board.at_war(side, *other)
        });
        for (&road, theirs) in oncoming {
            let roads = [(from, to, side), road];
            repulsed.push(roads[1 - meet(journal, [ours, theirs], [from, to])]);
        }
    }
    let mut moments = Vec::new();
    for (road @ (from, to, _), hqs) in columns {
        if repulsed.contains(&road) {
            // One that was forcing its march is no less worn for being stopped.
            let fresh = hqs.iter().filter(|hq| taken <= pace(board, **hq));
            fresh.for_each(|hq| _ = journal.note().put(*hq, Posture::Repulsed));
            hqs.iter().for_each(|hq| halt(journal, *hq));
            continue;
        }
        let event = journal
            .tell(Happening::Moved { army: leaders::column(board, &hqs), path: vec![from, to] });
        for hq in hqs {
            let posture = if taken < pace(board, hq) { Posture::Marched } else { Posture::Forced };
            movement::arrive(board, event.put(hq, posture), hq, [], to);
            let about = About { place: Some(to), ..triggers::about(board, hq) };
            moments.extend(pressing_on.contains(&hq).then_some((Moment::Step, about)));
        }
    }
    if moments.is_empty() {
        for seat in board.ids::<Dispositions>() {
            journal.note().remove::<Dispositions>(seat);
        }
        return journal.go_to_step(ARRIVED);
    }
    journal.next_step();
    triggers::raise(journal, moments);
}

/// Returns which of two columns drives the other back: by scouting, then by its infantry and
/// cavalry blocks, and then by a die.
fn meet(journal: &mut Journal, columns: [&Vec<PieceId>; 2], starts: [ProvinceId; 2]) -> usize {
    let (board, tables) = (journal.board(), journal.board().blocks());
    let blocks = columns.map(|hqs| blocks_of(board, hqs.iter().copied()));
    let scouts = blocks.each_ref().map(|it| scouting(tables, it));
    let numbers = blocks.each_ref().map(|all| {
        let fighting = all.each().filter(|(Block(kind, _), _)| {
            matches!(tables.row(*kind).arm, Arm::Infantry | Arm::Cavalry)
        });
        fighting.map(|(_, count)| u32::from(count)).sum::<u32>()
    });
    let mut rolls = Vec::new();
    let mut lead = (scouts[0], numbers[0]).cmp(&(scouts[1], numbers[1]));
    while lead == Ordering::Equal {
        let dice = [(); 2].map(|()| journal.roll((*tables.combat.sides).into()));
        lead = dice[0].value.cmp(&dice[1].value);
        rolls.extend(dice);
    }
    let won = usize::from(lead == Ordering::Less);
    let by = match () {
        () if scouts[0] != scouts[1] => Mastery::Scouting([scouts[won], scouts[1 - won]]),
        () if numbers[0] != numbers[1] => Mastery::Numbers([numbers[won], numbers[1 - won]]),
        () => Mastery::Die,
    };
    let powers = [won, 1 - won].map(|it| board.power_of(columns[it][0]));
    journal
        .tell(BlockNews::Met { powers, from: starts[won], to: starts[1 - won], by })
        .rolled(rolls);
    won
}
