//! Ending a war: when beaten, when satisfied, or when it leads nowhere.

use super::balance::Balance;
use crate::ai::mind::{Mind, best, coins, degree};
use crate::ai::{Advice, Reason};
use crate::model::*;
use crate::rules::diplomacy;

/// The lead of an enemy at which a power of no tenacity sues, and what the greatest tenacity adds.
const BREAKING: f32 = 0.45;
const STUBBORN: f32 = 0.6;
/// What it will bear besides while it has the stronger army.
const HOPE: f32 = 0.15;
/// And while their armies are not on each other's land.
const DISTANCE: f32 = 0.2;
/// How much sooner it gives in when defiance has a price.
const PRESSURE: f32 = 0.1;
/// The chance in a month that it tries a demand which can be refused.
const INSISTENCE: f32 = 0.4;

/// The enemy's lead at which it gives in.
fn breaking_point(mind: &Mind, balance: &Balance, enemy: PowerId) -> f32 {
    let hope = HOPE * f32::from(balance.odds(enemy) > 1.2);
    let distance = DISTANCE * f32::from(!balance.are_engaged(mind.power, enemy));
    BREAKING + STUBBORN * degree(mind.temperament.tenacity) + hope + distance
}

pub(super) fn would_yield(mind: &Mind, balance: &Balance, to: PowerId) -> (bool, Reason) {
    match -balance.lead(to) > breaking_point(mind, balance, to) - PRESSURE {
        true => (true, Reason::Beaten(to)),
        false => (false, Reason::Winning),
    }
}

/// Neither has the upper hand, or much hope of it.
fn is_stalemate(mind: &Mind, balance: &Balance, enemy: PowerId) -> bool {
    let hopeful = balance.odds(enemy) > 1.1 && balance.reach(mind.power, enemy) > 0.5;
    balance.lead(enemy) < 0.3 && !hopeful
}

/// Whether an ally of its own is still fighting this enemy on land.
fn is_needed(mind: &Mind, balance: &Balance, enemy: PowerId) -> bool {
    balance
        .allies_of(mind.power)
        .any(|ally| mind.board.are_enemies(ally, enemy) && balance.are_engaged(ally, enemy))
}

pub(super) fn overtures(mind: &Mind, balance: &Balance) -> Vec<(Act, Reason)> {
    let overture = |to: PowerId| {
        let lot = mind.whim([to.into()]);
        if -balance.lead(to) > breaking_point(mind, balance, to) {
            let struck = Some(Term::Disband.clause().number);
            return Some((Act::Surrender { to, struck }, Reason::Beaten(to)));
        }
        let may_demand = diplomacy::check_act(mind.board, mind.power, Act::Demand(to)).is_ok();
        if may_demand && (balance.lead(to) >= 1.0 || lot < INSISTENCE) {
            return Some((Act::Demand(to), Reason::Ahead(to)));
        }
        let weary =
            lot < 0.2 * (1.1 - degree(mind.temperament.tenacity)) && !is_needed(mind, balance, to);
        (weary && is_stalemate(mind, balance, to))
            .then_some((Act::Offer(to, Deal::Peace), Reason::Stalemate))
    };
    balance.enemies_of(mind.power).filter_map(overture).collect()
}

pub(super) fn would_sign(mind: &Mind, balance: &Balance, treaty: &Treaty) -> (bool, Reason) {
    let enemy = treaty.victor;
    let gives_land =
        treaty.terms.iter().any(|term| term.region().is_some() || *term == Term::Indemnity);
    let patience = degree(mind.temperament.tenacity) * (0.5 + 0.5 * balance.grudge(enemy)).min(1.1);
    let calm = !balance.are_engaged(mind.power, enemy) || balance.lead(enemy) < -0.25;
    match is_stalemate(mind, balance, enemy) && !is_needed(mind, balance, enemy) && !gives_land {
        true if calm && mind.whim([enemy.into()]) > patience => (true, Reason::Stalemate),
        _ => (false, Reason::Winning),
    }
}

/// What a term is worth to the victor, in coins of a quarter's revenue.
fn worth(mind: &Mind, loser: PowerId, term: Term) -> f32 {
    let board = mind.board;
    match term {
        Term::Cede(id) | Term::Annex(id) => {
            let region = board.the::<Region>(id);
            let borders = diplomacy::going_with(board, id).any(|at| {
                board
                    .the::<Province>(at)
                    .neighbours
                    .iter()
                    .any(|next| board.sovereign(*next) == Some(mind.power))
            });
            let claim = match () {
                () if board.sovereign(region.capital) != Some(loser) => return 0.0,
                () if region.nation == mind.power.nation() => 20.0,
                () if mind.aims.covets.contains(&id) => 10.0,
                () if borders && region.nation != loser.nation() => 1.0,
                () => return 0.0,
            };
            claim + coins(region.money) * if region.nation == loser.nation() { 0.4 } else { 1.0 }
        }
        Term::Marriage => 5.0,
        Term::Tribute => 7.0,
        Term::Indemnity => 1.0 + 0.2 * coins(diplomacy::indemnity(board, loser)),
        Term::Dissolve | Term::LongTruce => 2.0,
        Term::Truce => 1.0,
        Term::Exile(leader) => 1.5 * f32::from(board.the::<Ratings>(leader).tactical),
        _ => 0.0,
    }
}

/// A beaten enemy's offer is taken, with the best terms that it allows.
pub(in crate::ai) fn terms(mind: &Mind) -> Vec<Advice> {
    let Some(Matter::Draft(treaty)) = diplomacy::at_hand(mind.board) else { return Vec::new() };
    let legal = diplomacy::possible_terms(mind.board, treaty)
        .into_iter()
        .filter(|it| diplomacy::check_term(mind.board, treaty, *it).is_ok());
    let term = best(legal, |term| worth(mind, treaty.loser, *term))
        .filter(|term| worth(mind, treaty.loser, *term) > 0.0);
    term.map(Diplomacy::Demand)
        .into_iter()
        .chain([Diplomacy::Accept])
        .map(|order| Reason::Satisfied.so(order))
        .collect()
}
