//! Campaign points, and the end of the campaign.

mod quota;

use bevy::ecs::prelude::{Query, Res};

pub use quota::{course, leader, race};

use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    About, Awarded, Calendar, CampaignPoints, Change, Constitution, Corps, Global, Goal, Goals,
    Happening, Held, HomeOf, Hundredths, Id, Outcome, PowerId, Prompt, ProvinceId, Score, Side,
    SideId, Stage, Tenure,
};
use crate::rules::conditions;
use crate::rules::powers::{self, realms};

#[cfg(feature = "internals")]
pub use quota::Race;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Score, score).stage(Stage::Holdings, take_stock).stage(Stage::Victory, judge);
    book.stage(Stage::Average, add_to_average);
}

pub fn side_score(board: Board, side: SideId) -> CampaignPoints {
    board.powers_of(side).map(|power| board.the::<Score>(power).0).sum()
}

/// In a side's corps on the map.
fn troops(board: Board, side: SideId) -> u32 {
    let corps = board.powers_of(side).flat_map(|power| board.owned::<Corps>(power));
    corps.filter_map(|(corps, _)| board.strength(corps)).sum()
}

/// At how many victory checks running a side has held a province.
pub fn turns_held(board: Board, side: SideId, province: ProvinceId) -> u16 {
    board.get::<Held>(province).filter(|held| held.side == side).map_or(0, |held| held.turns)
}

/// The towns that some goal is to hold. One may come up more than once.
pub fn objectives(board: Board<'_>) -> impl Iterator<Item = ProvinceId> {
    let towns = board.global::<Goals>().0.iter().filter_map(|(_, goal)| match goal {
        Goal::Towns { provinces, .. } => Some(provinces),
        _ => None,
    });
    towns.flat_map(|towns| towns.iter().copied())
}

/// Who would hold a province if the turn ended now, where conquests are counted only as it ends.
pub fn holder_to_be(board: Board, at: ProvinceId) -> Option<SideId> {
    let can_tell = board.lists(Stage::Conquest) && board.sees(at);
    let occupier = can_tell.then(|| powers::occupier(board, at)).flatten();
    occupier.map(|power| board.side(power)).or(board.holder(at))
}

fn score(mut journal: Journal, calendar: Res<Calendar>, scores: Query<(&Id, &Score)>) {
    let board = journal.board();
    let earned =
        |(id, score): (&Id, &Score)| ((*id).into(), score.0, powers::income(board, (*id).into()));
    let mut earners: Vec<(PowerId, _, _)> = scores.iter().map(earned).collect();
    earners.retain(|(_, _, gain)| gain.0 > 0);
    earners.sort();
    let gains = earners.iter().map(|&(power, _, gain)| (power, gain)).collect();
    let event = journal.tell(Happening::Scored { turn: calendar.turn, gains });
    for (power, score, gain) in earners {
        event.put(power, Score(score + gain));
    }
    journal.finish();
}

/// Each power's score is what it holds now, instead of all that it has earned.
fn take_stock(mut journal: Journal) {
    let board = journal.board();
    for (power, Score(before)) in board.all::<Score>() {
        let awarded = board.get::<Awarded>(power).map_or(0, |it| it.0);
        let now = CampaignPoints(powers::income(board, power).0.saturating_add_signed(awarded));
        if now != *before {
            journal.note().put(power, Score(now));
        }
    }
    journal.finish();
}

fn add_to_average(mut journal: Journal) {
    let board = journal.board();
    for (power, &before) in board.all::<Tenure>() {
        let total = before.total + board.the::<Score>(power).0;
        journal.note().put(power, Tenure { total, months: before.months + 1, ..before });
    }
    journal.finish();
}

/// A regime's average as a percentage of its par, if it has one.
pub fn against_par(board: Board, power: PowerId) -> Option<Hundredths> {
    let par = board.the::<Constitution>(power).par?;
    let average = board.the::<Tenure>(power).average();
    Some(Hundredths::ratio(average.0.into(), par.0.into()))
}

/// What regimes are ranked by.
pub fn regime_merit(board: Board, power: PowerId) -> (Option<Hundredths>, CampaignPoints) {
    let tenure = board.the::<Tenure>(power);
    (against_par(board, power), if tenure.months == 0 { tenure.start } else { tenure.total })
}

/// The regime with the best average, if it is alone in that. One that has joined another is out.
pub fn best_on_average(board: Board) -> Option<PowerId> {
    let merits = realms::living(board).map(|it| (regime_merit(board, it), it));
    let (best, power) = merits.clone().max()?;
    (merits.filter(|it| it.0 == best).count() == 1).then_some(power)
}

fn judge(mut journal: Journal) {
    let ended = journal.board().global::<Calendar>().turn >= journal.board().last_turn();
    if !conclude(&mut journal, ended) {
        journal.finish();
    }
}

/// Tests the goals, and returns whether the campaign is over.
pub(super) fn conclude(journal: &mut Journal, ended: bool) -> bool {
    let board = journal.board();
    for &(side, ref goal) in board.global::<Goals>().0.iter() {
        let reached = match *goal {
            Goal::Par(par) => side_score(board, side) >= par,
            Goal::Outlast => ended,
            Goal::When { ref when, .. } => conditions::holds(board, when, About::default()),
            Goal::Quota => ended && leader(board).is_some_and(|power| board.side(power) == side),
            Goal::Average => {
                ended && best_on_average(board).is_some_and(|it| board.side(it) == side)
            }
            Goal::Homes => {
                let mut theirs = board
                    .all::<HomeOf>()
                    .filter(|(_, of)| board.at_war(side, board.side(of.0)))
                    .peekable();
                theirs.peek().is_some() && theirs.all(|(at, _)| board.holder(at) == Some(side))
            }
            Goal::Lead => {
                let mut rivals = board.ids::<Side>().filter(|other| *other != side);
                ended && rivals.all(|other| side_score(board, other) < side_score(board, side))
            }
            Goal::TieBreak => {
                let merit = |side| (side_score(board, side), troops(board, side));
                let mut rivals = board.ids::<Side>().filter(|other| *other != side);
                ended && rivals.all(|other| merit(other) < merit(side))
            }
            Goal::Towns { ref provinces, at_end } => {
                (ended || !at_end) && provinces.iter().all(|it| board.holder(*it) == Some(side))
            }
            Goal::Hold { province, turns } => {
                let held = board.holder(province).map(|holder| Held {
                    side: holder,
                    turns: turns_held(board, holder, province).saturating_add(1),
                });
                if let Some(held) = held {
                    journal.note().put(province, held);
                }
                held.is_some_and(|held| held.side == side && held.turns >= turns)
            }
        };
        if reached {
            let outcome = Outcome::Won(side, goal.clone());
            end(journal, outcome);
            return true;
        }
    }
    if ended {
        end(journal, Outcome::Drawn);
    }
    ended
}

/// Any seat that was still being asked something is asked no more.
fn end(journal: &mut Journal, outcome: Outcome) {
    let asked = journal.board().ids::<Prompt>();
    let event = journal.tell(Happening::Ended(outcome.clone())).set(outcome);
    asked.for_each(|seat| _ = event.remove::<Prompt>(seat));
}

/// Whether the running system has ended the campaign.
pub(super) fn has_just_ended(journal: &Journal) -> bool {
    journal.written().any(|change| matches!(change, Change::Set(Global::Outcome(_))))
}
