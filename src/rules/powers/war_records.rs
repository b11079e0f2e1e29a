//! What each power has done to each enemy.

use crate::engine::{Board, Journal};
use crate::model::{Factors, Hundredths, Power, PowerId, WarRecord, WarRecords, WarTable};

/// A power's record in its present war with another, or else in its last.
pub fn war_record(board: Board, power: PowerId, enemy: PowerId) -> WarRecord {
    let mut records = board.get::<WarRecords>(power).into_iter().flat_map(|all| &all.0);
    records.find(|(against, _)| *against == enemy).map(|(_, record)| *record).unwrap_or_default()
}

pub fn amend_record(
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

/// What one side of a battle has done to the other.
pub enum Feat {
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
pub fn credit(journal: &mut Journal, winners: &[PowerId], losers: &[PowerId], feat: Feat) {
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

/// What beating so many factors or ships scores.
fn victory_points(table: &WarTable, beaten: Factors) -> Hundredths {
    Hundredths(table.victory.0) + Hundredths(table.each_beaten.0) * beaten.0
}
