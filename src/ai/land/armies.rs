//! Armies as a seat can tell them, and their chances against each other.

use crate::ai::mind::Mind;
use crate::engine::Board;
use crate::model::*;
use crate::rules::battle::field::{self, Host, Setting};
use crate::rules::{leaders, movement};

/// What a point of standing is worth, in factors.
pub(super) const STANDING: f32 = 3.0;
/// The most corps that gather in one army.
pub(super) const LARGEST_ARMY: usize = 6;

#[derive(Clone)]
pub(in crate::ai) struct Army {
    pub at: ProvinceId,
    pub corps: Vec<PieceId>,
    pub generals: Vec<PieceId>,
    pub host: Host,
    pub size: f32,
    /// Movement points a month.
    pub pace: u8,
}

impl Army {
    /// None with no corps.
    pub fn new(
        board: Board,
        at: ProvinceId,
        corps: Vec<PieceId>,
        generals: Vec<PieceId>,
    ) -> Option<Self> {
        let pace = corps.iter().map(|corps| movement::allowance(board, *corps)).min()?;
        let host = Host::of(board, &corps, generals.iter().copied());
        Some(Self { at, size: host.factors().0 as f32, host, corps, generals, pace })
    }

    /// The two together, where this one stands.
    pub fn with(&self, board: Board, other: &Self) -> Self {
        let corps = [&self.corps[..], &other.corps].concat();
        let generals = [&self.generals[..], &other.generals].concat();
        Self::new(board, self.at, corps, generals).expect("both have corps")
    }

    pub fn pieces(&self) -> Vec<PieceId> {
        [&self.corps[..], &self.generals].concat()
    }

    /// Its chance of beating another that stands in a province.
    pub fn chance(&self, board: Board, defender: &Self, at: ProvinceId, crossing: bool) -> f32 {
        field::glance(&Setting::at(board, at, Clash::Field, crossing), [&self.host, &defender.host])
    }

    /// What beating it would gain an attacker. No standing is won by overrunning a lone corps.
    pub fn prize(&self, board: Board, attacker: &Self) -> f32 {
        let overrun = self.corps.len() == 1
            && attacker.size >= self.size * f32::from(*board.land().movement.overrun);
        if overrun { 0.7 * self.size } else { self.stake(board) }
    }

    /// What its defeat would cost its side: standing, men and ground.
    pub fn stake(&self, board: Board) -> f32 {
        STANDING * f32::from(field::stakes(&board.land().battle, self.corps.len()))
            + 0.2 * self.size
    }
}

/// A power's corps in the field or off a coast. Those that may not go everywhere make armies apart.
pub(in crate::ai) fn own_armies(mind: &Mind) -> Vec<Army> {
    let (board, mut armies) = (mind.board, Vec::new());
    for at in movement::starting_points(board, mind.power) {
        let own = board
            .pieces_in(at)
            .filter(|it| board.get::<Piece>(*it).is_some_and(|it| it.power == mind.power));
        let own = own.filter(|it| board.is_sea(at) || !board.is_aboard(*it));
        let mut generals: Vec<_> =
            own.clone().filter(|it| leaders::is_general(board, *it)).collect();
        let corps = own.filter(|it| board.has::<Corps>(*it) && !board.has::<Inside>(*it));
        let (free, confined): (Vec<_>, Vec<_>) =
            corps.partition(|it| movement::is_unconfined(board, *it));
        for corps in [free, confined].into_iter().filter(|corps| !corps.is_empty()) {
            armies.extend(Army::new(board, at, corps, std::mem::take(&mut generals)));
        }
    }
    armies
}

/// The armies in the field of some sides, one to a province.
pub(super) fn armies_of(board: Board, wanted: impl Fn(&Piece) -> bool) -> Vec<Army> {
    let theirs = |piece: &PieceId| wanted(board.the(*piece));
    let mut places: Vec<_> =
        board.ids::<Corps>().filter(theirs).filter_map(|corps| board.place(corps)).collect();
    places.sort();
    places.dedup();
    let army = |at| {
        let generals = leaders::generals_in(board, at).filter(theirs).collect();
        Army::new(board, at, board.in_field(at).filter(theirs).collect(), generals)
    };
    places.into_iter().filter_map(army).collect()
}

pub(in crate::ai) fn foes(mind: &Mind) -> Vec<Army> {
    if mind.is_at_war() {
        armies_of(mind.board, |piece| mind.is_hostile(piece.side))
    } else {
        Vec::new()
    }
}
