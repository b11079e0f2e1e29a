//! Each way of giving orders: on the map, in the side panel, and on forms.

pub mod cards;
pub mod in_turn;
pub mod operations;
pub mod standing;
pub mod written;

use bevy_egui::egui::{Context, Rect, Ui};

use super::{Session, Turn, battle, diplomacy, naval};
use crate::app::map::MapView;
use crate::app::panels::selection::Selection;
use crate::engine::Board;
use crate::model::{CountedIn, Order, Question};

#[derive(Clone, Copy, PartialEq)]
pub enum Controls {
    Cards,
    Written,
    InTurn,
    Sailing,
    Operations,
}

impl Controls {
    /// Those that a campaign has unless a question calls for others.
    pub fn usual(board: Board) -> Self {
        match board.counted_in() {
            CountedIn::Figures | CountedIn::Blocks => Self::Cards,
            CountedIn::Factors => Self::InTurn,
            CountedIn::Ceh => Self::Operations,
        }
    }

    pub(super) fn of(board: Board, turn: Option<Turn>) -> Self {
        match turn.map(|turn| turn.prompt.question) {
            Some(Question::Sail) => Self::Sailing,
            Some(Question::Orders) => Self::Written,
            _ => Self::usual(board),
        }
    }

    /// What has yet to be given orders.
    pub(super) fn waiting(self, turn: Turn) -> Vec<Selection> {
        let places = match self {
            Self::Cards => return cards::movable(turn).into_iter().map(Selection::Piece).collect(),
            Self::Written => written::waiting(turn),
            Self::InTurn if turn.prompt.question.is_political() => Vec::new(),
            Self::InTurn => in_turn::waiting(turn),
            Self::Sailing => naval::waiting(turn),
            Self::Operations => operations::waiting(turn),
        };
        places.into_iter().map(Selection::Province).collect()
    }

    pub(super) fn map(
        self,
        window: &mut Ui,
        board: Board,
        turn: Option<Turn>,
        session: &mut Session,
        map: &mut MapView,
    ) {
        match (self, turn) {
            (Self::Sailing, Some(turn)) => naval::map(window, turn, session, map),
            (_, Some(turn)) if diplomacy::is_about_land(turn) => {
                diplomacy::map(window, turn, session, map)
            }
            (Self::Written, Some(turn)) => written::map(window, turn, session, map),
            (Self::InTurn | Self::Sailing, _) => in_turn::map(window, turn, session, map),
            (Self::Operations, _) => operations::map(window, board, turn, session, map),
            (Self::Cards | Self::Written, _) => cards::show(window, turn, session, map),
        }
    }

    pub(super) fn panel(
        self,
        ui: &mut Ui,
        board: Board,
        turn: Option<Turn>,
        session: &mut Session,
    ) {
        match (self, turn) {
            (Self::Sailing, Some(turn)) => naval::panel(ui, turn, session),
            (Self::Written, Some(turn)) => written::panel(ui, turn, session),
            (Self::InTurn | Self::Sailing, _) => {
                turn.into_iter().for_each(|turn| diplomacy::panel(ui, turn, session));
                in_turn::panel(ui, board, turn, session);
            }
            (Self::Operations, _) => operations::panel(ui, board, turn, session),
            (Self::Cards | Self::Written, _) => cards::panel(ui, board, turn, session),
        }
    }

    /// `entered` is whether Enter was pressed.
    pub(super) fn forms(
        self,
        ctx: &Context,
        open: Rect,
        turn: Turn,
        session: &mut Session,
        entered: bool,
    ) -> Vec<Order> {
        let question = turn.prompt.question;
        match self {
            _ if written::has_form(turn) => {
                written::forms(ctx, open, turn, &mut session.orders_input, entered)
            }
            Self::Cards | Self::Written => {
                battle::show(ctx, open, turn, &mut session.draft, entered)
            }
            Self::Operations => {
                operations::forms(ctx, open, turn, &mut session.regime_input, entered)
            }
            _ if question.is_naval() => naval::forms(ctx, open, turn, &mut session.naval_input),
            _ if question.is_political() => diplomacy::forms(ctx, open, turn),
            Self::InTurn | Self::Sailing => {
                in_turn::forms(ctx, open, turn, &mut session.march_input, entered)
            }
        }
    }
}
