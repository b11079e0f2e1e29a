//! Each side rolls a die and adds its modifiers, again and again until one is ahead.

use crate::engine::Journal;
use crate::model::{ATTACKER, DEFENDER, Hundredths, Modifier, OddsRow, Roll, TollRow, Why};

/// The bonus for being the stronger.
pub fn superiority(rows: &[OddsRow], own: u128, enemy: u128) -> Option<Modifier> {
    let row = rows.iter().rfind(|row| own * 100 >= enemy * u128::from(*row.percent))?;
    Some(Modifier { why: Why::Strength, by: row.bonus.into() })
}

pub struct RollOff {
    /// A place in the battle's pairs.
    pub winner: usize,
    pub margin: u32,
    pub rolls: Vec<Roll>,
}

impl RollOff {
    pub fn roll(journal: &mut Journal, sides: u8, modifiers: [Vec<Modifier>; 2]) -> Self {
        let mut rolls = Vec::new();
        let mut lead = 0;
        while lead == 0 {
            let dice =
                modifiers.clone().map(|modifiers| Roll { modifiers, ..journal.roll(sides.into()) });
            lead = dice[ATTACKER].total() - dice[DEFENDER].total();
            rolls.extend(dice);
        }
        Self { winner: usize::from(lead < 0), margin: lead.unsigned_abs(), rolls }
    }

    /// The winner and then the loser, each with its percentage of losses.
    pub fn tolls(&self, margins: &[TollRow]) -> [(usize, u32); 2] {
        let row = margins.iter().rfind(|row| self.margin >= (*row.margin).into());
        let (won, lost) = *row.expect("the first row's margin is 1").losses;
        [(self.winner, won.into()), (1 - self.winner, lost.into())]
    }

    /// The percentage chance of a side whose modifiers are so far ahead of the enemy's.
    pub fn chance(sides: u8, lead: i32) -> u32 {
        let faces = 1..=i32::from(sides);
        let gaps = faces.clone().flat_map(|one| faces.clone().map(move |other| lead + one - other));
        let wins = gaps.clone().filter(|gap| *gap > 0).count();
        let losses = gaps.filter(|gap| *gap < 0).count();
        Hundredths::ratio(wins as u64, (wins + losses) as u64).0
    }
}
