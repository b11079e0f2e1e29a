//! Spending production and political points, on as much as the regime can feed.

use super::{corps, is_led};
use crate::ai::mind::{Mind, best, degree};
use crate::ai::{Advice, Reason};
use crate::model::*;
use crate::rules::regimes;

/// The shares of a month's building.
const MIX: [(Arm, f32); 3] = [(Arm::Infantry, 0.6), (Arm::Cavalry, 0.22), (Arm::Artillery, 0.18)];
/// Kept back for declaring war.
const POLITICAL_RESERVE: PoliticalPoints = PoliticalPoints(30);

/// Whether it could feed more than it has, in the field and with winter to come.
fn has_room(mind: &Mind) -> bool {
    let (board, (eaten, needed)) = (mind.board, regimes::need(mind.board, mind.power));
    let upkeep = if regimes::has_advantage(board, mind.power) { needed } else { eaten };
    let means =
        *board.regimes().provision.per_output * regimes::production(board, mind.power).output().0;
    upkeep * 4 < means * 3
}

pub(super) fn minors(mind: &Mind) -> Vec<Advice> {
    let board = mind.board;
    let held = board
        .all::<Auxiliary>()
        .filter(|(_, it)| regimes::owner(board, it.towns[0]) == Some(mind.power));
    held.filter(|_| has_room(mind))
        .take(6)
        .map(|(corps, _)| Reason::Army.so(RegimeOrder::Raise(corps)))
        .collect()
}

/// The kind of an arm, or of ship, that gives most for its price and its keep.
fn pick(mind: &Mind, arm: Option<Arm>) -> Option<(BlockKind, u32, Ceh)> {
    let kinds = regimes::kinds_for(mind.board, mind.power)
        .filter(|(_, row)| row.arm == arm && *row.pace <= 100);
    let price = |row: &UnitRow| row.cost.map_or(1, |it| it.0);
    let (kind, row) =
        best(kinds, |(_, row)| f32::from(row.worth) / (price(row) + 12 * row.supply.0) as f32)?;
    Some((kind, price(row), *row.ceh))
}

/// A safe town near the corps that most needs men.
fn depot(mind: &Mind) -> Option<ProvinceId> {
    let board = mind.board;
    let weakest = corps(mind).filter(|it| is_led(mind, it.0) && !board.has::<Auxiliary>(it.0));
    let near = weakest.min_by_key(|it| board.strength(it.0)).map(|it| it.1).or(mind.capital())?;
    let foes: Vec<_> = board
        .ids::<Corps>()
        .filter(|it| mind.is_hostile(board.side_of(*it)))
        .filter_map(|it| board.place(it))
        .collect();
    let is_safe =
        |at| foes.iter().all(|foe| regimes::distance(board, at, *foe).is_none_or(|far| far > 3));
    regimes::towns_of(board, mind.power)
        .min_by_key(|at| (!is_safe(*at), regimes::distance(board, near, *at)))
}

pub(super) fn builds(mind: &Mind) -> Vec<Advice> {
    let (board, coffers) = (mind.board, mind.board.the::<Coffers>(mind.power));
    let (tables, (_, needed)) = (board.regimes(), regimes::need(board, mind.power));
    if !has_room(mind) {
        let wanted =
            (needed * 4 - coffers.supply).min(*tables.provision.per_output * coffers.output.0);
        return vec![Reason::Feed.so(RegimeOrder::Stockpile(wanted))];
    }
    let for_navy = mind.whim([]) < 0.4 * degree(mind.temperament.seafaring);
    let ports = regimes::towns_of(board, mind.power)
        .filter(|at| for_navy && board.the::<Province>(*at).port);
    let yard = ports.max_by_key(|at| {
        (board.here::<Fleet>(*at).count().min(1), board.the::<Province>(*at).worth)
    });
    if let Some((at, (kind, price, _))) = yard.zip(pick(mind, None)) {
        let count = (coffers.output.0 / price).min(10) as u16;
        return vec![Reason::Navy.so(RegimeOrder::Build { kind, count, at })];
    }
    let Some(at) = depot(mind) else { return Vec::new() };
    let batch = |(arm, share): (Arm, f32)| {
        let (kind, price, ceh) = pick(mind, Some(arm))?;
        let most = share * (tables.formations.corps_ceh.0 / ceh.0) as f32;
        let count = (share * (coffers.output.0 / price) as f32).round().min(most) as u16;
        Some(Reason::Army.so(RegimeOrder::Build { kind, count, at }))
    };
    let spare = (coffers.points - POLITICAL_RESERVE).0 * tables.production.point_buys.0;
    let bought = pick(mind, Some(Arm::Infantry)).filter(|_| mind.is_at_war()).and_then(
        |(kind, price, _)| {
            (spare / price >= 6).then(|| {
                Reason::Army
                    .so(RegimeOrder::Purchase { kind, count: (spare / price).min(20) as u16 })
            })
        },
    );
    MIX.into_iter().filter_map(batch).chain(bought).collect()
}
