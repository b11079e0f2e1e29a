//! Lines of one letter that speak of the same command or the same question, and which of them stands.

use std::collections::BTreeMap;

use super::reading::has_any;
use crate::engine::Board;
use crate::model::{Instruction, Order, PieceId, Stage};
use crate::report::umpire::phrases::{Phrase, Term};

/// A line with one of these is plainly meant to replace an earlier one.
const SECOND_THOUGHTS: &str = "correction instead actually sorry";

/// One of a letter's orders.
pub struct Item {
    /// Its place among the passages.
    pub passage: usize,
    pub line: Instruction,
    pub term: Term,
    /// Those of its company that it names. Empty if it is for "all".
    named: Vec<PieceId>,
}

/// A passage whose order gives way to another's.
pub struct Clash {
    pub passage: usize,
    pub with: usize,
    /// The piece that they disagree about, if the writer must say which he means.
    pub over: Option<PieceId>,
}

/// The orders that stand, in the letter's order.
pub fn settle<'p>(
    board: Board,
    phrases: impl Iterator<Item = (usize, &'p Phrase)>,
) -> (Vec<Item>, Vec<Clash>) {
    let mut items = Vec::new();
    for (passage, phrase) in phrases {
        let Phrase::Orders { lines, term, named } = phrase else { continue };
        let item = |line| Item { passage, line, term: *term, named: named.clone() };
        items.extend(lines.iter().cloned().map(item));
    }
    let mut clashes = Vec::new();
    if board.lists(Stage::Move) {
        leave_out_the_named(&mut items);
        clashes.extend(rival_generals(&items));
    }
    leave_out_of_all(&mut items);
    let items = one_order_each(board, items, &mut clashes);
    let items = one_order_a_leader(board, items, &mut clashes);
    (items, clashes)
}

fn leave_out(line: &mut Instruction, is_left_out: impl Fn(&PieceId) -> bool) {
    line.company.retain(|piece| !is_left_out(piece));
    if let Order::Move { pieces, .. } = &mut line.order {
        pieces.retain(|piece| !is_left_out(piece));
    }
}

/// A general's army is without the corps that have orders of their own, and none stays that is to march.
fn leave_out_the_named(items: &mut [Item]) {
    let mut spoken_for: Vec<_> = items.iter().flat_map(|item| item.named.clone()).collect();
    for is_march in [true, false] {
        let is_wanted = |item: &&mut Item| {
            !item.named.is_empty() && (item.line.order != Order::Pass) == is_march
        };
        for Item { line, named, .. } in items.iter_mut().filter(is_wanted) {
            leave_out(line, |piece| spoken_for.contains(piece) && !named.contains(piece));
        }
        let marches =
            items.iter().filter(|it| !it.named.is_empty() && it.line.order != Order::Pass);
        spoken_for.extend(marches.flat_map(|item| item.line.company.clone()));
    }
}

/// Two generals who stand together cannot each take the whole army.
fn rival_generals(items: &[Item]) -> Option<Clash> {
    let mut first_claims = BTreeMap::<PieceId, &Item>::new();
    for item in items.iter().filter(|item| !item.named.is_empty()) {
        for piece in item.line.marchers().iter().filter(|piece| !item.named.contains(piece)) {
            let first = *first_claims.entry(*piece).or_insert(item);
            if first.named != item.named && item.line.order != Order::Pass {
                return Some(Clash {
                    passage: first.passage,
                    with: item.passage,
                    over: Some(*piece),
                });
            }
        }
    }
    None
}

/// "All" are those that no other line speaks of.
fn leave_out_of_all(items: &mut Vec<Item>) {
    let others = items.iter().filter(|item| !item.named.is_empty());
    let spoken_for: Vec<_> = others.flat_map(|item| item.line.company.clone()).collect();
    items.retain_mut(|item| {
        if !item.named.is_empty() || item.line.company.is_empty() {
            return true;
        }
        leave_out(&mut item.line, |piece| spoken_for.contains(piece));
        item.line.marchers().iter().any(|piece| !spoken_for.contains(piece))
    });
}

/// A written order replaces an earlier one for its command, and so does an answer for every battle. On
/// command cards two marches for one corps may be a correction or a second choice, so the writer must say.
fn one_order_each(board: Board, items: Vec<Item>, clashes: &mut Vec<Clash>) -> Vec<Item> {
    let by_cards = board.lists(Stage::CommandCards) && !board.lists(Stage::Marches);
    let has_one_move = by_cards || board.lists(Stage::Marches);
    let mut latest = BTreeMap::<PieceId, usize>::new();
    let mut kept = Vec::<Item>::new();
    for item in items.into_iter().rev() {
        let line = &item.line;
        let marchers = if has_one_move && !line.is_in_doubt() { line.marchers() } else { &[] };
        let is_replaced =
            |later: &Item| later.line.replaces(line) && later.line.proviso == line.proviso;
        let later = match line.order.serves_every_battle() {
            true => kept.iter().position(is_replaced),
            false => marchers.iter().find_map(|piece| latest.get(piece).copied()),
        };
        let Some(later) = later.map(|place| &kept[place]) else {
            latest.extend(marchers.iter().map(|piece| (*piece, kept.len())));
            kept.push(item);
            continue;
        };
        let is_in_doubt = by_cards
            && later.line.order != line.order
            && !has_any(&later.line.text, SECOND_THOUGHTS);
        let over = marchers.first().copied().filter(|_| is_in_doubt);
        clashes.push(Clash { passage: item.passage, with: later.passage, over });
    }
    kept.reverse();
    kept
}

/// On command cards a leader goes with one corps, and rides up to it without being told.
fn one_order_a_leader(board: Board, mut items: Vec<Item>, clashes: &mut Vec<Clash>) -> Vec<Item> {
    let mut escorted = BTreeMap::new();
    for item in items.iter().filter(|item| !item.line.is_in_doubt()) {
        let Order::March { corps, to, with: Some(leader) } = item.line.order else { continue };
        let (first, _) =
            *escorted.entry(leader).or_insert((item.passage, [board.position(corps), to]));
        clashes.extend((first != item.passage).then_some(Clash {
            passage: first,
            with: item.passage,
            over: Some(leader),
        }));
    }
    items.retain(|item| {
        let Order::Ride { leader, to } = item.line.order else { return true };
        let Some(&(with, road)) = escorted.get(&leader) else { return true };
        clashes.push(Clash {
            passage: item.passage,
            with,
            over: (!road.contains(&to)).then_some(leader),
        });
        false
    });
    items
}
