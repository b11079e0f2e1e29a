//! Logistics points move, all at once and before the armies do.

use super::{commands, limit, restock, route, stock};
use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;

type Road = (ProvinceId, ProvinceId);

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Convoys, send);
}

/// What is wrong with a convoy, given a power's others. Room at its end is judged when all move.
pub fn convoy_flaw(
    board: Board,
    power: PowerId,
    others: &[Road],
    (from, to): Road,
) -> Option<Flaw> {
    let Stock { points, booty, .. } = stock(board, power, from);
    let leaving = others.iter().filter(|it| it.0 == from).count();
    match () {
        () if !board.is_due(Stage::Convoys) => Some(Flaw::OutOfSeason),
        () if board.the::<Province>(from).crossing(to).is_none() || board.is_sea(to) => {
            Some(Flaw::NoRoad)
        }
        () if others.contains(&(from, to)) || others.contains(&(to, from)) => Some(Flaw::RoadTaken),
        () if leaving >= usize::from(points + booty) => Some(Flaw::NothingToSend),
        () => [from, to].into_iter().find(|at| board.battle_in(*at).is_some()).map(Flaw::Pending),
    }
}

/// The points that a power would have in a province after these convoys. Booty leaves first.
fn after(board: Board, power: PowerId, convoys: &[Road], at: ProvinceId) -> u8 {
    let Stock { points, booty, .. } = stock(board, power, at);
    let [leaving, coming] = [|it: &Road| it.0, |it: &Road| it.1]
        .map(|end| convoys.iter().filter(|it| end(it) == at).count() as u8);
    points - leaving.saturating_sub(booty) + coming
}

fn send(mut journal: Journal) {
    let board = journal.board();
    for power in board.ids::<Power>() {
        let seat = board.seat_for(power);
        let written = board.get::<Dispositions>(seat).cloned().unwrap_or_default();
        let (mut going, mut void) = (Vec::new(), Vec::new());
        for &road in &written.convoys {
            match convoy_flaw(board, power, &going, road) {
                Some(flaw) => void.push((road, flaw)),
                None => going.push(road),
            }
        }
        // With no depots, points that march with armies may gather beyond the limit.
        let escorted = |&(from, to): &Road| {
            board.is_on(Switch::NoDepots)
                && commands(board, power).any(|(hq, at)| {
                    let Some(Errand::Move(end)) = written.errand(hq) else { return false };
                    at == from && route(board, hq, 0, end).is_some_and(|it| it[1] == to)
                })
        };
        let overfills = |going: &[Road], road: &Road| {
            !escorted(road) && after(board, power, going, road.1) > limit(board, power, road.1)
        };
        while let Some(place) = going.iter().rposition(|road| overfills(&going, road)) {
            void.push((going.remove(place), Flaw::NoRoom));
        }
        for ((from, to), flaw) in void {
            journal.tell(BlockNews::VoidConvoy { from, to, flaw }).only_for(Audience::of([seat]));
        }
        for &(from, to) in &going {
            journal.tell(BlockNews::Convoyed { power, from, to });
        }
        for at in board.ids::<Province>() {
            let (before, points) = (stock(board, power, at), after(board, power, &going, at));
            if before.booty > 0 && going.iter().all(|road| road.0 != at) {
                journal.tell(BlockNews::BootyBurnt { power, at });
            }
            if (before.points, before.booty) != (points, 0) {
                restock(&mut journal, power, at, |stock| {
                    *stock = Stock { points, booty: 0, ..before }
                });
            }
        }
    }
    journal.finish();
}
