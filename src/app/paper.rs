//! A printed sheet that lies over the map, and the type that is set on it.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    self, Color32, Context, CursorIcon, FontId, Label, Margin, Pos2, RichText, Sense, Stroke,
    TextFormat, Ui, vec2,
};

use super::theme::{self, INK, PAPER};
use super::widgets;
use crate::model::ProvinceId;
use crate::report::gazette::LinkedText;

pub const RED_INK: Color32 = Color32::from_rgb(0x8E, 0x28, 0x24);
pub const FAINT: Color32 = Color32::from_rgb(0xDD, 0xD1, 0xB0);
const LINK_INK: Color32 = Color32::from_rgb(0x1F, 0x42, 0x94);
pub const BODY_SIZE: f32 = 16.0;

/// In the middle of the window. It takes all input.
pub fn sheet<R>(ctx: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = theme::card()
        .fill(PAPER)
        .stroke(Stroke::NONE)
        .corner_radius(0)
        .inner_margin(Margin::symmetric(28, 14));
    let modal = egui::Modal::new(name.to_owned().into()).frame(frame);
    let shown = modal.backdrop_color(Color32::from_black_alpha(150)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.viewport_rect().width() - 90.0));
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui)
    });
    shown.inner
}

pub fn body(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::regular(BODY_SIZE)).color(INK)
}

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size)).color(INK)
}

pub fn italic(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::italic(BODY_SIZE)).color(INK)
}

pub fn rule(ui: &mut Ui) {
    let (rule, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
    ui.painter().rect_filled(rule, 0.0, INK);
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.label(bold(title.to_uppercase(), 13.5).extra_letter_spacing(1.2));
    rule(ui);
}

/// Something at the left of a row, and its figure at the right.
pub fn entry<R>(ui: &mut Ui, figure: RichText, left: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        widgets::right(ui, |ui| {
            ui.label(figure);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), left).inner
        })
    });
    row.inner
}

/// Returns whether it was clicked.
pub fn link(ui: &mut Ui, text: &str) -> bool {
    let label = Label::new(body(text).color(LINK_INK).underline()).sense(Sense::CLICK).truncate();
    ui.add(label).on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// Returns the place of a name that was clicked. Small type shows which words are names.
pub fn prose(ui: &mut Ui, prose: &LinkedText, font: FontId) -> Option<ProvinceId> {
    let plain = TextFormat::simple(font.clone(), INK);
    let linked = match font.size > BODY_SIZE {
        true => plain.clone(),
        false => TextFormat::simple(font, LINK_INK),
    };
    let mut job = LayoutJob::default();
    job.wrap.max_width = ui.available_width();
    for (bytes, _) in &prose.links {
        job.append(&prose.text[job.text.len()..bytes.start], 0.0, plain.clone());
        job.append(&prose.text[bytes.clone()], 0.0, linked.clone());
    }
    job.append(&prose.text[job.text.len()..], 0.0, plain);
    let galley = ui.painter().layout_job(job);
    let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::CLICK);
    let name_at = |pointer: Pos2| {
        let letters = galley.cursor_from_pos(pointer - rect.min).index.0;
        let byte: usize = prose.text.chars().take(letters).map(char::len_utf8).sum();
        let name = prose.links.iter().find(|(bytes, _)| (bytes.start..=bytes.end).contains(&byte));
        name.map(|(_, place)| *place)
    };
    let pointed = response.hover_pos().and_then(name_at);
    if pointed.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    ui.painter().galley(rect.min, galley, INK);
    pointed.filter(|_| response.clicked())
}
