//! Why a battle was won, in a sentence.

use crate::engine::Board;
use crate::model::{
    ATTACKER, BattleReport, DEFENDER, Decision, Exchange, FactorBattle, Incident, Roll, SeaBattle,
    Stand, Verdict, Why,
};
use crate::report::battle::factors;
use crate::report::{hex_field, naval, words};
use crate::rules::battle;

/// The sentence names no more causes than this.
const MOST_CAUSES: usize = 3;

#[derive(Default)]
pub struct Explanation {
    winner: String,
    /// "better generalship and the ground". Empty if nothing stands out.
    pub causes: String,
    both_spent: bool,
}

impl Explanation {
    /// Empty if there is nothing to tell.
    pub fn sentence(&self) -> String {
        let Self { winner, causes, both_spent } = self;
        let spent =
            both_spent.then(|| "Both sides were spent, and the more shaken gave way.".into());
        let told = (!causes.is_empty()).then(|| format!("What told for {winner}: {causes}."));
        spent.into_iter().chain(told).collect::<Vec<String>>().join(" ")
    }
}

/// What told for the winner, each in pips of the die over the whole battle.
#[derive(Default)]
struct Causes(Vec<(String, f32)>);

impl Causes {
    fn add(&mut self, cause: &str, pips: f32) {
        match self.0.iter_mut().find(|(known, _)| known == cause) {
            Some((_, sum)) => *sum += pips,
            None => self.0.push((cause.into(), pips)),
        }
    }

    /// `sign` is 1 for a roll of the winner's, and −1 for one of the loser's.
    fn add_roll(&mut self, board: Board, roll: &Roll, sign: f32) {
        for modifier in &roll.modifiers {
            let cause = match &modifier.why {
                Why::Leader(_) | Why::NoLeader => "better generalship",
                Why::Strength => "greater numbers",
                Why::Cavalry => "more cavalry",
                Why::Terrain(_) => "the ground",
                Why::River | Why::Crossing => "the water that the enemy had to cross",
                Why::Home => "fighting at home",
                Why::Prepared => "a prepared position",
                Why::Fortress => "the walls",
                Why::Sailors(_) => "better seamen",
                Why::NoTrains => "the enemy’s want of baggage",
                why => words::why(board, why),
            };
            self.add(cause, sign * modifier.by as f32);
        }
        let average = f32::from(roll.sides + 1) / 2.0;
        self.add("the luck of the dice", sign * (f32::from(roll.value) - average));
    }

    fn explain(mut self, winner: &str) -> Explanation {
        self.0.retain(|(_, pips)| *pips >= 1.0);
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        let causes = words::list(self.0.iter().take(MOST_CAUSES).map(|(cause, _)| &**cause));
        Explanation { winner: winner.into(), causes, both_spent: false }
    }
}

fn sign(side: usize, winner: usize) -> f32 {
    if side == winner { 1.0 } else { -1.0 }
}

pub fn in_factors(board: Board, fight: &FactorBattle) -> Explanation {
    let Some(Verdict::Won(winner)) = fight.verdict.filter(|_| !fight.at_table) else {
        return Explanation::default();
    };
    let plans = fight.parties.each_ref().map(|party| party.plan.as_deref());
    let (attack, defence) = battle::factors::setting(board, fight).levels(plans);
    let levels = [attack, defence].map(<[u8; battle::factors::ROUNDS_A_DAY]>::from);
    let is_enemy_come = |incident: &Incident| match incident {
        Incident::Flank { side, roll } => *side != winner && roll.success() == Some(true),
        _ => false,
    };
    let plan = plans[winner].zip(plans[1 - winner]).map(|(own, other)| {
        if other.withdraws {
            return "catching the enemy as he tried to withdraw".into();
        }
        let lost_its_way = other.flanks && !fight.story.iter().any(is_enemy_come);
        let fate = if lost_its_way { ", whose flanking force never came" } else { "" };
        format!("the plan ({} against {}{fate})", *own.name, *other.name)
    });
    let mut causes = Causes::default();
    let mut round = 0;
    let mut has_flanked = false;
    for incident in &fight.story {
        match incident {
            Incident::Flank { side, roll } if *side == winner => {
                has_flanked |= roll.success() == Some(true)
            }
            Incident::Round(blows) => {
                for side in [ATTACKER, DEFENDER] {
                    causes.add_roll(board, &blows[side].roll, sign(side, winner));
                    let level = f32::from(levels[side][round % levels[side].len()]);
                    plan.iter().for_each(|plan| causes.add(plan, sign(side, winner) * level));
                }
                causes.add(
                    "the flank march",
                    f32::from(has_flanked) * f32::from(board.land().battle.flank),
                );
                round += 1;
            }
            _ => {}
        }
    }
    let [own, other] = [winner, 1 - winner].map(|side| fight.parties[side].fortunes);
    // A blow one pip harder takes about a quarter of a point of morale more.
    causes.add("steadier troops", (own.morale.0 as f32 - other.morale.0 as f32) / 25.0);
    let told = causes.explain(factors::party(board, &fight.parties[winner]));
    Explanation { both_spent: own.shaken >= own.morale, ..told }
}

pub fn at_sea(board: Board, battle: &SeaBattle) -> Explanation {
    let Some(winner) = battle.winner else { return Explanation::default() };
    let mut causes = Causes::default();
    for exchange in &battle.story {
        if let Exchange::Broadside(broadside) = exchange {
            causes.add_roll(board, &broadside.roll, sign(broadside.side, winner));
        }
    }
    let [own, other] = [winner, 1 - winner].map(|side| battle.sides[side].engaged.total().0 as f32);
    // Each quarter more ships is worth about a pip.
    causes.add("more ships", 4.0 * (own - other) / other.max(1.0));
    causes.explain(naval::battle::party(board, &battle.sides[winner]))
}

pub fn in_one_throw(board: Board, name: &str, winner: usize, dice: &[Roll; 2]) -> Explanation {
    let mut causes = Causes::default();
    for side in [ATTACKER, DEFENDER] {
        causes.add_roll(board, &dice[side], sign(side, winner));
    }
    causes.explain(name)
}

/// The attacker rolls every die, and each half more of strength is taken for about a pip.
pub fn on_a_table(
    board: Board,
    name: &str,
    winner: usize,
    (report, dice): (&BattleReport, &[Roll]),
) -> Explanation {
    let mut causes = Causes::default();
    dice.iter().for_each(|roll| causes.add_roll(board, roll, sign(ATTACKER, winner)));
    let [own, other] = [winner, 1 - winner].map(|side| report.sides[side].figures.0 as f32);
    causes.add("greater numbers", 2.0 * (own - other) / other.max(1.0));
    causes.explain(name)
}

/// Each cause is weighed in banners, by the field as it was left.
pub fn on_hexes(board: Board, decision: &Decision, stands: &[Stand]) -> Explanation {
    if stands.is_empty() {
        return Explanation::default();
    }
    let winner = decision.winner;
    let loser = 1 - winner;
    let fallen = || stands.iter().filter(|it| it.side == loser && it.blocks == 0);
    let mut causes = Causes::default();
    let title = |stand: &Stand| hex_field::title(board, stand.nation, &stand.role);
    let broken: Vec<_> = fallen().filter(|it| it.kind().is_some()).map(title).collect();
    let like = |unit: &String| broken.iter().filter(|other| *other == unit).count();
    if let Some(worst_hit) = broken.iter().max_by_key(|unit| like(unit)) {
        causes.add(&format!("breaking the {worst_hit}"), like(worst_hit) as f32);
    }
    for leader in fallen().filter(|it| it.kind().is_none()) {
        causes.add(&format!("the fall of {}", title(leader)), 1.0);
    }
    let for_ground = usize::from(decision.banners[winner]).saturating_sub(fallen().count());
    causes.add("the ground that it held", for_ground as f32);
    let [own, other] = [winner, loser].map(|side| hex_field::blocks(stands, side).0 as f32);
    // Each quarter more blocks, and each card more in the hand, is worth about a banner.
    causes.add("greater numbers", 4.0 * (own - other) / other.max(1.0));
    let [own, other] = [winner, loser].map(|side| f32::from(decision.armies[side].hand));
    causes.add("a larger hand of cards", own - other);
    causes.explain(board.name(decision.battle.sides[winner]))
}
