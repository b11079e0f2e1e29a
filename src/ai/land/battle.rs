//! Decisions within a battle between armies counted in factors.

use super::armies::foes;
use super::objectives::worth;
use crate::ai::advice::percent;
use crate::ai::mind::{Mind, best, degree};
use crate::ai::{Advice, Reason};
use crate::model::*;
use crate::rules::battle::field::{self, Host, ROUNDS_A_DAY};
use crate::rules::{movement, siege};

/// An outmatched army shuts itself in a city of this worth, though it could slip away.
const WORTH_A_SIEGE: f32 = 12.0;

/// The battle at hand, this seat's place in it, and the two armies.
fn at_hand<'w>(mind: &Mind<'w>) -> (&'w Engagement, usize, [Host; 2]) {
    let fight = mind.board.the::<Engagement>(mind.subject());
    let hosts = field::hosts(mind.board, fight).expect("both sides stand while they are asked");
    (fight, field::role_of(mind.board, fight, mind.sight.ask.seat), hosts)
}

/// Gets away from a hopeless battle, and otherwise draws a plan from the best mixture.
pub(in crate::ai) fn plan(mind: &Mind) -> Vec<Advice> {
    let (fight, side, hosts) = at_hand(mind);
    let setting = field::setting(mind.board, fight);
    let (leaving, fighting): (Vec<_>, Vec<_>) =
        setting.table.plans(side).iter().partition(|plan| plan.withdraws);
    let order = |plan: &Plan| Order::Plan((*plan.id).clone());
    let (chance, mut orders) = (1.0 - field::glance(&setting, hosts.each_ref()), Vec::new());
    let nimble = f32::from(hosts[side].command.strategic) / 6.0;
    if side == DEFENDER
        && mind.skill.wary
        && chance < (0.2 + 0.4 * nimble) * (1.4 - degree(mind.temperament.boldness))
    {
        let walls = worth(mind, fight.province) > WORTH_A_SIEGE || nimble < 0.5;
        let ways = walls
            .then_some(Order::Shelter)
            .into_iter()
            .chain(leaving.iter().map(|plan| order(plan)));
        orders.extend(ways.map(|order| Reason::GiveWay(percent(chance)).so(order)));
    }
    let mix = match mind.skill.trials {
        0 => vec![1.0 / fighting.len() as f64; fighting.len()],
        trials => field::best_mixes(&field::plan_odds(&setting, &hosts, trials))[side].clone(),
    };
    let mut lot = f64::from(mind.whim([fight.province.into()]));
    let drawn = fighting.iter().zip(mix).find(|(_, share)| {
        lot -= share;
        lot < 0.0
    });
    orders.extend(drawn.map(|(plan, share)| Reason::Mix(percent(share as f32)).so(order(plan))));
    orders
}

/// Commits a reserve when that is nearly sure to break the enemy, and calls up what is near.
pub(in crate::ai) fn round(mind: &Mind) -> Vec<Advice> {
    let ((fight, side, hosts), choices) = (at_hand(mind), mind.sight.choices());
    let setting = field::setting(mind.board, fight);
    let (own, enemy) = (fight.parties[side].fortunes, fight.parties[1 - side].fortunes);
    let levels = setting.levels(fight.parties.each_ref().map(|party| party.plan.as_deref()));
    let planned = <[u8; ROUNDS_A_DAY]>::from([levels.0, levels.1][side])[fight.time().1];
    let by = net(&setting.modifiers(hosts.each_ref(), side, false));
    let breaking = |committed| {
        let shock = |die| setting.strike(planned, Fortunes { committed, ..own }, die + by).1;
        (1..=6).filter(|die| enemy.shaken + shock(*die) >= enemy.morale).count()
    };
    let attacker = field::glance(&setting, hosts.each_ref());
    let in_doubt =
        if side == ATTACKER { attacker < 0.9 } else { attacker > 0.1 } || own.shaken > enemy.shaken;
    let shaky = own.morale - own.shaken < Morale(120);
    let judge = |order: Order| match order {
        Order::Call(_) if mind.skill.combines && in_doubt && breaking(0) < 5 => {
            Some(Reason::Help.so(order))
        }
        Order::Commit(_, by)
            if mind.skill.resourceful
                && breaking(by) > breaking(0)
                && (breaking(by) == 6 || shaky) =>
        {
            Some(Reason::Break.so(order))
        }
        _ => None,
    };
    choices.into_iter().filter_map(judge).chain([Reason::NothingBetter.so(Order::Pass)]).collect()
}

/// Fights on unless it is clearly nearer to breaking than the enemy is.
pub(in crate::ai) fn next_day(mind: &Mind) -> Vec<Advice> {
    let (fight, side, hosts) = at_hand(mind);
    let attacker = field::glance(&field::setting(mind.board, fight), hosts.each_ref());
    let [own, enemy] =
        [side, 1 - side].map(|side| fight.parties[side].fortunes.shaken.0 as f32 / 100.0);
    let chance = if side == ATTACKER { attacker } else { 1.0 - attacker } + 0.15 * (enemy - own);
    let leaves = (chance < mind.nerve() - 0.2)
        .then(|| Reason::GiveWay(percent(chance)).so(Order::Declare(Stance::Withdraw)));
    leaves
        .into_iter()
        .chain([Reason::Stand(percent(chance)).so(Order::Declare(Stance::Contest))])
        .collect()
}

/// A breach is stormed unless corps of near its own strength are behind it.
pub(in crate::ai) fn assault(mind: &Mind) -> Vec<Advice> {
    let (board, at) = (mind.board, mind.subject());
    let within: Factors =
        board.here::<Inside>(at).map(|corps| field::reckoned(board, corps).total()).sum();
    let storming = board.troops_of(&siege::besiegers(board, mind.power, at)).total();
    vec![if storming > within + Factors(1) {
        Reason::Storm.so(Order::Assault)
    } else {
        Reason::TooCostly.so(Order::Pass)
    }]
}

/// Falls back on its own troops and country, and away from the enemy's.
pub(in crate::ai) fn retreat(mind: &Mind) -> Vec<Advice> {
    let (board, corps, foes) = (mind.board, mind.subject(), foes(mind));
    let safety = |to: &ProvinceId| {
        let friends =
            board.in_field(*to).filter(|it| board.side_of(*it) == mind.side).count() as f32;
        let pursuers =
            foes.iter().filter(|foe| mind.roads.to(*to)[foe.at] <= foe.pace).count() as f32;
        let home = mind.capital().map_or(0, |capital| mind.roads.to(capital)[*to]);
        let trespass = f32::from(movement::trespasses_on(board, mind.side, *to).is_some());
        friends + f32::from(board.holder(*to) == Some(mind.side))
            - pursuers
            - 0.5 * f32::from(home)
            - 3.0 * trespass
    };
    let to = best(movement::retreat_roads(board, corps), safety);
    to.map(|to| Reason::Gather(to).so(Order::Retreat { corps, to })).into_iter().collect()
}
