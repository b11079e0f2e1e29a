//! Which corps to order on a card, and where. Everything is weighed in campaign points.

use crate::ai::advice::percent;
use crate::ai::context::{AiContext, best};
use crate::ai::own_rules;
use crate::ai::roads::FAR;
use crate::ai::{Advice, Reason};
use crate::model::{Calendar, Corps, Dummy, Goal, Goals, Order, PieceId, Province, ProvinceId};
use crate::rules::{battle, leaders, orders};

/// What a province that wins the campaign is worth.
const DECISIVE: f32 = 40.0;
/// What each corps in a battle puts at stake.
const A_CORPS: f32 = 3.0;

/// What it is worth to hold a province from now to the end.
pub fn worth(ai: &AiContext, at: ProvinceId) -> f32 {
    let board = ai.board;
    let turns = board.last_turn().saturating_sub(board.global::<Calendar>().turn) + 1;
    let decides = board.global::<Goals>().0.iter().any(|(_, goal)| match goal {
        Goal::Hold { province, .. } => *province == at,
        Goal::Towns { provinces, .. } => provinces.contains(&at),
        _ => false,
    });
    let pays = board.the::<Province>(at).worth.0 as f32 * f32::from(turns.min(6));
    pays + if decides || ai.aims.guards.contains(&at) { DECISIVE } else { 0.0 }
}

/// A prize, what it is worth to one corps, and why.
type Lure = (ProvinceId, f32, Reason);

/// Where both sides' corps stand.
struct Map<'m> {
    ai: &'m AiContext<'m>,
    own: Vec<(PieceId, ProvinceId)>,
    enemy: Vec<ProvinceId>,
    /// The provinces that it could enter and that are worth something.
    prizes: Vec<(ProvinceId, f32)>,
}

impl<'m> Map<'m> {
    fn new(ai: &'m AiContext) -> Self {
        let board = ai.board;
        let corps = board.ids::<Corps>().filter_map(|corps| Some((corps, board.place(corps)?)));
        let corps = corps.filter(|(it, at)| !board.is_sea(*at) && !board.has::<Dummy>(*it));
        let open = board.all::<Province>().filter(|(_, it)| it.admits(ai.side));
        Self {
            ai,
            own: corps.clone().filter(|(it, _)| board.side_of(*it) == ai.side).collect(),
            enemy: corps
                .filter(|(it, _)| ai.is_hostile(board.side_of(*it)))
                .map(|(_, at)| at)
                .collect(),
            prizes: open
                .map(|(at, _)| (at, worth(ai, at)))
                .filter(|(_, worth)| *worth > 0.0)
                .collect(),
        }
    }

    /// What each prize is worth to one corps, given where the others are.
    fn lures(&self, corps: PieceId) -> Vec<Lure> {
        let ai = self.ai;
        let from = self.ai.board.position(corps);
        let lure = |&(at, worth): &(ProvinceId, f32)| {
            let way = ai.roads.to(at);
            let others = self.own.iter().filter(|(it, _)| *it != corps);
            let within = |steps| self.enemy.iter().filter(|it| way[**it] <= steps).count() as f32;
            if ai.board.holder(at) == Some(ai.side) {
                let guards = others.filter(|(_, it)| *it == at).count() as f32;
                let threat = within(1)
                    + if worth > DECISIVE { 0.5 * (within(2) - within(1)) + 0.2 } else { 0.0 };
                return (
                    at,
                    0.55 * worth * (0.8 * threat - guards).clamp(0.0, 1.0),
                    Reason::Cover(at),
                );
            }
            let nearer = others.filter(|(_, it)| way[*it] < way[from].max(1)).count() as f32;
            let needed = 1.0 + 1.5 * within(0);
            let share = if nearer < needed { 1.0 } else { 0.5 / (1.0 + nearer - needed) };
            let manned = if within(0) > 0.0 { 0.6 } else { 1.0 };
            (at, worth * share * manned, Reason::Take(at))
        };
        self.prizes.iter().map(lure).filter(|(_, worth, _)| *worth > 0.0).collect()
    }

    fn pull(&self, &(prize, worth, _): &Lure, at: ProvinceId) -> f32 {
        match self.ai.roads.to(prize)[at] {
            FAR => 0.0,
            steps => worth / (1.0 + 0.8 * f32::from(steps)),
        }
    }

    /// What a corps is worth in a province, short of any battle there.
    fn standing(&self, lures: &[Lure], at: ProvinceId) -> f32 {
        let pulls = lures.iter().map(|lure| self.pull(lure, at));
        pulls.clone().fold(0.0, f32::max) + 0.04 * pulls.sum::<f32>()
    }

    /// The prize that a march does most for, which is never one that it leads away from.
    fn motive(&self, lures: &[Lure], from: ProvinceId, to: ProvinceId) -> Reason {
        let nearer = lures.iter().filter(|lure| self.pull(lure, to) > self.pull(lure, from));
        best(nearer, |lure| self.pull(lure, to)).map_or(Reason::Gather(to), |lure| lure.2)
    }

    /// What a corps' joining a battle would gain. None if it would only be beaten.
    fn battle(
        &self,
        corps: PieceId,
        to: ProvinceId,
        with: Option<PieceId>,
    ) -> Option<(f32, Reason)> {
        let ai = self.ai;
        let board = self.ai.board;
        let chance = |joining, with| {
            battle::forecast(board, ai.side, to, joining, with)
                .map_or(0.0, |it| it.wins as f32 / 100.0)
        };
        let before = board.battle_in(to).map(|_| chance(None, None));
        let after = chance(Some(corps), with);
        let engaged = board.corps_in(to).count() as f32 + 1.0;
        let at_stake = worth(ai, to) + A_CORPS * engaged;
        let gain = match before {
            Some(before) => (after - before) * at_stake - A_CORPS * (0.5 - after).max(0.0),
            None => {
                let near = self.own.iter().filter(|(it, at)| {
                    *it != corps
                        && ai.roads.to(to)[*at] == 1
                        && orders::free_to_act(board, board.seat_of(*it), *it).is_ok()
                });
                let hope = (after
                    + if ai.skill.combines { 0.12 * near.count() as f32 } else { 0.0 })
                .min(0.95);
                let needed = ai.nerve() - if worth(ai, to) > DECISIVE { 0.2 } else { 0.0 };
                (hope >= needed).then_some(hope * at_stake - A_CORPS * engaged * 0.6)?
            }
        };
        Some((gain, Reason::Attack(to, percent(after))))
    }
}

pub fn play(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let map = Map::new(ai);
    let choices = ai.seat_view.choices();
    let mut marches = Vec::new();
    for (corps, from) in
        orders::idle_pieces(board, ai.seat_view.ask.seat).filter(|(it, _)| board.has::<Corps>(*it))
    {
        let lures = map.lures(corps);
        let here = map.standing(&lures, from);
        for order in &choices {
            let Order::March { corps: marching, to, with } = *order else { continue };
            let weighed = match () {
                () if marching != corps => None,
                () if board.has_enemy_of(ai.side, to) => {
                    map.battle(corps, to, with).map(|(gain, why)| (gain + 0.5 * here, why))
                }
                () if board.is_sea(to) => {
                    let appeal = |at| super::fleets::appeal(ai, &[corps], at);
                    Some((here + A_CORPS * (appeal(to) - appeal(from)), Reason::Take(to)))
                }
                () => Some((map.standing(&lures, to), map.motive(&lures, from, to))),
            };
            let obeys = orders::orders_test(board, corps, with).chance() as f32 / 100.0;
            let slip = 0.4 * ai.skill.slack * (ai.whim([corps.into(), to.into()]) - 0.7);
            marches.extend(weighed.map(|(there, reason)| {
                ((there - here + slip - 0.1) * obeys, reason.so(order.clone()))
            }));
        }
    }
    // Those after the first are for a search to try.
    marches.insert(0, (0.0, Reason::NothingBetter.so(Order::Pass)));
    marches.sort_by(|a, b| b.0.total_cmp(&a.0));
    own_rules::offers(ai)
        .into_iter()
        .chain(ride(ai, &map, choices))
        .chain(marches.into_iter().map(|(_, advice)| advice))
        .collect()
}

/// A leader rides to a battle, or if he has no corps with him, towards the nearest of his own.
fn ride(ai: &AiContext, map: &Map, choices: Vec<Order>) -> Option<Advice> {
    let board = ai.board;
    let worthwhile = |order: &Order| {
        let Order::Ride { leader, to } = *order else { return false };
        if let Some(goal) =
            own_rules::errand_for(ai, leader).filter(|_| leaders::is_envoy(board, leader))
        {
            return ai.roads.to(goal)[to] < ai.roads.to(goal)[board.position(leader)];
        }
        let own = map.own.iter().filter(|(it, _)| board.seat_of(*it) == ai.seat_view.ask.seat);
        let away = |from| own.clone().map(|(_, at)| ai.roads.to(*at)[from]).min();
        let inspires = ai.skill.wary
            && leaders::bonus(board, leader).battle > 0
            && board.battle_in(to).is_some();
        inspires || away(to) < away(board.position(leader))
    };
    choices.into_iter().find(worthwhile).map(|order| Reason::Command.so(order))
}
