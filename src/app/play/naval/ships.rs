//! The form for moving ships between fleets, laying them up and cutting them down.

use bevy_egui::egui::{Grid, Ui};

use crate::app::panels::land::province;
use crate::app::play::Turn;
use crate::app::play::forms::Form;
use crate::app::play::land::small;
use crate::app::widgets::{self, aside};
use crate::model::*;
use crate::report::naval;

pub struct Draft {
    pieces: Vec<PieceId>,
    from: PieceId,
    to: Option<PieceId>,
    ships: u32,
}

impl Draft {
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
        useful.then_some(Self { pieces, from, to, ships: 1 })
    }

    /// Returns whether it was cancelled.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) -> bool {
        let board = form.turn.board();
        Grid::new("ships").spacing([10.0, 3.0]).show(ui, |ui| {
            for &piece in &self.pieces {
                ui.label(province::name(board, piece));
                ui.label(aside(naval::manifest(board, piece)));
                if ui.add(small("From").selected(self.from == piece)).clicked() {
                    self.from = piece;
                }
                if board.get::<Fleet>(piece).is_some()
                    && ui.add(small("To").selected(self.to == Some(piece))).clicked()
                {
                    self.to = Some(piece);
                }
                ui.end_row();
            }
        });
        let most = board.troops(self.from).ship.0;
        self.ships = self.ships.min(most);
        widgets::stepper(ui, "Ships", &mut self.ships, most);
        let (from, ships) = (self.from, Factors(self.ships));
        widgets::footer(ui, |ui| {
            if self.to.is_some() {
                form.offer_as(
                    ui,
                    widgets::gold("Move them"),
                    SeaOrder::Shift { from, to: self.to, ships }.into(),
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
                self.ships = most;
            }
            ui.add(widgets::plain("Cancel")).clicked()
        })
    }
}
