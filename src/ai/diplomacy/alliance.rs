//! Making, keeping and leaving alliances.

use super::balance::Balance;
use super::war::needed_odds;
use crate::ai::mind::{Mind, coins, degree};
use crate::ai::{Reason, budget};
use crate::model::*;

const MOST_ALLIES: usize = 3;
/// The resolve that it takes to answer a call.
const HONOUR: f32 = 1.15;
/// With this much to spare, it pays its allies in peace too.
const RICHES: f32 = 100.0;

fn have_common_enemy(mind: &Mind, balance: &Balance, other: PowerId) -> bool {
    balance.enemies_of(mind.power).any(|enemy| mind.board.are_enemies(other, enemy))
}

/// It allies with a friend, or with one who fights or fears the same power as it does.
pub(super) fn would_ally(mind: &Mind, balance: &Balance, other: PowerId) -> (bool, Reason) {
    let board = mind.board;
    let entangled = balance.allies_of(mind.power).any(|ally| board.are_enemies(ally, other));
    let shared_fear = balance.others().any(|it| {
        it != other
            && resolve(mind, balance, it) > HONOUR
            && balance.grudge(it) >= 0.7
            && (board.are_enemies(other, it)
                || board.has::<Dominant>(it) && balance.reach(it, other) > 0.5)
    });
    let wanted = mind.aims.friends.contains(&other) || shared_fear;
    let room = balance.allies_of(mind.power).count() < MOST_ALLIES;
    match !entangled
        && (have_common_enemy(mind, balance, other)
            || (wanted && room && balance.grudge(other) < 0.8))
    {
        true => (true, Reason::CommonCause(other)),
        false => (false, Reason::Distrust(other)),
    }
}

/// How ready it is to fight a power for an ally's sake. Loyalty and grudges make up for poor odds.
fn resolve(mind: &Mind, balance: &Balance, against: PowerId) -> f32 {
    let safe = balance.reach(against, mind.power) < 0.5;
    let odds = if safe { 1.0 } else { balance.odds(against) / needed_odds(mind) };
    odds + degree(mind.temperament.loyalty) + 0.9 * balance.grudge(against)
        - f32::from(mind.board.are_allies(mind.power, against))
}

/// A country that is itself invaded answers no call.
pub(super) fn answers_call(
    mind: &Mind,
    balance: &Balance,
    by: PowerId,
    against: PowerId,
) -> (bool, Reason) {
    let hard_pressed =
        balance.enemies_of(mind.power).any(|enemy| balance.plight(mind.power, enemy) > 0.4);
    if resolve(mind, balance, against) > HONOUR && !hard_pressed {
        (true, Reason::Honour(by))
    } else {
        (false, Reason::TooCostly)
    }
}

pub(super) fn courtship(mind: &Mind, balance: &Balance) -> Vec<(Act, Reason)> {
    let (board, mut acts) = (mind.board, Vec::new());
    for other in balance.others().filter(|it| !board.are_enemies(mind.power, *it)) {
        let (allied, comrade) =
            (board.are_allies(mind.power, other), have_common_enemy(mind, balance, other));
        let (lot, cause) =
            (mind.whim([other.into(), mind.power.into()]), Reason::CommonCause(other));
        if !allied && lot < if comrade { 0.3 } else { 0.04 } && would_ally(mind, balance, other).0 {
            acts.push((Act::Offer(other, Deal::Alliance), cause));
        } else if allied
            && !comrade
            && lot < 0.05 * (1.0 - degree(mind.temperament.loyalty))
            && balance.grudge(other) >= 1.0
        {
            acts.push((Act::Break(other), Reason::Distrust(other)));
        }
        if comrade != board.has_policy(mind.power, Policy::Access, other) && !allied {
            acts.push(if comrade {
                (Act::Adopt(other, Policy::Access), cause)
            } else {
                (Act::Repeal(other, Policy::Access), Reason::Distrust(other))
            });
        }
        let spare = mind.treasury() - budget::provision(mind) - 20.0;
        if allied
            && spare > if comrade { 10.0 } else { RICHES }
            && coins(board.the::<Treasury>(other).0) < 20.0
        {
            acts.push((Act::Lend(other, Money(100 * (spare / 2.0).min(20.0) as u32)), cause));
        }
    }
    acts
}
