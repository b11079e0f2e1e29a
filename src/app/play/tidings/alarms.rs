//! A side's dangers, in red: as a band on a page, a card in the side panel, or a dialog.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Button, Context, Margin, RichText, TextFormat, Ui};

use crate::app::paper::RED_INK;
use crate::app::play::Session;
use crate::app::play::dialogs::Then;
use crate::app::theme::{self, PAPER};
use crate::app::widgets::{self, strong};
use crate::model::ProvinceId;
use crate::report::alarms::Alarm;

/// More would push the orders out of the side panel.
const MOST_CARDS: usize = 3;

/// Returns its place, if the player asks to be shown it.
pub fn band(ui: &mut Ui, alarm: &Alarm) -> Option<ProvinceId> {
    let frame = egui::Frame::new().fill(RED_INK).inner_margin(Margin::symmetric(12, 6));
    let shown = frame.show(ui, |ui| {
        let row = ui.horizontal(|ui| {
            widgets::right(ui, |ui| {
                let place = alarm.place.filter(|_| ui.add(Button::new("Show me")).clicked());
                let mut text = LayoutJob::default();
                text.append(
                    &format!("{}. ", alarm.headline),
                    0.0,
                    TextFormat::simple(theme::bold(16.5), PAPER),
                );
                text.append(&alarm.detail, 0.0, TextFormat::simple(theme::regular(16.5), PAPER));
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| ui.label(text));
                place
            })
        });
        row.inner
    });
    shown.inner
}

/// Returns the place of one that was clicked. One that clears leaves its room empty while the pointer
/// is in the panel and the subject is the same, so that nothing below moves from under a click.
pub fn cards(ui: &mut Ui, alarms: &[Alarm], is_new_subject: bool) -> Option<ProvinceId> {
    let top = ui.cursor().top();
    let clicked = list(ui, alarms);
    let height = ui.cursor().top() - top;
    let key = ui.id().with("alarms' room");
    let keeps_room = !is_new_subject && ui.rect_contains_pointer(ui.max_rect());
    let before = ui.data(|data| data.get_temp::<f32>(key)).filter(|_| keeps_room);
    let room = before.map_or(height, |before| before.max(height));
    ui.data_mut(|data| data.insert_temp(key, room));
    ui.add_space(room - height);
    clicked
}

fn list(ui: &mut Ui, alarms: &[Alarm]) -> Option<ProvinceId> {
    let mut clicked = None;
    for alarm in alarms.iter().take(MOST_CARDS) {
        let card =
            widgets::tile(ui, RED_INK, false, |ui| _ = ui.label(strong(&alarm.headline, 16.0)));
        if card.on_hover_text(&alarm.detail).clicked() {
            clicked = alarm.place;
        }
    }
    if let Some(rest) = alarms.get(MOST_CARDS..).filter(|rest| !rest.is_empty()) {
        ui.label(widgets::aside(format!("and {} more", rest.len()))).on_hover_ui(|ui| {
            rest.iter().for_each(|alarm| _ = ui.label(&alarm.headline));
        });
    }
    clicked
}

pub(in crate::app::play) fn dialog(
    ctx: &Context,
    alarms: &[Alarm],
    session: &mut Session,
    entered: bool,
) -> Then {
    widgets::dialog(ctx, "alarms", 620.0, |ui| {
        ui.label(RichText::new("A courier rides in").font(theme::bold(24.0)).color(theme::WARNING));
        let asked =
            widgets::scrolling(ui, 220.0, |ui| alarms.iter().filter_map(|it| band(ui, it)).last());
        let is_read = widgets::footer(ui, |ui| ui.add(widgets::gold("To the map")).clicked());
        if !(is_read || entered || asked.is_some()) {
            return Then::Stay;
        }
        session.look_at = asked;
        Then::Close
    })
}
