//! The colours and type of the frame.

use std::sync::Arc;

use bevy::prelude::{App, IntoScheduleConfigs, Local, Res, Result};
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, TextStyle, vec2,
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::Pass;
use super::preferences::{Preferences, SCALES};
use crate::model::Colour;
use crate::report::picture::palette;
use crate::scenario::shipped;

pub const PAPER: Color32 = colour(palette::PAPER);
pub const INK: Color32 = colour(palette::INK);
pub const SEA: Color32 = colour(palette::SEA);
pub const FRAME: Color32 = colour(palette::FRAME);
pub const ACCENT: Color32 = colour(palette::ACCENT);
pub const RAISED: Color32 = Color32::from_rgb(0x28, 0x30, 0x44);
pub const CONTROL: Color32 = Color32::from_rgb(0x33, 0x3D, 0x57);
pub const RULE: Color32 = Color32::from_rgb(0x4A, 0x55, 0x72);
pub const MUTED: Color32 = colour(palette::MUTED);
pub const FRIEND: Color32 = Color32::from_rgb(0x62, 0x90, 0xE4);
pub const FOE: Color32 = colour(palette::FOE);
pub const GOOD: Color32 = Color32::from_rgb(0x7C, 0xC0, 0x84);
pub const WARNING: Color32 = Color32::from_rgb(0xEE, 0xA0, 0x58);

/// Under this name egui is told whether animation is turned down.
const CALM: &str = "calm";
/// The frame is laid out for a window up to this many points high, and scaled up beyond it.
const NATURAL_HEIGHT: f32 = 860.0;
/// The least that it fits in.
pub const LEAST_WINDOW: egui::Vec2 = vec2(960.0, 600.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, dress.in_set(Pass::Begin))
        .configure_sets(EguiPrimaryContextPass, Pass::Screen.run_if(fonts_are_in));
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

pub const fn colour(Colour([r, g, b]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// Ink or white, whichever reads on this colour.
pub fn print_on(fill: Color32) -> Color32 {
    colour(palette::print_on(Colour([fill.r(), fill.g(), fill.b()])))
}

/// A colour that lets what is beneath it through. Bevy blends in linear light, in which egui's own
/// way of thinning a colour turns it grey.
pub fn thinned(colour: Color32, opacity: f32) -> Color32 {
    let [r, g, b, _] = egui::Rgba::from(colour)
        .to_array()
        .map(|part| egui::ecolor::gamma_u8_from_linear_f32(part * opacity));
    Color32::from_rgba_premultiplied(r, g, b, (opacity * 255.0) as u8)
}

/// A floating card in the frame's colours.
pub fn card() -> egui::Frame {
    let shadow =
        Shadow { offset: [0, 3], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };
    egui::Frame::new()
        .fill(FRAME)
        .stroke(Stroke::new(1.0, ACCENT))
        .corner_radius(5)
        .inner_margin(18)
        .shadow(shadow)
}

/// Whether the player has asked for less animation.
pub fn is_calm(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp(CALM.into())).unwrap_or(false)
}

/// Fonts take effect in the pass after they are set.
fn fonts_are_in(mut passes: Local<u8>) -> bool {
    *passes = passes.saturating_add(1);
    *passes > 1
}

fn dress(
    mut contexts: EguiContexts,
    mut dressed: Local<bool>,
    preferences: Res<Preferences>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *dressed, true) {
        ctx.set_fonts(fonts());
        ctx.set_theme(egui::Theme::Dark);
        ctx.all_styles_mut(style);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // The first frame after a sleep has the time at which it began, so a press can seem long.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        ctx.request_repaint();
    }
    ctx.data_mut(|data| data.insert_temp(CALM.into(), preferences.calm));
    // Tab picks the next piece, and moves egui's focus only from one text field to another.
    if !ctx.text_edit_focused() {
        ctx.memory_mut(|memory| {
            memory.move_focus(egui::FocusDirection::None);
            memory.stop_text_input();
        });
    }
    let size = ctx.viewport_rect().size() * ctx.zoom_factor();
    let zoom = ((size.y / NATURAL_HEIGHT + 0.01) * 4.0).floor().max(4.0) / 4.0;
    let most = ((size / LEAST_WINDOW).min_elem() * 20.0 + 0.1).floor() / 20.0;
    let wanted = zoom * f32::from(preferences.scale.max(SCALES[0])) / 100.0;
    ctx.set_zoom_factor(wanted.min(most.max(zoom)));
    Ok(())
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces = [(regular(1.0), "Medium"), (bold(1.0), "Bold"), (italic(1.0), "MediumItalic")];
    for (FontId { family, .. }, face) in faces {
        let file = shipped(&format!("fonts/EBGaramond-{face}.ttf")).expect("the fonts are shipped");
        fonts.font_data.insert(face.into(), Arc::new(FontData::from_static(file)));
        fonts.families.insert(family, [vec![face.into()], fallbacks.clone()].concat());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(14.0)),
        (TextStyle::Body, regular(16.5)),
        (TextStyle::Button, regular(16.5)),
        (TextStyle::Heading, bold(23.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.0;
    style.interaction.show_tooltips_only_when_still = false;
    style.spacing.item_spacing = vec2(8.0, 4.0);
    style.spacing.button_padding = vec2(12.0, 3.0);
    style.spacing.interact_size.y = 20.0;
    style.spacing.icon_width = 17.0;
    style.spacing.icon_width_inner = 10.0;
    style.spacing.menu_margin = Margin::symmetric(11, 8);
    style.spacing.tooltip_width = 340.0;
    style.spacing.scroll =
        egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) = (FRAME, FRAME, RAISED);
    visuals.extreme_bg_color = Color32::from_rgb(0x12, 0x16, 0x20);
    visuals.window_stroke = Stroke::new(1.0, ACCENT);
    visuals.menu_corner_radius = CornerRadius::same(4);
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke = Stroke::new(1.0, FRAME);
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, FRAME, RULE),
        (&mut widgets.inactive, CONTROL, RULE),
        (&mut widgets.hovered, RULE, ACCENT),
        (&mut widgets.active, RULE, PAPER),
        (&mut widgets.open, RULE, ACCENT),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        (state.bg_stroke, state.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.4, PAPER));
        (state.corner_radius, state.expansion) = (CornerRadius::same(4), 0.0);
    }
}
