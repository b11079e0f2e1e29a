//! The form for reorganising: blocks change headquarters, and in a build their quality too.

use bevy_egui::egui::Ui;

use crate::app::play::Turn;
use crate::app::play::battle::Form;
use crate::app::play::orders::in_turn::small;
use crate::app::play::transfer::{Counts, Transfer, TransferRow};
use crate::app::widgets;
use crate::model::{Block, BlockOrder, Corps, PieceId, ProvinceId, Quality, Question, SeatId};
use crate::report::words;
use crate::rules::forces::{self, TroopKind, headquarters};

pub struct ReorganiseForm {
    seat: SeatId,
    pub at: ProvinceId,
    /// None is a new headquarters.
    transfer: Transfer<Option<PieceId>>,
}

fn present(turn: Turn, at: ProvinceId) -> Vec<PieceId> {
    let own = headquarters::commands(turn.board(), turn.power());
    own.filter(|it| it.1 == at && turn.board().battle_in(at).is_none()).map(|it| it.0).collect()
}

impl ReorganiseForm {
    /// None where the seat has no blocks.
    pub fn new(turn: Turn, at: ProvinceId) -> Option<Self> {
        let from = present(turn, at).into_iter().find(|hq| turn.board().has::<Corps>(*hq))?;
        Some(Self { seat: turn.seat, at, transfer: Transfer::new(Some(from), None) })
    }

    /// Itself, for as long as it can be filled in. Its headquarters may have been closed.
    pub fn kept(self, turn: Turn) -> Option<Self> {
        if !matches!(turn.prompt.question, Question::Orders | Question::Recruit)
            || self.seat != turn.seat
        {
            return None;
        }
        let here = present(turn, self.at);
        let mut chosen = [self.transfer.from, self.transfer.to].into_iter().flatten();
        if chosen.all(|hq| here.contains(&hq)) { Some(self) } else { Self::new(turn, self.at) }
    }

    /// Returns whether it is done with.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) -> bool {
        let turn = form.turn;
        let board = form.turn.board();
        let transfer = &mut self.transfer;
        let row = |hq: Option<PieceId>| TransferRow {
            holder: hq,
            name: hq.map_or("A new headquarters", |hq| board.name(hq)).into(),
            holding: hq
                .and_then(|hq| board.strength(hq))
                .map_or(String::new(), |it| words::count(it, "block")),
            gives: hq.is_some(),
            takes: true,
        };
        let rows: Vec<_> =
            present(turn, self.at).into_iter().map(Some).chain([None]).map(row).collect();
        let held = |hq| Counts::of_blocks(&forces::blocks_of(board, hq));
        let Some(from) = transfer.from else { return true };
        transfer.show((ui, board), &rows, held, |ui, item| exchanges(ui, form, from, item));

        let to = transfer.to.or(headquarters::offshoot(board, from)).unwrap_or(from);
        let order = BlockOrder::Assign { from, to, blocks: transfer.moved.blocks() };
        let done = widgets::footer(ui, |ui| {
            form.offer_as(ui, widgets::gold("Hand them over"), order.into());
            if ui.add(widgets::plain("All")).clicked() {
                transfer.moved = held(Some(from));
            }
            ui.add(widgets::plain("Done")).clicked()
        });
        if !form.orders.is_empty() {
            transfer.moved = Counts::default();
        }
        done
    }
}

fn exchanges(ui: &mut Ui, form: &mut Form, hq: PieceId, item: TroopKind) {
    if let (Question::Recruit, TroopKind::Block(Block(kind, Quality::Regular))) =
        (form.turn.prompt.question, item)
    {
        ui.horizontal(|ui| {
            let combine = BlockOrder::Combine { hq, kind };
            let split = BlockOrder::Split { hq, kind };
            form.offer_as(ui, small("2 for an elite and a militia"), combine.into());
            form.offer_as(ui, small("1 for 2 militia"), split.into());
        });
    }
}
