//! What an army stands to gain and lose by ending its month in each place that it can reach.

use std::cell::OnceCell;

use super::armies::{Army, STANDING, armies_of, foes};
use super::objectives::{Objective, Purpose, objectives};
use super::supply::Larder;
use crate::ai::advice::percent;
use crate::ai::mind::{Mind, best, degree};
use crate::ai::roads::{Chart, FAR};
use crate::ai::{Reason, sea};
use crate::model::*;
use crate::rules::battle::field;
use crate::rules::movement::{self, Route};
use crate::rules::supply::is_winter;

/// The movement points that an army will go out of its way to keep off a neutral power's land.
const DETOUR: u8 = 5;
/// What a march must gain to be worth making, so that armies do not shuffle.
const INERTIA: f32 = 0.4;
/// The most corps that gather in one army.
pub(super) const LARGEST_ARMY: usize = 6;

/// The war as it stands, and as the marches decided so far will leave it.
pub(super) struct Front<'m> {
    mind: &'m Mind<'m>,
    foes: Vec<Army>,
    objectives: Vec<Objective>,
    /// Its allies' armies, and those of its own whose month is settled.
    pub settled: Vec<Army>,
    larder: Larder<'m>,
    tolls: OnceCell<Chart<Option<u8>>>,
    /// By goal.
    distances: Chart<OnceCell<Chart<u8>>>,
}

#[derive(Clone)]
pub(super) struct Prospect {
    pub to: ProvinceId,

    pub score: f32,
    pub reason: Reason,
    pub objective: Option<Objective>,
    /// The places, among the armies still to move, of those that must join its battle.
    pub helpers: Vec<usize>,
}

/// An army whose month is still to be settled, and where it could go.
pub(super) struct Marcher {
    pub army: Army,
    /// Each with whether it takes a forced march.
    routes: Vec<(Route, bool)>,
}

impl Marcher {
    pub fn new(mind: &Mind, army: Army) -> Self {
        let (pieces, hurried) = (
            army.pieces(),
            mind.k(30, f32::from(mind.skill.resourceful)) > 0.5 && mind.is_at_war(),
        );
        let points = movement::points_left(mind.board, &pieces, false);
        let routes = movement::reach(mind.board, &pieces, hurried).into_iter();
        Self {
            army,
            routes: routes
                .map(|route| (route.cost > points, route))
                .map(|(forced, route)| (route, forced))
                .collect(),
        }
    }

    pub fn route(&self, to: ProvinceId) -> Option<&(Route, bool)> {
        self.routes.iter().find(|(route, _)| route.end() == to)
    }
}

impl<'m> Front<'m> {
    pub fn new(mind: &'m Mind) -> Self {
        let (board, foes) = (mind.board, foes(mind));
        let helps = |piece: &Piece| {
            piece.power != mind.power
                && board.are_friends(mind.side, piece.side)
                && board.the::<Side>(piece.side).wars.iter().any(|enemy| mind.is_hostile(*enemy))
        };
        Self {
            mind,
            objectives: objectives(mind, &foes),
            settled: if foes.is_empty() { Vec::new() } else { armies_of(board, helps) },
            foes,
            larder: Larder::new(mind),
            tolls: OnceCell::new(),
            distances: Chart::new(board, OnceCell::new()),
        }
    }

    fn foe_in(&self, at: ProvinceId) -> Option<&Army> {
        self.foes.iter().find(|foe| foe.at == at)
    }

    fn distance(&self, from: ProvinceId, goal: ProvinceId) -> u8 {
        let (board, side) = (self.mind.board, self.mind.side);
        let tolls = self.tolls.get_or_init(|| {
            let mut tolls = Chart::new(board, None);
            for (at, _) in board.all::<Province>().filter(|(_, it)| it.admits(side)) {
                tolls[at] =
                    Some(movement::trespasses_on(board, side, at).map_or(0, |_| DETOUR / 2));
            }
            tolls
        });
        self.distances[goal].get_or_init(|| self.mind.roads.paying(goal, |at| tolls[at]))[from]
    }

    /// An army with the settled ones in a province.
    fn joined(&self, army: &Army, at: ProvinceId) -> Option<Army> {
        let mut there = self.settled.iter().filter(|it| it.at == at);
        let first = army.with(self.mind.board, there.next()?);
        Some(there.fold(first, |all, other| all.with(self.mind.board, other)))
    }

    /// Weighs something as if one more army were settled.
    pub fn supposing<T>(&mut self, army: Option<&Army>, weigh: impl FnOnce(&Self) -> T) -> T {
        let before = self.settled.len();
        self.settled.extend(army.cloned());
        let weighed = weigh(self);
        self.settled.truncate(before);
        weighed
    }

    /// Notes that an army has gone for an objective, which others then have less cause to.
    pub fn commit(&mut self, army: Army, prospect: &Prospect) {
        if let Some(aim) = prospect.objective.filter(|aim| self.ease(&army, aim) > 0.6) {
            let same = self
                .objectives
                .iter_mut()
                .filter(|it| (it.at, it.purpose) == (aim.at, aim.purpose));
            let left = match aim.purpose {
                Purpose::Overawe(_) => 0.0,
                _ if prospect.to == aim.at => 0.1,
                _ => self.mind.k(20, 0.25),
            };
            same.for_each(|it| it.worth *= left);
        }
        self.settled.push(Army { at: prospect.to, ..army });
    }

    /// How well an army could achieve an objective, from 0 to 1.
    fn ease(&self, army: &Army, objective: &Objective) -> f32 {
        let (board, at) = (self.mind.board, objective.at);
        let near = self.foes.iter().filter(|foe| self.mind.roads.to(at)[foe.at] <= foe.pace);
        let holding =
            || near.map(|foe| 1.0 - foe.chance(board, army, at, false)).fold(1.0, f32::min);
        let winning = self.foe_in(at).map(|foe| army.chance(board, foe, at, false));
        let sure = |chance: f32| ((chance - self.mind.nerve() + 0.25) / 0.45).clamp(0.0, 1.0);
        match objective.purpose {
            Purpose::Overawe(needed) => f32::from(army.size > needed + 1.0),
            Purpose::Take => {
                winning.map_or_else(
                    || self.mind.k(13, 0.6) + (1.0 - self.mind.k(13, 0.6)) * holding(),
                    sure,
                ) * (army.size / 5.0).min(1.0)
            }
            Purpose::Relieve | Purpose::Fight => winning.map_or(0.0, sure),
            Purpose::Cover => (0.2 + holding()).min(1.0),
            Purpose::Gather | Purpose::GoHome | Purpose::Embark => 1.0,
        }
    }

    /// The objectives that draw an army most, each at its worth to that army.
    pub fn aims(&self, army: &Army, others: &[Marcher]) -> Vec<Objective> {
        let mind = self.mind;
        let pull =
            |it: &Objective| it.worth * nearness(mind, mind.roads.to(it.at)[army.at], army.pace);
        let mut aims: Vec<_> = self
            .objectives
            .iter()
            .filter(|it| pull(it) > 0.4)
            .map(|it| Objective { worth: it.worth * self.ease(army, it), ..*it })
            .collect();
        aims.retain(|it| pull(it) > 0.4);
        if aims.is_empty() {
            aims.extend(self.resort(army));
        }
        aims.extend(self.gathering(army, others));
        aims.sort_by(|a, b| pull(b).total_cmp(&pull(a)));
        aims.truncate(mind.k(39, mind.skill.objectives as f32) as usize);
        aims
    }

    /// Whether an army has any cause to think of moving.
    pub fn concerns(&self, army: &Army) -> bool {
        let within_reach = |it: &Objective| self.mind.roads.to(it.at)[army.at] <= 8 * army.pace;
        self.mind.board.is_sea(army.at)
            || self.objectives.iter().any(within_reach)
            || self.resort(army).is_some()
    }

    /// The greater army that a small one should join, if there is a war to gather for.
    fn gathering(&self, army: &Army, others: &[Marcher]) -> Option<Objective> {
        let (mind, board) = (self.mind, self.mind.board);
        let own = self.settled.iter().filter(|it| board.power_of(it.corps[0]) == mind.power);
        let greater = own.chain(others.iter().map(|it| &it.army)).filter(|it| {
            let room = usize::from(it.host.command.leads).max(3) + 1;
            it.size > army.size
                && it.corps.len() + army.corps.len() <= room.min(LARGEST_ARMY)
                && !board.is_sea(it.at)
        });
        let engaged = |it: &&Army| {
            self.objectives
                .iter()
                .any(|aim| aim.worth > 0.0 && mind.roads.to(aim.at)[it.at] <= 4 * it.pace)
        };
        let worth = mind.k(11, 0.6) * (3.0 + 0.25 * army.size.min(20.0));
        let host = best(greater.filter(engaged), |it| {
            nearness(mind, mind.roads.to(it.at)[army.at], army.pace)
        })?;
        Some(Objective { at: host.at, purpose: Purpose::Gather, worth })
    }

    /// Where an army goes that has nothing to do: to the ships, or else to its own country.
    fn resort(&self, army: &Army) -> Option<Objective> {
        let (mind, board) = (self.mind, self.mind.board);
        let stranded = !self.objectives.is_empty()
            && self.objectives.iter().all(|it| mind.roads.to(it.at)[army.at] == FAR);
        if let Some(at) = sea::port_of_embarkation(mind, army.at).filter(|_| stranded) {
            return Some(Objective { at, purpose: Purpose::Embark, worth: 12.0 });
        }
        if board.sovereign(army.at) == Some(mind.power) {
            return None;
        }
        let own = board
            .all::<Region>()
            .map(|(_, it)| it.capital)
            .filter(|at| board.sovereign(*at) == Some(mind.power));
        let at = own.min_by_key(|at| mind.roads.to(*at)[army.at])?;
        Some(Objective { at, purpose: Purpose::GoHome, worth: 8.0 })
    }

    fn draw(&self, aims: &[Objective], army: &Army, at: ProvinceId) -> (f32, Option<Objective>) {
        let pull =
            |it: &Objective| it.worth * nearness(self.mind, self.distance(at, it.at), army.pace);
        let strongest = best(aims.iter().copied(), pull);
        let (first, all) =
            (strongest.as_ref().map_or(0.0, pull), aims.iter().map(pull).sum::<f32>());
        (first + self.mind.k(1, 0.3) * (all - first), strongest)
    }

    /// What an army can expect to lose by being attacked in a province.
    fn danger(&self, army: &Army, at: ProvinceId) -> f32 {
        let (mind, board) = (self.mind, self.mind.board);
        let mut near = self
            .foes
            .iter()
            .filter(|foe| foe.at != at && mind.roads.to(at)[foe.at] <= foe.pace)
            .peekable();
        if !mind.skill.wary || near.peek().is_none() {
            return 0.0;
        }
        let joined = self.joined(army, at);
        let own = joined.as_ref().unwrap_or(army);
        let loss = |foe: &Army| {
            let chance = foe.chance(board, own, at, false);
            chance * own.stake(board) - (1.0 - chance) * foe.stake(board)
        };
        let near: Vec<_> = near.collect();
        let together = (mind.skill.combines && near.len() > 1).then(|| {
            0.7 * loss(&near[1..].iter().fold(near[0].clone(), |all, foe| all.with(board, foe)))
        });
        let worst = near.into_iter().map(loss).chain(together).fold(0.0, f32::max);
        let slips_away = f32::from(own.host.command.strategic) / 6.0;
        mind.k(0, 0.45)
            * worst
            * (1.0 - 0.5 * slips_away)
            * (1.4 - 0.8 * degree(mind.temperament.boldness))
    }

    /// The chance of an attack, with the armies that should join it. None if it is too poor.
    fn attack(
        &self,
        army: &Army,
        route: &Route,
        foe: &Army,
        others: &[Marcher],
    ) -> (f32, Army, Vec<usize>) {
        let (board, at) = (self.mind.board, foe.at);
        let crossing = field::is_crossing(board, Some(route.path[route.path.len() - 2]), at);
        let mut force = self.joined(army, at).unwrap_or_else(|| army.clone());
        let (mut chance, mut helpers) = (force.chance(board, foe, at, crossing), Vec::new());
        for (place, other) in others.iter().enumerate().filter(|(_, it)| {
            self.mind.k(38, f32::from(self.mind.skill.combines)) > 0.5 && it.route(at).is_some()
        }) {
            let greater = force.with(board, &other.army);
            let better = greater.chance(board, foe, at, crossing);
            if chance < 0.9 && better > chance + 0.04 {
                (force, chance) = (greater, better);
                helpers.push(place);
            }
        }
        (chance, force, helpers)
    }

    /// The chance that the armies already sent against an enemy have.
    fn committed(&self, foe: &Army) -> f32 {
        let Some(first) = self.settled.iter().position(|it| it.at == foe.at) else { return 0.0 };
        let rest = self.settled[first + 1..].iter().filter(|it| it.at == foe.at);
        let force =
            rest.fold(self.settled[first].clone(), |all, other| all.with(self.mind.board, other));
        force.chance(self.mind.board, foe, foe.at, false)
    }

    /// What is lost if an army marches away from a siege that no other has taken over.
    fn raising(&self, army: &Army) -> f32 {
        let pressing =
            self.mind.board.is_besieged(army.at) && self.settled.iter().all(|it| it.at != army.at);
        let siege = self
            .objectives
            .iter()
            .find(|it| pressing && (it.at, it.purpose) == (army.at, Purpose::Take));
        siege.map_or(0.0, |it| self.mind.k(33, 0.3) * it.worth)
    }

    /// The best that an army can do this month.
    pub fn prospect(&self, marcher: &Marcher, aims: &[Objective], others: &[Marcher]) -> Prospect {
        let (mind, board, army) = (self.mind, self.mind.board, &marcher.army);
        let (here, objective) = self.draw(aims, army, army.at);
        let adrift = if board.is_sea(army.at) { army.size } else { 0.0 };
        let score = here
            - self.danger(army, army.at)
            - self.larder.cost(army, army.at, 0)
            - self.crowding(army, army.at)
            - self.offence(&[army.at])
            - adrift;
        let mut chosen = Prospect {
            to: army.at,
            score,
            reason: Reason::NothingBetter,
            objective,
            helpers: Vec::new(),
        };
        for (route, _) in &marcher.routes {
            let to = route.end();
            let (mut score, objective) = self.draw(aims, army, to);
            let (mut reason, mut helpers) =
                (objective.map_or(Reason::Quarters, Objective::reason), Vec::new());
            if let Some(foe) = self.foe_in(to) {
                let (chance, force);
                (chance, force, helpers) = self.attack(army, route, foe, others);
                let at_stake =
                    self.objectives.iter().filter(|it| it.at == to && it.purpose != Purpose::Fight);
                let prize = at_stake.clone().map(|it| it.worth).sum::<f32>();
                if chance < mind.nerve() - (prize / 150.0).min(0.25) {
                    continue;
                }
                let before = self.committed(foe);
                let gain = (chance - before) * (foe.prize(board, &force) + mind.k(12, 0.6) * prize);
                let risk = (1.0 - chance) * if before > 0.0 { army } else { &force }.stake(board);
                let diverted: f32 =
                    helpers.iter().map(|it| 1.0 + self.raising(&others[*it].army)).sum();
                score = mind.k(22, 1.0) * here + gain - risk - diverted;
                let relief = at_stake.into_iter().any(|it| it.purpose == Purpose::Relieve);
                reason = if relief {
                    Reason::Relieve(to, percent(chance))
                } else {
                    Reason::Attack(to, percent(chance))
                };
            }
            let winter = if is_winter(board, to) { 0.4 * army.corps.len() as f32 } else { 0.0 };
            score += mind.k(31, mind.skill.slack)
                * (mind.whim([army.corps[0].into(), to.into()]) - 0.7)
                * f32::from(!self.foes.is_empty());
            score -= self.raising(army) + mind.k(21, 0.4) + winter + self.offence(&route.path[1..]);
            // The costs only lower a score, so they are worked out only for one that could lead.
            if score > chosen.score {
                score -= self.crowding(army, to)
                    + self.larder.cost(army, to, route.cost)
                    + if helpers.is_empty() { self.danger(army, to) } else { 0.0 };
            }
            if score > chosen.score {
                chosen = Prospect { to, score, reason, objective, helpers };
            }
        }
        chosen
    }

    /// What it costs to camp with more corps than can be fed or led together.
    fn crowding(&self, army: &Army, at: ProvinceId) -> f32 {
        let there =
            self.settled.iter().filter(|it| it.at == at).map(|it| it.corps.len()).sum::<usize>();
        let excess = (there + army.corps.len()).saturating_sub(LARGEST_ARMY).min(army.corps.len());
        if there == 0 || self.foe_in(at).is_some() { 0.0 } else { 1.5 * excess as f32 }
    }

    /// What it costs in standing to be on neutral powers' land.
    fn offence(&self, path: &[ProvinceId]) -> f32 {
        let (board, side) = (self.mind.board, self.mind.side);
        let crossed = |at: &ProvinceId| movement::trespasses_on(board, side, *at).is_some();
        STANDING
            * -f32::from(board.land().standing.trespass)
            * (f32::from(path.iter().any(crossed)) + f32::from(path.last().is_some_and(crossed)))
    }
}

/// The share of its worth that an objective has from so many movement points away.
fn nearness(mind: &Mind, distance: u8, pace: u8) -> f32 {
    match distance {
        0 => 1.0,
        FAR => 0.0,
        _ => mind.k(7, 0.7) / (1.0 + mind.k(8, 0.6) * f32::from(distance) / f32::from(pace)),
    }
}
