//! Small pieces of the frame that every screen uses.

use std::fmt::Display;

use bevy_egui::egui::{
    self, Button, Color32, Context, LayerId, Painter, Pos2, Rect, Response, RichText, Sense, Shape,
    Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::theme::{self, ACCENT, FOE, FRAME, INK, MUTED, PAPER, RULE, WARNING};
use crate::engine::Board;
use crate::model::{Colour, Colours, Device, Id};
use crate::scenario::recipe::{POWER_COLOURS, wash_for};

/// White, black, red, navy and gold.
const FLAG_COLOURS: [[u8; 3]; 5] = [
    [0xF7, 0xF3, 0xE8],
    [0x1E, 0x1E, 0x22],
    [0xC8, 0x32, 0x2F],
    [0x1F, 0x35, 0x77],
    [0xF3, 0xCF, 0x3B],
];

/// The whole window, for panels to be cut from.
pub fn window(ctx: &Context) -> Ui {
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect());
    Ui::new(ctx.clone(), "window".into(), whole)
}

/// A card in the middle of the window that takes all input.
pub fn dialog<R>(ctx: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = egui::Modal::new(name.to_owned().into()).frame(theme::card());
    let shown = modal.backdrop_color(Color32::from_black_alpha(120)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.viewport_rect().width() - 70.0));
        contents(ui)
    });
    shown.inner
}

/// Scrolls when its contents would leave less than `spare` points of the window's height.
pub fn scrolling<R>(ui: &mut Ui, spare: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let height = (ui.ctx().viewport_rect().height() - spare).max(80.0);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true]).show(ui, contents).inner
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size)).color(PAPER)
}

pub fn aside(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::italic(15.0)).color(MUTED)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(strong(title, 17.0).color(ACCENT));
    let (rule, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
    ui.painter().rect_filled(rule, 0.0, RULE);
}

/// A column of this width, within a row.
pub fn column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = egui::Layout::top_down(egui::Align::Min);
    let shown = ui.allocate_ui_with_layout(vec2(width, 0.0), layout, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    shown.inner
}

/// A titled column for each side of a battle.
pub fn sides(ui: &mut Ui, titles: [String; 2], mut each: impl FnMut(&mut Ui, usize)) {
    ui.columns(2, |columns| {
        for (side, (ui, title)) in columns.iter_mut().zip(titles).enumerate() {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 10.0);
                section(ui, &title);
                ui.push_id(side, |ui| each(ui, side));
            });
        }
    });
}

/// Headed facts, run on in a line.
pub fn facts(ui: &mut Ui, facts: &[(&str, String)]) {
    ui.horizontal_wrapped(|ui| {
        for (what, how) in facts {
            ui.label(strong(*what, 16.5));
            ui.label(how);
            ui.add_space(10.0);
        }
    });
}

/// A list to choose from, each under its name.
pub fn pick<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    all: impl IntoIterator<Item = (T, String)>,
) {
    let all: Vec<_> = all.into_iter().collect();
    let name = all.iter().find(|it| it.0 == *chosen).map_or("", |it| &it.1).to_owned();
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(90.0, 26.0), |ui| {
            ui.set_min_width(90.0);
            ui.label(label)
        });
        egui::ComboBox::from_id_salt(label)
            .width(330.0)
            .height(320.0)
            .truncate()
            .selected_text(name)
            .show_ui(ui, |ui| {
                all.into_iter().for_each(|(it, name)| _ = ui.selectable_value(chosen, it, name));
            });
    });
}

pub fn gold(text: &str) -> Button<'static> {
    Button::new(strong(text, 18.0).color(FRAME))
        .fill(ACCENT)
        .stroke(Stroke::NONE)
        .min_size(vec2(150.0, 34.0))
}

pub fn plain(text: &str) -> Button<'static> {
    Button::new(text.to_owned()).min_size(vec2(76.0, 34.0))
}

/// How the last thing that was tried went.
#[derive(Clone, PartialEq)]
pub enum Notice {
    Done(String),
    Trouble(String),
}

impl Notice {
    pub fn of(outcome: Result<String, impl Display>) -> Self {
        outcome.map_or_else(Self::trouble, Self::Done)
    }

    pub fn trouble(cause: impl Display) -> Self {
        Self::Trouble(cause.to_string())
    }

    /// Its words in their colour, and in a style such as [`aside`].
    pub fn text(&self, style: impl Fn(String) -> RichText) -> RichText {
        match self {
            Self::Done(words) => style(words.clone()).color(ACCENT),
            Self::Trouble(words) => style(words.clone()).color(WARNING),
        }
    }
}

/// Whether a button can be pressed, or else the words of its tooltip.
pub type Allowed = Result<(), String>;

pub fn offer(ui: &mut Ui, button: Button, allowed: Allowed) -> bool {
    let response = ui.add_enabled(allowed.is_ok(), button);
    allowed.map_err(|why| response.clone().on_disabled_hover_text(why)).is_ok()
        && response.clicked()
}

/// A row laid out from the right.
pub fn right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents).inner
}

/// The buttons at the foot of a card, from the right.
pub fn footer<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), layout, contents).inner
}

/// A block that can be clicked as a whole, and lights up under the pointer.
pub fn tile(ui: &mut Ui, fill: Color32, chosen: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let tile = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let edge = match (chosen, ui.response().hovered()) {
            (true, _) => ACCENT,
            (false, true) => MUTED,
            (false, false) => fill,
        };
        let frame = egui::Frame::new().fill(fill).stroke(Stroke::new(1.0, edge)).corner_radius(4);
        frame.inner_margin(egui::Margin::symmetric(8, 4)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            contents(ui);
        });
    });
    tile.response
}

/// A number from 0 to `most`, with buttons either side. For a row laid out from the right.
pub fn counter(ui: &mut Ui, value: &mut u32, most: u32) {
    ui.spacing_mut().button_padding = vec2(7.0, 0.0);
    *value += u32::from(ui.add(Button::new("+").small()).clicked() && *value < most);
    ui.add_sized([32.0, 19.0], egui::DragValue::new(value).range(0..=most).speed(0.1));
    *value -= u32::from(ui.add(Button::new("−").small()).clicked() && *value > 0);
}

/// A [`counter`] on a row of its own.
pub fn stepper(ui: &mut Ui, name: &str, value: &mut u32, most: u32) {
    let row = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), row, |ui| {
        ui.label(name);
        ui.label(aside(format!("of {most}")));
        right(ui, |ui| counter(ui, value, most));
    });
}

/// A short text that typing replaces, once it is clicked.
pub fn name_field(ui: &mut Ui, field: egui::TextEdit) -> Response {
    let mut shown = field.show(ui);
    if shown.response.gained_focus() {
        shown
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&shown.galley)));
        shown.state.store(ui.ctx(), shown.response.id);
    }
    shown.response.response
}

/// A patch of colour that opens a palette.
pub fn colour(ui: &mut Ui, chosen: &mut Colour) -> Response {
    let patch = |colour| Button::new("").fill(theme::colour(colour)).min_size(vec2(30.0, 22.0));
    let mut button = ui.add(patch(*chosen).stroke(Stroke::new(1.0, MUTED)));
    let before = *chosen;
    let palette = egui::Popup::from_toggle_button_response(&button);
    palette.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let others = FLAG_COLOURS.map(Colour);
        for row in [&POWER_COLOURS[..], &POWER_COLOURS.map(wash_for), &others] {
            ui.horizontal(|ui| {
                for colour in
                    row.iter().filter(|it| ui.add(patch(**it)).clicked()).collect::<Vec<_>>()
                {
                    *chosen = *colour;
                    ui.close();
                }
            });
        }
        ui.spacing_mut().slider_width = 260.0;
        let mut mixed = theme::colour(*chosen);
        if egui::color_picker::color_picker_color32(
            ui,
            &mut mixed,
            egui::color_picker::Alpha::Opaque,
        ) {
            *chosen = Colour([mixed.r(), mixed.g(), mixed.b()]);
        }
    });
    if *chosen != before {
        button.mark_changed();
    }
    button
}

pub fn bar(ui: &mut Ui, share: f32, fill: Color32, rest: Color32) -> Response {
    let (track, response) = ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::hover());
    let track = track.shrink2(vec2(0.0, 1.5));
    ui.painter().rect_filled(track, 3.0, rest);
    let filled = track.with_max_x(track.left() + track.width() * share.clamp(0.0, 1.0));
    ui.painter().rect_filled(filled, 3.0, fill);
    response
}

pub fn flag(ui: &mut Ui, board: Board, nation: impl Into<Id>, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(height * 1.5, height), Sense::hover());
    paint_flag(ui.painter(), rect, board.the(nation.into().into()), RULE);
    response
}

pub fn paint_flag(painter: &Painter, rect: Rect, colours: &Colours, edge: Color32) {
    let cloth = painter.with_clip_rect(rect.intersect(painter.clip_rect()));
    let stripes = |stripes: &[Colour], along: Vec2| {
        for (place, stripe) in stripes.iter().enumerate() {
            let start = rect.min + rect.size() * along * (place as f32 / stripes.len() as f32);
            cloth.rect_filled(Rect::from_min_max(start, rect.max), 0.0, theme::colour(*stripe));
        }
    };
    let cross = |arms: [[Pos2; 2]; 2], colour, width: u8| {
        let stroke = Stroke::new(rect.height() * f32::from(width) / 100.0, theme::colour(colour));
        cloth.extend(arms.map(|arm| Shape::line_segment(arm, stroke)));
    };
    for device in colours.flag.iter() {
        match device {
            Device::Bands(bands) => stripes(bands, Vec2::DOWN),
            Device::Upright(bands) => stripes(bands, Vec2::RIGHT),
            Device::Cross(colour, width) => {
                cross(
                    [
                        [rect.left_center(), rect.right_center()],
                        [rect.center_top(), rect.center_bottom()],
                    ],
                    *colour,
                    *width,
                );
            }
            Device::Saltire(colour, width) => {
                cross(
                    [
                        [rect.left_top(), rect.right_bottom()],
                        [rect.left_bottom(), rect.right_top()],
                    ],
                    *colour,
                    *width,
                );
            }
        }
    }
    painter.rect_stroke(rect, 0.0, Stroke::new(1.0, edge), StrokeKind::Outside);
}

pub fn paint_star(painter: &Painter, centre: Pos2, radius: f32, fill: Color32) {
    let point = |step: i32, reach: f32| {
        let angle = step as f32 * std::f32::consts::PI / 5.0;
        pos2(centre.x + reach * angle.sin(), centre.y - reach * angle.cos())
    };
    // Five overlapping triangles, as egui fills only convex shapes.
    for tip in (0..10).step_by(2) {
        let corners =
            vec![point(tip, radius), point(tip + 3, radius * 0.39), point(tip - 3, radius * 0.39)];
        painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }
}

pub fn star(ui: &mut Ui, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_star(ui.painter(), rect.center(), size / 2.0, ACCENT);
}

pub fn die(ui: &mut Ui, face: u16, size: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    ui.painter().rect(rect, size / 5.5, PAPER, Stroke::new(1.0, INK), StrokeKind::Inside);
    if face > 6 {
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            face,
            theme::bold(size * 0.7),
            INK,
        );
        return response;
    }
    let pairs = [(2, vec2(-1.0, 1.0)), (4, vec2(1.0, 1.0)), (6, vec2(1.0, 0.0))];
    let pairs =
        pairs.into_iter().filter(|(least, _)| face >= *least).flat_map(|(_, pip)| [pip, -pip]);
    for pip in pairs.chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        ui.painter().circle_filled(
            rect.center() + pip * size / 4.0,
            size / 10.8,
            if face == 1 { FOE } else { INK },
        );
    }
    response
}
