//! Who commands an army, and how well.

use std::cmp::Reverse;

use crate::engine::Board;
use crate::model::{
    Bonus, Career, Character, Column, Corps, Headquarters, Leader, NationId, PieceId, ProvinceId,
    Ratings,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leadership {
    pub leader: Option<PieceId>,
    pub strategic: u8,
    pub tactical: u8,
    pub leads: u8,
    pub star: bool,
}

/// A leader who is no admiral, or an army's headquarters with no blocks.
pub fn is_general(board: Board, piece: PieceId) -> bool {
    board.get::<Ratings>(piece).is_some_and(|ratings| !ratings.admiral)
        || board.has::<Bonus>(piece)
        || (board.has::<Headquarters>(piece) && board.has::<Leader>(piece))
}

pub fn generals_in(board: Board<'_>, at: ProvinceId) -> impl Iterator<Item = PieceId> + Clone {
    board.leaders_in(at).filter(move |piece| is_general(board, *piece))
}

/// The corps that a leader commands without penalty.
pub fn leads(board: Board, leader: PieceId) -> u8 {
    board.the::<Ratings>(leader).leads.saturating_add(board.the::<Career>(leader).learnt)
}

/// A tactical rating falls by 1 above the corps that a leader can lead, and by 2 above double.
pub fn tactical_with(tactical: u8, leads: u8, corps: usize) -> u8 {
    let over = |times| u8::from(corps > usize::from(leads) * times);
    tactical.saturating_sub(over(1) + over(2))
}

/// The nation with most corps among some troops, and of two such, the first.
pub fn chief_nation(board: Board, troops: &[PieceId]) -> NationId {
    let nations = troops.iter().map(|piece| board.nation_of(*piece));
    let corps_of = |nation| nations.clone().filter(|other| *other == nation).count();
    nations.clone().min_by_key(|nation| Reverse(corps_of(*nation))).expect("there are troops")
}

/// The lesser state that has more than half of a force's factors, and so gives it its name.
pub fn lesser_state(board: Board, force: &[PieceId]) -> Option<NationId> {
    let factors = |piece: &PieceId| board.troops(*piece).total().0;
    let share_of = |nation: NationId| -> u32 {
        force.iter().filter(|it| board.nation_of(**it) == nation).map(factors).sum()
    };
    let whole: u32 = force.iter().map(factors).sum();
    let nations = force.iter().map(|piece| board.nation_of(*piece));
    nations.filter(|it| board.as_power(*it).is_none()).find(|it| 2 * share_of(*it) > whole)
}

/// The senior of these leaders from the nation with most corps commands. Of equals, the ablest.
pub fn command(
    board: Board,
    troops: &[PieceId],
    leaders: impl Iterator<Item = PieceId>,
) -> Leadership {
    let nation = chief_nation(board, troops);
    let friends = leaders
        .filter(|it| troops.iter().any(|piece| board.power_of(*piece) == board.power_of(*it)));
    let rank = |leader: &PieceId| {
        let ratings = board.the::<Ratings>(*leader);
        (
            ratings.nation != nation,
            ratings.seniority,
            Reverse((ratings.tactical, ratings.strategic)),
        )
    };
    let Some(leader) = friends.min_by_key(rank) else {
        let own = board.the::<Character>(nation).traits.leaderless;
        let (strategic, tactical) = own.unwrap_or(board.land().leaders.leaderless);
        return Leadership { leader: None, strategic, tactical, leads: 1, star: false };
    };
    let (Ratings { strategic, tactical, star, .. }, leads) =
        (board.the(leader), leads(board, leader));
    let corps = troops.iter().filter(|piece| board.has::<Corps>(**piece)).count();
    let tactical = tactical_with(*tactical, leads, corps);
    Leadership { leader: Some(leader), strategic: *strategic, tactical, leads, star: *star }
}

/// Pieces that move together, as anyone can see them.
pub fn column(board: Board, pieces: &[PieceId]) -> Column {
    let (leaders, corps): (Vec<_>, Vec<_>) = pieces.iter().partition(|it| is_general(board, **it));
    let senior =
        leaders.iter().copied().min_by_key(|it| board.get::<Ratings>(*it).map(|it| it.seniority));
    let nation = chief_nation(board, if corps.is_empty() { &leaders } else { &corps });
    Column { nation, leader: senior, corps: corps.len() as u8, pieces: pieces.to_vec() }
}
