//! A battle played out on a plan, between the portraits of its commanders.

use bevy_egui::egui::{self, Align2, Id, Key, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::panels::cameo;
use crate::app::sketching;
use crate::app::theme::{self, ACCENT, CONTROL, FOE, FRIEND, INK, MUTED, PAPER};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{ATTACKER, Colours, DEFENDER};
use crate::report::battle::plan::BattlePicture;
use crate::report::battle::plan::sketch::{self, PlanMoment};
use crate::report::sketch::Point;
use crate::report::words;

/// That of a report with a plan on it.
pub const REPORT_WIDTH: f32 = 1160.0;
pub const PHASE_SECONDS: f32 = 0.9;
/// The share of the width that each commander has.
const WING: f32 = 0.16;
/// Below this share of its morale an army is shown as near to breaking.
const WAVERING: f32 = 0.34;

/// The height of a plan that leaves the rest of a report in sight.
pub fn height(ui: &Ui) -> f32 {
    (ui.ctx().viewport_rect().height() * 0.41).clamp(200.0, 420.0)
}

/// It plays any phases that have not been seen. Space skips them, and a click plays it again.
pub fn show(ui: &mut Ui, board: Board, plan: &BattlePicture, height: f32) {
    let key = Id::new(("battle plan", plan.place, board.round().0, &plan.armies[DEFENDER].role));
    let end = (plan.phases.len() - 1) as f32;
    let (seconds, skips) =
        ui.input(|input| (input.stable_dt.min(0.25), input.key_pressed(Key::Space)));
    let seen = ui.data(|data| data.get_temp(key)).unwrap_or(0.0);
    let mut time = if skips || theme::is_calm(ui.ctx()) {
        end
    } else {
        end.min(seen + seconds / PHASE_SECONDS)
    };
    let moment = PlanMoment::at(plan, time);

    let wing = ui.available_width() * WING;
    let width = ui.available_width() - 2.0 * (wing + ui.spacing().item_spacing.x);
    ui.horizontal_top(|ui| {
        commander(ui, board, plan, moment, ATTACKER, wing);
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK);
        let painter = ui.painter_at(rect);
        let marks = sketch::draw(board, plan, moment, Point(width, height));
        sketching::paint(&painter, rect.center(), 1.0, marks);
        let corner = rect.left_top() + vec2(8.0, 4.0);
        let caption = painter.layout_no_wrap(moment.to.caption.clone(), theme::italic(16.0), INK);
        painter.rect_filled(
            egui::Rect::from_min_size(corner, caption.size()).expand2(vec2(8.0, 4.0)),
            0.0,
            PAPER,
        );
        painter.galley(corner, caption, INK);
        let hint = if time < end { "Space skips" } else { "Click to see it again" };
        painter.text(
            rect.right_bottom() - vec2(6.0, 3.0),
            Align2::RIGHT_BOTTOM,
            hint,
            theme::italic(13.0),
            INK,
        );
        painter.rect_stroke(rect, 0.0, Stroke::new(1.5, ACCENT), StrokeKind::Inside);
        if response.clicked() {
            time = 0.0;
        }
        commander(ui, board, plan, moment, DEFENDER, wing);
    });
    ui.data_mut(|data| data.insert_temp(key, time));
    if time < end {
        ui.ctx().request_repaint();
    }
    let why = plan.why.sentence();
    if !why.is_empty() {
        ui.vertical_centered(|ui| ui.label(RichText::new(why).color(ACCENT)));
    }
}

fn commander(
    ui: &mut Ui,
    board: Board,
    plan: &BattlePicture,
    moment: PlanMoment,
    side: usize,
    width: f32,
) {
    let army = &plan.armies[side];
    let colours = board.the::<Colours>(army.nation);
    ui.allocate_ui_with_layout(
        vec2(width, 0.0),
        egui::Layout::top_down(egui::Align::Center),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            cameo::show(ui, &army.name, colours, side == ATTACKER, cameo::LARGE);
            ui.add(egui::Label::new(strong(&army.name, 18.0)).truncate());
            ui.add(egui::Label::new(aside(&army.role).color(ACCENT)).truncate());
            ui.add_space(4.0);
            let left = army.engaged.saturating_sub(moment.lost(side).round() as u32);
            ui.label(
                RichText::new(format!("{left} of {}", words::count(army.engaged, plan.measure)))
                    .size(14.5),
            );
            widgets::bar(ui, left as f32 / army.engaged.max(1) as f32, FRIEND, CONTROL);
            if let Some(morale) = moment.morale(side) {
                let state = match morale {
                    ..=0.0 if plan.is_won_by(side) => "Spent",
                    ..=0.0 => "Broken",
                    ..WAVERING => "Wavering",
                    _ => "Morale",
                };
                ui.label(RichText::new(state).size(14.5).color(MUTED));
                widgets::bar(ui, morale, if morale < WAVERING { FOE } else { ACCENT }, CONTROL);
            }
        },
    );
}
