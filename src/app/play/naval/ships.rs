//! The form for moving ships between fleets, laying them up and cutting them down.

use bevy_egui::egui::Ui;

use crate::app::panels::forces::factors::province;
use crate::app::play::Turn;
use crate::app::play::battle::Form;
use crate::app::play::transfer::{Counts, Transfer, TransferRow};
use crate::app::widgets;
use crate::model::{
    Factors, Fleet, Piece, PieceId, ProvinceId, SeaOrder, Switch, TroopType, Troops, Yard,
};
use crate::report::naval;

pub struct ShipsForm {
    pieces: Vec<PieceId>,
    transfer: Transfer<Option<PieceId>>,
}

impl ShipsForm {
    /// None where there are no friendly ships, or nothing to be done with them.
    pub fn new(turn: Turn, at: ProvinceId) -> Option<Self> {
        let board = turn.board();
        let friendly = |it: &PieceId| {
            board
                .get::<Piece>(*it)
                .is_some_and(|it| board.are_friends(board.side(turn.power()), it.side))
        };
        let pieces = board.here::<Yard>(at).chain(board.here::<Fleet>(at));
        let pieces: Vec<_> =
            pieces.filter(|it| friendly(it) && board.troops(*it).ship.0 > 0).collect();
        let from = *pieces.iter().min_by_key(|it| board.power_of(**it) != turn.power())?;
        let to = pieces.iter().copied().find(|it| *it != from && board.get::<Fleet>(*it).is_some());
        let useful =
            to.is_some() || board.is_on(Switch::LaidUpShips) || board.is_on(Switch::Hulking);
        let moved = Counts::of_troops(Troops::of(TroopType::Ship, Factors(1)));
        useful.then_some(Self { pieces, transfer: Transfer { from: Some(from), to, moved } })
    }

    /// Returns whether it was cancelled.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) -> bool {
        let board = form.turn.board();
        let row = |&piece: &PieceId| TransferRow {
            holder: Some(piece),
            name: province::name(board, piece).to_string(),
            holding: naval::manifest(board, piece),
            gives: true,
            takes: board.has::<Fleet>(piece),
        };
        let rows: Vec<_> = self.pieces.iter().map(row).collect();
        let held = |piece: Option<PieceId>| {
            Counts::of_troops(Troops::of(TroopType::Ship, board.troops_of(piece.as_slice()).ship))
        };
        self.transfer.show((ui, board), &rows, held, |_, _| {});
        let Transfer { from: Some(from), to, .. } = self.transfer else { return true };
        let ships = self.transfer.moved.troops().ship;
        widgets::footer(ui, |ui| {
            if to.is_some() {
                form.offer_as(
                    ui,
                    widgets::gold("Move them"),
                    SeaOrder::Shift { from, to, ships }.into(),
                );
            }
            if board.is_on(Switch::LaidUpShips) {
                form.offer_as(
                    ui,
                    widgets::plain("Lay up"),
                    SeaOrder::Shift { from, to: None, ships }.into(),
                );
            }
            if board.is_on(Switch::Hulking) {
                form.offer_as(ui, widgets::plain("Cut down"), SeaOrder::Hulk(from, ships).into());
            }
            if ui.add(widgets::plain("All")).clicked() {
                self.transfer.moved = held(Some(from));
            }
            ui.add(widgets::plain("Cancel")).clicked()
        })
    }
}
