//! Placing the forces that a game starts with.

use std::path::Path;

use bevy_egui::egui::{ComboBox, Ui};

use super::{Editor, EditorCanvas, forms};
use crate::app::file_dialog::{self, FileChoice};
use crate::app::map::Scene;
use crate::app::theme::{FRAME, RAISED};
use crate::app::widgets::{self, aside, strong};
use crate::report::umpire::{Spreadsheet, new_armies, spreadsheet};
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
    has_named_units: bool,
    sheet: FileChoice,
}

impl ForcesTool {
    pub fn read(&mut self, files: &Edit) {
        (self.all, self.recruits) =
            (files.forces().unwrap_or_default(), files.recruits().unwrap_or_default());
        self.has_named_units = files.has_named_units();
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
    let mut added = None;
    if let Some(recruit) = state.recruit.clone() {
        added = editor.change(|edit| edit.add_force(&recruit, at));
    } else if !picked.is_empty() {
        editor.change(|edit| picked.iter().try_for_each(|force| edit.move_force(force, at)));
    }
    editor.forces.put_down();
    editor.forces.picked.extend(added);
    editor.chosen = Some(at.into());
    false
}

fn muster(editor: &mut Editor, path: &Path) {
    let file = path.file_name().unwrap_or_default().display();
    let commands = match Spreadsheet::open(path).and_then(|sheet| new_armies::read(&sheet)) {
        Ok(commands) => commands,
        Err(cause) => return editor.notice = format!("{file}: {cause}"),
    };
    editor.forces.put_down();
    editor.notice = match editor.change(|edit| edit.muster(&commands)) {
        Some(replaced) => format!(
            "Read {} with {}, in place of the {replaced} that those sides had. Undo takes it back.",
            words::count(commands.len(), "command"),
            words::count(commands.iter().map(|it| it.units.len()).sum::<usize>(), "unit"),
        ),
        None => format!("{file}: {}", words::uncapitalised(&editor.notice)),
    };
}

fn from_a_spreadsheet(ui: &mut Ui, editor: &mut Editor) {
    let about = "A row for each unit, under the headings side, command, place, unit, type and figures. \
        It may also have commander, rating, grade and ace. Or drop the file on the window.";
    if ui.add(widgets::plain("From a spreadsheet…")).on_hover_text(about).clicked() {
        let dialog =
            file_dialog::dialog("An order of battle", "Spreadsheets", &spreadsheet::ENDINGS);
        editor.forces.sheet.ask_for_one(dialog);
    }
    let chosen = [editor.forces.sheet.take(ui.ctx()), file_dialog::dropped(ui.ctx())].concat();
    chosen.iter().for_each(|path| muster(editor, path));
}

pub(super) fn panel(ui: &mut Ui, editor: &mut Editor, scene: &Scene) {
    widgets::section(ui, "Forces");
    if editor.forces.has_named_units {
        from_a_spreadsheet(ui, editor);
    }
    let state = &mut editor.forces;
    if state.all.is_empty() && state.recruits.is_empty() {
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
        (None, []) => "Click a province, then one of its forces to change or to move it.",
        (None, _) => "Click the map to move it there.",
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
    // It is moved on the map, and these would push its units out of sight.
    forms::entry(ui, editor, &only.entry, &|field| !["id", "seat", "at"].contains(&field));
    if only.is_listed && ui.add(widgets::plain("Remove it")).clicked() {
        editor.change(|edit| edit.remove(&only.entry));
        editor.forces.put_down();
    }
}
