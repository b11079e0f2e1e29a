//! Troops counted in units of a regime, which weigh so many CEH each.

use super::blocks::InBlocks;
use super::{Counting, Gait, Tranche, units};
use crate::engine::{Board, Journal};
use crate::model::{
    AnyFact, Attack, Block, Blocks, Ceh, Fitness, Fleet, Happening, Location, PieceId, PowerId,
    Provenance, ProvinceId, Quality, Refusal, RegimeRefusal, require,
};

pub(super) struct InCeh;

impl Counting for InCeh {
    fn measure(&self, _: Board) -> &'static str {
        "CEH"
    }

    fn tranches<'w>(&self, board: Board<'w>, piece: PieceId) -> Vec<Tranche<'w>> {
        InBlocks.tranches(board, piece)
    }

    fn supposed(&self, board: Board, piece: PieceId, lot: u32) -> Vec<AnyFact> {
        InBlocks.supposed(board, piece, lot)
    }

    fn admits(&self, board: Board, piece: PieceId, Block(kind, quality): Block) -> bool {
        quality == Quality::Regular
            && board.regimes().row(kind).is_ship() == board.has::<Fleet>(piece)
    }

    fn check_room(&self, board: Board, _: PieceId, units: &Blocks) -> Result<(), Refusal> {
        let room = board.regimes().room(units);
        require(board.regimes().ceh(units) <= room, RegimeRefusal::Overfull(room))
    }

    fn gait(&self, board: Board, corps: PieceId) -> Gait {
        let has_moved = board.get::<Fitness>(corps).is_some_and(|it| it.moved);
        if has_moved { Gait::Marched } else { Gait::Stood }
    }

    fn lose(&self, journal: &mut Journal, corps: PieceId, count: u32) {
        let board = journal.board();
        let had = journal.latest::<Blocks>(corps).cloned().unwrap_or_default();
        let lost = units::casualties(board.regimes(), &had, Ceh(count));
        if !lost.is_empty() && !board.has::<Attack>(corps) {
            let count = board.regimes().ceh(&lost).0;
            journal.tell(Happening::Wasted { corps, count }).only_for(board.confidants(corps));
            units::man(journal, corps, had - &lost);
        }
    }

    /// `kind` is a kind of unit. One is raised, as a corps of its own.
    fn raise(&self, journal: &mut Journal, power: PowerId, kind: &str, at: ProvinceId) {
        let board = journal.board();
        let kind = board.block_kinds().find(|it| it.id == kind).map(|it| it.kind);
        let is_free = |it: &PieceId| journal.latest::<Location>(*it).is_none();
        let corps = units::spares(board, power, false).find(is_free);
        let is_open = !board.is_sea(at) && units::check_room(board, power, at).is_ok();
        if let Some((kind, corps)) = kind.zip(corps).filter(|_| is_open) {
            let unit = (Blocks::regular(kind, 1), Provenance::Levied);
            units::muster(journal, power, (corps, at), unit);
        }
    }
}
