//! After an attack has carried a place: the defenders withdraw, and the attackers go in.

use std::collections::BTreeMap;

use super::{attackers, defenders, sweep};
use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    ATTACKER, Blocks, Carried, Mishap, Post, Province, ProvinceId, Refusal, RegimeBattle,
    RegimeRefusal, Stage, Township,
};
use crate::rules::battle::at_hand;
use crate::rules::forces::units;
use crate::rules::movement::hexes::{HexRoute, Marchers, marches};
use crate::rules::powers::realms;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::AdvanceAfterCombat, follow_up);
}

fn follow_up(mut journal: Journal) {
    let (board, (id, _)) = (journal.board(), at_hand(&journal));
    if sweep::sweep(&mut journal) {
        return;
    }
    match journal.frame().step {
        0 if board.has::<Carried>(id) => withdraw(&mut journal, board.the(id)),
        1 => advance(&mut journal, board.the(id)),
        _ => return journal.finish(),
    }
    journal.next_step();
}

/// A place beside a party that it could fall back to: its own land before any other, then the
/// furthest from these enemies, then the nearest to its capital.
pub(in crate::rules) fn refuge(
    board: Board,
    party: &Marchers,
    enemies: &[ProvinceId],
) -> Option<ProvinceId> {
    let is_open = |to: &ProvinceId| {
        let foreign_town =
            board.has::<Township>(*to) && realms::owner(board, *to) != Some(party.power);
        let sails = board.is_sea(party.at) || board.is_sea(*to);
        party.check_halt(*to).is_ok()
            && attackers(board, *to).next().is_none()
            && if party.afloat { sails } else { !foreign_town }
    };
    let merit = |to: &ProvinceId| {
        let beside = |enemy: &&ProvinceId| board.the::<Province>(*to).crossing(**enemy).is_some();
        let home = realms::distance(board, *to, realms::capital(board, party.power));
        (
            realms::owner(board, *to) != Some(party.power),
            enemies.iter().filter(beside).count(),
            home,
        )
    };
    board.the::<Province>(party.at).neighbours.iter().copied().filter(is_open).min_by_key(merit)
}

/// With nowhere to go, corps surrender and fleets stay where they are.
fn withdraw(journal: &mut Journal, lineup: &RegimeBattle) {
    let board = journal.board();
    let at = lineup.province;
    let [attacker, defender] = &lineup.lines;
    let mut beaten = defenders(board, attacker.power, at);
    beaten.retain(|it| board.power_of(*it) == defender.power);
    if beaten.is_empty() {
        return;
    }
    let staff = board
        .leaders_in(at)
        .filter(|it| !board.has::<Post>(*it) && board.power_of(*it) == defender.power);
    let party = Marchers::unchecked(board, at, beaten.iter().copied().chain(staff).collect());
    let enemies: Vec<_> = attacker.pieces.iter().filter_map(|it| board.place(*it)).collect();
    match refuge(board, &party, &enemies) {
        Some(to) => marches::fall_back(journal, &party, to),
        None if party.afloat => {}
        None => beaten.into_iter().for_each(|corps| {
            units::lose(journal, corps, board.the::<Blocks>(corps).clone(), Mishap::Surrendered)
        }),
    }
}

/// A general who stands with the attackers goes in with them. A town's walls no longer count.
fn advance(journal: &mut Journal, lineup: &RegimeBattle) {
    let board = journal.board();
    let to = lineup.province;
    let line = &lineup.lines[ATTACKER];
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    let general = line.general.filter(|it| !board.has::<Post>(*it));
    for piece in line.pieces.iter().copied().chain(general) {
        let Some(from) = board.place(piece).filter(|from| *from != to) else { continue };
        if Some(piece) != general || columns.contains_key(&from) {
            columns.entry(from).or_default().push(piece);
        }
    }
    for (from, pieces) in columns {
        let party = Marchers::unchecked(board, from, pieces);
        if let Ok(()) | Err(Refusal::Regime(RegimeRefusal::Walls { .. })) = party.check_halt(to) {
            marches::march(journal, &party, HexRoute { path: vec![from, to], cost: party.points });
        }
    }
}
