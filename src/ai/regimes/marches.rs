//! Where each corps goes: at a town, at an enemy that it and its neighbours can beat, or to a friend.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{Survey, usable};
use super::{corps, go, is_garrison, is_led, navy, weight};
use crate::ai::mind::{Mind, best};
use crate::ai::roads::{Chart, FAR};
use crate::ai::{Advice, Reason};
use crate::model::*;
use crate::rules::regimes::{self, Party};

/// In hexes: the corps that could be in the same battle next month.
const NEIGHBOURHOOD: u32 = 3;

struct Planner<'m, 'w> {
    mind: &'m Mind<'w>,
    survey: Survey<'m, 'w>,
    /// The undefended towns that nobody is yet marching on.
    prizes: BTreeSet<ProvinceId>,
    /// Every corps, with where it stands and its weight.
    army: Vec<(PieceId, ProvinceId, f32)>,
}

pub(super) fn marches(mind: &Mind) -> Vec<Advice> {
    let board = mind.board;
    let is_prize = |at: &ProvinceId| {
        regimes::owner(board, *at).is_none_or(|host| board.are_enemies(mind.power, host))
            && board.corps_in(*at).next().is_none()
    };
    let mut planner = Planner {
        mind,
        survey: Survey::of(mind),
        prizes: board.ids::<Township>().filter(is_prize).collect(),
        army: corps(mind).map(|(it, at)| (it, at, weight(mind, [it]))).collect(),
    };
    let mut camps = BTreeMap::<_, Vec<_>>::new();
    for (it, at) in corps(mind).filter(|it| !board.has::<Attack>(it.0) && !is_garrison(mind, it.0))
    {
        camps.entry(at).or_default().push(it);
    }
    let mut advice = Vec::new();
    for (at, camp) in camps {
        let (chart, mut columns) =
            (planner.survey.from(at), BTreeMap::<_, (Reason, Vec<_>)>::new());
        for corps in camp {
            if let Some((to, reason)) = planner.plan(corps, &chart) {
                columns.entry(to).or_insert((reason, Vec::new())).1.push(corps);
            }
        }
        advice.extend(columns.into_iter().map(|(to, (reason, pieces))| reason.so(go(pieces, to))));
    }
    advice
}

impl Planner<'_, '_> {
    /// The weight that could be brought to one battle near a place.
    fn support(&self, corps: PieceId, at: ProvinceId, only_led: bool) -> f32 {
        let (mind, board) = (self.mind, self.mind.board);
        let range = if mind.skill.combines { NEIGHBOURHOOD } else { 0 };
        let near = self.army.iter().filter(|&&(other, there, _)| {
            regimes::distance(board, at, there) <= Some(range)
                && if only_led {
                    is_led(mind, other)
                } else {
                    other == corps || !is_garrison(mind, other)
                }
        });
        near.clone().map(|it| it.2).sum::<f32>()
            * usable(mind, regimes::ceh(board, near.map(|it| it.0)))
    }

    /// What a place is worth to the regime, beyond its victory points.
    fn concern(&self, at: ProvinceId) -> f32 {
        let (board, power) = (self.mind.board, self.mind.power);
        let town = board.the::<Province>(at).plot.map_or(at, |plot| plot.town);
        match board.get::<Township>(town).and_then(|it| it.home) {
            Some(home) if home == power => 2.0,
            _ if regimes::owner(board, at) == Some(power) => 1.5,
            _ => 1.0,
        }
    }

    fn plan(&mut self, corps: PieceId, chart: &Chart<u8>) -> Option<(ProvinceId, Reason)> {
        let (mind, board) = (self.mind, self.mind.board);
        let party = Party::of(board, mind.power, &[corps]).ok()?;
        let (led, siege) = (is_led(mind, corps), regimes::siege_worth(board, &[corps]));
        let (in_battle, in_combat) =
            (self.support(corps, party.at, true), self.support(corps, party.at, false));
        let worth = |at| board.the::<Province>(at).worth.0 as f32;
        let patience = if mind.is_at_war() { 120 } else { 24 };
        let towns = self
            .prizes
            .iter()
            .filter(|at| chart[**at] < patience && regimes::walls(board, **at) <= siege);
        let towns = towns.map(|&at| (at, worth(at) * self.concern(at), Reason::Take(at)));
        let edge = 0.4 + mind.nerve();
        let foes = self.survey.foes.iter().filter(|foe| match foe.pitched {
            true => led && in_battle > edge * foe.defence,
            false => in_combat > edge * foe.defence,
        });
        let foes = foes.map(|foe| {
            let value = 1.0 + foe.ceh.0 as f32 / 12.0 + worth(foe.at);
            (foe.at, value * self.concern(foe.at), Reason::Close(foe.at))
        });
        // A corps that has no leader is of most use in filling one that has.
        let room = *board.regimes().formations.corps_ceh - Ceh(10);
        let gaps = self.army.iter().filter(|it| {
            !led && !board.has::<Auxiliary>(corps)
                && !board.has::<Auxiliary>(it.0)
                && is_led(mind, it.0)
                && regimes::ceh(board, [it.0]) < room
        });
        let gaps = gaps.map(|it| (it.1, 2.5, Reason::Recruits));
        let aims = towns.chain(foes).chain(gaps).filter(|it| chart[it.0] < patience);
        let blur = |at: ProvinceId| mind.skill.slack * 0.1 * mind.whim([corps.into(), at.into()]);
        let aim = best(aims, |&(at, value, _)| (value + blur(at)) / (f32::from(chart[at]) + 6.0));
        let (goal, reason) = aim.map(|it| (it.0, it.2)).or_else(|| self.rally(corps, chart))?;
        let strength = if led { in_battle } else { weight(mind, [corps]) };
        if let Reason::Take(at) = reason {
            self.prizes.remove(&at);
        }
        let stays = goal == party.at
            || (matches!(reason, Reason::Close(_))
                && regimes::distance(board, goal, party.at) == Some(1));
        let next = self.survey.stage(&party, chart, goal, strength).filter(|_| !stays);
        next.map(|to| (to, reason)).or_else(|| self.withdraw(&party, strength))
    }

    /// With nothing to attack: to the main army if an enemy is within reach, or else to the ships or
    /// to the nearest town that will feed it.
    fn rally(&self, corps: PieceId, chart: &Chart<u8>) -> Option<(ProvinceId, Reason)> {
        let (mind, board) = (self.mind, self.mind.board);
        let is_pressed = self.survey.foes.iter().any(|foe| chart[foe.at] < 60);
        let camps =
            self.army.iter().filter(|it| is_pressed && chart[it.1] < FAR && is_led(mind, it.0));
        let mass = |at| self.army.iter().filter(|it| it.1 == at).map(|it| it.2).sum::<f32>();
        let main = best(camps, |it| mass(it.1)).map(|it| (it.1, Reason::Gather(it.1)));
        let quay = || {
            navy::quay(mind, corps).filter(|at| chart[*at] < FAR).map(|at| (at, Reason::Transports))
        };
        let quarters = || {
            let abroad = regimes::owner(board, board.place(corps)?) != Some(mind.power);
            let towns = regimes::towns_of(board, mind.power)
                .filter(|_| abroad || !regimes::is_in_supply(board, corps));
            towns.min_by_key(|at| chart[*at]).map(|at| (at, Reason::Quarters))
        };
        main.or_else(quay).or_else(quarters)
    }

    /// Out of a stronger enemy's reach, unless it has walls to stand behind.
    fn withdraw(&self, party: &Party, strength: f32) -> Option<(ProvinceId, Reason)> {
        let (board, home) = (self.mind.board, self.mind.capital()?);
        let behind_walls = board.the::<Province>(party.at).fortress > 0 || party.at == home;
        if behind_walls || !self.survey.is_exposed(party.at, strength) {
            return None;
        }
        let safe = party.reach().into_iter().filter(|it| !self.survey.is_exposed(it.0, strength));
        let (to, _) =
            safe.min_by_key(|&(at, cost)| (cost.0 / 50, regimes::distance(board, at, home)))?;
        Some((to, Reason::Gather(to)))
    }
}
