//! A battle between blocks on the hex field.

use super::blocks_of;
use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::battle::at_hand;
use crate::rules::hex_field::{self, Detachment, Host};

/// An army that comes late counts for its share of the day, as it does by dice. A general's rating and
/// his baggage are cards in his hand.
fn host<'w>(board: Board<'w>, wing: &Wing) -> Host<'w, (PieceId, Block)> {
    let (tables, nation) = (board.blocks(), wing.power.nation());
    let (day, mut troops) = (u32::from(*tables.combat.turns), Vec::new());
    for army in &wing.armies {
        let present =
            100 * day.saturating_sub(army.arrives.map_or(0, |turn| u32::from(turn) - 1)) / day;
        for &hq in &army.hqs {
            troops.extend(blocks_of(board, [hq]).each().map(|(block, count)| Detachment {
                source: (hq, block),
                nation,
                troops: (&**tables.row(block.0).id, block.1.word()),
                count: count.into(),
                present,
            }));
        }
    }
    let best = wing.hqs().map(|hq| board.the::<Headquarters>(hq).rating).max().unwrap_or(0);
    let skill = best.saturating_sub(*tables.headquarters.army_rating) + u8::from(wing.trains > 0);
    let skill = i32::from(skill) + net(&wing.spirit);
    Host { troops, leaders: wing.hqs().map(|hq| (nation, board.name(hq).into())).collect(), skill }
}

/// None until it has been fought out.
pub(super) fn fight(journal: &mut Journal) -> Option<BlockResult> {
    let (board, (id, _)) = (journal.board(), at_hand(journal));
    let wings = &board.the::<BlockBattle>(id).wings;
    let (Decision { winner, .. }, mut losses) =
        hex_field::contest(journal, wings.each_ref().map(|it| host(board, it)))?;
    // The winner must have a block left to hold the field with.
    if losses[winner].iter().map(|it| it.1).sum::<u32>()
        == blocks_of(board, wings[winner].hqs()).total()
    {
        losses[winner][0].1 -= 1;
    }
    let losses = losses
        .into_iter()
        .flatten()
        .map(|((hq, block), lost)| (hq, Blocks::of(block, lost as u16)));
    Some(BlockResult { winner, losses: losses.collect() })
}
