//! A battle by dice: one opposed roll, whose margin awards the objectives and sets the losses.

use super::engineers;
use super::verdict::{Fought, deliver};
use crate::engine::{Board, Journal};
use crate::model::{
    ATTACKER, Battle, DEFENDER, Figures, Ground, MarginRow, Method, Modifier, Roll, Sky, TableSet,
    Unit, Why,
};
use crate::rules::battle::{at_hand, forces, superiority};
use crate::rules::forces::ratings::strength;
use crate::rules::{self, leaders};

/// What each side adds to its die.
pub fn modifiers(
    board: Board,
    battle: &Battle,
    ground: &Ground,
    units: &[Vec<Unit>; 2],
) -> [Vec<Modifier>; 2] {
    let tables = board.tables();
    let shared = ground.field.iter().map(|field| field.going);
    let weather = ground.weather.as_ref().or(board.global::<Sky>().0.as_ref());
    let shared = shared.chain(weather.map(|weather| weather.going));
    let against_works = shared.clone().chain(ground.works.iter().map(|work| work.going));
    let strengths = [
        strength(tables, &units[ATTACKER], &against_works.collect::<Vec<_>>()),
        strength(tables, &units[DEFENDER], &shared.collect::<Vec<_>>()),
    ];
    let mut modifiers = [ATTACKER, DEFENDER].map(|side| {
        let odds = superiority(&tables.dice.odds, strengths[side], strengths[1 - side]);
        let leader = leaders::inspiration(board, battle.sides[side], battle.province);
        odds.into_iter().chain(leader).chain(ground.circumstances[side].clone()).collect::<Vec<_>>()
    });
    if let Some(field) = ground.field.as_ref().filter(|_| !battle.meeting) {
        let cover = ground.works.iter().map(|work| (&work.name, work.defence));
        for (name, defence) in [(&field.name, field.defence)].into_iter().chain(cover) {
            let why = Why::Ground((**name).clone());
            modifiers[DEFENDER].push(Modifier { why, by: defence.into() });
        }
        if engineers(&units[ATTACKER]) == 0 {
            modifiers[ATTACKER].push(Modifier { why: Why::River, by: -i32::from(field.river) });
        }
    }
    modifiers.iter_mut().for_each(|side| side.retain(|modifier| modifier.by != 0));
    modifiers
}

/// Each side's objective points and percentage lost, given the attacker's lead on the dice.
pub(super) fn by_margin(tables: &TableSet, lead: i32) -> ([u8; 2], [u8; 2]) {
    let reached = |row: &&MarginRow| lead.abs() >= i32::from(*row.margin);
    let row = tables.dice.margins.iter().rfind(reached).expect("the first row's margin is 0");
    let pair = |(winner, loser)| if lead > 0 { [winner, loser] } else { [loser, winner] };
    (pair(*row.points), pair(*row.losses))
}

pub(super) fn fight(journal: &mut Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(journal));
    let tables = board.tables();
    let units = forces(board, battle).map(|force| rules::forces::units_of(board, &force));
    let rolls = modifiers(board, battle, board.the(id), &units)
        .map(|modifiers| Roll { modifiers, ..journal.roll((*tables.dice.sides).into()) });
    let (points, rates) = by_margin(tables, rolls[ATTACKER].total() - rolls[DEFENDER].total());

    let mut losses = Vec::new();
    let sizes =
        units.each_ref().map(|units| units.iter().map(|unit| unit.now.figures.0).sum::<u32>());
    for (side, rate) in rates.into_iter().enumerate() {
        let most_engaged =
            tables.dice.overmatched.map(|percent| sizes[1 - side] * u32::from(percent) / 100);
        let engaged = most_engaged.map_or(sizes[side], |most| most.min(sizes[side]));
        for unit in &units[side] {
            let roll = journal.roll_among(tables.dice.luck.len());
            let share = u32::from(rate) * u32::from(tables.dice.luck[roll.face()]);
            let share =
                (u64::from(share) * u64::from(engaged) / u64::from(sizes[side].max(1))) as u32;
            let lost = Figures((unit.now.figures.0 * share + 5_000) / 10_000).min(unit.now.figures);
            losses.push((unit.id, lost, Some(roll)));
        }
    }
    let fought = Fought {
        method: Method::Dice,
        points,
        own_points: Vec::new(),
        objectives: Default::default(),
        losses,
        rolls: rolls.into(),
    };
    deliver(journal, fought);
}
