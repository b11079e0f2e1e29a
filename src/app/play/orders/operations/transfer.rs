//! The form for moving units to another corps or fleet, to a new one, or to another regime.

use bevy_egui::egui::Ui;

use super::free;
use crate::app::play::Turn;
use crate::app::play::battle::Form;
use crate::app::play::orders::in_turn::small;
use crate::app::play::transfer::{Counts, Transfer, TransferRow};
use crate::app::widgets::{self, aside};
use crate::model::{Blocks, Card, Fleet, Gift, PieceId, PowerId, ProvinceId, RegimeOrder};
use crate::report::forces::regimes;
use crate::report::words;
use crate::rules::forces::{self, units};
use crate::rules::powers::realms;

#[derive(Clone, Copy, PartialEq)]
enum UnitHolder {
    New,
    Piece(PieceId),
    Regime(PowerId),
}

pub struct UnitsForm {
    at: ProvinceId,
    transfer: Transfer<UnitHolder>,
}

fn givers(turn: Turn<'_>, at: ProvinceId) -> impl Iterator<Item = PieceId> {
    free(turn, at).filter(move |it| turn.board().has::<Blocks>(*it))
}

impl UnitsForm {
    /// None where the seat has no units.
    pub fn new(turn: Turn, at: ProvinceId, picked: &[PieceId]) -> Option<Self> {
        let from = givers(turn, at).min_by_key(|it| !picked.contains(it))?;
        Some(Self { at, transfer: Transfer::new(UnitHolder::Piece(from), UnitHolder::New) })
    }

    fn rows(&self, turn: Turn, ships: bool) -> Vec<TransferRow<UnitHolder>> {
        let board = turn.board();
        let piece = |it| TransferRow {
            holder: UnitHolder::Piece(it),
            name: words::sentence(&regimes::title(board, it)),
            holding: regimes::size(board, board.the(it)),
            gives: true,
            takes: board.has::<Fleet>(it) == ships,
        };
        let taker = |holder, name| TransferRow {
            holder,
            name,
            holding: String::new(),
            gives: false,
            takes: true,
        };
        let new = taker(UnitHolder::New, if ships { "A new fleet" } else { "A new corps" }.into());
        let others = realms::living(board).filter(|it| *it != turn.power());
        let gifts = others
            .map(|it| taker(UnitHolder::Regime(it), format!("{}, as a gift", board.name(it))));
        givers(turn, self.at).map(piece).chain([new]).chain(gifts).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        let turn = form.turn;
        let board = form.turn.board();
        let is_chosen = |it: &PieceId| self.transfer.from == UnitHolder::Piece(*it);
        let Some(from) = givers(turn, self.at).min_by_key(|it| !is_chosen(it)) else {
            ui.label(aside(format!("Nothing is left at {}.", board.name(self.at))));
            return;
        };
        let ships = board.has::<Fleet>(from);
        let rows = self.rows(turn, ships);
        let transfer = &mut self.transfer;
        transfer.from = UnitHolder::Piece(from);
        if !rows.iter().any(|row| row.takes && row.holder == transfer.to) {
            transfer.to = UnitHolder::New;
        }
        let held = Counts::of_blocks(&forces::blocks_of(board, [from]));
        transfer.show((ui, board), &rows, |_| held.clone(), |_, _| {});

        let assign = |to| RegimeOrder::Assign { from, to, blocks: transfer.moved.blocks() }.into();
        let order = match transfer.to {
            UnitHolder::New => units::spare(board, turn.power(), ships).map(assign),
            UnitHolder::Piece(to) => Some(assign(to)),
            UnitHolder::Regime(to) => {
                Some(Card::Give(to, Gift::Units(from, transfer.moved.blocks())).into())
            }
        };
        widgets::footer(ui, |ui| {
            let button = widgets::gold("Move these");
            match order {
                Some(order) => form.offer_as(ui, button, order),
                None => _ = widgets::offer(ui, button, Err("The regime can form no more.".into())),
            }
            if ui.add(small("All")).clicked() {
                transfer.moved = held;
            }
        });
        if !form.orders.is_empty() {
            transfer.moved = Counts::default();
        }
    }
}
