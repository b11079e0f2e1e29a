//! Leaders who come and go as a scenario's conditions say.

use crate::engine::{Board, Journal};
use crate::model::{About, Career, Cause, Location, NationId, PieceId, Ratings, Service};
use crate::rules::{conditions, leaders, powers};

/// In political points.
pub fn recall_cost(board: Board, leader: PieceId) -> u8 {
    let pardoned = board
        .the::<Ratings>(leader)
        .pardoned
        .as_ref()
        .is_some_and(|when| conditions::holds(board, when, About::default()));
    if pardoned { 0 } else { board.land().leaders.recall }
}

pub fn recall(journal: &mut Journal, leader: PieceId) {
    let board = journal.board();
    leaders::set_service(journal, leader, Service::Serving, Vec::new());
    let cost = -(recall_cost(board, leader).min(100) as i8);
    powers::shift(journal, board.power_of(leader), cost, Cause::Recall(leader));
}

/// Brings each leader's service into line with his condition. One who arrives as another of his
/// nation retires takes that man's place on the map.
pub fn review(journal: &mut Journal) {
    let board = journal.board();
    let mut vacancies = Vec::new();
    let mut arrivals = Vec::new();
    for (leader, career) in board.all::<Career>() {
        let ratings = board.the::<Ratings>(leader);
        let patron =
            board.patron(ratings.nation).filter(|power| board.commands(*power, ratings.nation));
        if career.setback.is_some() {
            journal.amend::<Career>(leader, |career| career.setback = None);
        }
        match (
            career.service,
            patron.filter(|_| conditions::holds(board, &ratings.serves, About::default())),
        ) {
            (Service::Dead, _) | (Service::Absent, None) => {}
            (_, None) => {
                vacancies.extend(
                    board
                        .place(leader)
                        .filter(|_| !board.is_aboard(leader))
                        .map(|at| (ratings.nation, at)),
                );
                leaders::set_service(journal, leader, Service::Absent, Vec::new());
            }
            (Service::Absent, Some(power)) => arrivals.push((leader, ratings, power)),
            (Service::Wounded { until } | Service::Captive { until }, _)
                if until <= board.month() =>
            {
                leaders::set_service(journal, leader, Service::Serving, Vec::new());
            }
            _ => {}
        }
    }
    for (leader, ratings, power) in arrivals {
        let service = if ratings.in_disgrace { Service::Removed } else { Service::Serving };
        leaders::set_service(journal, leader, service, Vec::new());
        journal.note().put(leader, board.piece_for(power, ratings.nation));
        let heir = |(nation, _): &(NationId, _)| {
            *nation == ratings.nation && !ratings.admiral && !ratings.in_disgrace
        };
        if let Some(place) = vacancies.iter().position(heir) {
            journal.note().put(leader, Location(vacancies.remove(place).1));
        }
    }
}
