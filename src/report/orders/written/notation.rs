//! The orders of a campaign in blocks as text: `raise infantry munich`.

use crate::engine::Board;
use crate::model::{
    Block, BlockKind, BlockOrder, BlockResult, Blocks, DEFENDER, Headquarters, Order, Province,
    Quality, unknown,
};
use crate::report::Misreading;
use crate::report::forces::vocabulary;
use crate::report::notation::{ROLES, find};
use crate::report::orders::in_turn::notation::number;
use crate::rules::forces::headquarters;

/// Each verb, with how it is used.
pub const VERBS: [(&str, &str); 8] = [
    ("assign", "assign HQ HQ|new [elite-|militia-]KIND=N..."),
    ("combine", "combine HQ KIND"),
    ("split", "split HQ KIND"),
    ("raise", "raise CORPS TOWN"),
    ("stock", "stock TOWN"),
    ("lead", "lead FROM"),
    ("reward", "reward HQ"),
    ("result", "result attacker|defender [HQ.BLOCK=LOST]..."),
];

/// `elite-hussar`, or for a regular one, `hussar`.
pub fn write_block(board: Board, Block(kind, quality): Block) -> String {
    let id = board.block_kind(kind).id;
    if quality == Quality::Regular { id.to_string() } else { format!("{}-{}", quality.word(), id) }
}

pub fn read_kind(board: Board, id: &str) -> Result<BlockKind, Misreading> {
    let what = format!("kind of {}", vocabulary(board).part);
    let found = board.block_kinds().find(|it| it.id == id).map(|it| it.kind);
    found.ok_or_else(|| unknown(&what, id, board.block_kinds().map(|it| it.id)).into())
}

pub fn read_block(board: Board, text: &str) -> Result<Block, Misreading> {
    let graded = Quality::ALL
        .into_iter()
        .find_map(|it| Some((it, text.strip_prefix(it.word())?.strip_prefix('-')?)));
    let (quality, kind) = graded
        .filter(|_| vocabulary(board).has_grades && board.block_kinds().all(|it| it.id != text))
        .unwrap_or((Quality::Regular, text));
    Ok(Block(read_kind(board, kind)?, quality))
}

pub fn read_blocks(board: Board, field: &str) -> Result<Blocks, Misreading> {
    let (block, count) =
        field.split_once('=').ok_or(Misreading::IsNot(field.to_string(), "BLOCK=NUMBER"))?;
    Ok(Blocks::of(read_block(board, block)?, number(count)?))
}

/// ` infantry=3 hussar=1`, each after a prefix.
pub fn write_blocks(board: Board, prefix: &str, all: &Blocks) -> String {
    all.each()
        .map(|(block, count)| format!(" {prefix}{}={count}", write_block(board, block)))
        .collect()
}

pub fn write(board: Board, order: &BlockOrder) -> String {
    let fields = |prefix: &str, all| write_blocks(board, prefix, all);
    let kind_of = |kind| &**board.blocks().row(kind).id;
    match *order {
        BlockOrder::Write { hq, errand, ref manner } => {
            super::marches::write(board, hq, errand, manner)
        }
        BlockOrder::Convoy { from, to } => {
            format!("convoy {} {}", board.slug(from), board.slug(to))
        }
        BlockOrder::Halt { from, to } => format!("halt {} {}", board.slug(from), board.slug(to)),
        BlockOrder::Assign { from, to, ref blocks } => {
            format!("assign {} {}{}", board.slug(from), board.slug(to), fields("", blocks))
        }
        BlockOrder::Combine { hq, kind } => format!("combine {} {}", board.slug(hq), kind_of(kind)),
        BlockOrder::Split { hq, kind } => format!("split {} {}", board.slug(hq), kind_of(kind)),
        BlockOrder::Raise { corps, at } => {
            format!("raise {} {}", *board.blocks().corps[usize::from(corps)].id, board.slug(at))
        }
        BlockOrder::Stock(at) => format!("stock {}", board.slug(at)),
        BlockOrder::Lead(from) => format!("lead {}", board.slug(from)),
        BlockOrder::Reward(hq) => format!("reward {}", board.slug(hq)),
        BlockOrder::Result(BlockResult { winner, ref losses, is_drawn }) => {
            let losses =
                losses.iter().map(|(hq, lost)| fields(&format!("{}.", board.slug(*hq)), lost));
            let winner = if is_drawn { "drawn" } else { ROLES[winner.min(DEFENDER)] };
            format!("result {winner}{}", losses.collect::<String>())
        }
    }
}

/// None if the words are not shaped like any of these orders.
pub fn read(board: Board, words: &[&str]) -> Result<Option<Order>, Misreading> {
    let town = |id| find::<Province>(board, "town", id);
    let hq = |id| find::<Headquarters>(board, "headquarters", id);
    let order = match *words {
        ["assign", from, to, ref fields @ ..] => {
            let from = hq(from)?;
            let spare =
                || headquarters::offshoot(board, from).ok_or(Misreading::NoSpareHeadquarters);
            let blocks =
                fields.iter().map(|field| read_blocks(board, field)).sum::<Result<_, _>>()?;
            BlockOrder::Assign { from, to: if to == "new" { spare() } else { hq(to) }?, blocks }
        }
        ["combine", who, kind] => {
            BlockOrder::Combine { hq: hq(who)?, kind: read_kind(board, kind)? }
        }
        ["split", who, kind] => BlockOrder::Split { hq: hq(who)?, kind: read_kind(board, kind)? },
        ["raise", id, at] | ["raise", id, "corps", at] => {
            let ids = board.blocks().corps.iter().map(|row| &**row.id);
            let corps = ids
                .clone()
                .position(|known| known == id)
                .ok_or_else(|| unknown("kind of corps", id, ids))?;
            BlockOrder::Raise { corps: corps as u8, at: town(at)? }
        }
        ["stock", at] => BlockOrder::Stock(town(at)?),
        ["lead", from] => BlockOrder::Lead(town(from)?),
        ["reward", who] => BlockOrder::Reward(hq(who)?),
        ["result", winner @ ("attacker" | "defender" | "drawn"), ref fields @ ..] => {
            let loss = |field: &&'_ str| {
                let (who, lost) = field
                    .split_once('.')
                    .ok_or(Misreading::IsNot(field.to_string(), "HQ.BLOCK=NUMBER"))?;
                Ok((find::<Headquarters>(board, "headquarters", who)?, read_blocks(board, lost)?))
            };
            let losses = fields.iter().map(loss).collect::<Result<_, Misreading>>()?;
            BlockOrder::Result(BlockResult {
                winner: ROLES.iter().position(|role| *role == winner).unwrap_or(DEFENDER),
                losses,
                is_drawn: winner == "drawn",
            })
        }
        _ => return Ok(None),
    };
    Ok(Some(order.into()))
}
