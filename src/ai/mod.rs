//! Computer players. They are handed a seat's legal orders, never the world.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{Game, PlayError};
use crate::model::*;

const PASSES_TO_A_PLAN: u64 = 8;

/// Picks any legal order with equal chance, but seldom makes a political plan, and never asks for a
/// table that it cannot stand at.
pub struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    /// Its choices come from a generator of its own, so they never disturb the game's dice.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(!seed))
    }

    pub fn choose(&mut self, mut choices: Vec<Order>) -> Order {
        if choices.contains(&Order::Settle(Method::Dice)) {
            return Order::Settle(Method::Dice);
        }
        // Left to chance, it would declare war on half of Europe every month.
        let plotting =
            choices.iter().any(|order| matches!(order, Order::Diplomacy(Diplomacy::Plan(_))));
        if plotting && !self.0.next_u64().is_multiple_of(PASSES_TO_A_PLAN) {
            return Order::Pass;
        }
        choices.retain(|order| *order != Order::Settle(Method::Table));
        assert!(!choices.is_empty(), "a prompt always has an answer");
        let pick = (u128::from(self.0.next_u64()) * choices.len() as u128) >> 64;
        choices.swap_remove(pick as usize)
    }
}

/// How much play a run of [`play_on`] took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub decisions: u64,
    /// The longest that one seat spent listing and choosing its orders in one stage.
    pub slowest: Duration,
}

/// Plays every seat to the campaign's end, or to the first prompt after a month.
pub fn play_on(game: &mut Game, seed: u64, until: Option<Month>) -> Result<Effort, PlayError> {
    let (mut player, mut effort) = (RandomPlayer::new(seed), Effort::default());
    let (mut asked, mut thought) = (None, Duration::ZERO);
    while until.is_none_or(|last| Month::from(game.calendar().date) <= last) {
        let Some(seat) = game.waiting().next() else { break };
        let began = Instant::now();
        let order = player.choose(game.choices(seat));
        let now = Some((seat, game.question(seat)));
        thought = began.elapsed()
            + if std::mem::replace(&mut asked, now) == now { thought } else { Duration::ZERO };
        effort.slowest = effort.slowest.max(thought);
        effort.decisions += 1;
        game.give(seat, order)?;
    }
    Ok(effort)
}
