//! Reproducible dice: the same seed gives the same rolls on any machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::model::Dice;

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self { seed, rolled: 0, script: Vec::new() }
    }

    /// A seed from the system's own randomness, too long to be found by trying them all.
    pub fn secret_seed() -> u64 {
        rand::random()
    }

    /// From 1 to `sides`.
    pub(super) fn roll(&mut self, sides: u16) -> u16 {
        if let Some(face @ 1..) = (!self.script.is_empty()).then(|| self.script.remove(0)) {
            return face.min(sides);
        }
        // Scrambling the seed first keeps game N+1 from being game N shifted by one die.
        let key = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        let bits = Xoshiro256PlusPlus::seed_from_u64(key.wrapping_add(self.rolled)).next_u64();
        self.rolled += 1;
        // Scaled here, as `rand` may change how it samples a range from one release to the next.
        ((u128::from(bits) * u128::from(sides)) >> 64) as u16 + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(seed: u64, count: usize) -> Vec<u16> {
        let mut dice = Dice::seeded(seed);
        (0..count).map(|_| dice.roll(6)).collect()
    }

    #[test]
    fn every_pair_of_faces_comes_up_equally_often() {
        let mut seen = [[0; 6]; 6];
        for pair in rolls(7, 72_000).chunks(2) {
            seen[usize::from(pair[0]) - 1][usize::from(pair[1]) - 1] += 1;
        }
        // 1,000 expected in each cell, with a standard deviation of 31.
        assert!(seen.as_flattened().iter().all(|count| (870..1130).contains(count)), "{seen:?}");
    }

    #[test]
    fn neighbouring_seeds_do_not_share_a_run_of_dice() {
        let first = rolls(1, 200);
        let second = rolls(2, 200);
        assert!(!first.windows(20).any(|run| second.windows(20).any(|other| other == run)));
    }

    #[test]
    fn scripted_dice_come_first_and_leave_the_generator_alone() {
        let mut dice = Dice { script: vec![4, 2], ..Dice::seeded(9) };
        assert_eq!([dice.roll(6), dice.roll(6), dice.roll(6)], [4, 2, rolls(9, 1)[0]]);
    }
}
