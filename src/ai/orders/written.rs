//! Sharing the corps out among the towns worth taking and keeping, and sending each one step.

use std::collections::BTreeMap;

use super::{patrols, stances};
use crate::ai::advice::percent;
use crate::ai::context::{AiContext, best};
use crate::ai::look_ahead::steer;
use crate::ai::own_rules;
use crate::ai::{Advice, Reason};
use crate::model::{
    BlockOrder, Calendar, Corps, Dispositions, Dummy, Errand, Goal, Goals, HomeOf, Order, Owner,
    PieceId, Province, ProvinceId, Side, SideId, Steps, net,
};
use crate::rules::battle::{self, Force};
use crate::rules::search::outward;
use crate::rules::supply::stores;
use crate::rules::{gauges, leaders, marches, orders, victory};

/// The share of an enemy army one road away that is counted as if it stood there.
const NEARBY: f32 = 0.7;
/// What is added to its nerve when it picks a force for a task, as the enemy may be reinforced.
const MARGIN: f32 = 0.12;
/// What each further step towards its goal is worth, against a certain victory.
const HASTE: f32 = 0.4;
/// What is added to the worth of a town that a victory condition names.
const OBJECTIVE: f32 = 2.0;
/// The roads from such a town within which an enemy is cause to guard it.
const WARNING: u8 = 3;
/// What it takes off its nerve by the last turn, if it is losing.
const DESPERATION: f32 = 0.3;
/// The most corps that it thinks of for one task.
const LARGEST_FORCE: usize = 16;

/// The least chance at which it gives battle. A side that will lose if nothing changes takes ever longer odds.
fn nerve(ai: &AiContext) -> f32 {
    let board = ai.board;
    let score = |side| victory::side_score(board, side);
    let goals = &board.global::<Goals>().0;
    let is_a_race = goals.contains(&(ai.side, Goal::Lead));
    let mut enemies = board.the::<Side>(ai.side).wars.iter();
    let is_behind = enemies.any(|enemy| match is_a_race {
        true => score(*enemy) >= score(ai.side),
        false => goals.contains(&(*enemy, Goal::Outlast)),
    });
    let elapsed = f32::from(board.global::<Calendar>().turn) / f32::from(board.last_turn());
    ai.nerve() - DESPERATION * elapsed * f32::from(is_behind)
}

/// The chance that some corps would keep or take a town against the strongest enemy who could be there.
pub(super) fn prospect(ai: &AiContext, hqs: &[PieceId], at: ProvinceId) -> f32 {
    let board = ai.board;
    let force = |hqs: &[PieceId]| Force::at(board, hqs, at);
    let stocked =
        |hq: &PieceId| stores::stock(board, board.power_of(*hq), board.position(*hq)).points > 0;
    // The corps of other seats on its side are taken to stay where they are.
    let is_allied = |it: &PieceId| board.seat_of(*it) != ai.seat_view.ask.seat && !hqs.contains(it);
    let allies: Vec<_> = board.force(at, ai.side).into_iter().filter(is_allied).collect();
    let hqs = &[hqs, &allies].concat()[..];
    let occupying = hqs.iter().any(|hq| board.place(*hq) == Some(at));
    let own = Force { occupying, supplied: hqs.iter().any(stocked), ..force(hqs) };
    let against = |enemy: SideId| {
        let roads = board.the::<Province>(at).neighbours.iter();
        let roads = roads.filter(|next| ai.skill.wary && board.is_sea(**next) == board.is_sea(at));
        let (there, near): (_, Vec<_>) =
            (board.force(at, enemy), roads.flat_map(|next| board.force(*next, enemy)).collect());
        let strength = force(&there).strength + (NEARBY * force(&near).strength as f32) as u64;
        let all = [&there[..], &near].concat();
        let theirs = Force {
            strength,
            occupying: !there.is_empty(),
            supplied: all.iter().any(stocked),
            ..force(&all)
        };
        (strength > 0).then(|| battle::chance(board, &own, &theirs) as f32 / 100.0)
    };
    board.the::<Side>(ai.side).wars.iter().filter_map(|enemy| against(*enemy)).fold(1.0, f32::min)
}

/// What it would gain by a town, or lose with it. Nothing for one of its own that nobody threatens.
fn worth(ai: &AiContext, at: ProvinceId) -> f32 {
    let board = ai.board;
    let province = ai.board.the::<Province>(at);
    let home = board.get::<HomeOf>(at).map_or(0.0, |of| if of.0 == ai.power { 0.8 } else { 0.3 });
    let is_named = victory::objectives(board).any(|town| town == at);
    let is_near = |(corps, camp): (PieceId, ProvinceId)| {
        let enemy = board.side_of(corps);
        let is_next_door = province.neighbours.contains(&camp);
        let is_coming = is_named && ai.roads.to(at)[camp] <= WARNING;
        ai.is_hostile(enemy)
            && province.admits(enemy)
            && !board.is_sea(camp)
            && (is_next_door || is_coming)
    };
    let mut corps = board.ids::<Corps>().filter_map(|corps| Some((corps, board.place(corps)?)));
    let stake = match board.holder(at) {
        Some(side) if side == ai.side => ai.skill.guarding * f32::from(corps.any(is_near)),
        Some(side) => f32::from(ai.is_hostile(side) && province.admits(ai.side)),
        None => 1.0,
    };
    let named = OBJECTIVE * f32::from(is_named);
    stake * (province.worth.0 as f32 + home + named) * f32::from(board.battle_in(at).is_none())
}

/// Each town that it can spare enough for, with the corps for it, the nearest and richest first.
fn tasks(ai: &AiContext, mut free: Vec<(PieceId, ProvinceId)>) -> Vec<(ProvinceId, Vec<PieceId>)> {
    let board = ai.board;
    let mut tasks = Vec::<(ProvinceId, Vec<PieceId>)>::new();
    let turns_left = board.last_turn().saturating_sub(board.global::<Calendar>().turn) + 1;
    let plan = |at: ProvinceId, free: &[(PieceId, ProvinceId)]| {
        let way = ai.roads.to(at);
        let range = |hq| turns_left.saturating_mul(marches::pace(board, hq).into());
        let mut near: Vec<_> =
            free.iter().filter(|it| u16::from(way[it.1]) <= range(it.0)).collect();
        near.sort_by_key(|it| way[it.1]);
        let mut hqs: Vec<_> = near.iter().map(|it| it.0).take(LARGEST_FORCE).collect();
        let enough =
            (1..=hqs.len()).find(|count| prospect(ai, &hqs[..*count], at) >= nerve(ai) + MARGIN)?;
        hqs.truncate(enough);
        let whim = 1.0 + (0.15 + ai.skill.slack / 5.0) * ai.whim([at.into()]);
        let distance = f32::from(way[near[enough - 1].1]);
        let appeal = worth(ai, at) * whim / (distance + ai.skill.patience);
        Some((appeal / (enough as f32).sqrt(), at, hqs))
    };
    let towns = board.ids::<Province>().filter(|at| worth(ai, *at) > 0.0);
    let mut plans: Vec<_> = towns.filter_map(|at| plan(at, &free)).collect();
    while let Some(place) = best(0..plans.len(), |place| plans[*place].0) {
        let (_, at, hqs) = plans.remove(place);
        free.retain(|it| !hqs.contains(&it.0));
        // Only a plan that has lost a corps needs thinking out again.
        plans.retain_mut(|other| {
            other.2.iter().all(|hq| !hqs.contains(hq))
                || plan(other.1, &free).map(|it| *other = it).is_some()
        });
        tasks.push((at, hqs));
    }
    let doubt = |(at, hqs): &(ProvinceId, Vec<PieceId>)| 1.1 - prospect(ai, hqs, *at);
    let mut doubts: Vec<_> = tasks.iter().map(doubt).collect();
    // The rest back up the nearest task that is in doubt, or else gather at the nearest town of its own.
    for (hq, from) in free {
        let need =
            |&place: &usize| doubts[place] / (f32::from(ai.roads.to(tasks[place].0)[from]) + 1.0);
        let own = board.ids::<Owner>().filter(|at| {
            board.holder(*at) == Some(ai.side) && board.the::<Province>(*at).worth.0 > 0
        });
        let place = best(0..tasks.len(), need).unwrap_or_else(|| {
            tasks.push((own.min_by_key(|at| ai.roads.to(*at)[from]).unwrap_or(from), Vec::new()));
            doubts.push(0.0);
            0
        });
        tasks[place].1.push(hq);
        doubts[place] = doubt(&tasks[place]);
    }
    tasks
}

/// Where it could march with no enemy on the way. It forces the march only to reach its goal, and
/// only while no gauge tells against it.
pub(super) fn within_reach<'m>(
    ai: &'m AiContext,
    hq: PieceId,
    goal: ProvinceId,
    is_blocked: impl Fn(ProvinceId) -> bool + 'm,
) -> impl Iterator<Item = ProvinceId> + 'm {
    let board = ai.board;
    let pace = Steps::whole(marches::pace(ai.board, hq));
    let fresh = net(&gauges::spirit(board, &[hq])) >= 0;
    marches::routes(board, hq).into_iter().filter_map(move |road| {
        let (to, between) = road.path[1..].split_last()?;
        let is_clear = |at: &ProvinceId| !board.has_enemy_of(ai.side, *at) && !is_blocked(*at);
        let is_easy = road.cost <= pace || between.is_empty();
        (between.iter().all(is_clear) && !is_blocked(*to) && (is_easy || (*to == goal && fresh)))
            .then_some(*to)
    })
}

type Bound = BTreeMap<ProvinceId, Vec<(PieceId, ProvinceId)>>;

/// Whether the corps that are bound for a place, with those there that have not been sent on, leave no room.
fn is_full(ai: &AiContext, hq: PieceId, at: ProvinceId, bound: &Bound) -> bool {
    let board = ai.board;
    let Some(most) = marches::most_stacked(board).filter(|_| marches::counts(board, hq)) else {
        return false;
    };
    let is_sent = |corps: &PieceId| bound.values().flatten().any(|it| it.0 == *corps);
    let staying = board.force(at, ai.side).into_iter().filter(|it| *it != hq && !is_sent(it));
    let coming = bound.get(&at).into_iter().flatten().map(|it| it.0);
    staying.chain(coming).filter(|it| marches::counts(board, *it)).count() >= most
}

/// The corps of its side that would be near enough to march to the guns of a place.
fn supports(ai: &AiContext, at: ProvinceId, bound: &Bound) -> Vec<PieceId> {
    let board = ai.board;
    let Some(guns) = &marches::table(board).guns else { return Vec::new() };
    let onward =
        |from, steps| board.neighbours(from).filter(move |_| steps < u16::from(*guns.range));
    let near = outward(at, onward).skip(1).map(|(place, _)| place);
    let is_allied = |it: &PieceId| board.seat_of(*it) != ai.seat_view.ask.seat;
    let there = |place| {
        let own = bound.get(&place).into_iter().flatten().map(|it| it.0);
        own.chain(board.force(place, ai.side).into_iter().filter(is_allied))
    };
    near.flat_map(there).collect()
}

/// Those that are not written already.
pub fn marches(ai: &AiContext) -> Vec<Advice> {
    let so_far = ai.board.get::<Dispositions>(ai.seat_view.ask.seat);
    let mut orders = if ai.plan.is_whole { ai.plan.marches.clone() } else { all_marches(ai) };
    orders.retain(|advice| match advice.order {
        Order::Blocks(BlockOrder::Write { hq, errand, .. }) => {
            so_far.and_then(|it| it.errand(hq)) != Some(errand)
        }
        _ => true,
    });
    orders
}

pub fn all_marches(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let own = orders::marchers(board, ai.seat_view.ask.seat);
    let (fleets, own): (Vec<_>, Vec<_>) = own.partition(|(_, at)| board.is_sea(*at));
    let (dummies, own): (Vec<_>, Vec<_>) =
        own.into_iter().partition(|(hq, _)| board.has::<Dummy>(*hq));
    let (corps, staffs): (Vec<_>, Vec<_>) =
        own.into_iter().partition(|(hq, _)| board.has::<Corps>(*hq));
    let mut steps = Bound::new();
    let mut refitting = Vec::new();
    let mut free = Vec::new();
    for (hq, at) in corps {
        match stances::refit(ai, hq) {
            Some(camp) => refitting.push((camp, vec![hq])),
            // One that may go nowhere is left out of every plan.
            None if marches::is_rooted(board, hq) => steps.entry(at).or_default().push((hq, at)),
            None => free.push((hq, at)),
        }
    }
    let patrol = patrols::patrol(ai, &free);
    free.retain(|(hq, _)| patrol.is_none_or(|(scout, ..)| scout != *hq));
    let tasks = tasks(ai, free);
    let goals: Vec<_> = tasks.iter().map(|(goal, _)| *goal).collect();
    for (goal, hqs) in refitting.iter().cloned().chain(tasks) {
        for hq in hqs {
            let from = board.position(hq);
            let gain = |to: ProvinceId| {
                f32::from(ai.roads.to(goal)[from]) - f32::from(ai.roads.to(goal)[to])
            };
            let onward = within_reach(ai, hq, goal, |at| is_full(ai, hq, at, &steps))
                .filter(|to| gain(*to) > 0.0);
            let to = best(onward, |to| {
                let haste = HASTE * (gain(*to) - 1.0) + f32::from(*to == goal);
                prospect(ai, &[hq], *to) + 0.1 * worth(ai, *to) + haste
            });
            steps.entry(to.unwrap_or(from)).or_default().push((hq, goal));
        }
    }
    let mut written = super::fleets::sail(ai, &fleets);
    for (&to, bound) in &steps {
        let hqs: Vec<_> = bound.iter().map(|it| it.0).chain(supports(ai, to, &steps)).collect();
        let chance = prospect(ai, &hqs, to);
        let held = board.has_enemy_of(ai.side, to);
        for &(hq, goal) in bound {
            let from = board.position(hq);
            let is_refitting = refitting.iter().any(|(_, corps)| corps.contains(&hq));
            written.push(match () {
                () if is_refitting && !held => {
                    (hq, if from == to { Errand::Hold } else { Errand::Move(to) }, Reason::Refit)
                }
                () if from != to && held && chance >= nerve(ai) => {
                    (hq, Errand::Move(to), Reason::Attack(to, percent(chance)))
                }
                () if from != to && !held && chance >= nerve(ai) / 2.0 => {
                    (hq, Errand::Move(to), Reason::Take(goal))
                }
                () => stay(ai, hq, from),
            });
        }
    }
    // A leader, or the army's own headquarters, goes with the most corps that stand with it, or else towards them.
    for (hq, from) in staffs {
        if let Some(goal) = own_rules::errand_for(ai, hq).filter(|_| leaders::is_envoy(board, hq)) {
            let roads = marches::routes(board, hq).into_iter().map(|road| road.end());
            let nearest = roads.min_by_key(|to| ai.roads.to(goal)[*to]).filter(|_| from != goal);
            written.push((hq, nearest.map_or(Errand::Hold, Errand::Move), Reason::Envoy(goal)));
            continue;
        }
        let goes = |other: &&(PieceId, Errand, Reason)| board.place(other.0) == Some(from);
        let company = best(written.iter().filter(goes), |it| {
            written.iter().filter(goes).filter(|other| other.1 == it.1).count() as f32
        });
        let main = best(board.owned::<Corps>(ai.power).filter(|it| !board.is_sea(it.1)), |it| {
            board.force(it.1, ai.side).len() as f32
        })
        .map_or(from, |it| it.1);
        let road = within_reach(ai, hq, main, |_| false).min_by_key(|to| ai.roads.to(main)[*to]);
        let errand = company.map(|it| it.1).or(road.map(Errand::Move)).unwrap_or_default();
        written.push((hq, errand, Reason::Command));
    }
    written.extend(patrol);
    written.extend(dummies.into_iter().map(|(dummy, from)| feint(ai, dummy, from, &goals)));
    let dressed = written.into_iter().map(|(hq, errand, reason)| {
        let (errand, manner) = stances::dress(ai, hq, errand, reason);
        reason.so(BlockOrder::Write { hq, errand, manner })
    });
    steer(ai, dressed.collect())
}

/// A dummy threatens the richest enemy town that lies well away from the real army's goals, and
/// keeps clear of all who could find it out.
fn feint(
    ai: &AiContext,
    dummy: PieceId,
    from: ProvinceId,
    goals: &[ProvinceId],
) -> (PieceId, Errand, Reason) {
    let board = ai.board;
    let is_enemys = |at: &ProvinceId| board.holder(*at).is_some_and(|side| ai.is_hostile(side));
    let aside = |at: ProvinceId| goals.iter().map(|goal| ai.roads.to(*goal)[at]).min().unwrap_or(1);
    let towns = board.ids::<Province>().filter(is_enemys);
    let lure = best(towns, |at| (worth(ai, *at) + 0.5) * f32::from(aside(*at))).unwrap_or(from);
    let way = ai.roads.to(lure);
    let is_watched = |at: ProvinceId| {
        is_enemys(&at) || board.neighbours(at).chain([at]).any(|it| board.has_enemy_of(ai.side, it))
    };
    let clear = within_reach(ai, dummy, lure, is_watched);
    let step = clear.filter(|to| way[*to] < way[from]).min_by_key(|to| way[*to]);
    (dummy, step.map_or(Errand::Hold, Errand::Move), Reason::Feint(lure))
}

/// It stands if it could well win, and at poorer odds for a town that counts.
fn stay(ai: &AiContext, hq: PieceId, at: ProvinceId) -> (PieceId, Errand, Reason) {
    let chance = prospect(ai, &ai.board.force(at, ai.side), at);
    match chance + 0.25 * worth(ai, at) >= 0.4 {
        true => (hq, Errand::Hold, Reason::Stand(percent(chance))),
        false => (hq, Errand::NoOrders, Reason::GiveWay(percent(chance))),
    }
}
