//! The questions of a campaign in blocks, and what each answer would mean.

use crate::engine::Board;
use crate::model::{
    Battle, Block, BlockOrder, BlockResult, DEFENDER, Headquarters, Prompt, Quality, Seat, SeatId,
};
use crate::report::forces::blocks::{block, blocks};
use crate::report::marches;
use crate::report::words::{count, short};
use crate::rules::{self, forces};

pub fn label(board: Board, seat: SeatId, order: &BlockOrder) -> String {
    let regular = |kind| block(board, Block(kind, Quality::Regular));
    let battle = || board.the::<Prompt>(seat).battle().map(|id| board.the::<Battle>(id));
    match *order {
        BlockOrder::Write { hq, errand, ref manner } => {
            format!("{}: {}", short(board, hq), marches::errand(board, hq, errand, manner))
        }
        BlockOrder::Convoy { from, to } => {
            format!("Send a logistics point from {} to {}", board.name(from), board.name(to))
        }
        BlockOrder::Halt { from, to } => {
            format!("Strike out the convoy from {} to {}", board.name(from), board.name(to))
        }
        BlockOrder::Assign { from, to, blocks: ref moved } => {
            let new = if board.place(to).is_none() { "a new " } else { "" };
            format!(
                "{} gives {} to {new}{}",
                board.name(from),
                blocks(board, moved),
                board.name(to)
            )
        }
        BlockOrder::Combine { hq, kind } => {
            format!("{}: 2 {} become 1 elite and 1 militia", board.name(hq), regular(kind))
        }
        BlockOrder::Split { hq, kind } => {
            format!("{}: 1 {} becomes 2 militia", board.name(hq), regular(kind))
        }
        BlockOrder::Raise { corps, at } => format!(
            "Raise the next {} at {}",
            *board.blocks().corps[usize::from(corps)].name,
            board.name(at)
        ),
        BlockOrder::Stock(at) => format!("Lay up a logistics point at {}", board.name(at)),
        BlockOrder::Lead(from) => {
            let side = board.the::<Seat>(seat).side;
            let mut army = battle().map(|it| board.force(it.province, side)).unwrap_or_default();
            army.retain(|hq| rules::movement::came_from(board, *hq) == Some(from));
            let scouting = forces::on_roads(board).scouting(board, &army);
            let army = forces::blocks_of(board, army);
            format!(
                "From {}: {}, scouting {scouting}",
                board.name(from),
                count(army.total(), "block")
            )
        }
        BlockOrder::Reward(hq) => {
            let rating = board.the::<Headquarters>(hq).rating;
            let at = board.place(hq).map_or("", |at| board.name(at));
            format!("{} at {at}: from {rating} to {}", board.name(hq), rating + 1)
        }
        BlockOrder::Result(BlockResult { winner, ref losses, is_drawn: false })
            if losses.is_empty() =>
        {
            format!(
                "{} won, with no losses",
                battle().map_or("", |it| board.name(it.sides[winner.min(DEFENDER)]))
            )
        }
        BlockOrder::Result(_) => "Enter the result".into(),
    }
}
