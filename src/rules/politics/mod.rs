//! Political standing, and who holds and who conquers what.

mod conquest;

pub use conquest::occupier;

use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Prestige, pay_points).stage(Stage::Drift, drift);
    conquest::plugin(book);
}

/// Moves a power along the track, as far as its ends.
fn step(journal: &mut Journal, power: PowerId, by: i8) {
    let boxes = journal.board().land().standing.boxes().count() as u8;
    journal.amend::<Standing>(power, |it| it.0 = it.0.saturating_add_signed(by).clamp(1, boxes));
}

pub fn shift(journal: &mut Journal, power: PowerId, by: i8, cause: Cause) {
    if by != 0 {
        journal.tell(Happening::Standing { power, by, cause });
        step(journal, power, by);
    }
}

/// The victory points that a power's standing would pay now.
pub fn prestige(board: Board, power: PowerId) -> CampaignPoints {
    let table = &board.land().standing;
    let (row, place) = table.at(*board.the(power));
    let status = board.get::<Dominant>(power).map_or(0, |_| table.dominant_points);
    CampaignPoints(u32::from(row.points[place]) + u32::from(status))
}

fn pay_points(mut journal: Journal) {
    let board = journal.board();
    let gains: Vec<_> =
        board.ids::<Standing>().map(|power| (power, prestige(board, power))).collect();
    let event = journal
        .tell(Happening::Scored { turn: board.global::<Calendar>().turn, gains: gains.clone() });
    for (power, gain) in gains {
        event.put(power, Score(board.the::<Score>(power).0 + gain));
    }
    journal.finish();
}

fn drift(mut journal: Journal) {
    let board = journal.board();
    for (power, standing) in board.all::<Standing>() {
        let (row, place) = board.land().standing.at(*standing);
        shift(&mut journal, power, row.drift[place], Cause::Drift);
    }
    journal.finish();
}
