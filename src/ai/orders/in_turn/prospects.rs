//! What an army stands to gain and lose by ending its month in each place that it can reach.

use super::armies::{FieldArmy, LARGEST_ARMY, STANDING};
use super::front::{Front, Marcher};
use super::objectives::{MarchGoal, Purpose};
use crate::ai::Reason;
use crate::ai::advice::percent;
use crate::ai::context::degree;
use crate::ai::roads::FAR;
use crate::model::ProvinceId;
use crate::rules::battle::factors;
use crate::rules::movement::{self, Route};
use crate::rules::supply::is_winter;

/// What a march must gain to be worth making, so that armies do not shuffle.
const INERTIA: f32 = 0.4;
/// The share of a place's worth that is lost by marching away from its siege.
const RAISING: f32 = 0.45;
/// The share of a place's worth that is gained by a victory there.
const FOLLOW_UP: f32 = 0.6;
/// How many times more a victory is worth that drives the enemy from its own land.
const RIDDANCE: f32 = 2.0;
/// What being overrun costs: for each factor, all of which are lost, and for each general who may be taken.
const OVERRUN: f32 = 1.3;
const PRISONER: f32 = 3.0;
/// How far below its nerve it will attack, if the gain outweighs the risk.
const DARING: f32 = 0.3;
/// What it is worth, for each factor, to come a month nearer to a distant war. Idle men are paid for nothing.
const IDLENESS: f32 = 0.08;
/// The most of an objective's worth that a month's advance on it can count for.
const ADVANCE: f32 = 0.4;
/// The least, if it is the relief of its capital.
const URGENCY: f32 = 0.15;

#[derive(Clone)]
pub(super) struct MarchChoice {
    pub to: ProvinceId,
    pub score: f32,
    pub reason: Reason,
    pub objective: Option<MarchGoal>,
    /// The places, among the armies still to move, of those that must join its battle.
    pub helpers: Vec<usize>,
}

impl Front<'_> {
    /// Notes that an army has gone for an objective, which others then have less cause to.
    pub fn commit(&mut self, army: FieldArmy, prospect: &MarchChoice) {
        let is_gone_for = |aim: &MarchGoal| {
            let distance = self.distance(prospect.to, aim.at);
            let is_coming = distance <= army.pace || distance < self.distance(army.at, aim.at);
            is_coming && self.ease(&army, aim) > 0.6
        };
        if let Some(aim) = prospect.objective.filter(is_gone_for) {
            // An army that attacks there answers every call that the place makes.
            let is_engaging = prospect.to == aim.at && self.foe_in(aim.at).is_some();
            let is_same =
                |it: &&mut MarchGoal| it.at == aim.at && (it.purpose == aim.purpose || is_engaging);
            let same = self.objectives.iter_mut().filter(is_same);
            let left = match aim.purpose {
                Purpose::Overawe(_) => 0.0,
                _ if prospect.to == aim.at => 0.1,
                _ => 0.25,
            };
            same.for_each(|it| it.worth *= left);
        }
        self.settled.push(army.ending_in(prospect.to));
    }

    /// The least chance at which it thinks of attacking.
    pub fn least_chance(&self) -> f32 {
        self.ai.nerve() - DARING
    }

    /// What an army would lose by a defeat in a province, where it may have no road home.
    fn ruin(&self, army: &FieldArmy, at: ProvinceId) -> f32 {
        let board = self.ai.board;
        let cut_off = f32::from(board.land().battle.cut_off) / 100.0;
        let is_cut_off = cut_off > 0.0 && !self.larder.reaches(at);
        army.stake(board) + f32::from(is_cut_off) * cut_off * army.size
    }

    /// What an army can expect to lose by being attacked in a province.
    fn danger(&self, army: &FieldArmy, at: ProvinceId) -> f32 {
        let ai = self.ai;
        let board = self.ai.board;
        let mut near =
            self.foes.iter().filter(|foe| foe.at != at && foe.threatens(ai, at)).peekable();
        if !ai.skill.wary || near.peek().is_none() {
            return 0.0;
        }
        let army = army.clone().ending_in(at);
        let own = &self.joined(&army, at).unwrap_or(army);
        let ruin = self.ruin(own, at);
        let caught = 1.0 - 0.5 * own.nimbleness();
        let loss = |foe: &FieldArmy| {
            if foe.overruns(board, own.size) {
                return OVERRUN * own.size + PRISONER * own.generals.len() as f32;
            }
            let chance = foe.chance_against(ai, own, &self.settled, false);
            caught * (chance * ruin - (1.0 - chance) * foe.stake(board))
        };
        let near: Vec<_> = near.collect();
        let together = (ai.skill.combines && near.len() > 1).then(|| {
            0.7 * loss(&near[1..].iter().fold(near[0].clone(), |all, foe| all.with(board, foe)))
        });
        let worst = near.into_iter().map(loss).chain(together).fold(0.0, f32::max);
        ai.skill.caution * worst * (1.4 - 0.8 * degree(ai.temperament.boldness))
    }

    /// The chance of an attack, with the armies that should join it.
    fn attack(
        &self,
        army: &FieldArmy,
        route: &Route,
        foe: &FieldArmy,
        others: &[Marcher],
    ) -> (f32, FieldArmy, Vec<usize>) {
        let board = self.ai.board;
        let at = foe.at;
        let crossing = factors::is_crossing(board, Some(route.path[route.path.len() - 2]), at);
        let mut force = self.joined(army, at).unwrap_or_else(|| army.clone());
        // Supply comes before battle.
        let odds = |force: &FieldArmy| {
            let survivors = force.less(self.larder.starving(force, at, route.cost));
            survivors.chance_against(self.ai, foe, &self.foes, crossing)
        };
        let mut chance = odds(&force);
        let mut helpers = Vec::new();
        for (place, other) in others
            .iter()
            .enumerate()
            .filter(|(_, it)| self.ai.skill.combines && it.route(at).is_some())
        {
            let greater = force.with(board, &other.army);
            let better = odds(&greater);
            if chance < 0.9 && better > chance + 0.04 {
                (force, chance) = (greater, better);
                helpers.push(place);
            }
        }
        (chance, force, helpers)
    }

    /// The chance that the armies already sent against an enemy have.
    fn committed(&self, foe: &FieldArmy) -> f32 {
        let Some(first) = self.settled.iter().position(|it| it.at == foe.at) else { return 0.0 };
        let rest = self.settled[first + 1..].iter().filter(|it| it.at == foe.at);
        let force =
            rest.fold(self.settled[first].clone(), |all, other| all.with(self.ai.board, other));
        force.chance(self.ai.board, foe, foe.at, false)
    }

    /// What it is worth to be rid of an enemy who alone keeps an army standing before its capital.
    fn menace_ended(&self, foe: &FieldArmy) -> f32 {
        let is_sole_threat = |at| {
            let mut threats = self.foes.iter().filter(|it| it.threatens(self.ai, at));
            threats.next().is_some_and(|it| it.at == foe.at) && threats.next().is_none()
        };
        let covers = self.objectives.iter().filter(|it| it.purpose == Purpose::Cover);
        let mut capital = covers.filter(|it| self.ai.capital() == Some(it.at));
        capital.find(|it| is_sole_threat(it.at)).map_or(0.0, |it| it.worth)
    }

    /// What is lost if an army marches away from a siege that no other has taken over.
    fn raising(&self, army: &FieldArmy) -> f32 {
        let pressing =
            self.ai.board.is_besieged(army.at) && self.settled.iter().all(|it| it.at != army.at);
        let siege = self
            .objectives
            .iter()
            .find(|it| pressing && (it.at, it.purpose) == (army.at, Purpose::Take));
        siege.map_or(0.0, |it| RAISING * it.worth)
    }

    /// What an army gains by coming nearer to its chief aim, until it is within a month of it. It loses
    /// as much by going back, so that nothing is gained by marching to and fro.
    fn advance(&self, army: &FieldArmy, aim: MarchGoal, to: ProvinceId) -> f32 {
        let [before, after] = [army.at, to].map(|at| self.distance(at, aim.at).max(army.pace));
        let is_in_no_hurry = match aim.purpose {
            Purpose::Watch(_) => true,
            Purpose::GoHome => before < 2 * army.pace,
            _ => false,
        };
        if before == FAR || after == FAR || is_in_no_hurry {
            return 0.0;
        }
        let months = (f32::from(before) - f32::from(after)) / f32::from(army.pace);
        let is_urgent = aim.purpose == Purpose::Relieve && self.ai.capital() == Some(aim.at);
        let haste = if is_urgent { URGENCY * aim.worth } else { 0.0 };
        months * (IDLENESS * army.size).min(ADVANCE * aim.worth).max(haste)
    }

    /// The best that an army can do this month.
    pub fn prospect(
        &self,
        marcher: &Marcher,
        aims: &[MarchGoal],
        others: &[Marcher],
    ) -> MarchChoice {
        let ai = self.ai;
        let board = self.ai.board;
        let army = &marcher.army;
        let (here, chief_aim) = self.draw(aims, army, army.at);
        let adrift = if board.is_sea(army.at) { army.size } else { 0.0 };
        let score = here
            - self.danger(army, army.at)
            - self.larder.cost(army, army.at, 0)
            - self.crowding(army, army.at)
            - self.offence(&[army.at])
            - adrift;
        let mut chosen = MarchChoice {
            to: army.at,
            score,
            reason: Reason::NothingBetter,
            objective: chief_aim,
            helpers: Vec::new(),
        };
        for (route, _) in &marcher.routes {
            let to = route.end();
            let (mut score, objective) = self.draw(aims, army, to);
            score += chief_aim.map_or(0.0, |aim| self.advance(army, aim, to));
            let mut reason = objective.map_or(Reason::Quarters, MarchGoal::reason);
            let mut helpers = Vec::new();
            if let Some(foe) = self.foe_in(to) {
                let (chance, force);
                (chance, force, helpers) = self.attack(army, route, foe, others);
                let at_stake =
                    self.objectives.iter().filter(|it| it.at == to && it.purpose != Purpose::Fight);
                let prize =
                    at_stake.clone().map(|it| it.worth).sum::<f32>() + self.menace_ended(foe);
                if chance < self.least_chance() - (prize / 150.0).min(0.25) {
                    continue;
                }
                let before = self.committed(foe);
                let is_invader = board.sovereign(to) == Some(ai.power);
                let riddance = if is_invader { RIDDANCE } else { 1.0 };
                let victory = riddance * foe.prize(board, &force, chance);
                let gain = (chance - before) * (victory + FOLLOW_UP * prize);
                let ruin = self.ruin(if before > 0.0 { army } else { &force }, to);
                let risk = ai.skill.dread * (1.0 - chance) * ruin;
                let diverted: f32 =
                    helpers.iter().map(|it| 1.0 + self.raising(&others[*it].army)).sum();
                score = here + gain - risk - diverted;
                let relief = at_stake.into_iter().any(|it| it.purpose == Purpose::Relieve);
                reason = if relief {
                    Reason::Relieve(to, percent(chance))
                } else {
                    Reason::Attack(to, percent(chance))
                };
            }
            let winter = if is_winter(board, to) { 0.4 * army.corps.len() as f32 } else { 0.0 };
            score += ai.skill.slack
                * (ai.whim([army.corps[0].into(), to.into()]) - 0.7)
                * f32::from(!self.foes.is_empty());
            score -= self.raising(army) + INERTIA + winter + self.offence(&route.path[1..]);
            // The costs only lower a score, so they are worked out only for one that could lead.
            if score > chosen.score {
                score -= self.crowding(army, to)
                    + self.larder.cost(army, to, route.cost)
                    + if helpers.is_empty() { self.danger(army, to) } else { 0.0 };
            }
            if score > chosen.score {
                chosen = MarchChoice { to, score, reason, objective, helpers };
            }
        }
        chosen
    }

    /// What it costs to camp with more corps than can be fed or led together.
    fn crowding(&self, army: &FieldArmy, at: ProvinceId) -> f32 {
        let there =
            self.settled.iter().filter(|it| it.at == at).map(|it| it.corps.len()).sum::<usize>();
        let excess = (there + army.corps.len()).saturating_sub(LARGEST_ARMY).min(army.corps.len());
        if there == 0 || self.foe_in(at).is_some() { 0.0 } else { 1.5 * excess as f32 }
    }

    /// What it costs in standing to be on neutral powers' land.
    fn offence(&self, path: &[ProvinceId]) -> f32 {
        let board = self.ai.board;
        let side = self.ai.side;
        let crossed = |at: &ProvinceId| movement::trespasses_on(board, side, *at).is_some();
        STANDING
            * -f32::from(board.land().standing.trespass)
            * (f32::from(path.iter().any(crossed)) + f32::from(path.last().is_some_and(crossed)))
    }
}
