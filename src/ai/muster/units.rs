//! Keeping a regime's corps full.

use crate::ai::advice::{Advice, Reason};
use crate::ai::context::AiContext;
use crate::ai::orders::operations::{corps, is_led};
use crate::model::{Auxiliary, Ceh, PieceId, ProvinceId, RegimeOrder};
use crate::rules::forces::units;

/// A corps with no leader gives what it can to the first beside it that has one, or that is larger.
pub fn merge(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let tables = ai.board.regimes();
    let is_field = |it: PieceId| {
        let is_slow = tables.each(board.the(it)).any(|(row, _)| *row.pace > 100);
        !is_slow && !board.has::<Auxiliary>(it) && !units::has_coastal_guns(ai.board, it)
    };
    let standing = |it| (is_led(ai, it), board.strength(it), it);
    let transfer = |(from, at): (PieceId, ProvinceId)| {
        let room = |it| *tables.formations.corps_ceh - units::ceh(board, [it]);
        let takers = board
            .corps_in(at)
            .filter(|it| is_field(*it) && standing(*it) > standing(from) && room(*it) > Ceh(3));
        let to = takers.max_by_key(|it| (is_led(ai, *it), room(*it)))?;
        let blocks = units::casualties(tables, board.the(from), room(to) - Ceh(1));
        Some(Reason::Recruits.so(RegimeOrder::Assign { from, to, blocks }))
    };
    corps(ai).filter(|it| !is_led(ai, it.0) && is_field(it.0)).filter_map(transfer).collect()
}
