//! Which judgement answers which question, and working through a stage an order at a time.

use std::collections::{HashMap, VecDeque};

use super::battle::{self, factors};
use super::context::AiContext;
use super::economy::budget;
use super::look_ahead::Plan;
use super::muster::recruiting;
use super::orders::in_turn::{DEPOTS, MOVE, MUSTER};
use super::orders::operations::TURN;
use super::roads::Roads;
use super::supply::{convoys, depots};
use super::{Advice, Reason, diplomacy, hex_field, naval, orders, own_rules};
use crate::engine::{Board, SeatView};
use crate::model::{Method, Order, Question, RegimeOrder, Round, SeatId};

/// Looks at the position and says what to do. Orders that the rules refuse are passed over.
pub(super) type Planner = fn(&AiContext) -> Vec<Advice>;

enum Approach {
    /// One answer: the first that is legal.
    Answer(Planner),
    /// Each planner once, seeing what those before it did, and then a pass. So a stage always ends.
    Routine(&'static [Planner]),
}

fn approach(seat_view: SeatView) -> Approach {
    use Approach::*;
    let has_chains = seat_view.board.depot_chains().is_some();
    match seat_view.ask.prompt.question {
        Question::Card => Answer(orders::cards::play),
        Question::Stance => Answer(battle::stance),
        Question::Retreat if has_chains => Answer(factors::retreat),
        Question::Retreat => Answer(battle::retreat),
        Question::Method
        | Question::Result
        | Question::Outcome
        | Question::Combat
        | Question::Fray
        | Question::Banners => Answer(|_| {
            [Method::Dice, Method::Hexes].map(|it| Reason::Dice.so(Order::Settle(it))).into()
        }),
        Question::Militia
        | Question::Command
        | Question::Ambush
        | Question::Manoeuvre
        | Question::Strike
        | Question::Receive
        | Question::Bravery
        | Question::Follow
        | Question::Scouting
        | Question::Patrol
        | Question::Discard => Answer(hex_field::answer),
        Question::Field | Question::Works => Answer(battle::ground),
        Question::Losses | Question::Promotions => Answer(battle::aftermath),
        Question::Objectives => Answer(|_| Vec::new()),
        Question::SetUp => Routine(&[]),
        Question::Reinforce => Routine(MUSTER),
        Question::Precedence => Answer(|_| vec![Reason::FirstMove.so(Order::Precede(0))]),
        Question::Move => Routine(MOVE),
        Question::Supply => Routine(&[depots::feed]),
        Question::Plan => Answer(factors::plan),
        Question::Round => Answer(factors::round),
        Question::NextDay => Answer(factors::next_day),
        Question::Assault => Answer(factors::assault),
        Question::Arrears => Answer(budget::economise),
        Question::Builds => Routine(&[budget::build]),
        Question::Sail => Routine(naval::SAIL),
        Question::Intercept => Answer(naval::intercept),
        Question::Evade | Question::Chase | Question::Flee => Answer(naval::fight_or_run),
        Question::Haven => Answer(naval::haven),
        Question::Diplomacy => Routine(&[diplomacy::plans]),
        Question::Consent => Answer(diplomacy::consent),
        Question::Terms => Answer(diplomacy::terms),
        Question::Orders => {
            Routine(&[own_rules::offers, orders::written::marches, convoys::convoys])
        }
        Question::Choice => Answer(own_rules::choose),
        Question::Guns => Answer(orders::guns::call),
        Question::Recruit => Routine(&[recruiting::recruit]),
        Question::Operations => Routine(TURN),
        Question::Union => Answer(|_| vec![Reason::Hopeless.so(RegimeOrder::Confirm)]),
        Question::MainArmy => Answer(battle::main_army),
        Question::Reward => Answer(battle::reward),
    }
}

/// The legal answers that it would think of, the best first. None for a stage of many orders.
pub(super) fn answers(ai: &AiContext) -> Vec<Advice> {
    let Approach::Answer(planner) = approach(ai.seat_view) else { return Vec::new() };
    planner(ai).into_iter().filter(|advice| ai.seat_view.allows(&advice.order)).collect()
}

/// How far a seat has got with a routine.
#[derive(Default)]
struct Progress {
    round: Round,
    planners_done: usize,
    waiting: VecDeque<Advice>,
}

/// Gives orders by a plan. It remembers only the map's roads and the orders that it has still to give
/// in a stage.
#[derive(Default)]
pub(super) struct Staff {
    roads: Option<Roads>,
    progress: HashMap<(SeatId, Question), Progress>,
}

impl Staff {
    pub fn forget_stages(&mut self) {
        self.progress.clear();
    }

    pub fn next(&mut self, seat_view: SeatView, plan: &Plan) -> Advice {
        self.follow(approach(seat_view), seat_view, plan)
    }

    /// At the end of a land move that a person has made: depots, and then a pass.
    pub fn see_to_depots(&mut self, seat_view: SeatView, plan: &Plan) -> Advice {
        self.follow(Approach::Routine(DEPOTS), seat_view, plan)
    }

    pub fn context<'w>(&'w mut self, seat_view: SeatView<'w>, plan: &'w Plan) -> AiContext<'w> {
        AiContext::new(seat_view, plan, up_to_date(&mut self.roads, seat_view.board))
    }

    /// Whether it has given some of a stage's orders already.
    pub fn is_under_way(&self, seat_view: SeatView) -> bool {
        let progress = self.progress.get(&(seat_view.ask.seat, seat_view.ask.prompt.question));
        progress.is_some_and(|it| it.round == seat_view.board.round())
    }

    fn follow(&mut self, approach: Approach, seat_view: SeatView, plan: &Plan) -> Advice {
        let board = seat_view.board;
        let ask = seat_view.ask;
        let ai = AiContext::new(seat_view, plan, up_to_date(&mut self.roads, board));
        let legal = |advice: &Advice| seat_view.allows(&advice.order);
        let planners = match approach {
            Approach::Routine(planners) => planners,
            Approach::Answer(planner) => {
                let judged = || planner(&ai).into_iter().find(legal);
                let any = || Reason::NothingBetter.so(seat_view.choices().swap_remove(0));
                return plan.answer.clone().filter(legal).or_else(judged).unwrap_or_else(any);
            }
        };
        let key = (ask.seat, ask.prompt.question);
        let begun = self.progress.remove(&key).filter(|it| it.round == board.round());
        let mut progress =
            begun.unwrap_or(Progress { round: board.round(), ..Progress::default() });
        loop {
            if let Some(advice) = std::iter::from_fn(|| progress.waiting.pop_front()).find(legal) {
                self.progress.insert(key, progress);
                return advice;
            }
            let Some(planner) = planners.get(progress.planners_done) else {
                return Reason::NothingBetter.so(Order::Pass);
            };
            (progress.waiting, progress.planners_done) =
                (planner(&ai).into(), progress.planners_done + 1);
        }
    }
}

fn up_to_date<'r>(roads: &'r mut Option<Roads>, board: Board) -> &'r Roads {
    roads.take_if(|roads| roads.works != *board.global());
    roads.get_or_insert_with(|| Roads::of(board))
}
