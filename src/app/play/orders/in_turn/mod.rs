//! Giving the orders of a land war: on the map, in the side panel, and on forms.

mod forms;
mod march;
mod panel;
mod transfer;

pub use forms::{show as forms, small};
pub use march::{describe, show as map};
pub use panel::show as panel;

use super::standing;
use crate::app::play::{Session, Turn};
use crate::model::{Corps, Inside, Order, PieceId, ProvinceId, Question, SetUpArea};
use crate::rules::battle::factors::Odds;
use crate::rules::{leaders, movement, orders};
use transfer::TroopsForm;

/// What the person at the screen has picked up or half filled in.
#[derive(Default)]
pub struct MarchInput {
    /// The province that `pieces` were picked from.
    at: Option<ProvinceId>,
    pieces: Vec<PieceId>,
    forced: bool,
    /// The place out of reach that is under the pointer.
    far: Option<ProvinceId>,
    transfer: Option<TroopsForm>,
    /// The last forecast, with the march that it was for, as each takes thousands of battles.
    forecast: Option<(Order, Odds)>,
}

impl MarchInput {
    /// Picks up the army in a newly chosen province.
    fn follow(&mut self, turn: Turn, at: Option<ProvinceId>) {
        if self.at == at {
            return;
        }
        let board = turn.board();
        let mut pieces = at.map(|at| movable(turn, at)).unwrap_or_default();
        let marches =
            |it: &PieceId| board.get::<Corps>(*it).is_some() || leaders::is_general(board, *it);
        let has_moves = |it: &PieceId| movement::points_left(board, &[*it], false) > 0;
        if pieces.iter().any(marches) {
            pieces.retain(marches);
            // A corps that has marched here would hold back those that have not.
            let is_fresh = |it: &PieceId| board.move_state(*it).spent == 0;
            if pieces.iter().any(|it| board.has::<Corps>(*it) && is_fresh(it)) {
                pieces.retain(has_moves);
            }
        } else {
            pieces.truncate(1);
        }
        *self = Self { at, pieces, ..Self::default() };
    }
}

/// The pieces in a province that a click on the map could send elsewhere now.
fn movable(turn: Turn, at: ProvinceId) -> Vec<PieceId> {
    let board = turn.board();
    match turn.prompt.question {
        Question::Move if board.battle_in(at).is_none() => orders::army_at(board, turn.power(), at),
        Question::SetUp => {
            board.here::<SetUpArea>(at).filter(|it| board.power_of(*it) == turn.power()).collect()
        }
        _ => Vec::new(),
    }
}

/// The provinces with armies that await orders.
pub fn waiting(turn: Turn) -> Vec<ProvinceId> {
    let board = turn.board();
    let fresh = |piece: &PieceId| {
        board.get::<Corps>(*piece).is_some() && board.move_state(*piece).spent == 0
    };
    let mut camps = orders::starting_points(board, turn.power());
    camps.retain(|at| {
        movable(turn, *at).iter().any(|piece| fresh(piece) && board.get::<Inside>(*piece).is_none())
    });
    camps
}

/// The next army that awaits orders and has not been looked at this month, and what to call it.
pub fn next_army(turn: Turn, session: &mut Session) -> Option<(ProvinceId, String)> {
    let board = turn.board();
    if turn.prompt.question != Question::Move {
        return None;
    }
    let visit = |at| (board.round(), turn.seat, at);
    session.visits.retain(|(round, ..)| *round == board.round());
    let here = session.selection.province(board).map(visit);
    session.visits.extend(here.filter(|it| !session.visits.contains(it)));

    let settled = standing::of(session, board, turn.power());
    let is_open = |at: &ProvinceId| {
        !session.visits.contains(&visit(*at)) && settled.iter().all(|order| order.at != *at)
    };
    let at = waiting(turn).into_iter().find(is_open)?;
    let leader = leaders::column(board, &movable(turn, at)).leader;
    Some((at, leader.map_or(board.name(at), |it| board.name(it)).to_owned()))
}
