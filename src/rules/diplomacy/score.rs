//! Keeping the score of each war.

use std::cell::LazyCell;

use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::supply::Chains;

/// How a war stands for one of its two powers. For the other, each part has the opposite sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarScore(pub [(WarPart, i32); 6]);

impl WarScore {
    pub fn total(self) -> i32 {
        self.0.iter().map(|(_, points)| points).sum()
    }
}

/// A power's record in its present war with another, or else in its last.
pub fn war_record(board: Board, power: PowerId, enemy: PowerId) -> WarRecord {
    let mut records = board.get::<WarRecords>(power).into_iter().flat_map(|all| &all.0);
    records.find(|(against, _)| *against == enemy).map(|(_, record)| *record).unwrap_or_default()
}

pub(super) fn amend_record(
    journal: &mut Journal,
    power: PowerId,
    enemy: PowerId,
    change: impl FnOnce(&mut WarRecord),
) {
    let mut records = journal.latest::<WarRecords>(power).cloned().unwrap_or_default();
    match records.0.iter_mut().find(|(against, _)| *against == enemy) {
        Some((_, record)) => change(record),
        None => change(&mut records.0.push_mut((enemy, WarRecord::default())).1),
    }
    journal.note().put(power, records);
}

/// A state that is conquered from an enemy goes on counting as land that is held.
pub(in crate::rules) fn credit_conquest(
    journal: &mut Journal,
    by: PowerId,
    from: PowerId,
    state: NationId,
) {
    let board = journal.board();
    if board.politics().is_some() && board.are_enemies(by, from) {
        let revenue: Money =
            board.home_regions(state).map(|it| board.the::<Region>(it).money).sum();
        amend_record(journal, by, from, |record| record.conquered = record.conquered + revenue);
    }
}

/// The points for an enemy's land that a power holds or has conquered, by its share of his revenue, and
/// the points for his capital. What the power cannot supply has only been raided.
fn occupation(board: Board, power: PowerId, enemy: PowerId) -> (i32, i32) {
    let table = &board.political_setup().tables.war;
    let capital = board.the::<Character>(enemy.nation()).capital;
    let chains = LazyCell::new(|| Chains::of(board, power));
    let is_held = |at| board.get(at) == Some(&Owner(power));
    let mut all = u64::from(war_record(board, power, enemy).conquered.0);
    let mut held = 100 * all;
    for (_, region) in
        board.all::<Region>().filter(|it| board.sovereign(it.1.capital) == Some(enemy))
    {
        let money = u64::from(region.money.0);
        all += money;
        if is_held(region.capital) {
            let is_supplied = chains.reaches(board, region.capital);
            held += money * if is_supplied { 100 } else { table.raided.into() };
        }
    }
    let land = u64::from(table.land) * held / (100 * all).max(1);
    let has_capital = capital.is_some_and(|at| is_held(at) && chains.reaches(board, at));
    (land as i32, if has_capital { table.capital.into() } else { 0 })
}

/// What a power has won from an enemy by itself, less what it has lost to him.
fn own_parts(board: Board, power: PowerId, enemy: PowerId) -> [(WarPart, i32); 5] {
    let ours = war_record(board, power, enemy);
    let theirs = war_record(board, enemy, power);
    let most = board.political_setup().tables.war.most;
    let lead = |ours: Hundredths, theirs: Hundredths, most: u8| {
        let lead = (i64::from(ours.0) - i64::from(theirs.0)) / 100;
        lead.clamp(-i64::from(most), most.into()) as i32
    };
    let (won, lost) = (occupation(board, power, enemy), occupation(board, enemy, power));
    [
        (WarPart::Battles, lead(ours.battles, theirs.battles, most.0)),
        (WarPart::Losses, lead(ours.losses, theirs.losses, most.1)),
        (WarPart::Ground, lead(ours.ground, theirs.ground, most.2)),
        (WarPart::Land, won.0 - lost.0),
        (WarPart::Capital, won.1 - lost.1),
    ]
}

/// The sum of what a power's allies have won from the same enemy. Their defeats are their own.
fn allies_points(board: Board, power: PowerId, enemy: PowerId) -> i32 {
    let is_comrade =
        |ally: &PowerId| board.are_allies(power, *ally) && board.are_enemies(*ally, enemy);
    let won = |ally| own_parts(board, ally, enemy).iter().map(|part| part.1).sum::<i32>().max(0);
    let all: i32 = board.ids::<Power>().filter(is_comrade).map(won).sum();
    all * i32::from(board.political_setup().tables.war.allies) / 100
}

pub fn war_score(board: Board, power: PowerId, enemy: PowerId) -> WarScore {
    let [battles, losses, ground, land, capital] = own_parts(board, power, enemy);
    let allies = allies_points(board, power, enemy) - allies_points(board, enemy, power);
    WarScore([battles, losses, ground, land, capital, (WarPart::Allies, allies)])
}

/// What beating so many factors or ships scores.
fn victory_points(table: &WarTable, beaten: Factors) -> Hundredths {
    Hundredths(table.victory.0) + Hundredths(table.each_beaten.0) * beaten.0
}

/// What one side of a battle has done to the other.
pub(in crate::rules) enum Feat {
    Beat(Factors),
    /// So many would not stand against it.
    Displaced(Factors),
    /// Killed or taken.
    Destroyed(Factors),
    BeatAtSea(Factors),
    Sank(Factors),
}

/// Each of the `winners` scores against each of the `losers` that it is at war with. Losers share
/// the blow by how often they are named.
pub(in crate::rules) fn credit(
    journal: &mut Journal,
    winners: &[PowerId],
    losers: &[PowerId],
    feat: Feat,
) {
    let board = journal.board();
    let Some(table) = board.politics().map(|political_setup| &political_setup.tables.war) else {
        return;
    };
    let victory = |beaten| victory_points(table, beaten);
    let losses = |lost: Factors| Hundredths(table.each_lost.0) * lost.0;
    let (points, percent) = match feat {
        Feat::Beat(beaten) => (victory(beaten), 100),
        Feat::Displaced(fled) => (victory(fled), table.ground),
        Feat::Destroyed(lost) => (losses(lost), 100),
        Feat::BeatAtSea(beaten) => (victory(beaten), table.at_sea),
        Feat::Sank(lost) => (losses(lost), table.at_sea),
    };
    let points = Hundredths((points * percent.into()).0 / 100);
    for loser in board.ids::<Power>().filter(|power| losers.contains(power) && points.0 > 0) {
        let named = losers.iter().filter(|power| **power == loser).count();
        let share = Hundredths((points * named as u32).0 / losers.len() as u32);
        for &winner in winners.iter().filter(|winner| board.are_enemies(**winner, loser)) {
            amend_record(journal, winner, loser, |record| {
                let part = match feat {
                    Feat::Beat(_) | Feat::BeatAtSea(_) => &mut record.battles,
                    Feat::Displaced(_) => &mut record.ground,
                    Feat::Destroyed(_) | Feat::Sank(_) => &mut record.losses,
                };
                *part = *part + share;
            });
        }
    }
}

/// Old victories count for less each quarter.
pub(in crate::rules) fn fade(journal: &mut Journal) {
    let board = journal.board();
    let Some(political_setup) = board.politics() else { return };
    let kept = 100 - u32::from(political_setup.tables.war.fading);
    for (power, before) in board.all::<WarRecords>() {
        let mut records = before.clone();
        for (_, record) in records.0.iter_mut().filter(|(_, record)| record.ended.is_none()) {
            for part in [&mut record.battles, &mut record.losses, &mut record.ground] {
                *part = Hundredths((*part * kept).0 / 100);
            }
        }
        if records != *before {
            journal.note().put(power, records);
        }
    }
}
