//! The odds of a field battle at a glance, for weighing many marches at once.

use super::{Host, Setting};
use crate::model::{ATTACKER, BattleTable, DEFENDER, Fortunes, net};

/// What the choice of plans adds to the variance of the two sides' loss of morale, each round.
const SPREAD_OF_PLANS: f32 = 0.1;

/// The attacker's chance of winning. It takes the battle as a race to break the other's morale,
/// under the rules' own modifiers, with both sides striking at the mean level of their plans.
pub fn glance(setting: &Setting, hosts: [&Host; 2]) -> f32 {
    let level = mean_level(setting.table);
    let [attacker, defender] = [ATTACKER, DEFENDER].map(|side| {
        let by = net(&setting.modifiers(hosts, side, false));
        let shocks = [1, 2, 3, 4, 5, 6].map(|die| {
            let (_, shock) = setting.strike(level, Fortunes::default(), die + by);
            setting.felt(hosts, side, shock).0 as f32 / 100.0
        });
        let mean = shocks.iter().sum::<f32>() / 6.0;
        let variance = shocks.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / 6.0;
        (mean.max(0.01), variance, hosts[side].morale().0 as f32 / 100.0)
    });
    let rounds = (defender.2 / attacker.0).min(attacker.2 / defender.0) + 0.3;
    let wading = if setting.crossing { f32::from(setting.table.crossing) / 4.0 } else { 0.0 };
    let lead = rounds * (attacker.0 - defender.0) + attacker.2 - defender.2 + wading;
    let variance = rounds * (attacker.1 + defender.1 + SPREAD_OF_PLANS * rounds);
    // Close to the normal curve, in arithmetic that every machine does alike.
    let z = lead / variance.sqrt();
    let steep = z * (1.0 + 0.25 * z * z);
    0.5 + 0.5 * steep / (1.7 + steep * steep).sqrt()
}

fn mean_level(table: &BattleTable) -> u8 {
    let middles = table.clashes.iter().flatten().map(|levels| u32::from(levels.0.1));
    let count = middles.clone().count().max(1) as u32;
    ((middles.sum::<u32>() + count / 2) / count) as u8
}
