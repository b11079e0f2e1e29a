//! Carrying an army to a war that it cannot march to.

use super::action::chance;
use super::cruise::{refuge, steer};
use crate::ai::land::{self, Army, Purpose};
use crate::ai::mind::{Mind, best};
use crate::ai::roads::FAR;
use crate::ai::{Advice, Reason};
use crate::model::*;
use crate::rules::{movement, naval, supply};

/// The greatest chance of being caught and beaten that it will run with an army aboard.
const MOST_RISK: f32 = 0.35;
/// The fewest factors that are worth landing.
const LEAST_FORCE: f32 = 6.0;

/// The port to which an army should march to find ships: the one with most, or else the nearest.
pub(in crate::ai) fn port_of_embarkation(mind: &Mind, from: ProvinceId) -> Option<ProvinceId> {
    let board = mind.board;
    board.sea_tables()?;
    let ports = board.all::<Province>().filter(|(at, it)| {
        it.port && mind.roads.to(from)[*at] < FAR && naval::is_open(board, mind.side, *at)
    });
    let merit = |port: &ProvinceId| {
        let own = |piece: &PieceId| board.power_of(*piece) == mind.power;
        let (fleets, corps) = (
            naval::fleets_at(board, Berth::Port(*port)).filter(own).count(),
            board.corps_in(*port).filter(own).count(),
        );
        3.0 * fleets.min(1) as f32 + 2.0 * corps as f32
            - 0.5 * f32::from(mind.roads.to(*port)[from])
    };
    best(ports.map(|(port, _)| port), merit)
}

/// The armies in ports that have no road to the enemy.
fn stranded(mind: &Mind) -> Vec<Army> {
    let board = mind.board;
    let in_port =
        movement::camps(board, mind.power).into_iter().any(|at| board.the::<Province>(at).port);
    let objectives = if in_port { land::objectives(mind, &land::foes(mind)) } else { Vec::new() };
    let mut armies = if objectives.is_empty() { Vec::new() } else { land::own_armies(mind) };
    armies.retain(|army| {
        board.the::<Province>(army.at).port
            && objectives.iter().all(|it| mind.roads.to(it.at)[army.at] == FAR)
    });
    armies
}

/// The port in which most troops wait for ships.
pub(super) fn waiting_port(mind: &Mind) -> Option<ProvinceId> {
    best(stranded(mind), |army| army.size).map(|army| army.at)
}

/// Where fleets should take an army, and the place that it goes for.
fn destination(mind: &Mind, army: &Army, fleets: &[PieceId]) -> Option<(Berth, ProvinceId)> {
    let (board, foes) = (mind.board, land::foes(mind));
    let mut objectives = land::objectives(mind, &foes);
    objectives.retain(|it| match it.purpose {
        Purpose::Overawe(needed) => army.size > needed + 1.0,
        Purpose::Take => foes.iter().all(|foe| {
            mind.roads.to(it.at)[foe.at] > 2 * foe.pace
                || foe.chance(board, army, it.at, false) < 0.5
        }),
        Purpose::Fight | Purpose::Relieve => {
            let mut there = foes.iter().filter(|foe| foe.at == it.at);
            there.all(|foe| army.chance(board, foe, it.at, false) > mind.nerve())
        }
        _ => false,
    });
    let caught = |zone| {
        let threats = naval::threats(board, mind.side, zone);
        naval::risk(threats.iter().filter(|it| chance(board, fleets, &it.fleets) < 0.5))
    };
    let mut ways: Vec<_> = naval::courses(board, fleets)
        .into_iter()
        .filter_map(|course| {
            let (end, steps) = (*course.last()?, |it: ProvinceId| {
                mind.roads.to(it)[course[course.len() - 1].province()]
            });
            let near = objectives
                .iter()
                .filter(|it| !matches!(end, Berth::Station(_)) && steps(it.at) <= 2 * army.pace);
            let pull = |worth: f32, at| worth / (2.0 + f32::from(steps(at)));
            let aim = best(near, |it| pull(it.worth, it.at))?;
            Some((pull(aim.worth, aim.at), aim.at, course))
        })
        .collect();
    ways.sort_by(|a, b| b.0.total_cmp(&a.0));
    let risk = |course: &[Berth]| {
        course[1..]
            .iter()
            .map(|it| match *it {
                Berth::Sea(zone) => caught(zone),
                Berth::Station(_) => 1.0,
                Berth::Port(_) => 0.0,
            })
            .sum::<f32>()
    };
    let (_, aim, course) = ways
        .into_iter()
        .take(mind.skill.objectives + 1)
        .find(|(_, _, course)| risk(course) <= MOST_RISK)?;
    Some((*course.last()?, aim))
}

/// Each fleet in the port takes a corps, the strongest first, if there is somewhere to land them.
pub(super) fn embark(mind: &Mind) -> Vec<Advice> {
    let (board, mut orders) = (mind.board, Vec::new());
    for army in stranded(mind).into_iter().filter(|army| !supply::is_winter(board, army.at)) {
        let own = |it: &PieceId| {
            board.power_of(*it) == mind.power
                && !naval::is_laden(board, *it)
                && board.stride(*it).spent == 0
        };
        let fleets: Vec<_> = naval::fleets_at(board, Berth::Port(army.at)).filter(own).collect();
        let mut corps = army.corps.clone();
        corps.sort_by_key(|corps| std::cmp::Reverse(board.troops(*corps).total()));
        corps.truncate(if board.is_on(Switch::NoStacking) {
            fleets.len().min(1)
        } else {
            fleets.len()
        });
        let Some(force) =
            Army::new(board, army.at, corps, army.generals).filter(|it| it.size >= LEAST_FORCE)
        else {
            continue;
        };
        let Some((_, aim)) = destination(mind, &force, &fleets) else { continue };
        let berths =
            force.corps.iter().zip(&fleets).chain(force.host.command.leader.iter().zip(&fleets));
        orders
            .extend(berths.map(|(&piece, &fleet)| {
                Reason::Landing(aim).so(SeaOrder::Embark { piece, fleet })
            }));
    }
    orders
}

/// Laden fleets sail with every fleet beside them as an escort, or turn back if they cannot land.
pub(super) fn convey(mind: &Mind) -> Vec<Advice> {
    let (board, mut orders) = (mind.board, Vec::new());
    for (berth, mut fleets) in naval::anchorages(board, mind.power) {
        fleets.sort_by_key(|fleet| !naval::is_laden(board, *fleet));
        fleets.truncate(if board.is_on(Switch::NoStacking) { 1 } else { fleets.len() });
        let aboard = fleets.iter().flat_map(|fleet| naval::passengers(board, *fleet));
        let (corps, mut generals): (Vec<_>, Vec<_>) =
            aboard.partition(|it| board.has::<Corps>(*it));
        generals.retain(|it| crate::rules::leaders::is_general(board, *it));
        let Some(army) = Army::new(board, berth.province(), corps, generals)
            .filter(|_| board.stride(fleets[0]).spent == 0)
        else {
            continue;
        };
        match (destination(mind, &army, &fleets), berth) {
            (Some((to, aim)), _) => {
                orders.push(Reason::Landing(aim).so(SeaOrder::Sail { fleets, to, attack: false }))
            }
            (None, Berth::Port(_)) => orders.extend(
                army.pieces().into_iter().map(|it| Reason::Harbour.so(SeaOrder::Disembark(it))),
            ),
            (None, _) => {
                let home = refuge(mind, berth.province())
                    .and_then(|port| steer(mind, &fleets, Berth::Port(port), false));
                orders.extend(home.map(|order| Reason::Harbour.so(order)));
            }
        }
    }
    orders
}
