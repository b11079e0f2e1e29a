//! A battle between blocks, by dice, at the table or on the hex field, and what follows from any.

use std::cmp::Reverse;

use bevy::ecs::prelude::In;

use super::{blocks_of, commands, forces, hexes, man, modifiers};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::*;
use crate::rules::battle::{self, RollOff, at_hand, forget};
use crate::rules::{triggers, umpire};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::BlockBattle, fight).stage(Stage::Reward, honour);
    book.question(
        Question::Combat,
        QuestionRules { candidates: results, check: check_result },
        enter,
    );
    book.question(
        Question::Reward,
        QuestionRules { candidates: deserving, check: check_reward },
        reward,
    );
}

/// By the winner's losses and the loser's, and the blocks that the loser had.
pub fn is_decisive(table: &DecisiveTable, (winner, loser): (u32, u32), had: u32) -> bool {
    loser * 100 >= had * u32::from(table.percent)
        || (loser >= winner * u32::from(table.times) && loser >= table.at_least.into())
}

fn fight(mut journal: Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(&journal));
    if umpire::await_result(&mut journal, id) {
        return;
    }
    if battle::is_on_hexes(board, battle) {
        let Some(result) = hexes::fight(&mut journal) else { return };
        forget::<Method>(&mut journal);
        return deliver(&mut journal, Method::Hexes, result, Vec::new());
    }
    forget::<Method>(&mut journal);
    match battle::host(board, battle) {
        Some(host) => umpire::book(
            &mut journal,
            id,
            battle::commanders(board, battle),
            (host, Question::Combat),
        ),
        None => by_dice(&mut journal),
    }
}

fn by_dice(journal: &mut Journal) {
    let (board, (id, _)) = (journal.board(), at_hand(journal));
    let (table, block_battle) = (&board.blocks().combat, board.the::<BlockBattle>(id));
    let forces = forces(board, block_battle);
    let added = [ATTACKER, DEFENDER].map(|side| modifiers(table, &forces[side], &forces[1 - side]));
    let dice = RollOff::roll(journal, *table.sides, added);
    let winner = dice.winner;
    let losses = dice.tolls(&table.margins).into_iter().flat_map(|(side, percent)| {
        let total = blocks_of(board, block_battle.wings[side].hqs()).total();
        let count = (total * percent + 50) / 100;
        casualties(
            block_battle.wings[side].hqs().map(|hq| (hq, blocks_of(board, [hq]))).collect(),
            if side == winner { count.min(total - 1) } else { count.max(1) },
        )
    });
    deliver(journal, Method::Dice, BlockResult { winner, losses: losses.collect() }, dice.rolls);
}

/// Each falls on the largest command, and in it on the poorest block of the commonest kind.
fn casualties(before: Vec<(PieceId, Blocks)>, count: u32) -> Vec<(PieceId, Blocks)> {
    let mut left = before.clone();
    for _ in 0..count {
        let Some((_, blocks)) = left.iter_mut().min_by_key(|it| Reverse(it.1.total())) else {
            break;
        };
        let of_kind =
            |kind| Quality::ALL.map(|it| blocks.count(Block(kind, it))).iter().sum::<u16>();
        let hit = blocks.each().map(|it| it.0).min_by_key(|it| (Reverse(of_kind(it.0)), *it));
        *blocks = blocks.clone() - &hit.map(|block| Blocks::of(block, 1)).unwrap_or_default();
    }
    before.into_iter().zip(left).map(|((hq, had), (_, has))| (hq, had - &has)).collect()
}

/// Takes blocks from a corps that is in no battle.
pub(in crate::rules) fn waste(journal: &mut Journal, hq: PieceId, count: u32) {
    let (board, had) = (journal.board(), journal.latest::<Blocks>(hq).cloned().unwrap_or_default());
    let (_, lost) = casualties(vec![(hq, had.clone())], count).remove(0);
    if lost.is_empty() || board.place(hq).is_none_or(|at| board.battle_in(at).is_some()) {
        return;
    }
    let (left, told) = (had - &lost, board.confidants(hq));
    journal.tell(BlockNews::Wasted { hq, blocks: lost }).only_for(told);
    man(journal, hq, left.clone());
    rally(journal, vec![(hq, left)]);
}

fn lost_by(result: &BlockResult, hqs: impl Iterator<Item = PieceId> + Clone) -> Blocks {
    let own = result.losses.iter().filter(|(hq, _)| hqs.clone().any(|it| it == *hq));
    own.map(|(_, lost)| lost.clone()).sum()
}

fn deliver(journal: &mut Journal, method: Method, result: BlockResult, rolls: Vec<Roll>) {
    let (board, (id, _)) = (journal.board(), at_hand(journal));
    let (block_battle, winner) = (board.the::<BlockBattle>(id), result.winner);
    let engaged = block_battle.wings.each_ref().map(|wing| blocks_of(board, wing.hqs()));
    let lost = block_battle.wings.each_ref().map(|wing| lost_by(&result, wing.hqs()));
    let tolls = (lost[winner].total(), lost[1 - winner].total());
    let decisive = is_decisive(&board.blocks().combat.decisive, tolls, engaged[1 - winner].total());
    let combat = BlockBattleReport {
        block_battle: block_battle.clone(),
        method,
        winner,
        engaged,
        lost,
        decisive,
    };
    let event = journal.tell(BlockNews::Fought(combat.into())).rolled(rolls);
    if decisive {
        event.put(board.seat_for(block_battle.wings[winner].power), Laurels);
    }
    let left = block_battle.wings.each_ref().map(|wing| {
        let survivors = |hq| (hq, blocks_of(board, [hq]) - &lost_by(&result, [hq].into_iter()));
        let left: Vec<_> = wing.hqs().filter(|hq| board.has::<Corps>(*hq)).map(survivors).collect();
        left.iter().for_each(|(hq, blocks)| man(journal, *hq, blocks.clone()));
        left
    });
    for (side, left) in left.into_iter().enumerate() {
        for hq in rally(journal, left).into_iter().filter(|_| side != winner) {
            journal.note().put(hq, Retiring::Beaten);
        }
    }
    let place = Some(block_battle.province);
    let verdicts =
        [(Moment::Victory, winner), (Moment::Defeat, 1 - winner)].map(|(moment, side)| {
            (moment, About { corps: None, power: Some(block_battle.wings[side].power), place })
        });
    let corps = block_battle.wings.iter().flat_map(Wing::hqs);
    let corps = corps.map(|hq| (Moment::Battle, triggers::about(board, hq)));
    triggers::announce(journal, verdicts.into_iter().chain(corps));
    journal.finish();
}

/// A remnant too small for a headquarters joins the largest other of its power, or else scatters.
/// Returns those that still have blocks.
fn rally(journal: &mut Journal, mut left: Vec<(PieceId, Blocks)>) -> Vec<PieceId> {
    let (board, least) = (journal.board(), *journal.board().blocks().headquarters.least_blocks);
    while let Some(place) = left.iter().position(|it| it.1.total() < least.into()) {
        let (hq, remnant) = left.remove(place);
        let others = left
            .iter_mut()
            .filter(|it| board.power_of(it.0) == board.power_of(hq) && !it.1.is_empty());
        let host = others.min_by_key(|it| Reverse(it.1.total())).filter(|_| !remnant.is_empty());
        journal.tell(BlockNews::BrokenUp { hq, into: host.as_ref().map(|it| it.0) });
        man(journal, hq, Blocks::default());
        if let Some((host, blocks)) = host {
            triggers::gauges::pool(
                journal,
                *host,
                [(hq, remnant.total()), (*host, blocks.total())],
            );
            *blocks = blocks.clone() + &remnant;
            man(journal, *host, blocks.clone());
        }
    }
    left.into_iter().map(|(hq, _)| hq).collect()
}

fn results(_: Board, _: Ask) -> Vec<Order> {
    let won_by = |winner| BlockOrder::Result(BlockResult { winner, losses: Vec::new() }).into();
    vec![won_by(ATTACKER), won_by(DEFENDER), Order::Settle(Method::Dice), Order::Adjourn]
}

fn check_result(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let result = match order {
        Order::Settle(Method::Dice) => return Ok(()),
        Order::Adjourn => return umpire::check_adjournment(board, ask),
        Order::Blocks(BlockOrder::Result(result)) => result,
        _ => return Err(ask.irrelevant()),
    };
    let wings = &board.the::<BlockBattle>(ask.battle()).wings;
    let winners = wings.get(result.winner).ok_or(Refusal::NoSuch("side"))?.hqs();
    for &(hq, _) in &result.losses {
        require(wings.iter().flat_map(Wing::hqs).any(|it| it == hq), BlockRefusal::NotEngaged(hq))?;
        require(
            blocks_of(board, [hq]).includes(&lost_by(result, [hq].into_iter())),
            BlockRefusal::NoSuchBlocks(hq),
        )?;
    }
    require(
        lost_by(result, winners.clone()) != blocks_of(board, winners),
        BlockRefusal::WinnerWipedOut,
    )
}

fn enter(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    match order {
        Order::Blocks(BlockOrder::Result(result)) => {
            deliver(&mut journal, Method::Table, result, Vec::new())
        }
        Order::Adjourn => umpire::adjourn(&mut journal, ask.battle()),
        _ => by_dice(&mut journal),
    }
}

fn honour(mut journal: Journal) {
    let board = journal.board();
    let Some(seat) = board.ids::<Laurels>().next() else { return journal.finish() };
    match improvable(board, seat)[..] {
        [] => _ = journal.note().remove::<Laurels>(seat),
        [only] => promote(&mut journal, seat, only),
        _ => journal.ask(seat, Question::Reward, journal.frame().subject),
    }
}

fn improvable(board: Board, seat: SeatId) -> Vec<PieceId> {
    let best = *board.blocks().headquarters.best_rating;
    let own = commands(board, board.the::<Seat>(seat).power).map(|(hq, _)| hq);
    own.filter(|hq| board.the::<Headquarters>(*hq).rating < best).collect()
}

fn promote(journal: &mut Journal, seat: SeatId, hq: PieceId) {
    let before = *journal.board().the::<Headquarters>(hq);
    let rating = before.rating + 1;
    let event = journal.tell(BlockNews::Rewarded { hq, rating });
    event.put(hq, Headquarters { rating, ..before }).remove::<Laurels>(seat);
}

fn deserving(board: Board, ask: Ask) -> Vec<Order> {
    improvable(board, ask.seat).into_iter().map(|hq| BlockOrder::Reward(hq).into()).collect()
}

fn check_reward(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Blocks(BlockOrder::Reward(hq)) = *order else { return Err(ask.irrelevant()) };
    crate::rules::muster::own(board, board.the::<Seat>(ask.seat).power, hq)?;
    require(improvable(board, ask.seat).contains(&hq), BlockRefusal::AtBest(hq))
}

fn reward(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    if let Order::Blocks(BlockOrder::Reward(hq)) = order {
        promote(&mut journal, ask.seat, hq);
    }
}
