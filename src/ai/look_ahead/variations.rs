//! The plans that are worth trying: other manners of judging, and small changes to the best so far.

use std::collections::BTreeMap;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Plan;
use crate::ai::context::{AiContext, draw};
use crate::ai::orders::{in_turn, operations, stances};
use crate::ai::skill::Skill;
use crate::ai::{Advice, Reason};
use crate::model::{
    BlockOrder, Corps, Dummy, Errand, Order, PieceId, Province, ProvinceId, Question,
};
use crate::rules::movement::hexes::Marchers;
use crate::rules::triggers::offers;
use crate::rules::{leaders, marches, movement, orders, victory};

/// One change in so many is to a scenario's offers, and one march in so many is joined by every army that can.
const DRAWS_TO_AN_OFFER: u32 = 5;
const DRAWS_TO_A_GATHERING: u32 = 3;

/// Pieces that stand together, and could march together.
struct Column {
    at: ProvinceId,
    pieces: Vec<PieceId>,
    /// Each place with whether it takes a forced march.
    reach: Vec<(ProvinceId, bool)>,
    /// It is all that its seat has there.
    is_whole: bool,
}

pub struct Variations<'a> {
    ai: &'a AiContext<'a>,
    columns: Vec<Column>,
    offers: Vec<Order>,
}

impl<'a> Variations<'a> {
    pub fn new(ai: &'a AiContext) -> Self {
        let offers = offers::all(ai.seat_view.board, ai.seat_view.ask.seat);
        let offers = offers.iter().map(|it| it.order()).filter(|it| ai.seat_view.allows(it));
        Self { ai, columns: columns(ai), offers: offers.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() && self.offers.is_empty()
    }

    /// What it would do in other tempers.
    pub fn tempers(&self) -> impl Iterator<Item = Plan> {
        let ai = self.ai;
        let plan =
            move |(skill, whims): (Skill, u64)| Plan::new(skill, ai.plan.whims ^ whims).settled(ai);
        ai.skill.tempers().into_iter().zip(1..).map(plan)
    }

    /// The plan with one thing changed, by lot.
    pub fn of(&self, plan: &Plan, lots: &mut Xoshiro256PlusPlus) -> Option<Plan> {
        let ai = self.ai;
        if !self.offers.is_empty()
            && (self.columns.is_empty() || lots.next_u32().is_multiple_of(DRAWS_TO_AN_OFFER))
        {
            let offer = draw(lots, &self.offers, |_| 1.0)?;
            let mut plan = plan.clone();
            match plan.offers.iter().position(|it| it == offer) {
                Some(place) => _ = plan.offers.remove(place),
                None => plan.offers.push(offer.clone()),
            }
            return Some(plan);
        }
        let column = draw(lots, &self.columns, |column| {
            let troops: u32 = column.pieces.iter().filter_map(|it| ai.board.strength(*it)).sum();
            (troops as f32).sqrt() * if column.is_whole { 1.0 } else { 0.6 }
        })?;
        let &(to, _) = draw(lots, &column.reach, |(to, _)| self.interest(column, *to))?;
        let mut marches = self.send(column, to);
        if column.is_whole && lots.next_u32().is_multiple_of(DRAWS_TO_A_GATHERING) {
            let others = self.columns.iter().filter(|it| it.is_whole && it.at != column.at);
            marches.extend(others.flat_map(|other| self.send(other, to)));
        }
        Some(plan.with(marches))
    }

    /// How often a place is tried, against one of no note.
    fn interest(&self, column: &Column, to: ProvinceId) -> f32 {
        let ai = self.ai;
        let board = ai.board;
        let province = board.the::<Province>(to);
        let is_prize = province.worth.0 > 0 || province.spires > 0;
        let notes = [
            (to == column.at, 3.0),
            (board.has_enemy_of(ai.side, to), 3.0),
            (board.neighbours(to).any(|next| board.has_enemy_of(ai.side, next)), 1.0),
            (victory::objectives(board).any(|town| town == to), 3.0),
            (is_prize && board.holder(to) != Some(ai.side), 3.0),
            (is_prize, 1.0),
        ];
        1.0 + notes.iter().filter(|it| it.0).map(|it| it.1).sum::<f32>()
    }

    /// Nothing, if it cannot get there.
    fn send(&self, column: &Column, to: ProvinceId) -> Vec<Advice> {
        let ai = self.ai;
        let Some(&(_, forced)) = column.reach.iter().find(|it| it.0 == to) else {
            return Vec::new();
        };
        if ai.seat_view.ask.prompt.question != Question::Orders {
            return vec![Reason::Tried.so(Order::Move {
                pieces: column.pieces.clone(),
                to,
                forced,
            })];
        }
        let (errand, purpose) = match () {
            () if to == column.at => (Errand::Hold, Reason::Stand(0)),
            () if ai.board.has_enemy_of(ai.side, to) => (Errand::Move(to), Reason::Attack(to, 0)),
            () => (Errand::Move(to), Reason::Take(to)),
        };
        let write = |&hq: &PieceId| {
            let (errand, manner) = stances::dress(ai, hq, errand, purpose);
            Reason::Tried.so(BlockOrder::Write { hq, errand, manner })
        };
        column.pieces.iter().map(write).collect()
    }
}

/// Each army, and each of its corps alone.
fn columns(ai: &AiContext) -> Vec<Column> {
    let board = ai.board;
    let mut columns = Vec::new();
    for (at, pieces) in armies(ai).into_iter().filter(|(at, _)| !board.is_sea(*at)) {
        let corps: Vec<_> = pieces.iter().copied().filter(|it| board.has::<Corps>(*it)).collect();
        let alone = corps.iter().filter(|_| corps.len() > 1).map(|it| (vec![*it], false));
        for (pieces, is_whole) in alone.chain((!corps.is_empty()).then_some((pieces, true))) {
            let mut reach = reach(ai, &pieces);
            reach.retain(|(to, _)| *to != at && !board.is_sea(*to));
            if !reach.is_empty() {
                reach.push((at, false));
                columns.push(Column { at, pieces, reach, is_whole });
            }
        }
    }
    columns
}

fn armies(ai: &AiContext) -> Vec<(ProvinceId, Vec<PieceId>)> {
    let board = ai.board;
    let ask = ai.seat_view.ask;
    let pieces: Vec<_> = match ask.prompt.question {
        Question::Move => {
            return in_turn::own_armies(ai).iter().map(|army| (army.at, army.pieces())).collect();
        }
        Question::Orders => orders::marchers(board, ask.seat)
            .filter(|(it, _)| !board.has::<Dummy>(*it) && !leaders::is_envoy(board, *it))
            .collect(),
        _ => operations::corps(ai).collect(),
    };
    let mut armies = BTreeMap::<_, Vec<_>>::new();
    pieces.into_iter().for_each(|(piece, at)| armies.entry(at).or_default().push(piece));
    armies.into_iter().collect()
}

fn reach(ai: &AiContext, pieces: &[PieceId]) -> Vec<(ProvinceId, bool)> {
    let board = ai.seat_view.board;
    match ai.seat_view.ask.prompt.question {
        Question::Move => {
            let easy = movement::reach(board, pieces, false);
            let is_forced = |to| easy.iter().all(|route| route.end() != to);
            let all = movement::reach(board, pieces, true);
            all.iter().chain(&easy).map(|route| (route.end(), is_forced(route.end()))).collect()
        }
        Question::Orders => {
            let ends =
                |hq: &PieceId| marches::routes(board, *hq).iter().map(|it| it.end()).collect();
            let common = pieces.iter().map(ends).reduce(|mut common: Vec<_>, own| {
                common.retain(|to| own.contains(to));
                common
            });
            common.into_iter().flatten().map(|to| (to, false)).collect()
        }
        _ => {
            let party = Marchers::of(board, ai.power, pieces).ok();
            party.into_iter().flat_map(|it| it.reach().into_keys()).map(|to| (to, false)).collect()
        }
    }
}
