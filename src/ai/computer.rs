//! The computer at a seat: it settles on a plan, and has its staff give the orders.

use std::collections::HashMap;

use super::Advice;
use super::look_ahead::{self, Plan};
use super::skill::{DEPUTY, DEPUTY_WITH_NAVY, Skill};
use super::staff::Staff;
use crate::engine::{Chore, Game, Level, SeatView};
use crate::model::{Question, SeatId};

/// Plays any seat of one campaign. A new one can take over at any prompt.
pub struct Computer {
    seed: u64,
    staff: Staff,
    /// Plays the trials of a search.
    trial_staff: Staff,
    /// What each seat's last search chose.
    plans: HashMap<(SeatId, Question), Plan>,
}

impl Computer {
    /// The seed settles its whims, such as which plan of a mixture it uses today.
    pub fn new(seed: u64) -> Self {
        let [staff, trial_staff] = Default::default();
        Self { seed, staff, trial_staff, plans: HashMap::new() }
    }

    /// A legal order. It expects to be obeyed, and gives the next one when asked again.
    pub fn advise(&mut self, seat_view: SeatView, level: Level) -> Advice {
        self.decide(seat_view, *Skill::of(level))
    }

    /// The next order that a game waits for from the computer: for a seat of its own, or for a chore.
    pub fn next_order(&mut self, game: &Game) -> Option<(SeatId, Advice)> {
        let (seat, level) = game.computer_waiting()?;
        let header = &game.record().header;
        let skill = if !header.player(seat).is_person() {
            *Skill::of(level)
        } else if header.chores.contains(&(seat, Chore::Navy)) {
            DEPUTY_WITH_NAVY
        } else {
            DEPUTY
        };
        Some((seat, self.decide(game.seat_view(seat)?, skill)))
    }

    /// At the end of a land move that a person has made: depots, and then a pass.
    pub fn see_to_depots(&mut self, seat_view: SeatView) -> Advice {
        self.staff.see_to_depots(seat_view, &Plan::new(DEPUTY, self.seed))
    }

    fn decide(&mut self, seat_view: SeatView, skill: Skill) -> Advice {
        let usual = Plan::new(skill, self.seed);
        let key = (seat_view.ask.seat, seat_view.ask.prompt.question);
        if !skill.looks_ahead() || !look_ahead::suits(key.1) {
            return self.staff.next(seat_view, &usual);
        }
        if !self.staff.is_under_way(seat_view) {
            let ai = self.staff.context(seat_view, &usual);
            self.plans.insert(key, look_ahead::search(&ai, &mut self.trial_staff));
        }
        self.staff.next(seat_view, self.plans.get(&key).unwrap_or(&usual))
    }
}
