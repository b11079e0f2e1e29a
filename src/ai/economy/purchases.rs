//! Spending production and political points, on as much as the regime can feed.

use crate::ai::context::{AiContext, best, degree};
use crate::ai::naval::hexes;
use crate::ai::orders::operations::{corps, hostile_corps, is_led};
use crate::ai::roads::FAR;
use crate::ai::{Advice, Reason};
use crate::model::{
    Arm, Auxiliary, BlockKind, Ceh, Coffers, Fleet, PoliticalPoints, Province, ProvinceId,
    RegimeOrder, UnitRow,
};
use crate::rules::forces::units;
use crate::rules::powers::realms;
use crate::rules::{economy, supply};

/// The shares of a month's building.
const MIX: [(Arm, f32); 3] = [(Arm::Infantry, 0.6), (Arm::Cavalry, 0.22), (Arm::Artillery, 0.18)];
/// Kept back for declaring war.
const POLITICAL_RESERVE: PoliticalPoints = PoliticalPoints(30);

/// Whether it could feed more than it has, in the field and with winter to come.
fn has_room(ai: &AiContext) -> bool {
    let (board, (eaten, needed)) = (ai.board, supply::need(ai.board, ai.power));
    let upkeep = if realms::has_advantage(board, ai.power) { needed } else { eaten };
    let means =
        *board.regimes().provision.per_output * economy::production(board, ai.power).output().0;
    upkeep * 4 < means * 3
}

pub fn minors(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let held = board
        .all::<Auxiliary>()
        .filter(|(_, it)| realms::owner(board, it.towns[0]) == Some(ai.power));
    held.filter(|_| has_room(ai))
        .take(6)
        .map(|(corps, _)| Reason::Army.so(RegimeOrder::Raise(corps)))
        .collect()
}

/// The kind of an arm, or of ship, that gives most for its price and its keep.
fn pick(ai: &AiContext, arm: Option<Arm>) -> Option<(BlockKind, u32, Ceh)> {
    let kinds = economy::kinds_for(ai.board, ai.power)
        .filter(|(_, row)| row.arm == arm && *row.pace <= 100);
    let price = |row: &UnitRow| row.cost.map_or(1, |it| it.0);
    let (kind, row) =
        best(kinds, |(_, row)| f32::from(row.worth) / (price(row) + 12 * row.supply.0) as f32)?;
    Some((kind, price(row), *row.ceh))
}

/// A safe town near the corps that most needs men.
fn depot(ai: &AiContext) -> Option<ProvinceId> {
    let board = ai.board;
    let weakest = corps(ai).filter(|it| is_led(ai, it.0) && !board.has::<Auxiliary>(it.0));
    // Men who were raised on an island would stay there.
    let is_on_mainland = |at| ai.capital().is_none_or(|capital| ai.roads.to(capital)[at] != FAR);
    let weakest = weakest.filter(|it| is_on_mainland(it.1));
    let near = weakest.min_by_key(|it| board.strength(it.0)).map(|it| it.1).or(ai.capital())?;
    let foes = hostile_corps(ai);
    let is_safe =
        |at| foes.iter().all(|foe| realms::distance(board, at, foe.1).is_none_or(|far| far > 3));
    realms::towns_of(board, ai.power)
        .min_by_key(|at| (!is_safe(*at), realms::distance(board, near, *at)))
}

/// A sea power at war keeps transports for a full corps.
pub fn transports(ai: &AiContext) -> Vec<Advice> {
    if !ai.is_at_war() || degree(ai.temperament.seafaring) <= 0.85 {
        return Vec::new();
    }
    let board = ai.board;
    let tables = board.regimes();
    let coffers = board.the::<Coffers>(ai.power);
    let ferries = board.owned::<Fleet>(ai.power).filter(|it| hexes::is_ferry(ai, it.0));
    let on_order = coffers.building.iter().map(|it| &it.blocks);
    let on_order = on_order.filter(|ships| tables.each(ships).any(|(row, _)| hexes::carries(row)));
    let ships = ferries.map(|it| board.the(it.0)).chain(on_order);
    let room: Ceh = ships.map(|ships| units::capacity(tables, ships)).sum();
    let lacking = *tables.formations.corps_ceh - room;
    let kind = economy::kinds_for(board, ai.power).find(|(_, row)| hexes::carries(row));
    let order =
        kind.zip(hexes::home_port(ai)).filter(|_| lacking.0 > 0).map(|((kind, row), at)| {
            let affordable = coffers.output.0 / row.cost.map_or(1, |it| it.0);
            let count = lacking.0.div_ceil(row.cargo.0).min(affordable) as u16;
            Reason::Transports.so(RegimeOrder::Build { kind, count, at })
        });
    order.into_iter().collect()
}

pub fn builds(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let coffers = ai.board.the::<Coffers>(ai.power);
    let (tables, (_, needed)) = (board.regimes(), supply::need(board, ai.power));
    if !has_room(ai) {
        let wanted =
            (needed * 4 - coffers.supply).min(*tables.provision.per_output * coffers.output.0);
        return vec![Reason::Feed.so(RegimeOrder::Stockpile(wanted))];
    }
    let for_navy = ai.whim([]) < 0.4 * degree(ai.temperament.seafaring);
    let ports =
        realms::towns_of(board, ai.power).filter(|at| for_navy && board.the::<Province>(*at).port);
    let has_ferry = |at| board.here::<Fleet>(at).any(|fleet| hexes::is_ferry(ai, fleet));
    let yard = ports.filter(|at| !has_ferry(*at)).max_by_key(|at| {
        (board.here::<Fleet>(*at).count().min(1), board.the::<Province>(*at).worth)
    });
    if let Some((at, (kind, price, _))) = yard.zip(pick(ai, None)) {
        let count = (coffers.output.0 / price).min(10) as u16;
        return vec![Reason::Navy.so(RegimeOrder::Build { kind, count, at })];
    }
    let Some(at) = depot(ai) else { return Vec::new() };
    let batch = |(arm, share): (Arm, f32)| {
        let (kind, price, ceh) = pick(ai, Some(arm))?;
        let most = share * (tables.formations.corps_ceh.0 / ceh.0) as f32;
        let count = (share * (coffers.output.0 / price) as f32).round().min(most) as u16;
        Some(Reason::Army.so(RegimeOrder::Build { kind, count, at }))
    };
    let spare = (coffers.points - POLITICAL_RESERVE).0 * tables.production.point_buys.0;
    let bought =
        pick(ai, Some(Arm::Infantry)).filter(|_| ai.is_at_war()).and_then(|(kind, price, _)| {
            (spare / price >= 6).then(|| {
                Reason::Army
                    .so(RegimeOrder::Purchase { kind, count: (spare / price).min(20) as u16 })
            })
        });
    MIX.into_iter().filter_map(batch).chain(bought).collect()
}
