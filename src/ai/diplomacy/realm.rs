//! Ruling what it has: free states, new states, and standing bought with what it can spare.

use super::balance::Balance;
use crate::ai::mind::{Mind, coins};
use crate::ai::{Reason, budget};
use crate::model::*;
use crate::rules::{economy, victory};

pub(super) fn housekeeping(mind: &Mind, balance: &Balance) -> Vec<(Act, Reason)> {
    let (board, mut acts) = (mind.board, Vec::new());
    // A free state pays more, but its men can serve only in a corps of its own.
    let conquests = board
        .all::<Allegiance>()
        .filter(|(_, it)| **it == Allegiance { to: mind.power, free: false });
    let armed = conquests.filter(|(state, _)| !board.the::<Formations>(*state).roster.is_empty());
    acts.extend(armed.map(|(state, _)| (Act::Free(state), Reason::Revenue)));
    if !board.is_due(Stage::Loans) {
        return acts;
    }
    acts.extend(
        board.charter().unions.iter().map(|union| (Act::Create(union.state), Reason::Standing)),
    );
    acts.extend(measure(mind, balance).map(|measure| (Act::Measure(measure), Reason::Standing)));
    let ahead =
        |it: &PowerId| victory::race(board, *it).is_some_and(|race| race.score > race.target);
    acts.extend(
        balance
            .leader
            .filter(|it| ahead(it) && board.has::<Dominant>(*it))
            .map(|it| (Act::Subtract(it), Reason::Distrust(it))),
    );
    acts
}

/// Standing is what scores, so it buys some whenever the army can do without the men or the money.
fn measure(mind: &Mind, balance: &Balance) -> Option<Measure> {
    let (board, table) = (mind.board, &mind.board.charter().tables.acts);
    let pressed = balance.enemies_of(mind.power).any(|it| {
        balance.plight(mind.power, it) > 0.2
            || (balance.reach(mind.power, it) > 0.5 && balance.odds(it) < 1.3)
    });
    let (forecast, revenue) =
        (economy::forecast(board, mind.power), economy::revenue(board, mind.power));
    let spare =
        mind.treasury() + coins(forecast.income() - forecast.outlay()) - budget::provision(mind);
    let men = board.the::<Reserve>(mind.power.nation()).manpower + revenue.manpower[0].1;
    let wanting = budget::wanting(mind).0.min(men.0 / 2) as f32;
    let strong = balance.others().all(|it| {
        balance.army(it) * balance.reach(it, mind.power) < 1.2 * balance.army(mind.power)
    });
    match () {
        () if spare > coins(table.point_costs.0) + if pressed { 4.0 } else { 1.0 } * wanting => {
            Some(Measure::Largesse)
        }
        () if men >= table.point_costs.1 && !pressed && (wanting < 4.0 || strong) => {
            Some(Measure::Furlough)
        }
        () => None,
    }
}
