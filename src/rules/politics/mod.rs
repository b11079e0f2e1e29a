//! What standing scores and how it drifts, and who conquers what.

mod conquest;
mod dominance;

pub use conquest::grant;
pub use dominance::{Claim, claim};

use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Act, Allegiance, Annals, Calendar, CampaignPoints, Cause, Dominant, Happening, PoliticalNews,
    PowerId, Quarter, Score, Stage, Standing,
};
use crate::rules::{diplomacy, pieces, powers};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Prestige, pay_points).stage(Stage::Drift, drift);
    book.stage(Stage::Dominance, dominance::crown);
    conquest::plugin(book);
}

/// The victory points that a power's standing would pay now.
pub fn prestige(board: Board, power: PowerId) -> CampaignPoints {
    let table = &board.land().standing;
    let (row, place) = table.at(*board.the(power));
    let status = board.get::<Dominant>(power).map_or(0, |_| table.dominant_points);
    let points = u32::from(row.points[place]) + u32::from(status);
    CampaignPoints(points.saturating_add_signed(growth(board, power)))
}

/// The victory points that a power gains each quarter for its lands, or loses.
pub fn growth(board: Board, power: PowerId) -> i32 {
    let Some(political_setup) = board.politics() else { return 0 };
    let par = political_setup.profile(power).and_then(|profile| profile.par);
    let Some((table, par)) = political_setup.tables.growth.as_ref().zip(par) else { return 0 };
    let gained = i64::from(powers::lands(board, power).0) - i64::from(par.0);
    let steps = gained * 100 / (i64::from(par.0) * i64::from(*table.percent)).max(1);
    steps.clamp(-i64::from(table.most), table.most.into()) as i32
}

fn pay_points(mut journal: Journal) {
    let board = journal.board();
    let gains: Vec<_> =
        board.ids::<Standing>().map(|power| (power, prestige(board, power))).collect();
    journal.tell(Happening::Scored { turn: board.global::<Calendar>().turn, gains: gains.clone() });
    for &(power, gain) in &gains {
        journal.amend::<Score>(power, |score| score.0 = score.0 + gain);
    }
    for (by, act) in diplomacy::take_due(&mut journal, Stage::Prestige) {
        let (Act::Subtract(from), points) = (act, subtraction(board, by)) else { continue };
        journal.tell(PoliticalNews::Subtracted { by, from, points });
        [by, from]
            .into_iter()
            .for_each(|power| journal.amend::<Score>(power, |score| score.0 = score.0 - points));
    }
    for (power, _) in gains {
        let score = journal.latest::<Score>(power).map_or(CampaignPoints(0), |it| it.0);
        let quarter =
            Quarter { standing: *board.the(power), score, dominant: board.has::<Dominant>(power) };
        journal.amend::<Annals>(power, |annals| annals.0.push(quarter));
    }
    journal.finish();
}

/// What a power would give up of this quarter's victory points, to take as many from an enemy.
pub fn subtraction(board: Board, power: PowerId) -> CampaignPoints {
    CampaignPoints(prestige(board, power).0 / 3)
}

fn drift(mut journal: Journal) {
    let board = journal.board();
    let mut changed = false;
    for (power, standing) in board.all::<Standing>() {
        // Only a conquest with none of its master's corps in it can break away.
        let camps = pieces::camps(board, power);
        let conquests = board
            .all::<Allegiance>()
            .filter(|(_, it)| **it == Allegiance { to: power, free: false });
        let loose: Vec<_> = conquests
            .map(|it| it.0)
            .filter(|state| camps.iter().all(|at| board.homeland(*at) != Some(*state)))
            .collect();
        if !loose.is_empty() && powers::meets_trouble(&mut journal, power, false) {
            let roll = journal.roll_among(loose.len());
            let state = loose[roll.face()];
            journal
                .tell(PoliticalNews::BrokeAway { state, from: power })
                .rolled([roll])
                .remove::<Allegiance>(state);
            changed = true;
        }
        let (row, place) = board.land().standing.at(*standing);
        powers::shift(&mut journal, power, row.drift[place], Cause::Drift);
    }
    diplomacy::fade(&mut journal);
    journal.finish();
    if changed {
        journal.interrupt(&diplomacy::REALIGNMENT, None);
    }
}
