//! War, peace, gifts and the army's footing.

use crate::ai::context::{AiContext, best, degree};
use crate::ai::orders::operations::{corps, hostile_corps, is_led};
use crate::ai::roads::FAR;
use crate::ai::{Advice, Reason};
use crate::engine::Board;
use crate::model::{
    Card, Coffers, Corps, Footing, Gift, PoliticalPoints, PowerId, ProvinceId, Township,
};
use crate::rules::forces::units;
use crate::rules::powers::realms;
use crate::rules::{economy, supply};

/// The chance in a month that the most ambitious regime looks for a war.
const RESTLESSNESS: f32 = 0.25;
/// In hexes: an enemy whom a forced march would reach or outrun.
const FORCED_REACH: u32 = 5;

fn army(board: Board, power: PowerId) -> f32 {
    units::ceh(board, board.owned::<Corps>(power).map(|it| it.0)).0 as f32
}

fn enemies(board: Board<'_>, power: PowerId) -> impl Iterator<Item = PowerId> + Clone {
    realms::living(board).filter(move |it| board.are_enemies(power, *it))
}

/// In hexes, between their nearest towns.
fn gap(board: Board, power: PowerId, other: PowerId) -> u32 {
    let theirs: Vec<_> = realms::towns_of(board, other).collect();
    let pairs =
        realms::towns_of(board, power).flat_map(|ours| theirs.iter().map(move |it| (ours, *it)));
    pairs
        .filter_map(|(ours, theirs)| realms::distance(board, ours, theirs))
        .min()
        .unwrap_or(u32::MAX)
}

/// The armies of its enemies that are near enough to matter.
fn pressure(ai: &AiContext, power: PowerId) -> f32 {
    let near = enemies_by_land(ai, power).filter(|it| gap(ai.board, power, *it) <= 4);
    near.map(|it| army(ai.board, it)).sum()
}

/// One over the sea can raid it, but does not tie its army down.
fn enemies_by_land(ai: &AiContext, power: PowerId) -> impl Iterator<Item = PowerId> {
    enemies(ai.board, power).filter(move |it| !is_over_the_sea(ai, power, *it))
}

pub fn relations(ai: &AiContext) -> Vec<Advice> {
    let peaces = enemies(ai.board, ai.power).filter_map(|enemy| peace(ai, enemy));
    peaces.chain(common_cause(ai).or_else(|| war(ai))).chain(aid(ai)).collect()
}

/// Whether no army can march from one's capital to the other's.
fn is_over_the_sea(ai: &AiContext, power: PowerId, other: PowerId) -> bool {
    let [own, theirs] = [power, other].map(|it| realms::capital(ai.board, it));
    ai.roads.to(own)[theirs] == FAR
}

/// It risks little by joining a friend's war on a rival who cannot march on it.
fn common_cause(ai: &AiContext) -> Option<Advice> {
    let board = ai.board;
    let fights = |rival| ai.aims.friends.iter().find(|friend| board.are_enemies(**friend, rival));
    let mut rivals = ai.aims.rivals.iter().copied().filter(|rival| {
        !board.are_enemies(ai.power, *rival)
            && is_over_the_sea(ai, ai.power, *rival)
            && ai.whim([(*rival).into()]) < degree(ai.temperament.seafaring) / 6.0
    });
    rivals.find_map(|rival| Some(Reason::CommonCause(*fights(rival)?).so(Card::War(rival))))
}

fn peace(ai: &AiContext, enemy: PowerId) -> Option<Advice> {
    let board = ai.board;
    let chance = ai.whim([enemy.into()]);
    let weariness = 1.0 - degree(ai.temperament.tenacity);
    let is_occupier = board
        .all::<Township>()
        .any(|(at, town)| town.home == Some(ai.power) && realms::owner(board, at) == Some(enemy));
    let reason = if is_occupier && army(board, ai.power) > pressure(ai, ai.power) {
        None
    } else if !realms::holds_capital(board, enemy) {
        (chance < 0.15 + 0.4 * weariness).then_some(Reason::Satisfied)
    } else if chance < 0.25 * weariness && pressure(ai, ai.power) > 1.5 * army(board, ai.power) {
        Some(Reason::TooCostly)
    } else {
        (chance < 0.04 * weariness && !ai.aims.rivals.contains(&enemy)).then_some(Reason::Stalemate)
    };
    Some(reason?.so(Card::Peace(enemy)))
}

/// On a rival whom it and his other enemies outnumber, or on a much weaker neighbour, unless it has
/// a war by land already.
fn war(ai: &AiContext) -> Option<Advice> {
    let board = ai.board;
    let power = ai.power;
    if ai.whim([power.into()]) >= RESTLESSNESS * degree(ai.temperament.ambition) {
        return None;
    }
    if enemies_by_land(ai, power).next().is_some() {
        return None;
    }
    let own = army(board, power);
    let edge = |other: &PowerId| {
        let theirs = army(board, *other).max(20.0);
        let far = gap(board, power, *other);
        match ai.aims.rivals.contains(other) {
            true if far <= 15 => {
                (own + pressure(ai, *other)) / theirs
                    * (0.9 + 0.8 * degree(ai.temperament.boldness))
            }
            false if far <= 4 => (own / theirs / 2.5).min(1.1),
            _ => 0.0,
        }
    };
    let others = realms::living(board).filter(|it| {
        own > 0.0
            && !realms::are_comrades(board, power, *it)
            && !board.are_enemies(power, *it)
            && !ai.aims.friends.contains(it)
            && (realms::holds_capital(board, *it)
                || realms::owner(board, realms::capital(board, *it)) != Some(power))
    });
    let target =
        best(others.filter(|it| edge(it) > 1.0), |it| edge(it) + 0.3 * ai.whim([(*it).into()]))?;
    Some(Reason::Weaker(target).so(Card::War(target)))
}

/// Points that it cannot use go to a poorer friend in the same war, and nearly all its points if the sea keeps
/// its own army from that war. With no town left, it joins a friend.
fn aid(ai: &AiContext) -> Option<Advice> {
    let board = ai.board;
    let power = ai.power;
    let friends =
        ai.aims.friends.iter().copied().filter(|it| realms::are_comrades(board, power, *it));
    if realms::towns_of(board, power).next().is_none() {
        let heir = friends.min_by_key(|it| board.the::<Coffers>(*it).points)?;
        return Some(Reason::Hopeless.so(Card::Join(heir)));
    }
    let output = |it| economy::production(board, it).output();
    let own = output(power);
    let needy = friends.filter(|it| realms::holds_capital(board, *it) && output(*it) < own);
    let friend = best(needy, |it| pressure(ai, *it).min(army(board, *it)))?;
    let mut shared = enemies(board, power).filter(|it| board.are_enemies(friend, *it));
    let is_paymaster = shared.any(|enemy| is_over_the_sea(ai, power, enemy));
    let kept = PoliticalPoints(if is_paymaster { 10 } else { 60 });
    let spare = board.the::<Coffers>(power).points - kept;
    (spare.0 >= 20).then(|| Reason::CommonCause(friend).so(Card::Give(friend, Gift::Points(spare))))
}

pub fn footing(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let power = ai.power;
    let means =
        *board.regimes().provision.per_output * economy::production(board, power).output().0;
    let can_feed = supply::need(board, power).0 <= means + board.the::<Coffers>(power).supply;
    let wanted = if ai.is_at_war() && can_feed { Footing::Field } else { Footing::Garrison };
    let footing = Some(Reason::Footing.so(Card::Footing(wanted)))
        .filter(|_| !realms::has_advantage(board, power));
    footing.into_iter().chain(hurry(ai).map(|reason| reason.so(Card::ForcedMarch))).collect()
}

/// Why it should force the march this month, if it should.
fn hurry(ai: &AiContext) -> Option<Reason> {
    let board = ai.board;
    let within = |range, one: ProvinceId, other| {
        realms::distance(board, one, other).is_some_and(|far| far <= range)
    };
    let foes = hostile_corps(ai);
    let home = realms::capital(board, ai.power);
    let invaders = foes.iter().filter(|it| within(3, it.1, home)).map(|it| it.0);
    let guard = corps(ai).filter(|it| within(FORCED_REACH, it.1, home)).map(|it| it.0);
    if ai.skill.wary
        && realms::holds_capital(board, ai.power)
        && units::ceh(board, invaders) > units::ceh(board, guard)
    {
        return Some(Reason::Haste);
    }
    let is_engaged =
        |(own, at)| is_led(ai, own) && foes.iter().any(|(_, camp)| within(FORCED_REACH, at, *camp));
    (ai.skill.resourceful && corps(ai).any(is_engaged)).then_some(Reason::Outmarch)
}
