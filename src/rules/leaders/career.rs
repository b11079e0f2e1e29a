//! Leaders arriving, retiring and falling.

use super::generals_in;
use crate::engine::{Board, Journal};
use crate::model::{
    Aboard, Career, Happening, Location, PieceId, PowerId, ProvinceId, Ratings, Roll, Service,
};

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

pub fn set_service(journal: &mut Journal, leader: PieceId, service: Service, rolls: Vec<Roll>) {
    let event = journal.tell(Happening::Career { leader, service }).rolled(rolls);
    if service != Service::Serving {
        event.remove::<Location>(leader).remove::<Aboard>(leader);
    }
    journal.amend::<Career>(leader, |career| career.service = service);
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
