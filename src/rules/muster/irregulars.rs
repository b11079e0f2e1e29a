//! Troops that come unbought: seasonal hosts, and partisans in an occupied country.

use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Block, Blocks, Grant, PowerId, Provenance, Province, ProvinceId, Quality, Stage, Summons,
    Terrain, Township,
};
use crate::rules::forces::{self, units};
use crate::rules::powers::realms;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Irregulars, summon);
}

/// Each step is one of the regime's sorts of irregulars, and each run brings one band.
fn summon(mut journal: Journal) {
    let board = journal.board();
    let power = journal.power();
    let mut sorts = realms::grants(board, power).filter_map(|(part, grant)| match grant {
        Grant::Irregulars(sort) => Some((part, sort)),
        _ => None,
    });
    let Some((part, sort)) = sorts.nth(journal.frame().step.into()) else {
        return journal.finish();
    };
    let army = forces::blocks_of(board, realms::forces(board, power).map(|it| it.0));
    let present = army.count(Block(sort.kind, Quality::Regular));
    let band = Blocks::regular(sort.kind, sort.limit.saturating_sub(present).min(sort.band));
    let at = match &sort.summons {
        _ if band.is_empty() => None,
        Summons::Seasons(months, _) if !months.contains(&board.month().number()) => None,
        Summons::Seasons(_, towns) => {
            let turn = towns.iter().cycle().skip((present / sort.band).into()).take(towns.len());
            let mut held = turn.copied().filter(|at| realms::owner(board, *at) == Some(power));
            held.next().or_else(|| realms::towns_of(board, power).next())
        }
        Summons::Occupation => hideout(board, power, part),
    };
    let billet = at.and_then(|at| {
        units::check_room(board, power, at).ok()?;
        let own = units::spare(board, power, false).filter(|_| present % sort.band == 0);
        Some((own.or(units::billet(board, power, at, &band).ok())?, at))
    });
    if let Some(billet) = billet {
        units::muster(&mut journal, power, billet, (band, Provenance::Levied));
    }
    if billet.is_none() || sort.summons == Summons::Occupation {
        journal.next_step();
    }
}

/// Where partisans rise, if an enemy holds a town of their homeland or stands on its soil: in empty
/// country out of the enemy's immediate reach, as near to him as may be, and in hills by choice.
fn hideout(board: Board, power: PowerId, people: PowerId) -> Option<ProvinceId> {
    let homeland = board.all::<Township>().filter(|(_, town)| town.home == Some(people));
    let hexes = homeland.flat_map(|(_, town)| town.district.iter().copied());
    let is_enemys =
        |at| realms::owner(board, at).is_some_and(|host| board.are_enemies(power, host));
    let is_occupied = |at: &ProvinceId| {
        board.has_enemy_of(board.side(power), *at) || (board.has::<Township>(*at) && is_enemys(*at))
    };
    let occupied: Vec<_> = hexes.clone().filter(is_occupied).collect();
    let free = hexes.filter(|at| {
        !board.has::<Township>(*at)
            && board.corps_in(*at).next().is_none()
            && (is_enemys(*at) || realms::owner(board, *at) == Some(power))
    });
    let merit = |at: ProvinceId| {
        let nearest = occupied.iter().filter_map(|it| realms::distance(board, at, *it)).min()?;
        Some((nearest.abs_diff(2), board.the::<Province>(at).terrain != Terrain::Mountain, at))
    };
    free.filter_map(merit).min().map(|it| it.2)
}
