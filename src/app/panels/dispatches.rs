//! The latest news, newest first.

use bevy_egui::egui::{self, RichText, Sense, Ui};

use crate::app::theme::{ACCENT, PAPER};
use crate::app::widgets::{self, aside};
use crate::engine::{Board, Dispatch, Record, View};
use crate::model::{FieldNews, Happening, SeaNews};
use crate::report::{stories, words};

/// How far back news is looked for, in events, and how much of it is kept.
const LOOK_BACK: usize = 2000;
const KEPT: usize = 60;

/// The viewer's news up to a point in a record. A chunk that cannot be read has none.
pub fn latest(record: &Record, end: usize, view: &View) -> Vec<Dispatch> {
    let news =
        record.dispatches(end.saturating_sub(LOOK_BACK)..end, view.viewer()).unwrap_or_default();
    let conferring = view.prompt().is_some_and(|(_, asked)| asked.question.is_political());
    let on_field = super::hex_field::in_view(view.board()).is_some();
    news.into_iter()
        .rev()
        .filter(|news| {
            !stories::is_routine(&news.what)
                && !stories::is_far_off(view.board(), view.viewer(), &news.what)
        })
        .filter(|news| !(conferring && is_manoeuvre(&news.what)))
        .filter(|news| on_field || !is_tactical(&news.what))
        .take(KEPT)
        .collect()
}

/// What is forgotten once its battle is over.
fn is_tactical(what: &Happening) -> bool {
    matches!(what, Happening::Tactics(news) if !matches!(news, FieldNews::Decided(_) | FieldNews::Captured { taken: true, .. }))
}

/// What a cabinet has no time for.
fn is_manoeuvre(what: &Happening) -> bool {
    use Happening::*;
    matches!(
        what,
        Moved { .. }
            | FellBack { .. }
            | Contact { .. }
            | DepotBuilt { .. }
            | Foraged { .. }
            | Straggled { .. }
            | Perished { .. }
            | Placed { .. }
            | Raised { .. }
            | Standing { .. }
    ) || matches!(what, Sea(news) if !matches!(news, SeaNews::Fought(_)))
}

/// Returns a battle whose report was asked for.
pub fn show(ui: &mut Ui, board: Board, news: &[Dispatch]) -> Option<Dispatch> {
    widgets::section(ui, "Dispatches");
    if news.is_empty() {
        ui.label(aside("No news yet."));
    }
    let mut asked = None;
    for news in news {
        let story = stories::story(board, news);
        let is_battle = stories::battlefield(&news.what).is_some();
        let headline =
            RichText::new(story.headline).size(16.0).color(if is_battle { ACCENT } else { PAPER });
        let line = ui.add(egui::Label::new(headline).sense(if is_battle {
            Sense::CLICK
        } else {
            Sense::hover()
        }));
        let hint = if is_battle { ". Click for the report." } else { "" };
        if line.on_hover_text(format!("{}{hint}", words::date(board, news.date))).clicked() {
            asked = Some(news.clone());
        }
        if !story.detail.is_empty() {
            ui.add_space(-6.0);
            ui.label(aside(story.detail).size(14.0));
        }
    }
    asked
}
