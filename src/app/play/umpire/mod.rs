//! The umpire's desk: the queue of battles, the mail, the orders of battle, and rulings.

mod battles;
mod mail;
mod pending;
mod result;
mod rosters;
mod rulings;
mod seat;
mod tray;

use std::collections::BTreeMap;

use bevy_egui::egui::{Button, Context, RichText, vec2};

pub use pending::{Pending, confirm};
pub use result::form as result_form;
pub use seat::panel;
pub use tray::take_in_files;

use super::Session;
use super::dialogs::Dialog;
use crate::app::file_dialog::FileChoice;
use crate::app::widgets::{self, strong};
use crate::engine::View;
use crate::model::{BattleId, ProvinceId, SeatId, TableBattle};
use crate::report::umpire::results::Returns;
use crate::report::umpire::roll_call::Attendance;
use rulings::RulingForm;

#[derive(Clone, Copy, Default, PartialEq)]
enum UmpireTab {
    #[default]
    Battles,
    Mail,
    Forces,
    Rulings,
}

#[derive(Default)]
pub struct UmpireUi {
    tab: UmpireTab,
    /// Dice are rolled at the table, and typed in.
    pub by_hand: bool,
    /// Results that are half filled in, by when and where their battles were joined.
    returns: BTreeMap<(u32, ProvinceId), Returns>,
    /// The battle whose result form is open.
    entering: Option<BattleId>,
    letter: String,
    /// Letters that have been read, and wait for the umpire's word.
    unposted: Option<mail::Unposted>,
    /// A file dialog that is open.
    choosing: FileChoice,
    /// As the umpire's seat shows it.
    pub roll_call: Vec<(SeatId, Attendance)>,
    ruling: RulingForm,
}

impl UmpireUi {
    pub fn by_hand(by_hand: bool) -> Self {
        Self { by_hand, ..Self::default() }
    }
}

pub fn open(session: &mut Session) {
    (session.dialog, session.notice) = (Some(Dialog::Desk), None);
    (session.desk.entering, session.desk.ruling, session.desk.unposted) = Default::default();
}

/// Returns whether it was closed.
pub fn show(ctx: &Context, view: &View, session: &mut Session) -> bool {
    let board = view.board();
    if let Some(id) = session.desk.entering.filter(|id| board.has::<TableBattle>(*id)) {
        result::dialog(ctx, id, session);
        return false;
    }
    session.desk.entering = None;
    if session.desk.unposted.is_some() {
        return mail::dialog(ctx, session);
    }
    widgets::dialog(ctx, "desk", 720.0, |ui| {
        ui.horizontal(|ui| {
            ui.label(strong("The umpire’s desk", 24.0));
            widgets::right(ui, |ui| {
                let tabs = [
                    (UmpireTab::Battles, "Queue"),
                    (UmpireTab::Mail, "Mail"),
                    (UmpireTab::Forces, "Forces"),
                    (UmpireTab::Rulings, "Rulings"),
                ];
                for (tab, name) in tabs.into_iter().rev() {
                    let button = Button::new(name)
                        .selected(session.desk.tab == tab)
                        .min_size(vec2(80.0, 28.0));
                    if ui.add(button).clicked() {
                        (session.desk.tab, session.notice) = (tab, None);
                    }
                }
            });
        });
        // One height for every tab, so that they stay under the pointer.
        let height = (ctx.viewport_rect().height() - 230.0).min(470.0);
        let page = bevy_egui::egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        page.id_salt(session.desk.tab as u8).show(ui, |ui| {
            if let Some(notice) = &session.notice {
                ui.label(notice.text(RichText::new));
            }
            match session.desk.tab {
                UmpireTab::Battles => battles::show(ui, board, session),
                UmpireTab::Mail => mail::show(ui, board, session),
                UmpireTab::Forces => rosters::show(ui, board, session),
                UmpireTab::Rulings => rulings::show(ui, view, session),
            }
        });
        widgets::footer(ui, |ui| {
            let mut closed = ui.add(widgets::plain("Close")).clicked();
            let seat = widgets::plain("Take the umpire’s seat");
            let about = "The true map, with every secret. Players, look away.";
            if !session.hot_seat.is_umpires() && ui.add(seat).on_hover_text(about).clicked() {
                session.seat_the_umpire(true);
                closed = true;
            }
            if closed {
                session.notice = None;
            }
            ui.checkbox(&mut session.desk.by_hand, "Roll the dice at the table").on_hover_text(
                "You are asked for each die that a person’s order or the desk sets rolling.",
            );
            closed
        })
    })
}
