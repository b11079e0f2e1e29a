//! Fleets hunt and blockade, and transports carry idle corps to an enemy's ports.

use crate::ai::context::{AiContext, best};
use crate::ai::orders::operations::{corps, go, hostile_corps, weight};
use crate::ai::roads::FAR;
use crate::ai::{Advice, Reason};
use crate::model::{
    Corps, Fleet, PieceId, PowerId, Province, ProvinceId, RegimeOrder, Township, UnitRow,
};
use crate::rules::forces::units;
use crate::rules::movement::hexes::Marchers;
use crate::rules::pieces;
use crate::rules::powers::realms;

/// The hexes that a landed army can march before it is met.
const A_RAID: u32 = 5;

/// Whether a fleet has ships that are better for carrying than for fighting.
pub fn is_ferry(ai: &AiContext, fleet: PieceId) -> bool {
    ai.board.regimes().each(ai.board.the(fleet)).any(|(row, _)| carries(row))
}

pub fn carries(ship: &UnitRow) -> bool {
    ship.cargo.0 > ship.worth.into()
}

fn ports<'w>(ai: &AiContext<'w>) -> impl Iterator<Item = ProvinceId> + use<'w> {
    let board = ai.board;
    realms::towns_of(board, ai.power).filter(move |at| board.the::<Province>(*at).port)
}

/// Where its transports are built, and wait for troops. The corps in its capital are its guard, and stay.
pub fn home_port(ai: &AiContext) -> Option<ProvinceId> {
    let capital = realms::capital(ai.board, ai.power);
    ports(ai).min_by_key(|port| (*port == capital, realms::distance(ai.board, *port, capital)))
}

/// The enemy's port that these troops would do best to land at, from a fleet in some place.
fn beach(ai: &AiContext, troops: &[PieceId], from: ProvinceId) -> Option<ProvinceId> {
    let board = ai.board;
    let strength = weight(ai, troops.iter().copied());
    let voyage = ai.roads.sailing_to(board, from);
    let foes = hostile_corps(ai);
    let is_open = |at: &ProvinceId| {
        let within = |range| {
            let is_near = |camp| realms::distance(board, camp, *at).is_some_and(|far| far <= range);
            weight(ai, foes.iter().filter(|it| is_near(it.1)).map(|it| it.0))
        };
        board.the::<Province>(*at).port
            && voyage[*at] < FAR
            && realms::owner(board, *at).is_some_and(|host| board.are_enemies(ai.power, host))
            && units::walls(board, *at) <= units::siege_worth(board, troops)
            && 2.0 * within(1) < strength
            && within(A_RAID) < strength
    };
    let merit = |at: &ProvinceId| {
        board.the::<Province>(*at).worth.0 as f32 / (f32::from(voyage[*at]) + 3.0)
    };
    best(board.ids::<Township>().filter(is_open), merit)
}

/// The weight of the strongest corps of any enemy who has transports, if its capital is near a port.
pub fn raiders(ai: &AiContext) -> f32 {
    let board = ai.board;
    let capital = realms::capital(board, ai.power);
    let is_exposed = ports(ai)
        .any(|port| realms::distance(board, port, capital).is_some_and(|far| far <= A_RAID));
    let is_raider = |enemy: &PowerId| {
        board.are_enemies(ai.power, *enemy)
            && board.owned::<Fleet>(*enemy).any(|it| is_ferry(ai, it.0))
    };
    let landing =
        |enemy| board.owned::<Corps>(enemy).map(|it| weight(ai, [it.0])).fold(0.0, f32::max);
    realms::living(board).filter(|it| is_exposed && is_raider(it)).map(landing).fold(0.0, f32::max)
}

/// A fleet in port that could carry a corps to a landing.
fn transport(ai: &AiContext, corps: PieceId) -> Option<(PieceId, ProvinceId)> {
    let board = ai.board;
    board.owned::<Fleet>(ai.power).filter(|_| ai.is_at_war()).find(|&(fleet, at)| {
        let room = units::capacity(board.regimes(), board.the(fleet)) - units::load(board, fleet);
        is_ferry(ai, fleet)
            && !board.is_sea(at)
            && units::ceh(board, [corps]) <= room
            && beach(ai, &[corps], at).is_some()
    })
}

pub fn quay(ai: &AiContext, corps: PieceId) -> Option<ProvinceId> {
    transport(ai, corps).map(|it| it.1)
}

/// Only a corps that has found nothing to march on still has the points for it.
pub fn embark(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let foes = hostile_corps(ai);
    let is_quiet =
        |at| foes.iter().all(|foe| realms::distance(board, at, foe.1).is_none_or(|far| far > 2));
    let waiting = corps(ai).filter(|&(it, at)| {
        board.here::<Fleet>(at).next().is_some()
            && !units::has_coastal_guns(ai.board, it)
            && ai.capital() != Some(at)
            && is_quiet(at)
    });
    let order = |(piece, at): (PieceId, ProvinceId)| {
        let (fleet, _) = transport(ai, piece).filter(|it| it.1 == at)?;
        Some(Reason::Transports.so(RegimeOrder::Embark { piece, fleet }))
    };
    waiting.filter_map(order).collect()
}

fn cargo(ai: &AiContext, fleet: PieceId) -> Vec<PieceId> {
    pieces::passengers(ai.board, fleet).filter(|it| ai.board.has::<Corps>(*it)).collect()
}

pub fn sail(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let mut watched = Vec::new();
    let course = |(fleet, at): (PieceId, ProvinceId)| {
        let party = Marchers::of(board, ai.power, &[fleet]).ok()?;
        let voyage = ai.roads.sailing_to(board, at);
        let aim = if is_ferry(ai, fleet) {
            let landing = beach(ai, &cargo(ai, fleet), at).map(|to| (to, Reason::Landing(to)));
            landing.or_else(|| home_port(ai).map(|to| (to, Reason::Harbour)))
        } else {
            let hostile = board.ids::<Fleet>().filter(|it| ai.is_hostile(board.side_of(*it)));
            let might = |there| {
                weight(
                    ai,
                    board.here::<Fleet>(there).filter(|it| ai.is_hostile(board.side_of(*it))),
                )
            };
            let prey = hostile.filter_map(|it| board.place(it)).filter(|there| {
                voyage[*there] < FAR
                    && !watched.contains(there)
                    && 1.15 * might(*there) < weight(ai, [fleet])
            });
            let prey = best(prey, |there| might(*there) / (f32::from(voyage[*there]) + 2.0));
            watched.extend(prey);
            let haven = || ports(ai).min_by_key(|it| voyage[*it]).map(|to| (to, Reason::Harbour));
            prey.map(|there| (there, Reason::Blockade(there))).or_else(haven)
        };
        let (goal, reason) = aim?;
        let chart = ai.roads.sailing_to(board, goal);
        let reach = party.reach();
        let stops = reach.into_keys().filter(|to| board.is_sea(*to) || *to == goal);
        let to = stops.min_by_key(|to| chart[*to]).filter(|to| chart[*to] < chart[at])?;
        Some(reason.so(go(vec![fleet], to)))
    };
    board.owned::<Fleet>(ai.power).filter_map(course).collect()
}

/// At the beach, or back in port if there is none to go to.
pub fn land(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let order = |(fleet, at): (PieceId, ProvinceId)| {
        let troops = Some(cargo(ai, fleet)).filter(|it| !it.is_empty())?;
        let to = beach(ai, &troops, at).unwrap_or(at);
        Some(Reason::Landing(to).so(go(troops, to)))
    };
    board.owned::<Fleet>(ai.power).filter_map(order).collect()
}
