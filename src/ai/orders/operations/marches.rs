//! Where each corps goes: at a town, at an enemy that it and its neighbours can beat, or to a friend.

use std::collections::BTreeMap;

use super::survey::{Foe, Situation, usable};
use super::{corps, go, is_led, weight};
use crate::ai::context::{AiContext, best};
use crate::ai::naval::hexes;
use crate::ai::roads::{ByProvince, FAR};
use crate::ai::{Advice, Reason};
use crate::model::{Attack, Auxiliary, Ceh, PieceId, Province, ProvinceId, Township};
use crate::rules::forces::units;
use crate::rules::movement::hexes::Marchers;
use crate::rules::powers::realms;
use crate::rules::supply;

/// In hexes: the corps that could be in the same battle next month.
const NEIGHBOURHOOD: u32 = 3;

/// The weight that is kept in the capital.
const GUARD: f32 = 160.0;

struct MarchPlan<'m, 'w> {
    ai: &'m AiContext<'w>,
    survey: Situation<'m, 'w>,
    /// The towns that could be walked into.
    prizes: Vec<ProvinceId>,
    /// Every corps, with where it stands and its weight.
    army: Vec<(PieceId, ProvinceId, f32)>,
    /// The weight that an enemy could land near its capital.
    raiders: f32,
}

/// A place that one corps could make for.
struct Aim {
    at: ProvinceId,
    value: f32,
    /// The weight that is enough for it, from all corps together.
    need: f32,
    reason: Reason,
}

/// Each aim goes to the corps that are best placed for it, until it has enough.
pub(super) fn marches(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let is_prize = |at: &ProvinceId| {
        realms::owner(board, *at).is_none_or(|host| board.are_enemies(ai.power, host))
            && board.corps_in(*at).next().is_none()
    };
    let planner = MarchPlan {
        ai,
        survey: Situation::of(ai),
        prizes: board.ids::<Township>().filter(is_prize).collect(),
        army: corps(ai).map(|(it, at)| (it, at, weight(ai, [it]))).collect(),
        raiders: hexes::raiders(ai),
    };
    let free = planner
        .army
        .iter()
        .filter(|it| !board.has::<Attack>(it.0) && !units::has_coastal_guns(ai.board, it.0));
    let mut charts = BTreeMap::new();
    let mut bids = Vec::new();
    for &(corps, at, weight) in free.clone() {
        let chart = &*charts.entry(at).or_insert_with(|| planner.survey.from(at));
        let blur = |at: ProvinceId| ai.skill.slack * 0.2 * ai.whim([corps.into(), at.into()]);
        let score = |aim: &Aim| (aim.value + blur(aim.at)) / (f32::from(chart[aim.at]) + 8.0);
        bids.extend(
            planner.aims(corps, at, chart).into_iter().map(|aim| (score(&aim), corps, weight, aim)),
        );
    }
    bids.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut sent = BTreeMap::<_, f32>::new();
    let mut tasks = BTreeMap::new();
    for (_, corps, weight, aim) in bids {
        let so_far = sent.entry((aim.at, aim.reason == Reason::Recruits)).or_default();
        if *so_far < aim.need && !tasks.contains_key(&corps) {
            *so_far += weight;
            tasks.insert(corps, (aim.at, aim.reason));
        }
    }
    let mut columns = BTreeMap::<_, (Reason, Vec<_>)>::new();
    for &(corps, at, _) in free {
        let task = tasks.get(&corps).copied().or_else(|| planner.rally(corps, &charts[&at]));
        if let Some((to, reason)) = planner.step(corps, task, &charts[&at]) {
            columns.entry((at, to)).or_insert((reason, Vec::new())).1.push(corps);
        }
    }
    columns.into_iter().map(|((_, to), (reason, pieces))| reason.so(go(pieces, to))).collect()
}

impl MarchPlan<'_, '_> {
    /// The weight that could be brought to one battle near a place.
    fn support(&self, corps: PieceId, at: ProvinceId, only_led: bool) -> f32 {
        let ai = self.ai;
        let board = self.ai.board;
        let range = if ai.skill.combines { NEIGHBOURHOOD } else { 0 };
        let near = self.army.iter().filter(|&&(other, there, _)| {
            realms::distance(board, at, there) <= Some(range)
                && if only_led {
                    is_led(ai, other)
                } else {
                    other == corps || !units::has_coastal_guns(ai.board, other)
                }
        });
        near.clone().map(|it| it.2).sum::<f32>()
            * usable(ai, units::ceh(board, near.map(|it| it.0)))
    }

    /// How much more than its victory points a place matters.
    fn concern(&self, at: ProvinceId) -> f32 {
        let board = self.ai.board;
        let power = self.ai.power;
        let town = board.the::<Province>(at).plot.map_or(at, |plot| plot.town);
        match board.get::<Township>(town).and_then(|it| it.home) {
            _ if realms::distance(board, at, realms::capital(board, power)) <= Some(5) => 4.0,
            Some(home) if home == power => 2.5,
            _ if realms::owner(board, at) == Some(power) => 1.5,
            _ => 1.0,
        }
    }

    fn aims(&self, corps: PieceId, from: ProvinceId, chart: &ByProvince<u8>) -> Vec<Aim> {
        let ai = self.ai;
        let board = self.ai.board;
        let led = is_led(ai, corps);
        let siege = units::siege_worth(board, &[corps]);
        let in_battle = self.support(corps, from, true);
        let in_combat = self.support(corps, from, false);
        let worth = |at| board.the::<Province>(at).worth.0 as f32;
        let towns = self.prizes.iter().filter(|at| units::walls(board, **at) <= siege);
        let towns = towns.map(|&at| Aim {
            at,
            value: ai.skill.town_prize * worth(at) * self.concern(at),
            need: 1.0,
            reason: Reason::Take(at),
        });
        let edge = 0.4 + ai.nerve();
        let foes = self.survey.foes.iter().filter(|foe| match foe.pitched {
            true => led && in_battle > edge * foe.defence,
            false => in_combat > edge * foe.defence,
        });
        let foes = foes.map(|&Foe { at, ceh, defence, .. }| {
            let value = (1.0 + ai.skill.army_prize * ceh.0 as f32 + worth(at)) * self.concern(at);
            Aim { at, value, need: 2.0 * defence, reason: Reason::Close(at) }
        });
        // A corps that has no leader is of most use in filling one that has.
        let room = *board.regimes().formations.corps_ceh - Ceh(10);
        let is_own = |it| !board.has::<Auxiliary>(it);
        let gaps = self.army.iter().filter(|it| {
            !led && is_own(corps)
                && is_own(it.0)
                && is_led(ai, it.0)
                && units::ceh(board, [it.0]) < room
        });
        let gaps =
            gaps.map(|it| Aim { at: it.1, value: 2.0, need: GUARD, reason: Reason::Recruits });
        let seat = ai
            .capital()
            .filter(|_| realms::holds_capital(board, ai.power) && (!led || ai.is_at_war()));
        let guard = seat.map(|at| Aim {
            at,
            value: if led && self.raiders == 0.0 { 2.0 } else { 10.0 },
            need: GUARD.max(self.raiders),
            reason: Reason::Cover(at),
        });
        let patience = if ai.is_at_war() { 120 } else { 24 };
        towns.chain(foes).chain(gaps).chain(guard).filter(|it| chart[it.at] < patience).collect()
    }

    /// Where a corps goes this month, if it has a goal or needs a refuge.
    fn step(
        &self,
        corps: PieceId,
        task: Option<(ProvinceId, Reason)>,
        chart: &ByProvince<u8>,
    ) -> Option<(ProvinceId, Reason)> {
        let ai = self.ai;
        let board = self.ai.board;
        let party = Marchers::of(board, ai.power, &[corps]).ok()?;
        let strength = if is_led(ai, corps) {
            self.support(corps, party.at, true)
        } else {
            weight(ai, [corps])
        };
        let advance = |(goal, reason)| {
            let is_beside = matches!(reason, Reason::Close(_))
                && realms::distance(board, goal, party.at) == Some(1);
            let next = (goal != party.at && !is_beside)
                .then(|| self.survey.stage(&party, chart, goal, strength));
            Some((next??, reason))
        };
        task.and_then(advance).or_else(|| self.withdraw(&party, strength))
    }

    /// With nothing to attack: to the main army if a stronger enemy is within reach, or else to the ships or
    /// to the nearest town that will feed it.
    fn rally(&self, corps: PieceId, chart: &ByProvince<u8>) -> Option<(ProvinceId, Reason)> {
        let ai = self.ai;
        let board = self.ai.board;
        let strength = self.support(corps, board.place(corps)?, true);
        let is_pressed = self
            .survey
            .foes
            .iter()
            .any(|foe| chart[foe.at] < 60 && foe.pitched && 1.5 * foe.defence > strength);
        let camps =
            self.army.iter().filter(|it| is_pressed && chart[it.1] < FAR && is_led(ai, it.0));
        let mass = |at| self.army.iter().filter(|it| it.1 == at).map(|it| it.2).sum::<f32>();
        let main = best(camps, |it| mass(it.1)).map(|it| (it.1, Reason::Gather(it.1)));
        let quay = || {
            hexes::quay(ai, corps).filter(|at| chart[*at] < FAR).map(|at| (at, Reason::Transports))
        };
        let quarters = || {
            let abroad = realms::owner(board, board.place(corps)?) != Some(ai.power);
            let towns = realms::towns_of(board, ai.power)
                .filter(|_| abroad || !supply::is_in_supply(board, corps));
            towns.min_by_key(|at| chart[*at]).map(|at| (at, Reason::Quarters))
        };
        main.or_else(quay).or_else(quarters)
    }

    /// Out of a stronger enemy's reach, unless it has walls to stand behind.
    fn withdraw(&self, party: &Marchers, strength: f32) -> Option<(ProvinceId, Reason)> {
        let board = self.ai.board;
        let home = self.ai.capital()?;
        let behind_walls = board.the::<Province>(party.at).fortress > 0 || party.at == home;
        if behind_walls || !self.survey.is_exposed(party.at, strength) {
            return None;
        }
        let safe = party.reach().into_iter().filter(|it| !self.survey.is_exposed(it.0, strength));
        let (to, _) =
            safe.min_by_key(|&(at, cost)| (cost.0 / 50, realms::distance(board, at, home)))?;
        Some((to, Reason::Gather(to)))
    }
}
