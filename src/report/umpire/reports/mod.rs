//! What is sent to each seat, made from its own view: a page for a phone or a browser, and plain text.

mod form;
mod page;
mod text;

use std::ops::Range;

pub(in crate::report) use text::is_bare_report;
pub(super) use text::{ENDING, HEADING};

use super::{Paper, PaperKind};
use crate::engine::{Board, Dispatch, Game, RecordError, View};
use crate::model::{Correspondence, Happening, Seat, SeatId, UmpireNews, Viewer};
use crate::report::export::ExportError;
use crate::report::picture::Plate;
use crate::report::stories;
use crate::rules::umpire;
use crate::scenario::atlas_of;

/// What one seat is to be told.
struct Report {
    seat: SeatId,
    view: View,
    /// Those of the record that it covers.
    events: Range<usize>,
    news: Vec<Dispatch>,
    /// How each line of the seat's latest letters was understood.
    read_back: Vec<String>,
}

impl Report {
    fn new(game: &Game, seat: SeatId) -> Result<Self, RecordError> {
        let view = game.view(Viewer::Seat(seat));
        let board = view.board();
        let record = game.record();
        // A player by mail has seen nothing of the round that he last wrote for, whatever his staff has done in it.
        let this_round = record.start_of_round(record.len())?;
        let start = match board.get::<Correspondence>(seat).filter(|it| !it.is_in_person) {
            Some(_) if umpire::has_written(board, seat) => this_round,
            Some(_) => record.start_of_round(record.after_letter_of(seat, this_round)?)?,
            None => record.after_order_of(seat)?,
        };
        let events = start..record.len();
        let mut news = record.dispatches(events.clone(), view.viewer())?;
        let mut read_back = Vec::new();
        news.retain(|it| match &it.what {
            Happening::Desk(UmpireNews::Posted { read_back: lines, .. }) => {
                read_back.extend(lines.iter().map(ToString::to_string));
                false
            }
            what => !stories::is_routine(what) && !stories::is_far_off(board, view.viewer(), what),
        });
        Ok(Self { seat, view, events, news, read_back })
    }

    fn board(&self) -> Board<'_> {
        self.view.board()
    }
}

/// The plain text for one seat.
pub fn text(game: &Game, seat: SeatId) -> Result<String, RecordError> {
    Ok(text::write(&Report::new(game, seat)?))
}

/// For every seat, or only one.
pub fn reports(game: &Game, only: Option<SeatId>) -> Result<Vec<Paper>, ExportError> {
    let public = game.view(Viewer::Public);
    let board = public.board();
    let plate =
        Plate::new(atlas_of(game.record().files(*board.global()))?, board, page::map_width(board));
    let mut papers = Vec::new();
    for seat in board.ids::<Seat>().filter(|seat| only.is_none_or(|it| it == *seat)) {
        let report = Report::new(game, seat)?;
        let name = |ending| format!("{}.{ending}", board.slug(seat));
        papers.push(Paper {
            name: name("txt"),
            text: text::write(&report),
            kind: PaperKind::Report,
        });
        let page = page::write(&report, game.record(), &plate)?.into_string();
        papers.push(Paper { name: name("html"), text: page, kind: PaperKind::Page });
    }
    Ok(papers)
}
