//! Leaders: what each may command, who attends a battle, and how the dead are replaced.

use std::cmp::Reverse;

use crate::engine::{Board, Journal};
use crate::model::{
    Aboard, Corps, FULL_READINESS, Fitness, Location, PieceId, Post, PowerId, ProvinceId, Rank,
    Refusal, RegimeNews, RegimeRefusal, Understudy, require,
};
use crate::rules::pieces;
use crate::rules::powers::realms;

pub fn chief_of(board: Board, corps: PieceId) -> Option<PieceId> {
    board.pieces_in(board.place(corps)?).find(|it| board.get(*it) == Some(&Post(corps)))
}

/// Five stars command an army and a corps at once, four the one or the other, three only a corps.
pub fn is_army_leader(board: Board, leader: PieceId) -> bool {
    match board.the::<Rank>(leader).stars {
        Rank::CHIEF => true,
        Rank::ARMY => !board.has::<Post>(leader),
        _ => false,
    }
}

fn precedence(board: Board, leader: PieceId) -> impl Ord + use<> {
    let rank = board.the::<Rank>(leader);
    (Reverse(rank.stars), rank.seniority, leader)
}

/// The one with most stars, and of those the most experienced.
pub fn senior(board: Board, leaders: impl IntoIterator<Item = PieceId>) -> Option<PieceId> {
    leaders.into_iter().min_by_key(|leader| precedence(board, *leader))
}

/// The army leaders who might attend a battle, the senior first, each with his percentage chance.
pub fn attendance(board: Board, power: PowerId, field: ProvinceId) -> Vec<(PieceId, u32)> {
    let table = &board.regimes().staff;
    let chance = |(leader, at): (PieceId, ProvinceId)| {
        let beyond = realms::distance(board, at, field)?.saturating_sub(table.range.into());
        let chance = 100u32.saturating_sub(beyond * u32::from(*table.per_hex));
        (chance > 0 && is_army_leader(board, leader)).then_some((leader, chance))
    };
    let mut all: Vec<_> = board.owned::<Rank>(power).filter_map(chance).collect();
    all.sort_by_key(|it| precedence(board, it.0));
    all
}

/// An officer who could be promoted now.
pub fn understudy(board: Board, power: PowerId) -> Option<PieceId> {
    let waiting = board.all::<Understudy>().find(|(officer, of)| {
        board.place(of.0).is_none()
            && board.place(*officer).is_none()
            && board.power_of(*officer) == power
    });
    waiting.map(|it| it.0)
}

fn check_vacant(board: Board, power: PowerId, corps: PieceId) -> Result<ProvinceId, Refusal> {
    require(board.has::<Corps>(corps), Refusal::NoSuch("corps"))?;
    let at = pieces::uncommitted(board, power, corps)?;
    require(!board.is_aboard(corps), Refusal::Immobile(corps))?;
    require(chief_of(board, corps).is_none(), RegimeRefusal::AlreadyLed(corps)).map(|()| at)
}

pub(in crate::rules) fn check_appointment(
    board: Board,
    power: PowerId,
    leader: PieceId,
    corps: Option<PieceId>,
) -> Result<(), Refusal> {
    require(board.has::<Rank>(leader), Refusal::NoSuch("leader"))?;
    let at = pieces::uncommitted(board, power, leader)?;
    let post = board.get::<Post>(leader);
    require(!board.is_aboard(leader), Refusal::Immobile(leader))?;
    post.map(|post| pieces::uncommitted(board, power, post.0)).transpose()?;
    match corps {
        Some(corps) => require(check_vacant(board, power, corps)? == at, Refusal::NotTogether),
        None => require(post.is_some(), Refusal::NoSuch("command to give up")),
    }
}

pub(in crate::rules) fn appoint(journal: &mut Journal, leader: PieceId, corps: Option<PieceId>) {
    let event = journal.tell(RegimeNews::Appointed { leader, corps, promoted: false });
    match corps {
        Some(corps) => event.put(leader, Post(corps)),
        None => event.remove::<Post>(leader),
    };
}

pub(in crate::rules) fn check_promotion(
    board: Board,
    power: PowerId,
    corps: PieceId,
) -> Result<(), Refusal> {
    check_vacant(board, power, corps)?;
    require(understudy(board, power).is_some(), RegimeRefusal::NoVacancy)
}

pub(in crate::rules) fn promote(journal: &mut Journal, corps: PieceId) {
    let board = journal.board();
    let leader = understudy(board, board.power_of(corps)).expect("it was checked");
    let event = journal.tell(RegimeNews::Appointed { leader, corps: Some(corps), promoted: true });
    event.put(leader, *board.the::<Location>(corps)).put(leader, Post(corps));
    event.put(leader, Fitness { readiness: FULL_READINESS, ..*board.the(corps) });
}

/// He is killed or taken, and never returns.
pub(in crate::rules) fn fall(journal: &mut Journal, leader: PieceId, at: ProvinceId) {
    let power = journal.board().power_of(leader);
    let event = journal.tell(RegimeNews::Fell { power, leader, at });
    event.remove::<Location>(leader).remove::<Post>(leader);
    event.remove::<Aboard>(leader).remove::<Fitness>(leader);
}
