//! Troops that nobody builds: levies that history or the new year calls out, and guerrillas.

use super::cities::is_clear;
use super::formations::{form, free_counters, idle_formations};
use crate::engine::{Board, Journal};
use crate::model::{
    Corps, Depot, Formation, Formations, Formed, Garrison, Happening, Inside, Location, NationId,
    Power, PowerId, Province, ProvinceId, Roll, Stage, TroopType, Troops,
};
use crate::rules::pieces;

fn is_free(board: Board, power: PowerId, at: ProvinceId) -> bool {
    board.sovereign(at) == Some(power) && is_clear(board, board.side(power), at)
}

/// Raises a formation at full strength. If the enemy is at its place of muster, it gathers next door.
fn call_out(
    journal: &mut Journal,
    nation: NationId,
    (place, formation): (u8, &Formation),
    at: ProvinceId,
) {
    let board = journal.board();
    let Some(power) = board
        .patron(nation)
        .filter(|power| board.commands(*power, nation) && board.sovereign(at) == Some(*power))
    else {
        return;
    };
    let mut places = [at].into_iter().chain(board.the::<Province>(at).neighbours.iter().copied());
    let Some(at) =
        places.find(|at| is_free(board, power, *at)).filter(|_| !formation.room.is_empty())
    else {
        return;
    };
    let counter = free_counters(board, nation).find(|it| journal.latest::<Location>(*it).is_none());
    journal.tell(Happening::Levied { nation, troops: formation.room });
    form(
        journal,
        (counter.expect("each formation has a counter"), Formed(place)),
        board.piece_for(power, nation),
        at,
        formation.room,
    );
}

pub fn levy(journal: &mut Journal, nation: NationId, class: &str, at: ProvinceId) {
    for idle in idle_formations(journal.board(), nation).filter(|(_, it)| *it.class == *class) {
        call_out(journal, nation, idle, at);
    }
}

/// Yearly levies that are gone come back, and those in the field at home are made up to strength.
/// Feudal foot that was left in cities and depots goes home first, so that it is not raised twice.
pub fn return_levies(mut journal: Journal) {
    let board = journal.board();
    for piece in board.ids::<Garrison>().chain(board.ids::<Depot>()) {
        let held = board.troops(piece);
        let troops = Troops::of(TroopType::FeudalInfantry, held.feudal_infantry);
        if !troops.is_empty() && board.place(piece).is_some_and(|at| !board.is_besieged(at)) {
            journal.tell(Happening::Disbanded { nation: board.nation_of(piece), troops });
            pieces::man(&mut journal, piece, held - troops);
        }
    }
    for (nation, formations) in board.all::<Formations>() {
        for (place, formation) in idle_formations(board, nation) {
            formation
                .yearly
                .into_iter()
                .for_each(|at| call_out(&mut journal, nation, (place, formation), at));
        }
        for &corps in formations.counters.iter().filter(|it| {
            board.has::<Corps>(**it) && !board.has::<Inside>(**it) && !board.is_aboard(**it)
        }) {
            let Some((formation, at)) = board.formation(corps).zip(board.place(corps)) else {
                continue;
            };
            let troops = formation.room - board.troops(corps);
            let due = formation
                .yearly
                .is_some_and(|home| board.sovereign(home) == Some(board.power_of(corps)));
            if due && !troops.is_empty() && board.is_home(at, nation) {
                journal.tell(Happening::Levied { nation, troops }).put(corps, formation.room);
            }
        }
    }
    journal.finish();
    journal.interrupt(&[Stage::AfterMove], None);
}

/// A band may rise in each home region that has an enemy corps and no band. All go home when the
/// last invader has left.
pub fn rouse_guerrillas(journal: &mut Journal) {
    let board = journal.board();
    let Some(least) = board.politics().map(|political_setup| political_setup.tables.guerrillas)
    else {
        return;
    };
    for power in board
        .ids::<Power>()
        .filter(|it| board.the::<Formations>(it.nation()).roster.iter().any(|it| it.partisan))
    {
        let nation = power.nation();
        let region = |at| board.the::<Province>(at).region;
        let home: Vec<_> = board.home_provinces(nation);
        let mut invaded: Vec<_> = home
            .iter()
            .filter(|at| board.has_enemy_of(board.side(power), **at))
            .map(|at| region(*at))
            .collect();
        invaded.sort();
        invaded.dedup();
        let bands: Vec<_> = board
            .owned::<Corps>(power)
            .filter(|(it, _)| board.formation(*it).is_some_and(|it| it.partisan))
            .collect();
        bands
            .iter()
            .filter(|_| invaded.is_empty())
            .for_each(|(band, _)| pieces::disband(journal, *band));
        let mut idle = idle_formations(board, nation).filter(|(_, it)| it.partisan);
        for within in
            invaded.into_iter().filter(|it| bands.iter().all(|(_, at)| region(*at) != *it))
        {
            // They keep to the country, away from the cities.
            let hideout = home
                .iter()
                .copied()
                .filter(|at| region(*at) == within && is_free(board, power, *at))
                .min_by_key(|at| board.the::<Province>(*at).spires);
            let roll = Roll { target: Some(least.into()), high: true, ..journal.roll(6) };
            if let Some((at, band)) = hideout
                .filter(|_| roll.success() == Some(true))
                .and_then(|at| Some((at, idle.next()?)))
            {
                call_out(journal, nation, band, at);
            }
            journal.note().rolled([roll]);
        }
    }
}
