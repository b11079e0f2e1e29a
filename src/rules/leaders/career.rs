//! Leaders arriving, retiring, falling and being recalled.

use super::generals_in;
use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::{movement, muster, politics, triggers};

fn in_service(board: Board<'_>, power: PowerId, service: Service) -> impl Iterator<Item = PieceId> {
    let careers = board.all::<Career>().filter(move |(_, career)| career.service == service);
    careers.map(|(leader, _)| leader).filter(move |leader| board.power_of(*leader) == power)
}

/// A power's leaders who are ready to be placed.
pub fn unplaced(board: Board<'_>, power: PowerId) -> impl Iterator<Item = PieceId> {
    in_service(board, power, Service::Serving).filter(move |leader| board.place(*leader).is_none())
}

pub fn removed(board: Board<'_>, power: PowerId) -> impl Iterator<Item = PieceId> {
    in_service(board, power, Service::Removed)
}

/// Where a leader can take up his command: with a fleet or an army that is not in the enemy's
/// grip, or failing any army, in a home city. A lesser state's general joins its own corps.
pub fn postings(board: Board, leader: PieceId) -> Vec<ProvinceId> {
    let Piece { power, side, nation, .. } = *board.the(leader);
    let mut places = if board.the::<Ratings>(leader).admiral {
        board.owned::<Fleet>(power).map(|(_, at)| at).collect()
    } else if nation == power.nation() {
        movement::camps(board, power)
    } else {
        let corps = board.owned::<Corps>(power);
        corps.filter(|(it, _)| board.nation_of(*it) == nation).map(|(_, at)| at).collect()
    };
    places.sort();
    places.dedup();
    places.retain(|at| !board.has_enemy_of(side, *at));
    if places.is_empty() {
        places.extend(muster::home_cities(board, power, nation).next());
    }
    places
}

pub fn set_service(journal: &mut Journal, leader: PieceId, service: Service, rolls: Vec<Roll>) {
    let event = journal.tell(Happening::Career { leader, service }).rolled(rolls);
    if service != Service::Serving {
        event.remove::<Location>(leader).remove::<Aboard>(leader);
    }
    journal.amend::<Career>(leader, |career| career.service = service);
}

/// In political points.
pub fn recall_cost(board: Board, leader: PieceId) -> u8 {
    let pardoned = board
        .the::<Ratings>(leader)
        .pardoned
        .as_ref()
        .is_some_and(|when| triggers::holds(board, when, About::default()));
    if pardoned { 0 } else { board.land().leaders.recall }
}

pub fn recall(journal: &mut Journal, leader: PieceId) {
    let board = journal.board();
    set_service(journal, leader, Service::Serving, Vec::new());
    let cost = -(recall_cost(board, leader).min(100) as i8);
    politics::shift(journal, board.power_of(leader), cost, Cause::Recall(leader));
}

/// A leader is hit this many times. Any one may kill him, and the rest add up to his months away.
pub fn wound(journal: &mut Journal, leader: PieceId, hits: u8, mut rolls: Vec<Roll>) {
    let board = journal.board();
    let dice: Vec<_> = (0..hits).map(|_| journal.roll(6)).collect();
    let killed = dice.iter().any(|die| die.value >= board.land().leaders.killed_on.into());
    let until = board.month().plus(dice.iter().map(|die| u32::from(die.value)).sum());
    rolls.extend(dice);
    set_service(
        journal,
        leader,
        if killed { Service::Dead } else { Service::Wounded { until } },
        rolls,
    );
}

/// After a battle, each mortal leader of the powers that fought may be hit.
pub fn run_risks(journal: &mut Journal, at: ProvinceId, powers: &[PowerId]) {
    let board = journal.board();
    let fought = |it: &PieceId| powers.contains(&board.power_of(*it));
    generals_in(board, at).filter(fought).for_each(|leader| run_risk(journal, leader));
}

pub fn run_risk(journal: &mut Journal, leader: PieceId) {
    let board = journal.board();
    if !board.the::<Ratings>(leader).mortal {
        return;
    }
    let dice = vec![journal.roll(6), journal.roll(6)];
    if dice[0].value + dice[1].value >= board.land().leaders.hit_on.into() {
        wound(journal, leader, 1, dice);
    } else {
        journal.tell(Happening::Unhurt { leader }).rolled(dice);
    }
}

/// Brings each leader's service into line with his condition. One who arrives as another of his
/// nation retires takes that man's place on the map.
pub fn review(journal: &mut Journal) {
    let board = journal.board();
    let (mut vacancies, mut arrivals) = (Vec::new(), Vec::new());
    for (leader, career) in board.all::<Career>() {
        let ratings = board.the::<Ratings>(leader);
        let patron =
            board.patron(ratings.nation).filter(|power| board.commands(*power, ratings.nation));
        if career.setback.is_some() {
            journal.amend::<Career>(leader, |career| career.setback = None);
        }
        match (
            career.service,
            patron.filter(|_| triggers::holds(board, &ratings.serves, About::default())),
        ) {
            (Service::Dead, _) | (Service::Absent, None) => {}
            (_, None) => {
                vacancies.extend(
                    board
                        .place(leader)
                        .filter(|_| !board.is_aboard(leader))
                        .map(|at| (ratings.nation, at)),
                );
                set_service(journal, leader, Service::Absent, Vec::new());
            }
            (Service::Absent, Some(power)) => arrivals.push((leader, ratings, power)),
            (Service::Wounded { until } | Service::Captive { until }, _)
                if until <= board.month() =>
            {
                set_service(journal, leader, Service::Serving, Vec::new());
            }
            _ => {}
        }
    }
    for (leader, ratings, power) in arrivals {
        let service = if ratings.in_disgrace { Service::Removed } else { Service::Serving };
        set_service(journal, leader, service, Vec::new());
        journal.note().put(leader, board.piece_for(power, ratings.nation));
        let heir = |(nation, _): &(NationId, _)| {
            *nation == ratings.nation && !ratings.admiral && !ratings.in_disgrace
        };
        if let Some(place) = vacancies.iter().position(heir) {
            journal.note().put(leader, Location(vacancies.remove(place).1));
        }
    }
}
