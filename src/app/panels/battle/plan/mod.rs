//! A battle played out on a plan, between the portraits of its commanders.

mod cameo;
mod ground;
mod troops;

use bevy_egui::egui::{self, Align2, Id, Key, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::theme::{self, ACCENT, CONTROL, FOE, FRIEND, INK, MUTED, PAPER};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{ATTACKER, Colours, DEFENDER};
use crate::report::battle::plan::{BattlePicture, Phase};
use crate::report::words;

/// That of a report with a plan on it.
pub const REPORT_WIDTH: f32 = 880.0;
const PHASE_SECONDS: f32 = 0.9;
/// The share of the width that each commander has.
const WING: f32 = 0.18;
/// Below this share of its morale an army is shown as near to breaking.
const WAVERING: f32 = 0.34;

/// A moment between two phases.
#[derive(Clone, Copy)]
struct PlanMoment<'a> {
    from: &'a Phase,
    to: &'a Phase,
    /// From 0 to 1.
    along: f32,
}

impl<'a> PlanMoment<'a> {
    fn at(plan: &'a BattlePicture, time: f32) -> Self {
        let next = (time.ceil() as usize).min(plan.phases.len() - 1);
        let along = (1.0 - (next as f32 - time)).clamp(0.0, 1.0);
        Self {
            from: &plan.phases[next.saturating_sub(1)],
            to: &plan.phases[next],
            along: egui::emath::easing::cubic_in_out(along),
        }
    }

    fn between(self, value: impl Fn(&Phase) -> f32) -> f32 {
        egui::lerp(value(self.from)..=value(self.to), self.along)
    }

    fn lost(self, side: usize) -> f32 {
        self.between(|phase| phase.sides[side].lost as f32)
    }

    fn morale(self, side: usize) -> Option<f32> {
        let left = |phase: &Phase| phase.sides[side].morale.unwrap_or(1.0).max(0.0);
        self.to.sides[side].morale.map(|_| self.between(left))
    }
}

/// The height of a plan that leaves the rest of a report in sight.
pub fn height(ui: &Ui) -> f32 {
    (ui.ctx().viewport_rect().height() * 0.34).clamp(200.0, 320.0)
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
        ground::draw(&painter, rect, plan);
        troops::draw(&painter, rect, board, plan, moment);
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
    if !plan.why.is_empty() {
        ui.vertical_centered(|ui| ui.label(RichText::new(&plan.why).color(ACCENT)));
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
            cameo::show(ui, &army.name, colours, side == ATTACKER);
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

/// Numbers from 0 to 1 that are always the same for the same subject.
fn scatter(subject: impl std::hash::Hash + std::fmt::Debug) -> [f32; 2] {
    let bits = Id::new(subject).value();
    [bits >> 8, bits >> 32].map(|bits| f32::from(bits as u16) / f32::from(u16::MAX))
}
