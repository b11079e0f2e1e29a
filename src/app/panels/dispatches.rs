//! The latest news, newest first.

use bevy_egui::egui::{Label, RichText, Sense, Ui};

use crate::app::theme::{ACCENT, PAPER};
use crate::app::widgets::{self, aside};
use crate::engine::{Board, Dispatch, Record};
use crate::model::*;
use crate::report::{stories, words};

/// How far back news is looked for, in events, and how much of it is kept.
const LOOK_BACK: usize = 600;
const KEPT: usize = 60;

/// The viewer's news up to a point in a record. A chunk that cannot be read has none.
pub fn latest(record: &Record, end: usize, viewer: Viewer) -> Vec<Dispatch> {
    let news = record.dispatches(end.saturating_sub(LOOK_BACK)..end, viewer).unwrap_or_default();
    news.into_iter().rev().filter(|news| !stories::is_routine(&news.what)).take(KEPT).collect()
}

/// Returns a battle whose report was asked for.
pub fn show(ui: &mut Ui, board: Board, news: &[Dispatch]) -> Option<Dispatch> {
    widgets::section(ui, "Dispatches");
    let mut asked = None;
    for news in news {
        let story = stories::story(board, news);
        let is_battle = matches!(news.what, Happening::Battle(_));
        let headline =
            RichText::new(story.headline).size(16.0).color(if is_battle { ACCENT } else { PAPER });
        let line = ui.add(Label::new(headline).sense(if is_battle {
            Sense::CLICK
        } else {
            Sense::hover()
        }));
        let hint = if is_battle { ". Click for the report." } else { "" };
        if line.on_hover_text(format!("{}{hint}", words::date(news.date))).clicked() {
            asked = Some(news.clone());
        }
        if !story.detail.is_empty() {
            ui.add_space(-6.0);
            ui.label(aside(story.detail).size(14.0));
        }
    }
    asked
}
