//! The player that every other is measured against.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::model::{Card, Diplomacy, Method, Order, RegimeOrder};

const PASSES_TO_A_PLAN: u64 = 8;
const ORDERS_TO_A_TURN: u64 = 6;

/// Picks any legal order with equal chance, but seldom makes a political plan, and never leaves
/// the game or asks for a table that it cannot stand at.
pub struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    /// Its choices come from a generator of its own, so they never disturb the game's dice.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(!seed))
    }

    pub fn choose(&mut self, mut choices: Vec<Order>) -> Order {
        if let Some(way) = [Method::Dice, Method::Hexes]
            .map(Order::Settle)
            .into_iter()
            .find(|it| choices.contains(it))
        {
            return way;
        }
        // Left to chance, it would declare war on half of Europe every month.
        let plotting =
            choices.iter().any(|order| matches!(order, Order::Diplomacy(Diplomacy::Plan(_))));
        if plotting && !self.0.next_u64().is_multiple_of(PASSES_TO_A_PLAN) {
            return Order::Pass;
        }
        // Among a regime's hundreds of orders, it would hardly ever draw the one that ends its turn.
        let is_ruling =
            choices.iter().any(|order| matches!(order, Order::Regime(RegimeOrder::Play(_))));
        if is_ruling && self.0.next_u64().is_multiple_of(ORDERS_TO_A_TURN) {
            return Order::Pass;
        }
        let is_warlike = is_ruling && self.0.next_u64().is_multiple_of(PASSES_TO_A_PLAN);
        choices.retain(|order| match order {
            Order::Regime(RegimeOrder::Play(Card::Join(_) | Card::Sleep(_))) => false,
            Order::Regime(RegimeOrder::Play(Card::War(_))) => is_warlike,
            _ => *order != Order::Settle(Method::Table),
        });
        assert!(!choices.is_empty(), "a prompt always has an answer");
        let pick = (u128::from(self.0.next_u64()) * choices.len() as u128) >> 64;
        choices.swap_remove(pick as usize)
    }
}
