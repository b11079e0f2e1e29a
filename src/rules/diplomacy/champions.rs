//! Who takes up a neutral state that has been attacked.

use super::acts::check_free_to_fight;
use super::states::adopt;
use super::wars::go_to_war;
use crate::engine::{Board, Journal};
use crate::model::{
    Assailed, Cause, Matter, Modifier, NationId, PoliticalNews, Power, PowerId, Province, Tie, Why,
    modifiers,
};
use crate::rules::powers;

pub(super) fn canvass(board: Board, state: NationId) -> Matter {
    Matter::Champion { state, unasked: board.ids::<Power>().collect(), willing: Vec::new() }
}

fn attackers(board: Board<'_>, state: NationId) -> &[PowerId] {
    board.get::<Assailed>(state).map_or(&[], |war| &war.by)
}

fn leaning(board: Board, state: NationId, power: PowerId) -> i8 {
    board
        .political_setup()
        .leanings
        .iter()
        .filter(|it| (it.0, it.1) == (state, power))
        .map(|it| it.2)
        .sum()
}

/// A power is asked if it is free to fight every attacker, and is at war with one, borders the
/// state or has some claim on it.
pub(super) fn is_concerned(board: Board, state: NationId, power: PowerId) -> bool {
    let by = attackers(board, state);
    let free = |other: &PowerId| {
        board.are_enemies(power, *other)
            || (check_free_to_fight(board, power, *other).is_ok()
                && !board.are_allies(power, *other))
    };
    let borders = || {
        let regions: Vec<_> = board.home_regions(state).collect();
        let within = board
            .all::<Province>()
            .filter(|(_, it)| it.region.is_some_and(|region| regions.contains(&region)));
        within
            .flat_map(|(_, it)| it.neighbours.iter())
            .any(|next| board.sovereign(*next) == Some(power))
    };
    let claims =
        leaning(board, state, power) > 0 || board.political_setup().sphere(state) == Some(power);
    by.iter().all(free)
        && (claims || by.iter().any(|other| board.are_enemies(power, *other)) || borders())
}

/// A power whose sphere it is declares war at once, and more cheaply.
pub(super) fn volunteer(journal: &mut Journal, state: NationId, power: PowerId) {
    let political_setup = journal.board().political_setup();
    if political_setup.sphere(state) == Some(power) {
        fight(journal, state, power, political_setup.tables.acts.war_for_sphere);
    }
}

fn fight(journal: &mut Journal, state: NationId, power: PowerId, points: i8) {
    let board = journal.board();
    for &attacker in attackers(board, state).iter().filter(|it| !board.are_enemies(power, **it)) {
        let aggrieved = board.bond(power, Tie::Grievance, attacker.nation()).is_some();
        go_to_war(journal, power, attacker, if aggrieved { 0 } else { points });
    }
}

/// The standing that a power would gain or lose if it won a state, with the wars that come with it.
pub fn champion_stakes(board: Board, state: NationId, power: PowerId) -> i8 {
    let acts = &board.political_setup().tables.acts;
    let war = if board.political_setup().sphere(state) == Some(power) {
        acts.war_for_sphere
    } else {
        acts.war
    };
    let costly = |other: &&PowerId| {
        !board.are_enemies(power, **other)
            && board.bond(power, Tie::Grievance, other.nation()).is_none()
    };
    attackers(board, state)
        .iter()
        .filter(costly)
        .fold(acts.champion, |sum, _| sum.saturating_add(war))
}

fn modifiers_for(board: Board, state: NationId, power: PowerId) -> Vec<Modifier> {
    let at_war = attackers(board, state).iter().any(|other| board.are_enemies(power, *other));
    modifiers([
        (Why::Leaning, true, leaning(board, state, power).into()),
        (Why::Standing, true, powers::row(board, power) as i32),
        (Why::AtWar, at_war, board.political_setup().tables.acts.champion_at_war.into()),
    ])
}

/// The highest die makes the state its free state, and is then at war with the attackers.
pub(super) fn choose(journal: &mut Journal, state: NationId, willing: Vec<PowerId>) {
    let board = journal.board();
    let table = &journal.board().political_setup().tables.acts;
    let (by, rolls) = powers::contest(journal, willing, |power| modifiers_for(board, state, power));
    journal.tell(PoliticalNews::Championed { state, by }).rolled(rolls);
    if let Some(power) = by {
        journal.note().remove::<Assailed>(state);
        adopt(journal, state, power);
        powers::shift(journal, power, table.champion, Cause::Champion(state));
        fight(journal, state, power, table.war);
    }
}
