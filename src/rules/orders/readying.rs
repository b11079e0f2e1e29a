//! The start of a regime's month: its forces are fed and made ready, and given their action points.

use std::collections::BTreeMap;

use crate::engine::{Journal, Rulebook};
use crate::model::{Blocks, Corps, Mishap, PowerId, Province, Roll, Stage};
use crate::rules::battle::regimes::{self, sweep};
use crate::rules::forces::units;
use crate::rules::supply::{self, provision};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Winter, supply::turn_season).stage(Stage::Provision, provide);
}

fn provide(mut journal: Journal) {
    let power = journal.power();
    match journal.frame().step {
        0 => provision::feed(&mut journal, power),
        1 => fire_batteries(&mut journal, power),
        _ if sweep::sweep(&mut journal) => return,
        _ => return journal.finish(),
    }
    journal.next_step();
}

/// All of a regime's guns on the coasts of a sea zone fire together at an enemy's fleet there.
fn fire_batteries(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    let tables = journal.board().regimes();
    let mut zones = BTreeMap::<_, u32>::new();
    for (corps, at) in board.owned::<Corps>(power).filter(|it| !board.is_aboard(it.0)) {
        let chance: u32 = tables
            .each(board.the(corps))
            .map(|(row, count)| u32::from(row.against_ships) * count)
            .sum();
        let seas = board
            .the::<Province>(at)
            .neighbours
            .iter()
            .filter(|it| chance > 0 && board.is_sea(**it));
        seas.for_each(|zone| *zones.entry(*zone).or_default() += chance);
    }
    for (zone, chance) in zones {
        let Some(&fleet) = regimes::defenders(board, power, zone).first() else { continue };
        let roll = Roll { target: Some(chance.min(100) as i32), ..journal.roll(100) };
        if roll.success() == Some(true) {
            let (ship, _) =
                board.the::<Blocks>(fleet).each().max_by_key(|it| it.1).expect("a fleet has ships");
            units::lose(journal, fleet, Blocks::of(ship, 1), Mishap::Batteries);
            journal.note().rolled([roll]);
        }
    }
}
