//! The side panel of the umpire's seat: who has answered, and the two things that he does each round.

use bevy_egui::egui::{self, Label, RichText, Ui, vec2};

use super::{mail, tray};
use crate::app::map::MapView;
use crate::app::panels;
use crate::app::play::Session;
use crate::app::play::dialogs::Dialog;
use crate::app::play::orders::Controls;
use crate::app::play::orders::in_turn::small;
use crate::app::theme::{ACCENT, MUTED, PAPER, WARNING};
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{Seat, TableBattle};
use crate::report::umpire::queued;
use crate::report::umpire::roll_call::Attendance;
use crate::report::{stories, words};

/// What a seat's row leaves for its button, in points.
const BUTTON_ROOM: f32 = 116.0;

pub fn panel(ui: &mut Ui, board: Board, session: &mut Session, map: &mut MapView) {
    let before = session.selection;
    let foot = egui::Panel::bottom("buttons").frame(egui::Frame::NONE).show_separator_line(false);
    foot.show(ui, |ui| buttons(ui, board, session));

    ui.label(aside(match board.is_over() {
        true => format!("{}.", stories::ending(board, board.global()).0),
        false => format!("Report {}. The map shows every secret.", board.round().0),
    }));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match session.selection.province(board) {
            _ if board.is_linked() => panels::hex_field::battles(ui, board),
            Some(_) => Controls::usual(board).panel(ui, board, None, session),
            None if board.is_over() => {}
            None => roll_call(ui, board, session),
        }
        session.reports.extend(session.news.show(ui, board));
    });
    if let Some(at) = session.selection.province(board).filter(|_| session.selection != before) {
        map.reveal(at);
    }
}

fn roll_call(ui: &mut Ui, board: Board, session: &mut Session) {
    widgets::section(ui, "Who has answered");
    for (seat, attendance) in session.desk.roll_call.clone() {
        let colour = match attendance {
            Attendance::Late | Attendance::Asked(_) | Attendance::AtTheTable => WARNING,
            Attendance::Answered => ACCENT,
            Attendance::Awaited => PAPER,
            Attendance::Expected | Attendance::Computer => MUTED,
        };
        ui.horizontal_top(|ui| {
            widgets::flag(ui, board, board.the::<Seat>(seat).power, 18.0);
            widgets::column(ui, ui.available_width() - BUTTON_ROOM, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(RichText::new(board.name(seat)).size(16.0)).truncate());
                ui.add(
                    Label::new(aside(words::sentence(&attendance.words())).color(colour)).wrap(),
                );
            });
            let about = "Its commands have no orders this round, and its staff answers for it.";
            if attendance.is_missing() && ui.add(small("Go without")).on_hover_text(about).clicked()
            {
                mail::go_on_without(session, seat);
            }
        });
    }
    for (place, battle) in board.ids::<TableBattle>().enumerate() {
        if place == 0 {
            widgets::section(ui, "At the table");
        }
        ui.label(RichText::new(queued(board, battle) + ".").size(15.5));
    }
}

fn buttons(ui: &mut Ui, board: Board, session: &mut Session) {
    if let Some(notice) =
        session.notice.as_ref().filter(|_| !matches!(session.dialog, Some(Dialog::Desk)))
    {
        ui.label(notice.text(aside));
    }
    if session.notice.is_some() && ui.add(small("Copy the path of the reports")).clicked() {
        ui.ctx().copy_text(tray::folder(session, mail::REPORTS).display().to_string());
    }
    let wide = vec2(ui.available_width(), 30.0);
    ui.add_space(4.0);
    let read = widgets::plain("Read letters or a result…").min_size(wide);
    if !board.is_over() && ui.add(read).on_hover_text("Or drop the files on the window.").clicked()
    {
        tray::choose(session);
    }
    if ui.add(widgets::gold("Write everyone’s reports").min_size(wide)).clicked() {
        mail::write_reports(session);
    }
    if ui.add(widgets::plain("Leave the umpire’s seat").min_size(wide)).clicked() {
        session.seat_the_umpire(false);
    }
}
