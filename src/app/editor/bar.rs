//! Across the top of the editor: its tools, and what is done to the whole scenario.

use bevy_egui::egui::{self, Button, Label, Margin, Stroke, Ui, vec2};

use super::balance::BalanceDialog;
use super::{Editor, Tool, forms};
use crate::app::Launch;
use crate::app::controls::{Action, Keys};
use crate::app::play::Session;
use crate::app::source::Source;
use crate::app::theme::{ACCENT, FRAME};
use crate::app::widgets::{self, strong};
use crate::scenario::draft::Draft;
use crate::scenario::{Scenario, Settings};

const TOOLS: [(Tool, &str, &str); 6] = [
    (Tool::Places, "Places", "Add, move and remove towns and labels."),
    (Tool::Links, "Links", "Lay roads, rivers and straits."),
    (Tool::Shapes, "Shapes", "Draw and reshape provinces."),
    (Tool::Paint, "Paint", "Paint owner, region, terrain and worth."),
    (Tool::Forces, "Forces", "Place and name the forces that a game starts with."),
    (
        Tool::Forms,
        "Campaign",
        "Powers, the sequence of play, goals, rules of your own, and every table.",
    ),
];

/// With what was still being typed, which the map has not caught up with.
fn latest(editor: &mut Editor) -> Option<Scenario> {
    forms::save(editor);
    Scenario::load(editor.draft.origin()).ok()
}

/// Returns where to go next, if anywhere.
pub(super) fn show(
    window: &mut Ui,
    editor: &mut Editor,
    source: &Source,
    keys: &Keys,
) -> Option<Launch> {
    let frame = egui::Frame::new().fill(FRAME).inner_margin(Margin::symmetric(14, 0));
    let panel = egui::Panel::top("top").exact_size(46.0).show_separator_line(false).frame(frame);
    let mut next = None;
    let button = |text| Button::new(text).min_size(vec2(52.0, 28.0));
    let shown = panel.show(window, |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.horizontal_centered(|ui| {
            for (tool, name, about) in TOOLS {
                if ui.add(button(name).selected(editor.tool == tool)).on_hover_text(about).clicked()
                {
                    let chosen = editor.chosen.take();
                    editor.put_down();
                    (editor.tool, editor.chosen) = (tool, chosen.filter(|_| tool != Tool::Links));
                }
            }
            ui.add_space(10.0);
            let undo = ui.add_enabled(editor.draft.can_undo(), button("Undo")).clicked();
            let redo = ui.add_enabled(editor.draft.can_redo(), button("Redo")).clicked();
            if undo || keys.just_pressed(&Action::Undo) {
                editor.attempt(Draft::undo);
            } else if redo || keys.just_pressed(&Action::Redo) {
                editor.attempt(Draft::redo);
            }
            widgets::right(ui, |ui| {
                if ui.add(button("Menu")).clicked() {
                    forms::save(editor);
                    next = Some(Launch::Menu);
                }
                let ready = source.scenario().filter(|_| editor.drawing.is_none());
                let allowed = ready
                    .map(drop)
                    .ok_or(String::from("The map must be drawn, and the faults mended."));
                let pressed = widgets::offer(
                    ui,
                    widgets::gold("Play").min_size(vec2(84.0, 28.0)),
                    allowed.clone(),
                );
                if pressed && let Some(scenario) = latest(editor) {
                    next = Session::solo(&scenario, &Settings::new())
                        .map(|it| Launch::Play(Box::new(it)))
                        .map_err(|cause| editor.notice = cause.to_string())
                        .ok();
                }
                let pressed = widgets::offer(ui, button("Balance"), allowed);
                if pressed && let Some(scenario) = latest(editor) {
                    editor.balance = BalanceDialog::begin(&scenario)
                        .map_err(|cause| editor.notice = cause.to_string())
                        .ok();
                }
                ui.add_space(10.0);
                let name = source.unfinished().map_or("", |it| &it.name);
                ui.add(Label::new(strong(name, 18.0).color(ACCENT)).truncate())
                    .on_hover_text(editor.origin().reference());
            });
        });
    });
    let edge = shown.response.rect;
    window.painter().hline(edge.x_range(), edge.bottom() - 0.5, Stroke::new(1.0, ACCENT));
    next
}
