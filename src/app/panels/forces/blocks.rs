//! A headquarters and its blocks.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::app::theme::{ACCENT, MUTED};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{Bearer, Blocks, Corps, Dispositions, Headquarters, PieceId};
use crate::report::forces::blocks;
use crate::report::words;

/// Its name, rating and blocks, and the orders written for it where the viewer may know them.
pub fn headquarters(ui: &mut Ui, board: Board, hq: PieceId) {
    let errand =
        board.get::<Dispositions>(board.seat_of(hq)).and_then(|written| written.errand(hq));
    ui.horizontal(|ui| {
        widgets::flag(ui, board, board.power_of(hq), 10.0)
            .on_hover_text(board.name(board.power_of(hq)));
        ui.label(strong(board.name(hq), 16.5));
        let rating = RichText::new(format!("Rating {}", board.the::<Headquarters>(hq).rating));
        ui.label(rating.size(14.5).color(MUTED));
        if let Some(errand) = errand {
            let order = aside(words::sentence(&blocks::errand(board, errand))).color(ACCENT);
            widgets::right(ui, |ui| ui.add(Label::new(order).truncate()));
        }
    });
    if board.has::<Corps>(hq) {
        ui.label(RichText::new(words::sentence(&blocks::strength(board, hq))).size(14.5));
        let pace = crate::rules::movement::roads::pace(board, hq);
        let pace = (pace > 1 && board.has::<Blocks>(hq)).then(|| format!("Pace {pace}"));
        let notes: Vec<_> =
            pace.into_iter().chain(words::gauges(board, Bearer::Corps, hq)).collect();
        if !notes.is_empty() {
            ui.label(aside(notes.join(" · ")).size(14.5));
        }
    }
}
