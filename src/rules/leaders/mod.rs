//! Leaders: riding alone, and getting away from the enemy.

use std::collections::VecDeque;

use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::movement;

/// Whether a leader would have the enemy around him and none of his own side's troops.
fn is_exposed(board: Board, side: SideId, province: ProvinceId) -> bool {
    let mut sides = board.corps_in(province).map(|corps| board.side_of(corps)).peekable();
    sides.peek().is_some() && sides.all(|present| present != side)
}

pub fn check_ride(
    board: Board,
    side: SideId,
    from: ProvinceId,
    to: ProvinceId,
) -> Result<(), Refusal> {
    movement::check_step(board, side, from, to)?;
    require(!is_exposed(board, side, to), Refusal::LeaderAlone(to))
}

/// The best battle bonus among a side's leaders in a province.
pub fn inspiration(board: Board, side: SideId, province: ProvinceId) -> Option<Modifier> {
    let present = board.leaders_in(province).filter(|leader| board.side_of(*leader) == side);
    let bonus = |leader| i32::from(board.the::<Leader>(leader).battle);
    let best = present.min_by_key(|leader| -bonus(*leader))?;
    (bonus(best) > 0).then(|| Modifier { why: Why::Leader(best), by: bonus(best) })
}

/// The leaders who go with a retreating corps: its seat's own, if it is that seat's last there.
pub fn following(board: Board<'_>, corps: PieceId) -> impl Iterator<Item = PieceId> {
    let (seat, place) = (board.seat_of(corps), board.the::<Location>(corps).0);
    let last = board.corps_in(place).all(|other| other == corps || board.seat_of(other) != seat);
    board.leaders_in(place).filter(move |leader| last && board.seat_of(*leader) == seat)
}

/// No leader is ever wounded or taken: one left alone with the enemy rides to his nearest troops.
pub fn escape(journal: &mut Journal) {
    let board = journal.board();
    for leader in board.ids::<Leader>() {
        let side = board.side_of(leader);
        let Some(from) = board.place(leader).filter(|at| is_exposed(board, side, *at)) else {
            continue;
        };
        let seat = board.seat_of(leader);
        let to = nearest_corps(board, from, |piece| piece.seat == seat)
            .or_else(|| nearest_corps(board, from, |piece| piece.side == side));
        let event = journal.tell(Happening::Escaped { leader, from, to });
        match to {
            Some(to) => event.put(leader, Location(to)),
            None => event.remove::<Location>(leader),
        };
    }
}

fn nearest_corps(
    board: Board,
    from: ProvinceId,
    wanted: impl Fn(&Piece) -> bool,
) -> Option<ProvinceId> {
    let (mut seen, mut queue) = (vec![from], VecDeque::from([from]));
    while let Some(province) = queue.pop_front() {
        if board.corps_in(province).any(|corps| wanted(board.the(corps))) {
            return Some(province);
        }
        for &next in board.the::<Province>(province).neighbours.iter() {
            if !seen.contains(&next) {
                seen.push(next);
                queue.push_back(next);
            }
        }
    }
    None
}
