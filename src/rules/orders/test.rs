//! The orders test: a percentile roll against the commander's rating.

use crate::engine::{Board, Journal};
use crate::model::*;

pub struct OrdersTest {
    pub rating: u8,
    pub modifiers: Vec<Modifier>,
}

pub fn orders_test(board: Board, corps: PieceId, attached: Option<PieceId>) -> OrdersTest {
    let help = |leader| {
        let by = -i32::from(board.the::<Bonus>(leader).orders);
        Modifier { why: Why::Leader(leader), by }
    };
    let modifiers = attached.map(help).into_iter().collect();
    OrdersTest { rating: board.the::<Commander>(corps).rating, modifiers }
}

impl OrdersTest {
    /// The chance of passing, as a percentage.
    pub fn chance(&self) -> i32 {
        (i32::from(self.rating) - net(&self.modifiers)).clamp(0, 100)
    }

    pub(super) fn take(self, journal: &mut Journal) -> Roll {
        Roll { modifiers: self.modifiers, target: Some(self.rating.into()), ..journal.roll(100) }
    }
}
