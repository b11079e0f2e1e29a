//! The latest news, newest first.

use bevy_egui::egui::{self, RichText, Sense, Ui};

use crate::app::theme::{ACCENT, MUTED, PAPER};
use crate::app::widgets::{self, aside, strong};
use crate::engine::{Board, Dispatch, Record, View};
use crate::model::{FieldNews, Happening, SeaNews};
use crate::report::history::{Concern, Journey, Weight, concern, weight};
use crate::report::{stories, words};

/// How far back news is looked for, in events, and how much of it is kept.
const LOOK_BACK: usize = 2000;
const KEPT: usize = 60;

#[derive(Default)]
pub struct Dispatches {
    all: Vec<Dispatch>,
    /// Those that concern the viewer.
    own: Vec<Dispatch>,
    shows_all: bool,
}

impl Dispatches {
    /// Takes the viewer's latest news from a record. A chunk that cannot be read has none.
    pub fn read(&mut self, record: &Record, view: &View) {
        let board = view.board();
        let viewer = view.viewer();
        let events = record.len().saturating_sub(LOOK_BACK)..record.len();
        let news = record.dispatches(events, viewer).unwrap_or_default();
        let conferring = view.prompt().is_some_and(|(_, asked)| asked.question.is_political());
        let on_field = super::hex_field::in_view(board).is_some();
        let told = news
            .iter()
            .rev()
            .filter(|news| !stories::is_routine(&news.what))
            .filter(|news| !matches!(news.what, Happening::LossTaken { .. }))
            .filter(|news| !stories::is_far_off(board, viewer, &news.what))
            .filter(|news| !(conferring && is_manoeuvre(&news.what)))
            .filter(|news| on_field || !is_tactical(&news.what));
        let concerns_viewer = |news: &&Dispatch| match concern(board, viewer, &news.what) {
            Concern::Own | Concern::General => true,
            Concern::War => weight(board, viewer, &news.what) > Weight::Routine,
            Concern::Abroad => weight(board, viewer, &news.what) >= Weight::Notable,
        };
        self.own = told.clone().filter(concerns_viewer).take(KEPT).cloned().collect();
        self.all = told.take(KEPT).cloned().collect();
        for list in [&mut self.own, &mut self.all] {
            list.dedup_by(|earlier, later| {
                let legs = Journey::of(board, &earlier.what).zip(Journey::of(board, &later.what));
                legs.is_some_and(|(earlier, later)| earlier.is_same_voyage(&later))
            });
        }
    }

    /// Returns a battle whose report was asked for.
    pub fn show(&mut self, ui: &mut Ui, board: Board) -> Option<Dispatch> {
        widgets::section(ui, "Dispatches");
        if self.own != self.all {
            ui.checkbox(&mut self.shows_all, aside("Other people’s news too"));
        }
        let news = if self.shows_all { &self.all } else { &self.own };
        if news.is_empty() {
            ui.label(aside("No news yet."));
        }
        let mut asked = None;
        for day in news.chunk_by(|a, b| a.date == b.date) {
            ui.label(strong(words::date(board, day[0].date), 14.0).color(MUTED));
            asked = day.iter().filter(|news| line(ui, board, news)).last().or(asked);
        }
        asked.cloned()
    }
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

/// Returns whether it is a battle that was clicked.
fn line(ui: &mut Ui, board: Board, news: &Dispatch) -> bool {
    let story = stories::story(board, news);
    let headline = RichText::new(words::without_hex_numbers(board, &story.headline)).size(16.0);
    let clicked = if stories::battlefield(&news.what).is_some() {
        let label = egui::Label::new(headline.color(ACCENT)).sense(Sense::CLICK);
        ui.add(label).on_hover_text("Click for the report.").clicked()
    } else {
        ui.label(headline.color(PAPER));
        false
    };
    if !story.detail.is_empty() {
        ui.add_space(-6.0);
        ui.label(aside(words::without_hex_numbers(board, &story.detail)).size(14.0));
    }
    clicked
}
