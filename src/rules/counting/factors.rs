//! Troops counted in factors.

use super::{Counting, Gait, Item, Tranche};
use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::{movement, muster, supply};

pub(super) struct InFactors;

impl Counting for InFactors {
    fn measure(&self) -> &'static str {
        "factor"
    }

    fn tranches<'w>(&self, board: Board<'w>, piece: PieceId) -> Vec<Tranche<'w>> {
        let tranche = |(kind, count): (TroopType, Factors)| Tranche {
            item: Item::Troops(kind),
            kind: kind.word(),
            grade: Quality::Regular.word(),
            count: count.0,
        };
        board.troops(piece).each().map(tranche).collect()
    }

    fn gait(&self, board: Board, corps: PieceId) -> Gait {
        match board.move_state(corps).spent {
            0 => Gait::Stood,
            spent if spent > movement::allowance(board, corps) => Gait::Forced,
            _ => Gait::Marched,
        }
    }

    /// The last factor is spared, as a siege or a leader may depend on it.
    fn lose(&self, journal: &mut Journal, corps: PieceId, count: u32) {
        let troops = journal.latest::<Troops>(corps).copied().unwrap_or_default();
        let lost = supply::toll(troops, count.min(troops.total().0.saturating_sub(1)), false);
        if !lost.is_empty() {
            let told = journal.board().confidants(corps);
            journal.tell(Happening::Wasted { corps, count: lost.total().0 }).only_for(told);
            muster::man(journal, corps, troops - lost);
        }
    }

    /// `kind` is a class of corps.
    fn raise(&self, journal: &mut Journal, power: PowerId, kind: &str, at: ProvinceId) {
        muster::levy(journal, power.nation(), kind, at);
    }
}
