//! Ruling what it has: free states, new states, and standing bought with what it can spare.

use super::balance::BalanceOfPower;
use crate::ai::Reason;
use crate::ai::context::{AiContext, coins};
use crate::ai::economy::budget;
use crate::model::{
    Act, Allegiance, Dominant, Formations, Measure, PowerId, Reserve, Stage, Union,
};
use crate::rules::{diplomacy, economy, victory};

/// The money, beyond what its men can use, with which it would rather have more men than its standing.
const RICH: f32 = 60.0;

pub(super) fn housekeeping(ai: &AiContext, balance: &BalanceOfPower) -> Vec<(Act, Reason)> {
    let board = ai.board;
    let mut acts = Vec::new();
    // A free state's men can serve only in a corps of its own.
    let conquests = board
        .all::<Allegiance>()
        .filter(|(_, it)| **it == Allegiance { to: ai.power, free: false });
    let armed = conquests.filter(|(state, _)| !board.the::<Formations>(*state).roster.is_empty());
    acts.extend(armed.map(|(state, _)| (Act::Free(state), Reason::Revenue)));
    if !board.is_due(Stage::Loans) {
        return acts;
    }
    let unions = board.political_setup().unions.iter();
    acts.extend(
        unions
            .filter(|union| would_found(ai, union))
            .map(|union| (Act::Create(union.state), Reason::Standing)),
    );
    acts.extend(measure(ai, balance).map(|(measure, reason)| (Act::Measure(measure), reason)));
    let ahead =
        |it: &PowerId| victory::race(board, *it).is_some_and(|race| race.score > race.target);
    acts.extend(
        balance
            .ranking
            .leader
            .filter(|it| ahead(it) && board.has::<Dominant>(*it))
            .map(|it| (Act::Subtract(it), Reason::Distrust(it))),
    );
    acts
}

/// It founds a state that is its own to found, or whose lands it has wanted. With no aims, it founds any.
fn would_found(ai: &AiContext, union: &Union) -> bool {
    let covets = &ai.aims.covets;
    let is_wanted = covets.is_empty() || union.needs.iter().all(|it| covets.contains(it));
    !union.resents.contains(&ai.power)
        && (is_wanted || union.by.is_some() || diplomacy::is_extant(ai.board, union.state))
}

/// Standing is what scores, so it buys some when the army can do without the men or the money, and
/// sells some when the army cannot.
fn measure(ai: &AiContext, balance: &BalanceOfPower) -> Option<(Measure, Reason)> {
    let board = ai.board;
    let table = &ai.board.political_setup().tables.acts;
    let is_outmatched = |it| balance.reach(ai.power, it) > 0.5 && balance.odds(it) < 1.3;
    let pressed = balance.is_losing(0.2) || balance.enemies_of(ai.power).any(is_outmatched);
    let spare = budget::spare(ai);
    let recruits = economy::revenue(board, ai.power).manpower[0].1;
    let men = board.the::<Reserve>(ai.power.nation()).manpower + recruits;
    let wanting = budget::wanting(ai).0.min(men.0 / 2) as f32;
    let strong = balance
        .others()
        .all(|it| balance.army(it) * balance.reach(it, ai.power) < 1.2 * balance.army(ai.power));
    let is_for_sale =
        diplomacy::check_act(board, ai.power, Act::Measure(Measure::Largesse)).is_ok();
    let army_needs = if pressed { 4.0 } else { 2.0 } * wanting;
    if spare + budget::provision(ai) < 0.0 {
        Some((Measure::Tax, Reason::Need))
    } else if balance.is_losing(0.4) && spare > 4.0 * men.0 as f32 + RICH {
        Some((Measure::Conscript, Reason::Need))
    } else if is_for_sale && spare > coins(table.point_costs.0) + army_needs {
        Some((Measure::Largesse, Reason::Standing))
    } else if is_for_sale && men >= table.point_costs.1 && !pressed && (wanting < 4.0 || strong) {
        Some((Measure::Furlough, Reason::Standing))
    } else {
        None
    }
}
