//! Breaking out of port, and cruising against the enemy's trade.

use super::action::{chance, risk_of_passage};
use crate::ai::context::{AiContext, best, coins, degree};
use crate::ai::{Advice, Reason};
use crate::model::{Berth, Factors, PieceId, ProvinceId, SeaOrder};
use crate::rules::{movement, naval};

/// What a lost battle costs, in coins: for its standing, and for each ship in it.
const DISGRACE: f32 = 10.0;
const EACH_SHIP: f32 = 1.3;
/// A squadron of fewer ships stays in port, for any cruiser could take it.
const LEAST_SHIPS: Factors = Factors(10);

/// The strongest fleet that is blockaded hopes for a gale.
pub(super) fn break_out(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let shut_in = naval::anchorages(board, ai.power)
        .into_iter()
        .filter(|(berth, _)| naval::is_shut_in(board, ai.side, *berth));
    let strongest = best(shut_in, |(_, fleets)| naval::ships(board, fleets).0 as f32);
    let gale = strongest.and_then(|(berth, _)| {
        let port = berth.province();
        Some(SeaOrder::Gale { port, to: movement::seas(board, port).next()? })
    });
    gale.map(|order| Reason::BreakOut.so(order)).into_iter().collect()
}

/// The chance that the likeliest of the enemy's stronger squadrons finds a fleet in a zone next month.
fn risk_of_search(ai: &AiContext, zone: ProvinceId, stronger: &[&(Berth, Vec<PieceId>)]) -> f32 {
    let board = ai.board;
    let finds = |(berth, theirs): &&(Berth, Vec<PieceId>)| {
        let distance = ai.roads.sailing_to(board, zone)[berth.province()];
        let left = board.sea().fleets.points.checked_sub(distance)?;
        naval::finding(board, board.power_of(theirs[0]), zone, left).map(|test| test.sixths())
    };
    f32::from(stronger.iter().filter_map(finds).max().unwrap_or(0)) / 6.0
}

/// The trade lane on which some fleets that lie together would gain more than they risk.
pub(super) fn lane(
    ai: &AiContext,
    fleets: &[PieceId],
    enemy: &[(Berth, Vec<PieceId>)],
) -> Option<ProvinceId> {
    let board = ai.board;
    let (_, lanes) = naval::trade_lanes(board, ai.power)?;
    let ships = naval::ships(board, fleets);
    if !ai.skill.ventures || ships < LEAST_SHIPS {
        return None;
    }
    // Each coin counts twice, as the enemy loses it too.
    let gain = 2.0 * coins(naval::prizes(board, ships));
    let caution = 1.5 - degree(ai.temperament.boldness);
    let loss = caution * (DISGRACE + EACH_SHIP * ships.0 as f32);
    let stronger: Vec<_> =
        enemy.iter().filter(|(_, theirs)| chance(board, fleets, theirs) < 0.5).collect();
    let caught = 1.0 - f32::from(board.sea().search.evade) / 6.0;
    let stay = vec![board.berth(fleets[0])];
    let profits = naval::courses(board, fleets).into_iter().chain([stay]).filter_map(|course| {
        let &Berth::Sea(zone) = course.last()? else { return None };
        lanes.contains(&zone).then(|| {
            let risk = risk_of_passage(ai, fleets, &course) + risk_of_search(ai, zone, &stronger);
            (zone, gain - risk * caught * loss)
        })
    });
    let upkeep = coins(board.sea().fleets.upkeep_at_sea) / 3.0;
    best(profits, |(_, profit)| *profit)
        .filter(|(_, profit)| *profit > upkeep)
        .map(|(zone, _)| zone)
}
