//! The score of each war, part by part.

use std::cell::LazyCell;

use crate::engine::{Board, Journal};
use crate::model::{
    Character, Hundredths, Money, NationId, Owner, Power, PowerId, Region, WarPart, WarRecords,
};
use crate::rules::powers;
use crate::rules::supply::Chains;

/// How a war stands for one of its two powers. For the other, each part has the opposite sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarScore(pub [(WarPart, i32); 6]);

impl WarScore {
    pub fn total(self) -> i32 {
        self.0.iter().map(|(_, points)| points).sum()
    }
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
        powers::amend_record(journal, by, from, |record| {
            record.conquered = record.conquered + revenue
        });
    }
}

/// The points for an enemy's land that a power holds or has conquered, by its share of his revenue, and
/// the points for his capital. What the power cannot supply, or is besieged in, has only been raided.
fn occupation(board: Board, power: PowerId, enemy: PowerId) -> (i32, i32) {
    let table = &board.political_setup().tables.war;
    let capital = board.the::<Character>(enemy.nation()).capital;
    let chains = LazyCell::new(|| Chains::of(board, power));
    let is_held = |at| board.get(at) == Some(&Owner(power));
    let is_supplied = |at| chains.reaches(board, at) && !board.is_besieged(at);
    let mut all = u64::from(powers::war_record(board, power, enemy).conquered.0);
    let mut held = 100 * all;
    for (_, region) in
        board.all::<Region>().filter(|it| board.sovereign(it.1.capital) == Some(enemy))
    {
        let money = u64::from(region.money.0);
        all += money;
        if is_held(region.capital) {
            held += money * if is_supplied(region.capital) { 100 } else { table.raided.into() };
        }
    }
    let land = u64::from(table.land) * held / (100 * all).max(1);
    let has_capital = capital.is_some_and(|at| is_held(at) && is_supplied(at));
    (land as i32, if has_capital { table.capital.into() } else { 0 })
}

/// What an occupation is worth to a power with this score for battles. A court does not give up for
/// lost what its army may well win back.
fn contested(board: Board, (land, capital): (i32, i32), battles: i32) -> (i32, i32) {
    let each = i32::from(board.political_setup().tables.war.contested);
    let percent = (100 + each * battles).clamp(0, 100);
    (land * percent / 100, capital * percent / 100)
}

/// What a power has won from an enemy by itself, less what it has lost to him.
fn own_parts(board: Board, power: PowerId, enemy: PowerId) -> [(WarPart, i32); 5] {
    let ours = powers::war_record(board, power, enemy);
    let theirs = powers::war_record(board, enemy, power);
    let most = board.political_setup().tables.war.most;
    let lead = |ours: Hundredths, theirs: Hundredths, most: u8| {
        let lead = (i64::from(ours.0) - i64::from(theirs.0)) / 100;
        lead.clamp(-i64::from(most), most.into()) as i32
    };
    let battles = lead(ours.battles, theirs.battles, most.0);
    let won = contested(board, occupation(board, power, enemy), battles);
    let lost = contested(board, occupation(board, enemy, power), -battles);
    [
        (WarPart::Battles, battles),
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
