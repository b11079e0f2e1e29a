//! Placing the forces that a game starts with.

use bevy_egui::egui::{ComboBox, Ui};

use super::{Editor, EditorCanvas, values};
use crate::app::map::Scene;
use crate::app::theme::{FRAME, RAISED};
use crate::app::widgets::{self, aside, strong};
use crate::report::words;
use crate::scenario::draft::{Address, Edit, EditedForce, Recruit};

#[derive(Default)]
pub(super) struct ForcesTool {
    all: Vec<EditedForce>,
    recruits: Vec<Recruit>,
    /// The entries of those that the next click moves.
    picked: Vec<Address>,
    /// What the next click adds.
    recruit: Option<Recruit>,
}

impl ForcesTool {
    pub fn read(&mut self, files: &Edit) {
        (self.all, self.recruits) =
            (files.forces().unwrap_or_default(), files.recruits().unwrap_or_default());
    }

    pub fn put_down(&mut self) {
        (self.picked, self.recruit) = Default::default();
    }
}

pub(super) fn work(editor: &mut Editor, canvas: &EditorCanvas) -> bool {
    if canvas.cancelled {
        editor.put_down();
    }
    let Some(at) = canvas.province.filter(|_| canvas.clicked) else { return false };
    let at = canvas.scene.view.board().slug(at);
    let state = &editor.forces;
    let picked: Vec<_> =
        state.all.iter().filter(|it| state.picked.contains(&it.entry)).cloned().collect();
    if let Some(recruit) = state.recruit.clone() {
        editor.change(|edit| edit.add_force(&recruit, at));
    } else if !picked.is_empty() {
        editor.change(|edit| picked.iter().try_for_each(|force| edit.move_force(force, at)));
    }
    editor.forces.put_down();
    editor.chosen = Some(at.into());
    false
}

pub(super) fn panel(ui: &mut Ui, editor: &mut Editor, scene: &Scene) {
    widgets::section(ui, "Forces");
    let state = &mut editor.forces;
    if state.all.is_empty() {
        return drop(ui.label(aside("This scenario starts with no forces on its map.")));
    }
    let shown = state.recruit.as_ref().map_or("Add a force", |it| &it.name).to_owned();
    ComboBox::from_id_salt("recruit")
        .width(296.0)
        .height(420.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for recruit in &state.recruits {
                ui.selectable_value(&mut state.recruit, Some(recruit.clone()), &recruit.name);
            }
        });
    ui.label(aside(match (&state.recruit, &state.picked[..]) {
        (Some(_), _) => "Click where it starts.",
        (None, []) => "Click a province, then those of its forces that are to move.",
        (None, _) => "Click where they start instead.",
    }));
    let Some(id) = editor.chosen.clone() else { return };
    ui.label(strong(scene.province(&id).map_or(&*id, |at| scene.view.board().name(at)), 22.0));
    let here: Vec<_> = state.all.iter().filter(|it| it.at == id).cloned().collect();
    for force in &here {
        let is_picked = state.picked.contains(&force.entry);
        let tile = widgets::tile(ui, if is_picked { RAISED } else { FRAME }, is_picked, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(strong(words::sentence(&force.name), 16.5));
                ui.label(aside(&force.owner));
            });
        });
        if tile.clicked() {
            state.picked.retain(|it| *it != force.entry);
            state.picked.extend((!is_picked).then(|| force.entry.clone()));
            state.recruit = None;
        }
    }
    let picked: Vec<_> = here.iter().filter(|it| state.picked.contains(&it.entry)).collect();
    let [only] = picked[..] else { return };
    ui.add_space(6.0);
    values::entry(ui, editor, &only.entry, &[]);
    if only.is_listed && ui.add(widgets::plain("Remove it")).clicked() {
        editor.change(|edit| edit.remove(&only.entry));
        editor.forces.put_down();
    }
}
