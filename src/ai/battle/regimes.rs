//! Attacking what stands next to it, by land and sea, where the dice favour it.

use std::collections::{BTreeMap, BTreeSet};

use crate::ai::context::AiContext;
use crate::ai::naval::hexes;
use crate::ai::orders::operations::{go, is_led, weight};
use crate::ai::{Advice, Reason};
use crate::model::{Attack, Fitness, Fleet, PieceId, Province, ProvinceId};
use crate::rules::battle::regimes;
use crate::rules::forces::units;
use crate::rules::powers::realms;

pub fn attacks(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let mut beside = BTreeMap::<_, Vec<_>>::new();
    for (piece, at) in realms::forces(board, ai.power).filter(|_| ai.is_at_war()) {
        let afloat = board.has::<Fleet>(piece);
        if board.has::<Attack>(piece)
            || if afloat {
                hexes::is_ferry(ai, piece)
            } else {
                units::has_coastal_guns(ai.board, piece)
            }
        {
            continue;
        }
        for to in board.the::<Province>(at).neighbours.iter().copied().chain([at]) {
            if board.is_sea(to) == afloat && !regimes::defenders(board, ai.power, to).is_empty() {
                beside.entry(to).or_default().push(piece);
            }
        }
    }
    let mut targets: Vec<_> = beside.into_iter().collect();
    targets.sort_by_key(|(at, _)| {
        std::cmp::Reverse(units::ceh(board, regimes::defenders(board, ai.power, *at)))
    });
    let mut taken = BTreeSet::new();
    let mut advice = Vec::new();
    for (at, mut able) in targets {
        able.retain(|it| !taken.contains(it));
        let Some((force, chance)) = force(ai, able, at) else { continue };
        let reason =
            if board.is_sea(at) { Reason::Hunt(chance) } else { Reason::Attack(at, chance) };
        advice.extend(force.iter().map(|piece| reason.so(go(vec![*piece], at))));
        taken.extend(force);
    }
    advice
}

/// The best of those that can attack a place, as many as may or as are needed, and their chance.
fn force(ai: &AiContext, mut able: Vec<PieceId>, at: ProvinceId) -> Option<(Vec<PieceId>, u8)> {
    let board = ai.board;
    let table = &ai.board.regimes().combat;
    let pitched = regimes::is_pitched(board, &regimes::defenders(board, ai.power, at));
    let needed = if pitched { table.battle_points } else { table.trivial_points };
    able.retain(|it| board.the::<Fitness>(*it).points >= needed && (!pitched || is_led(ai, *it)));
    able.sort_by(|a, b| weight(ai, [*b]).total_cmp(&weight(ai, [*a])));
    let mut force: Vec<_> = regimes::attackers(board, at).collect();
    let declared = force.len();
    let mut chance = 0;
    for piece in able {
        let fits =
            !pitched || units::ceh(board, force.iter().copied().chain([piece])) <= table.battle;
        if fits && (pitched || chance < 90) {
            force.push(piece);
            chance = regimes::chance(board, &regimes::line_up(board, &force, at)?);
        }
    }
    (chance as f32 >= 100.0 * (ai.nerve() - 0.05))
        .then(|| (force.split_off(declared), chance.min(99) as u8))
}
