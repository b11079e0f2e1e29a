//! Giving the orders of a naval war: on the map, in the side panel, and on forms.

mod course;
mod forms;
mod panel;
mod ships;

pub use course::show as map;
pub use forms::show as forms;
pub use panel::show as panel;

use super::Turn;
use crate::model::{Berth, Fleet, Order, PieceId, ProvinceId, SeaOrder, Switch};
use crate::rules::naval;
use ships::ShipsForm;

/// The fleets that the person at the screen has picked up.
#[derive(Default)]
pub struct NavalInput {
    /// The port or zone that they were picked from, until an order is given.
    at: Option<ProvinceId>,
    fleets: Vec<PieceId>,
    /// They are to attack an enemy in the zone that they sail to.
    hunting: bool,
    ships: Option<ShipsForm>,
}

impl NavalInput {
    /// After an order. The same fleets are picked up again if they are still to hand.
    pub fn put_down(&mut self) {
        (self.at, self.ships) = (None, None);
    }

    /// Picks up the fleets that can sail together from a newly chosen place.
    fn follow(&mut self, turn: Turn, at: Option<ProvinceId>) {
        if at.is_some() && self.at == at {
            return;
        }
        let board = turn.board();
        let own = at.map(|at| own_fleets(turn, at)).unwrap_or_default();
        let able = |fleet: &PieceId| naval::points_left(board, &[*fleet]) > 0;
        let mut fleets = std::mem::take(&mut self.fleets);
        fleets.retain(|fleet| own.contains(fleet) && able(fleet));
        if fleets.is_empty() {
            fleets =
                if own.iter().any(able) { own.into_iter().filter(able).collect() } else { own };
        }
        let berth = fleets.first().map(|fleet| board.berth(*fleet));
        fleets.retain(|fleet| Some(board.berth(*fleet)) == berth);
        fleets.truncate(if board.is_on(Switch::NoStacking) { 1 } else { usize::MAX });
        let hunting = !fleets.iter().any(|fleet| naval::is_laden(board, *fleet));
        *self = Self { at, fleets, hunting, ships: None };
    }

    fn sail(&self, to: Berth, attack: bool) -> Order {
        SeaOrder::Sail { fleets: self.fleets.clone(), to, attack }.into()
    }
}

fn own_fleets(turn: Turn, at: ProvinceId) -> Vec<PieceId> {
    turn.board()
        .here::<Fleet>(at)
        .filter(|fleet| turn.board().power_of(*fleet) == turn.power())
        .collect()
}

/// The ports and zones with fleets that have not moved.
pub fn waiting(turn: Turn) -> Vec<ProvinceId> {
    let board = turn.board();
    let fresh = naval::anchorages(board, turn.power())
        .into_iter()
        .filter(|(_, fleets)| fleets.iter().any(|it| board.move_state(*it).spent == 0));
    fresh.map(|(berth, _)| berth.province()).collect()
}
