//! Forecasting a field battle by fighting it many times with dice of its own. Each side mixes its
//! plans as well as can be done, stands to the end, and has no reserve or reinforcement to call on.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::round::{ROUNDS_A_DAY, Setting, test, winner};
use super::{Host, is_crossing, is_prepared};
use crate::engine::Board;
use crate::model::{
    ATTACKER, Clash, Corps, DEFENDER, Factors, Fortunes, PieceId, Plan, ProvinceId, Roll,
};
use crate::rules::leaders;

/// Turns of best reply to the enemy's past choices, which close in on the best mixtures.
const REPLIES: usize = 4000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    pub attacker_wins: f64,
    /// Mean factors lost by the attacker and by the defender, pursuit included.
    pub losses: [f64; 2],
    /// Mean shares of starting strength.
    pub winner_share: f64,
    pub loser_share: f64,
}

impl Odds {
    fn add(&mut self, other: Self, weight: f64) {
        self.attacker_wins += other.attacker_wins * weight;
        self.losses = [0, 1].map(|side| self.losses[side] + other.losses[side] * weight);
        self.winner_share += other.winner_share * weight;
        self.loser_share += other.loser_share * weight;
    }
}

fn fight(
    setting: &Setting,
    start: &[Host; 2],
    plans: [&Plan; 2],
    random: &mut Xoshiro256PlusPlus,
) -> Odds {
    let die = &mut |sides: u16| {
        Roll::bare(sides, ((u64::from(random.next_u32()) * u64::from(sides)) >> 32) as u16 + 1)
    };
    let mut hosts = start.clone();
    let levels = setting.levels(plans.map(Some));
    let mut fortunes =
        [0, 1].map(|side| Fortunes { morale: hosts[side].morale(), ..Fortunes::default() });
    let mut times = (1..=usize::from(*setting.table.most_days))
        .flat_map(|day| (0..ROUNDS_A_DAY).map(move |round| (day, round)));
    let won = times.find_map(|(day, round)| {
        for side in [ATTACKER, DEFENDER].into_iter().filter(|_| (day, round) != (1, 0)) {
            if round == 0 {
                setting.rest(&mut fortunes[side]);
            }
            if plans[side].flanks && !fortunes[side].flank {
                fortunes[side].flank =
                    test(hosts[side].command.strategic, die).success() == Some(true);
            }
        }
        let blows = setting.exchange(&hosts, &mut fortunes, levels, (day, round), die);
        hosts.iter_mut().zip(blows.iter().rev()).for_each(|(host, blow)| host.lose(blow.hits));
        winner(&fortunes, hosts.each_ref().map(Host::factors))
    });
    if let Some(won) = won {
        let hits = setting
            .pursue(&hosts[won], hosts[1 - won].factors(), die)
            .map_or(Factors(0), |it| it.1);
        fortunes[1 - won].lost = fortunes[1 - won].lost + hits;
    }
    // An attacker who has broken nobody in the end gives up the field.
    let won = won.unwrap_or(DEFENDER);
    let losses = fortunes.map(|side| f64::from(side.lost.0));
    let share = |side: usize| losses[side] / f64::from(start[side].factors().0.max(1));
    Odds {
        attacker_wins: f64::from(won == ATTACKER),
        losses,
        winner_share: share(won),
        loser_share: share(1 - won),
    }
}

/// The odds for each attack against each defence that stands and fights, from this many battles each.
pub fn plan_odds(setting: &Setting, hosts: &[Host; 2], trials: u32) -> Vec<Vec<Odds>> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut pair = |plans| {
        let mut mean = Odds::default();
        (0..trials)
            .for_each(|_| mean.add(fight(setting, hosts, plans, random), 1.0 / f64::from(trials)));
        mean
    };
    let defences = || setting.table.defences.iter().filter(|plan| !plan.withdraws);
    setting
        .table
        .attacks
        .iter()
        .map(|attack| defences().map(|defence| pair([attack, defence])).collect())
        .collect()
}

/// How often the attacker and the defender should use each plan of a table from [`plan_odds`].
pub fn best_mixes(table: &[Vec<Odds>]) -> [Vec<f64>; 2] {
    let attacks = table.len();
    let defences = table[0].len();
    let mut gains = vec![0.0; attacks];
    let mut concessions = vec![0.0; defences];
    let mut attacked = vec![0.0; attacks];
    let mut defended = vec![0.0; defences];
    let best = |scores: &[f64]| {
        (0..scores.len()).max_by(|a, b| scores[*a].total_cmp(&scores[*b])).unwrap_or(0)
    };
    for _ in 0..REPLIES {
        let attack = best(&gains);
        let defence = best(&concessions);
        attacked[attack] += 1.0 / REPLIES as f64;
        defended[defence] += 1.0 / REPLIES as f64;
        gains.iter_mut().zip(table).for_each(|(gain, row)| *gain += row[defence].attacker_wins);
        concessions
            .iter_mut()
            .zip(&table[attack])
            .for_each(|(kept, odds)| *kept -= odds.attacker_wins);
    }
    [attacked, defended]
}

pub fn odds(setting: &Setting, hosts: &[Host; 2], trials: u32) -> Odds {
    let table = plan_odds(setting, hosts, trials);
    let [attacked, defended] = best_mixes(&table);
    let mut mixed = Odds::default();
    for (row, attack) in table.iter().zip(attacked) {
        row.iter().zip(&defended).for_each(|(odds, defence)| mixed.add(*odds, attack * defence));
    }
    Odds { attacker_wins: mixed.attacker_wins.min(1.0), ..mixed }
}

/// The ground and the two armies, were these pieces to attack into a province from a neighbour.
/// Hidden corps are estimated.
pub fn prospect<'w>(
    board: Board<'w>,
    pieces: &[PieceId],
    from: ProvinceId,
    to: ProvinceId,
) -> Option<(Setting<'w>, [Host; 2])> {
    let side = board.side_of(*pieces.first()?);
    let [mut own, enemy] = super::armies(board, side, to);
    own.extend(pieces.iter().filter(|piece| board.has::<Corps>(**piece)));
    let with = pieces.iter().copied().filter(|piece| leaders::is_general(board, *piece));
    let generals = leaders::generals_in(board, to).chain(with);
    (!own.is_empty() && !enemy.is_empty()).then(|| {
        let ground = Setting::at(board, to, Clash::Field, is_crossing(board, Some(from), to));
        let setting =
            ground.held(board, to, board.power_of(enemy[0]), is_prepared(board, &enemy, to));
        (setting, [own, enemy].map(|troops| Host::of(board, &troops, generals.clone())))
    })
}
