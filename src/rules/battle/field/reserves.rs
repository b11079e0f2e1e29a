//! Between the rounds of a field battle: calling up corps from next door, and committing the guard
//! or the cavalry reserve.

use bevy::ecs::prelude::In;

use super::plans::seats;
use super::round::test;
use super::{Host, relate, role_of, standing, take_losses, unveil};
use crate::engine::{Answer, Ask, Board, Desk, Journal, Rulebook};
use crate::model::*;
use crate::rules::{leaders, movement};

/// Cavalry of lower morale cannot be committed.
const STEADY: Morale = Morale(300);

pub(super) fn plugin(book: &mut Rulebook) {
    book.question(Question::Round, Desk { candidates, check }, obey);
}

/// The first side that has something to decide before the coming round.
pub(super) fn undecided(board: Board, id: BattleId) -> Option<usize> {
    let fight = board.the::<Engagement>(id);
    (0..2).filter(|side| fight.clash == Clash::Field && !fight.parties[*side].ready).find(|side| {
        let prompt = Prompt { question: Question::Round, subject: Some(id.into()) };
        let ask = Ask { seat: seats(board, fight)[*side], prompt };
        candidates(board, ask)
            .iter()
            .any(|order| *order != Order::Pass && check(board, ask, order).is_ok())
    })
}

/// The corps that hold a reserve, the type that it is of, and the most shift that it may be used for.
fn reserve(board: Board, party: &Party, what: Commitment) -> (Vec<PieceId>, TroopType, u8) {
    let kind = if what == Commitment::Guard { TroopType::Guard } else { TroopType::Cavalry };
    let mut corps = standing(board, party);
    corps.retain(|&corps| {
        let is_cavalry_corps = |it: &Formation| it.room.is_all(|kind| kind == TroopType::Cavalry);
        let steady = super::morale_of(board, board.nation_of(corps), kind) >= STEADY;
        let cavalry = board.is_on(Switch::CavalryReserve)
            && steady
            && board.formation(corps).is_some_and(is_cavalry_corps);
        board.troops(corps)[kind].0 > 0 && (what == Commitment::Guard || cavalry)
    });
    let shift = corps.iter().filter_map(|corps| board.formation(*corps)).map(|it| it.shift).max();
    (corps, kind, shift.unwrap_or(0))
}

/// A party's own corps in a neighbouring province that are free to march to the guns.
fn neighbours(board: Board, fight: &Engagement, side: usize, from: ProvinceId) -> Vec<PieceId> {
    let near = board.the::<Province>(fight.province).neighbours.contains(&from)
        && board.battle_in(from).is_none();
    let own = |corps: &PieceId| near && board.power_of(*corps) == fight.parties[side].power;
    board.in_field(from).filter(own).collect()
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let shifts = 1..=board.land().battle.commitments.len() as u8;
    let commits = [Commitment::Guard, Commitment::Cavalry]
        .map(|what| shifts.clone().map(move |by| Order::Commit(what, by)));
    let roads =
        board.the::<Province>(board.the::<Engagement>(ask.battle()).province).neighbours.iter();
    roads
        .map(|from| Order::Call(*from))
        .chain(commits.into_iter().flatten())
        .chain([Order::Pass])
        .collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let fight = board.the::<Engagement>(ask.battle());
    let side = role_of(board, fight, ask.seat);
    match *order {
        Order::Pass => Ok(()),
        Order::Call(from) => {
            require(!neighbours(board, fight, side, from).is_empty(), Refusal::NobodyToCall(from))?;
            let mut since =
                fight.story.iter().rev().take_while(|it| !matches!(it, Incident::Round(_)));
            let tried = since.any(|it| matches!(it, Incident::Call { from: there, side: by, .. } if (*there, *by) == (from, side)));
            require(!tried, Refusal::AlreadyCalled(from))
        }
        Order::Commit(what, shift) => {
            let rows = &board.land().battle.commitments;
            let row = usize::from(shift).checked_sub(1).and_then(|place| rows.get(place));
            let row = row.ok_or(Refusal::NoSuch("shift"))?;
            let (corps, kind, most) = reserve(board, &fight.parties[side], what);
            let least = if what == Commitment::Guard { row.guard } else { row.cavalry };
            require(
                !corps.is_empty() && board.troops_of(&corps)[kind] >= least,
                Refusal::NoReserve(what, least),
            )?;
            require(shift <= most, Refusal::ShiftTooGreat(most))
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let board = journal.board();
    let mut fight = board.the::<Engagement>(ask.battle()).clone();
    let side = role_of(board, &fight, ask.seat);
    fight.parties[side].ready = !matches!(order, Order::Call(_));
    match order {
        Order::Call(from) => call(&mut journal, &mut fight, side, from),
        Order::Commit(what, shift) => {
            let (corps, kind, _) = reserve(board, &fight.parties[side], what);
            let roll = journal.roll(6);
            let losses =
                <[u8; 6]>::from(board.land().battle.commitments[usize::from(shift) - 1].losses);
            let lost = Factors(losses[roll.face()].into()).min(board.troops_of(&corps)[kind]);
            relate(
                &mut journal,
                &mut fight,
                Incident::Commit { side, what, shift, roll, lost },
                Vec::new(),
            );
            take_losses(&mut journal, &corps, Troops::of(kind, lost));
            let fortunes = &mut fight.parties[side].fortunes;
            (fortunes.committed, fortunes.lost) = (shift, fortunes.lost + lost);
        }
        _ => {}
    }
    journal.note().put(ask.battle(), fight);
}

fn call(journal: &mut Journal, fight: &mut Engagement, side: usize, from: ProvinceId) {
    let (board, at) = (journal.board(), fight.province);
    let corps = neighbours(board, fight, side, from);
    let power = fight.parties[side].power;
    let generals = leaders::generals_in(board, from).filter(move |it| board.power_of(*it) == power);
    let host = Host::of(board, &corps, generals.clone());
    let swift = board.is_on(Switch::CavalryReinforces) && host.is_all_cavalry();
    let rating =
        host.command.strategic.max(if swift { board.land().leaders.cavalry_strategic } else { 0 });
    let roll = test(rating, &mut |sides| journal.roll(sides));
    let comes = roll.success() == Some(true);
    relate(journal, fight, Incident::Call { side, from, roll }, Vec::new());
    if !comes {
        return;
    }
    unveil(journal, &corps);
    for &corps in &corps {
        movement::arrive(board, journal.note(), corps, generals.clone(), at);
    }
    let party = &mut fight.parties[side];
    party.engaged = party.engaged + board.troops_of(&corps);
    party.pieces.extend(corps);
    let host =
        Host::of(board, &standing(board, party), leaders::generals_in(board, at).chain(generals));
    (party.leader, party.fortunes.morale) = (host.command.leader, host.morale());
}
