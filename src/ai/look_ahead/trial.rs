//! Playing one plan out on a copy of the campaign, with generals in the other seats.

use rand::Rng;

use super::appraisal::Appraiser;
use super::{Plan, guess};
use crate::ai::context::{AiContext, lots};
use crate::ai::skill::Skill;
use crate::ai::staff::Staff;
use crate::engine::{Level, Sandbox, SeatView};
use crate::model::{Battle, Corps, Deck, Id, Order, Prompt, Question, Seat};
use crate::rules;

/// An order on a map with more corps than this counts as more than one.
const CORPS_TO_AN_ORDER: usize = 50;
/// The work of going back to the beginning, in orders.
const WINDING_BACK: u32 = 5;

pub struct Trials<'a> {
    ai: &'a AiContext<'a>,
    sandbox: Sandbox,
    staff: &'a mut Staff,
    appraiser: Appraiser,
    /// The rounds that a trial lasts, this one among them.
    pub rounds: u32,
    /// Those that the last trial gave, after its plan's own.
    orders: u32,
    /// The last occasion for dice, and how many orders in a row have been given on it.
    occasion: (u64, u64),
}

impl<'a> Trials<'a> {
    pub fn new(ai: &'a AiContext, staff: &'a mut Staff) -> Option<Self> {
        let mut sandbox = Sandbox::new(rules::plugin, ai.seat_view);
        sandbox.begin(guess::secrets(ai, 0)).ok()?;
        let appraiser = Appraiser::new(ai, sandbox.board());
        Some(Self { ai, sandbox, staff, appraiser, rounds: 2, orders: 0, occasion: (0, 0) })
    }

    /// In orders, by a first trial.
    pub fn work_in_a_round(&mut self, plan: &Plan) -> u32 {
        let board = self.sandbox.board();
        let corps = board.ids::<Corps>().filter(|corps| board.place(*corps).is_some()).count();
        self.run(plan, 0);
        let weight = corps.div_ceil(CORPS_TO_AN_ORDER).max(1) as u32;
        weight * (self.orders + WINDING_BACK).div_ceil(self.rounds)
    }

    /// What a plan comes to. The seed settles the secrets, the dice and the other seats' whims.
    pub fn run(&mut self, plan: &Plan, seed: u64) -> f32 {
        if self.sandbox.begin(guess::secrets(self.ai, seed)).is_err() {
            return 0.0;
        }
        self.staff.forget_stages();
        (self.orders, self.occasion) = (0, (0, 0));
        let last_round = self.sandbox.board().round().0 + self.rounds - 1;
        let first_round = self.sandbox.board().round().0;
        self.carry_out(&Plan { skill: plan.skill.hurried(), ..plan.clone() }, seed);

        let own = Plan::new(plan.skill.hurried(), seed);
        let others = Plan::new(Skill::of(Level::General).hurried(), seed);
        let mut intelligence = None;
        let mut worths = Vec::new();
        for round in first_round..=last_round {
            while self.sandbox.board().round().0 <= round
                && self.play(&own, &others, seed).is_some()
            {}
            let board = self.sandbox.board();
            intelligence.get_or_insert_with(|| self.appraiser.intelligence(board));
            worths.push(self.appraiser.worth(board));
        }
        // The rounds on the way are less a matter of luck than the last.
        let mean = worths.iter().sum::<f32>() / worths.len() as f32;
        intelligence.unwrap_or(0.0) + (mean + worths[worths.len() - 1]) / 2.0
    }

    /// Answers the question that the search is about.
    fn carry_out(&mut self, plan: &Plan, seed: u64) {
        let ask = self.ai.seat_view.ask;
        let round = self.ai.board.round();
        let is_same = |it: &SeatView| it.ask.prompt == ask.prompt && it.board.round() == round;
        while let Some(seat_view) = self.sandbox.seat_view(ask.seat).filter(is_same) {
            let order = self.staff.next(seat_view, plan).order;
            let is_last = plan.answer.is_some() || order == Order::Pass;
            let dice = dice_for(seat_view, seed, &mut self.occasion);
            if self.sandbox.give(ask.seat, order, dice).is_err() || is_last {
                return;
            }
        }
    }

    /// Gives the next order. None if the campaign is over, or cannot go on.
    fn play(&mut self, own: &Plan, others: &Plan, seed: u64) -> Option<()> {
        let seat = self.sandbox.board().ids::<Prompt>().next()?;
        let seat_view = self.sandbox.seat_view(seat)?;
        let plan = if seat == self.ai.seat_view.ask.seat { own } else { others };
        let order = if is_beside_the_point(self.ai, seat_view) {
            Order::Pass
        } else {
            self.orders += 1;
            self.staff.next(seat_view, plan).order
        };
        let dice = dice_for(seat_view, seed, &mut self.occasion);
        self.sandbox.give(seat, order, dice).ok()
    }
}

/// Politics, the sea and the wars of others are left as they stand.
fn is_beside_the_point(ai: &AiContext, seat_view: SeatView) -> bool {
    let side = seat_view.board.the::<Seat>(seat_view.ask.seat).side;
    let is_aside = match seat_view.ask.prompt.question {
        Question::Diplomacy | Question::Sail => true,
        Question::Move | Question::Operations | Question::Reinforce | Question::Builds => {
            side != ai.side && !ai.is_hostile(side)
        }
        _ => false,
    };
    is_aside && seat_view.allows(&Order::Pass)
}

/// The seed of the dice that follow an answer. It does not depend on how the trial came to that
/// question, so two plans have the same luck in the same battle.
fn dice_for(seat_view: SeatView, seed: u64, last: &mut (u64, u64)) -> u64 {
    let board = seat_view.board;
    let prompt = seat_view.ask.prompt;
    let battle = prompt.battle().and_then(|battle| board.get::<Battle>(battle));
    let subject = battle.map(|it| Id::from(it.province)).or(prompt.subject);
    let cards_left = board.global::<Deck>().pile.len() as u64;
    let subject = subject.map_or(cards_left, |id| id.0.into());
    let occasion = lots(seed, [board.round().0.into(), prompt.question as u64, subject]).next_u64();
    // Written orders roll no dice until the last is given, however many there are.
    let is_repeated = last.0 == occasion && prompt.question != Question::Orders;
    *last = (occasion, if is_repeated { last.1 + 1 } else { 0 });
    occasion.wrapping_add(last.1)
}
