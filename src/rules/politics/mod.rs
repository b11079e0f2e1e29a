//! Political standing, and who holds and who conquers what.

mod conquest;
mod dominance;
pub mod realms;

pub use conquest::{grant, occupier};
pub use dominance::{Claim, claim};

use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;
use crate::rules::{diplomacy, movement};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Prestige, pay_points).stage(Stage::Drift, drift);
    book.stage(Stage::Dominance, dominance::crown);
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
    let points = u32::from(row.points[place]) + u32::from(status);
    CampaignPoints(points.saturating_add_signed(growth(board, power)))
}

/// The revenue of the regions that are a power's, and that no enemy holds.
pub fn lands(board: Board, power: PowerId) -> Money {
    let is_own = |at| board.get(at) == Some(&Owner(power)) && board.sovereign(at) == Some(power);
    let regions = board.all::<Region>().map(|(_, region)| region);
    regions.filter(|region| is_own(region.capital)).map(|region| region.money).sum()
}

/// The victory points that a power gains each quarter for its lands, or loses.
pub fn growth(board: Board, power: PowerId) -> i32 {
    let Some(political_setup) = board.politics() else { return 0 };
    let par = political_setup.profile(power).and_then(|profile| profile.par);
    let Some((table, par)) = political_setup.tables.growth.as_ref().zip(par) else { return 0 };
    let gained = i64::from(lands(board, power).0) - i64::from(par.0);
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

/// A power's row of the political track, from 0 for the lowest.
pub fn row(board: Board, power: PowerId) -> usize {
    let table = &board.land().standing;
    let own = table.at(*board.the(power)).0;
    table.rows.iter().take_while(|row| !std::ptr::eq(*row, own)).count()
}

/// The one of some rivals with the highest modified d6. Those who tie roll again.
pub(super) fn contest<T: Copy>(
    journal: &mut Journal,
    mut rivals: Vec<T>,
    modifiers: impl Fn(T) -> Vec<Modifier>,
) -> (Option<T>, Vec<Roll>) {
    let mut rolls = Vec::new();
    while rivals.len() > 1 {
        let round: Vec<_> =
            rivals.iter().map(|it| Roll { modifiers: modifiers(*it), ..journal.roll(6) }).collect();
        let best = round.iter().map(Roll::total).max();
        let mut totals = round.iter().map(Roll::total);
        rivals.retain(|_| totals.next() == best);
        rolls.extend(round);
    }
    (rivals.pop(), rolls)
}

/// Rolls for a power of low standing, to see whether its `taxes` fail or else a state breaks away.
pub(super) fn meets_trouble(journal: &mut Journal, power: PowerId, taxes: bool) -> bool {
    let board = journal.board();
    let Some(trouble) = board.politics().and_then(|it| it.tables.troubles.get(row(board, power)))
    else {
        return false;
    };
    let target = if taxes { trouble.taxes_fail } else { trouble.state_breaks_away };
    let roll = Roll { target: Some(target.into()), ..journal.roll(6) };
    let met = roll.success() == Some(true);
    journal.tell(PoliticalNews::Unrest { power, taxes }).rolled([roll]);
    met
}

fn drift(mut journal: Journal) {
    let (board, mut changed) = (journal.board(), false);
    for (power, standing) in board.all::<Standing>() {
        // Only a conquest with none of its master's corps in it can break away.
        let camps = movement::camps(board, power);
        let conquests = board
            .all::<Allegiance>()
            .filter(|(_, it)| **it == Allegiance { to: power, free: false });
        let loose: Vec<_> = conquests
            .map(|it| it.0)
            .filter(|state| camps.iter().all(|at| board.homeland(*at) != Some(*state)))
            .collect();
        if !loose.is_empty() && meets_trouble(&mut journal, power, false) {
            let roll = journal.roll_among(loose.len());
            let state = loose[roll.face()];
            journal
                .tell(PoliticalNews::BrokeAway { state, from: power })
                .rolled([roll])
                .remove::<Allegiance>(state);
            changed = true;
        }
        let (row, place) = board.land().standing.at(*standing);
        shift(&mut journal, power, row.drift[place], Cause::Drift);
    }
    diplomacy::fade(&mut journal);
    journal.finish();
    if changed {
        journal.interrupt(&diplomacy::REALIGNMENT, None);
    }
}
