//! Troops counted in blocks, under headquarters.

use std::cmp::Reverse;

use super::headquarters::{self, man};
use super::{Counting, Gait, OnRoads, Tranche, TroopKind};
use crate::engine::{Board, Journal};
use crate::model::{
    AnyFact, Arm, Block, BlockKind, BlockNews, Blocks, Corps, Going, Headquarters, KindRow,
    MOST_BLOCKS, PieceId, PowerId, ProvinceId, Quality,
};
use crate::rules::gauges;

pub(super) struct InBlocks;

/// Nothing for those that the viewer may not see into.
pub fn blocks_of(board: Board, hqs: impl IntoIterator<Item = PieceId>) -> Blocks {
    hqs.into_iter()
        .filter_map(|hq| board.get::<Blocks>(hq))
        .fold(Blocks::default(), |all, more| all + more)
}

/// A corps that cannot be seen into is taken to be made up as those are that can be, and to be of its
/// estimated size, or else of theirs.
fn supposed_blocks(board: Board, piece: PieceId) -> Vec<AnyFact> {
    if board.has::<Blocks>(piece) || !board.has::<Corps>(piece) {
        return Vec::new();
    }
    let is_like = |it: &PieceId| {
        board.has::<Corps>(*it) && super::is_afloat(board, *it) == super::is_afloat(board, piece)
    };
    let seen: Vec<_> = board.ids::<Blocks>().filter(is_like).collect();
    let whole: u32 = seen.iter().filter_map(|it| board.strength(*it)).sum();
    let manned = seen.iter().filter(|it| board.strength(**it) > Some(0)).count() as u32;
    let is_known = board.place(piece).is_some() || board.sighting(piece).is_some();
    let size = board.supposed_strength(piece).unwrap_or(whole / manned.max(1));
    let all = blocks_of(board, seen);
    // Each kind's rounding is carried to the next.
    let mut owed = whole / 2;
    let mut blocks = Blocks::default();
    for (block, count) in all.each().filter(|_| is_known) {
        owed += u32::from(count) * size;
        blocks = blocks + &Blocks::of(block, (owed / whole.max(1)).min(MOST_BLOCKS.into()) as u16);
        owed %= whole.max(1);
    }
    if blocks.is_empty() && is_known {
        blocks = Blocks::regular(BlockKind(0), 1);
    }
    vec![blocks.into()]
}

/// What each block counts for, by its kind, added up.
fn sum(board: Board, hqs: &[PieceId], each: impl Fn(&KindRow) -> u32) -> u32 {
    let of_kind = |(Block(kind, _), count)| each(board.blocks().row(kind)) * u32::from(count);
    blocks_of(board, hqs.iter().copied()).each().map(of_kind).sum()
}

impl Counting for InBlocks {
    fn measure(&self, _: Board) -> &'static str {
        "block"
    }

    fn tranches<'w>(&self, board: Board<'w>, piece: PieceId) -> Vec<Tranche<'w>> {
        let tranche = |(block, count): (Block, u16)| Tranche {
            item: TroopKind::Block(block),
            kind: board.block_kind(block.0).id,
            grade: block.1.word(),
            count: count.into(),
        };
        blocks_of(board, [piece]).each().map(tranche).collect()
    }

    fn supposed(&self, board: Board, piece: PieceId, _: u32) -> Vec<AnyFact> {
        supposed_blocks(board, piece)
    }

    fn gait(&self, board: Board, corps: PieceId) -> Gait {
        super::gait_on_roads(board, corps)
    }

    fn lose(&self, journal: &mut Journal, hq: PieceId, count: u32) {
        let had = journal.latest::<Blocks>(hq).cloned().unwrap_or_default();
        let (_, lost) = casualties(vec![(hq, had.clone())], count).remove(0);
        if lost.is_empty() {
            return;
        }
        let left = had - &lost;
        let told = journal.board().confidants(hq);
        journal.tell(BlockNews::Wasted { hq, blocks: lost }).only_for(told);
        man(journal, hq, left.clone());
        rally(journal, vec![(hq, left)]);
    }

    fn raise(&self, journal: &mut Journal, power: PowerId, kind: &str, at: ProvinceId) {
        headquarters::raise_corps(journal, power, kind, at);
    }

    fn on_roads(&self) -> Option<&dyn OnRoads> {
        Some(self)
    }
}

impl OnRoads for InBlocks {
    fn pace(&self, board: Board, piece: PieceId) -> u8 {
        let tables = board.blocks();
        let blocks = blocks_of(board, [piece]);
        let slowest = blocks.each().map(|(Block(kind, _), _)| tables.row(kind).pace).min();
        slowest.unwrap_or(tables.headquarters.pace)
    }

    fn forced(&self, board: Board) -> u8 {
        *board.blocks().headquarters.forced
    }

    fn obedience(&self, board: Board, hq: PieceId) -> u8 {
        let rating = board.the::<Headquarters>(hq).rating;
        let mut reached = board.blocks().headquarters.obeys.iter().take(rating.into());
        reached.next_back().map_or(100, |percent| **percent)
    }

    fn scouting(&self, board: Board, hqs: &[PieceId]) -> u32 {
        sum(board, hqs, |row| row.scouting.into())
    }

    fn foot_and_horse(&self, board: Board, hqs: &[PieceId]) -> u32 {
        sum(board, hqs, |row| matches!(row.arm, Arm::Infantry | Arm::Cavalry).into())
    }

    /// A hidden corps is taken for a new one, made up to its estimated size.
    fn worth(&self, board: Board, hqs: &[PieceId], going: Going) -> u64 {
        let tables = board.blocks();
        let hidden = hqs.iter().filter(|hq| board.has::<Corps>(**hq) && !board.has::<Blocks>(**hq));
        let worth = |(Block(kind, quality), count): (Block, u16)| {
            let (row, (militia, regular, elite)) = (tables.row(kind), tables.combat.quality);
            let going = match row.arm {
                Arm::Cavalry => going.cavalry,
                Arm::Artillery => going.artillery,
                _ => 100,
            };
            let parts = [*row.worth, [militia, regular, elite][quality as usize], going];
            u64::from(count) * parts.map(u64::from).iter().product::<u64>() / 100
        };
        let guess = |hq: &PieceId| {
            let new = tables.muster(&tables.corps[0]);
            let size = board.supposed_strength(*hq).unwrap_or(new.total());
            new.each().map(worth).sum::<u64>() * u64::from(size) / u64::from(new.total().max(1))
        };
        blocks_of(board, hqs.iter().copied()).each().map(worth).chain(hidden.map(guess)).sum()
    }

    fn die(&self, board: Board) -> u8 {
        *board.blocks().combat.sides
    }

    /// They are regular blocks of its commonest kind.
    fn replace(&self, journal: &mut Journal, hq: PieceId, count: u32) -> u32 {
        let had = journal.latest::<Blocks>(hq).cloned().unwrap_or_default();
        let Some((Block(kind, _), _)) = had.each().min_by_key(|it| Reverse(it.1)) else { return 0 };
        let count = count.min(u32::from(MOST_BLOCKS).saturating_sub(had.total()));
        man(journal, hq, had + &Blocks::regular(kind, count as u16));
        count
    }
}

/// Each falls on the largest command, and in it on the poorest block of the commonest kind.
pub fn casualties(before: Vec<(PieceId, Blocks)>, count: u32) -> Vec<(PieceId, Blocks)> {
    let mut left = before.clone();
    for _ in 0..count {
        let Some((_, blocks)) = left.iter_mut().min_by_key(|it| Reverse(it.1.total())) else {
            break;
        };
        let of_kind =
            |kind| Quality::ALL.map(|it| blocks.count(Block(kind, it))).iter().sum::<u16>();
        let hit = blocks.each().map(|it| it.0).min_by_key(|it| (Reverse(of_kind(it.0)), *it));
        *blocks = blocks.clone() - &hit.map(|block| Blocks::of(block, 1)).unwrap_or_default();
    }
    before.into_iter().zip(left).map(|((hq, had), (_, has))| (hq, had - &has)).collect()
}

/// A remnant too small for a headquarters joins the largest other of its power, or else scatters.
/// Returns those that still have blocks.
pub fn rally(journal: &mut Journal, mut left: Vec<(PieceId, Blocks)>) -> Vec<PieceId> {
    let board = journal.board();
    let least = *journal.board().blocks().headquarters.least_blocks;
    while let Some(place) = left.iter().position(|it| it.1.total() < least.into()) {
        let (hq, remnant) = left.remove(place);
        let others = left
            .iter_mut()
            .filter(|it| board.power_of(it.0) == board.power_of(hq) && !it.1.is_empty());
        let host = others.min_by_key(|it| Reverse(it.1.total())).filter(|_| !remnant.is_empty());
        journal.tell(BlockNews::BrokenUp { hq, into: host.as_ref().map(|it| it.0) });
        man(journal, hq, Blocks::default());
        if let Some((host, blocks)) = host {
            gauges::pool(journal, *host, [(hq, remnant.total()), (*host, blocks.total())]);
            *blocks = blocks.clone() + &remnant;
            man(journal, *host, blocks.clone());
        }
    }
    left.into_iter().map(|(hq, _)| hq).collect()
}
