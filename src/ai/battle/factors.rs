//! Decisions within a battle between armies counted in factors.

use crate::ai::advice::percent;
use crate::ai::context::{AiContext, best, degree};
use crate::ai::muster::factors::CAPITAL_GARRISON;
use crate::ai::orders::in_turn::{FieldArmy, STANDING, armies_of, foes, is_a_capital, worth};
use crate::ai::{Advice, Reason};
use crate::model::{
    ATTACKER, DEFENDER, FactorBattle, Factors, Fortunes, Inside, Morale, Order, Piece, Plan,
    ProvinceId, Stance, net,
};
use crate::rules::battle::factors::{self, Host, ROUNDS_A_DAY};
use crate::rules::battle::{self, siege};
use crate::rules::{leaders, movement};

/// An outmatched army shuts itself in a city of this worth, though it could slip away.
const WORTH_A_SIEGE: f32 = 12.0;
/// With less chance than this it would rather be behind walls.
const FORLORN: f32 = 0.05;
/// The share of a place's worth that goes with the field outside it.
const GROUND: f32 = 0.5;
/// The share of a defeat's cost that is in the war's score.
const SCORE: f32 = 0.4;

/// The battle at hand, this seat's place in it, and the two armies.
fn at_hand<'w>(ai: &AiContext<'w>) -> (&'w FactorBattle, usize, [Host; 2]) {
    let fight = ai.board.the::<FactorBattle>(ai.subject());
    let hosts = factors::hosts(ai.board, fight).expect("both sides stand while they are asked");
    (fight, factors::role_of(ai.board, fight, ai.seat_view.ask.seat), hosts)
}

/// The chance of winning below which a defender does better to run. It weighs what each side has at
/// stake and the ground, against the price of leaving and the chance of being caught at it.
fn least_to_stand(ai: &AiContext, attacker: &FieldArmy, defender: &FieldArmy) -> f32 {
    let board = ai.board;
    let at = defender.at;
    let loss = defender.stake(board);
    let table = &board.land().battle;
    let ground = board.politics().map_or(0.0, |it| f32::from(it.tables.war.ground) / 100.0);
    let price = factors::rearguard(board, defender.host.factors()).0 as f32
        + STANDING * f32::from(factors::disgrace(table, defender.corps.len()))
        + SCORE * ground * loss;
    let at_issue = loss + attacker.stake(board) + GROUND * worth(ai, at);
    defender.escapes(board) * (loss - price) / at_issue * (1.5 - degree(ai.temperament.boldness))
}

/// A defender's ways of refusing battle, if it should. It counts on its friends next door.
fn ways_out(ai: &AiContext, fight: &FactorBattle) -> Vec<Advice> {
    let board = ai.board;
    let at = fight.province;
    let [attacker, defender] = fight.parties.each_ref().map(|party| {
        let generals = leaders::generals_in(board, at).collect();
        FieldArmy::new(board, at, party.pieces.clone(), generals).expect("both sides have corps")
    });
    let enemy = board.side_of(attacker.corps[0]);
    let is_comrade =
        |it: &Piece| board.are_friends(ai.side, it.side) && board.at_war(it.side, enemy);
    let friends = armies_of(board, is_comrade);
    let chance = 1.0 - attacker.chance_against(ai, &defender, &friends, fight.crossing);

    let mut ways = Vec::new();
    if chance < FORLORN && (defender.nimbleness() < 0.5 || worth(ai, at) > WORTH_A_SIEGE) {
        ways.push(Order::Shelter);
    }
    if chance < least_to_stand(ai, &attacker, &defender) {
        let leaving = board.land().battle.defences.iter().filter(|plan| plan.withdraws);
        ways.extend(leaving.map(|plan| Order::Plan((*plan.id).clone())));
    }
    ways.into_iter().map(|order| Reason::GiveWay(percent(chance)).so(order)).collect()
}

/// Gets away from a battle that is not worth its risk, and otherwise draws a plan from the best mixture.
pub fn plan(ai: &AiContext) -> Vec<Advice> {
    let (fight, side, hosts) = at_hand(ai);
    let setting = factors::setting(ai.board, fight);
    let fighting: Vec<_> =
        setting.table.plans(side).iter().filter(|plan| !plan.withdraws).collect();
    let order = |plan: &Plan| Order::Plan((*plan.id).clone());
    let mut orders =
        if side == DEFENDER && ai.skill.wary { ways_out(ai, fight) } else { Vec::new() };
    let mix = match ai.skill.trials {
        0 => vec![1.0 / fighting.len() as f64; fighting.len()],
        trials => factors::best_mixes(&factors::plan_odds(&setting, &hosts, trials))[side].clone(),
    };
    let mut lot = f64::from(ai.whim([fight.province.into()]));
    let drawn = fighting.iter().zip(mix).find(|(_, share)| {
        lot -= share;
        lot < 0.0
    });
    orders.extend(drawn.map(|(plan, share)| Reason::Mix(percent(share as f32)).so(order(plan))));
    orders
}

/// Commits a reserve when that is nearly sure to break the enemy, and calls up what is near.
pub fn round(ai: &AiContext) -> Vec<Advice> {
    let ((fight, side, hosts), choices) = (at_hand(ai), ai.seat_view.choices());
    let setting = factors::setting(ai.board, fight);
    let own = fight.parties[side].fortunes;
    let enemy = fight.parties[1 - side].fortunes;
    let levels = setting.levels(fight.parties.each_ref().map(|party| party.plan.as_deref()));
    let planned = <[u8; ROUNDS_A_DAY]>::from([levels.0, levels.1][side])[fight.time().1];
    let by = net(&setting.modifiers(hosts.each_ref(), side, false));
    let breaking = |committed| {
        let shock = |die| {
            let (_, shock) = setting.strike(planned, Fortunes { committed, ..own }, die + by);
            setting.felt(hosts.each_ref(), side, shock)
        };
        (1..=6).filter(|die| enemy.shaken + shock(*die) >= enemy.morale).count()
    };
    let attacker = factors::glance(&setting, hosts.each_ref());
    let in_doubt =
        if side == ATTACKER { attacker < 0.9 } else { attacker > 0.1 } || own.shaken > enemy.shaken;
    let shaky = own.morale - own.shaken < Morale(120);
    let is_leaving = fight.parties[side].withdraws();
    let judge = |order: Order| match order {
        _ if is_leaving => None,
        Order::Call(_) if ai.skill.combines && in_doubt && breaking(0) < 5 => {
            Some(Reason::Help.so(order))
        }
        Order::Commit(_, by)
            if ai.skill.resourceful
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
pub fn next_day(ai: &AiContext) -> Vec<Advice> {
    let (fight, side, hosts) = at_hand(ai);
    let attacker = factors::glance(&factors::setting(ai.board, fight), hosts.each_ref());
    let [own, enemy] =
        [side, 1 - side].map(|side| fight.parties[side].fortunes.shaken.0 as f32 / 100.0);
    let chance = if side == ATTACKER { attacker } else { 1.0 - attacker } + 0.15 * (enemy - own);
    let leaves = (chance < ai.nerve() - 0.2)
        .then(|| Reason::GiveWay(percent(chance)).so(Order::Declare(Stance::Withdraw)));
    leaves
        .into_iter()
        .chain([Reason::Stand(percent(chance)).so(Order::Declare(Stance::Contest))])
        .collect()
}

/// A breach is stormed unless troops of near its own strength are likely to be behind it.
pub fn assault(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let at = ai.subject();
    let within: Factors =
        board.here::<Inside>(at).map(|corps| factors::reckoned(board, corps).total()).sum();
    let storming = board.troops_of(&siege::besiegers(board, ai.power, at)).total();
    let garrison = if is_a_capital(ai, at) { CAPITAL_GARRISON } else { Factors(1) };
    vec![if storming > within + garrison {
        Reason::Storm.so(Order::Assault)
    } else {
        Reason::TooCostly.so(Order::Pass)
    }]
}

/// Falls back on its own troops and country, and away from the enemy's.
pub fn retreat(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let corps = ai.subject();
    let foes = foes(ai);
    let safety = |to: &ProvinceId| {
        let friends = board.in_field(*to).filter(|it| board.side_of(*it) == ai.side).count() as f32;
        let pursuers = foes.iter().filter(|foe| foe.threatens(ai, *to)).count() as f32;
        let home = ai.capital().map_or(0, |capital| ai.roads.to(capital)[*to]);
        let trespass = f32::from(movement::trespasses_on(board, ai.side, *to).is_some());
        friends + f32::from(board.holder(*to) == Some(ai.side))
            - pursuers
            - 0.5 * f32::from(home)
            - 3.0 * trespass
    };
    let to = best(battle::retreat_roads(board, corps), safety);
    to.map(|to| Reason::Gather(to).so(Order::Retreat { corps, to })).into_iter().collect()
}
