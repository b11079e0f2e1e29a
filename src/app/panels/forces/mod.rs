//! Troops and the powers that have them, however they are counted.

pub mod blocks;
pub mod factors;
pub mod figures;
pub mod regimes;

use bevy_egui::egui::Ui;

use super::selection::{self, Selection};
use super::{standings, top_bar};
use crate::engine::Board;
use crate::model::{CountedIn, PieceId, PowerId, ProvinceId, Stage};
use crate::report;

/// Draws any controls that go under the chosen piece.
pub type PieceControls<'a> = &'a mut dyn FnMut(&mut Ui, PieceId);

/// The panels that differ with the way of counting.
pub(super) struct Panels {
    /// In the top bar, for the power whose turn it is.
    pub summary: fn(&mut Ui, Board, Option<PowerId>),
    pub standings: fn(&mut Ui, Board),
    pub about_place: fn(Board, ProvinceId) -> String,
    pub selection: fn(&mut Ui, Board, ProvinceId, &mut Selection, PieceControls),
    /// The top bar names them only while they run.
    pub slight_stages: &'static [Stage],
}

pub(super) fn panels(board: Board) -> &'static Panels {
    match board.counted_in() {
        CountedIn::Figures => &FIGURES,
        CountedIn::Factors => &FACTORS,
        CountedIn::Blocks => &BLOCKS,
        CountedIn::Ceh => &CEH,
    }
}

const FIGURES: Panels = Panels {
    summary: |ui, board, _| top_bar::sides(ui, board),
    standings: standings::sides,
    about_place: selection::about_town,
    selection: selection::cards,
    slight_stages: &[Stage::History],
};

const BLOCKS: Panels = Panels { slight_stages: &[Stage::History, Stage::Victory], ..FIGURES };

const FACTORS: Panels = Panels {
    summary: |ui, board, power| match power {
        Some(power) => factors::powers::summary(ui, board, power),
        None => _ = ui.label("Standings").on_hover_ui(|ui| standings::show(ui, board)),
    },
    standings: factors::powers::standings,
    selection: |ui, board, at, _, _| {
        factors::province::title(ui, board, at);
        factors::province::roll(ui, board, at, |_, _| false);
    },
    slight_stages: &[Stage::Victory],
    ..FIGURES
};

const CEH: Panels = Panels {
    summary: regimes::summary,
    standings: regimes::standings,
    about_place: report::forces::regimes::about_place,
    selection: |ui, board, at, _, _| {
        selection::heading(ui, board, at);
        regimes::pieces(ui, board, at, &[]);
    },
    ..BLOCKS
};
