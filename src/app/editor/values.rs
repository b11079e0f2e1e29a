//! Any value of any file, as a tree of fields to type in.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::{self, CollapsingHeader, ComboBox, Key, Label, RichText, TextEdit, Ui, vec2};

use super::Editor;
use crate::app::theme::{MUTED, WARNING};
use crate::app::widgets::{self, aside};
use crate::scenario::ROOT_FILE;
use crate::scenario::draft::{Address, Draft};
use crate::scenario::ron_document::{PathStep, RonDocument, Value, quoted};

/// A value with parts is still typed as a whole if its text is one line of no more than this.
const SHORT: usize = 26;
const NAME_WIDTH: f32 = 96.0;

#[derive(Default)]
pub(super) struct ValuesTool {
    file: Option<Arc<str>>,
    /// The files as last read.
    documents: HashMap<Arc<str>, Option<Arc<RonDocument>>>,
    map: Option<Address>,
    /// The value that is being typed, and what it says so far.
    typing: Option<(Address, String)>,
}

enum Wish {
    Set(Address, String),
    Repeat(Address, String),
    Remove(Address),
}

impl ValuesTool {
    pub fn forget(&mut self) {
        (self.documents, self.map) = Default::default();
    }

    pub fn map(&mut self, draft: &Draft) -> Option<Address> {
        self.map = self.map.take().or_else(|| draft.look().map().ok());
        self.map.clone()
    }

    fn document(&mut self, draft: &Draft, file: &Arc<str>) -> Option<Arc<RonDocument>> {
        self.documents
            .entry(file.clone())
            .or_insert_with(|| draft.look().document(file).ok().map(Arc::new))
            .clone()
    }
}

pub(super) fn files(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Values");
    let names = editor.draft.look().names();
    let mut file =
        editor.values.file.take().filter(|it| names.contains(it)).unwrap_or(ROOT_FILE.into());
    ComboBox::from_id_salt("file").width(296.0).height(420.0).selected_text(&*file).show_ui(
        ui,
        |ui| {
            names.iter().for_each(|name| _ = ui.selectable_value(&mut file, name.clone(), &**name));
        },
    );
    ui.label(aside(
        "Enter saves a value. Right-click an item of a list to repeat it or to remove it.",
    ));
    entry(ui, editor, &Address::of(&file), &[]);
    editor.values.file = Some(file);
}

/// The parts of one value, and `usual` fields though they are not written.
pub(super) fn entry(ui: &mut Ui, editor: &mut Editor, at: &Address, usual: &[(&str, &str)]) {
    let document = editor.values.document(&editor.draft, &at.file);
    let Some(value) = document.as_ref().and_then(|it| it.get(&at.path)) else {
        return drop(ui.label(
            RichText::new("This file has a fault that only a text editor can mend.").color(WARNING),
        ));
    };
    let mut tree = Tree { typing: &mut editor.values.typing, wish: None };
    tree.parts(ui, at, value);
    for (name, text) in usual.iter().filter(|it| value.field(it.0).is_none()) {
        tree.leaf(ui, &at.field(name), name, text, None);
    }
    match tree.wish {
        Some(Wish::Set(at, text)) => editor.change(|edit| edit.set(&at, &text)),
        Some(Wish::Repeat(list, text)) => editor.change(|edit| edit.push(&list, &text)),
        Some(Wish::Remove(at)) => editor.change(|edit| edit.remove(&at)),
        None => None,
    };
}

struct Tree<'a> {
    typing: &'a mut Option<(Address, String)>,
    wish: Option<Wish>,
}

/// What an item of a list goes by: its name, its first text, or its word.
fn title(value: Value) -> String {
    let first = value.parts().find_map(|(_, it)| it.string());
    let named = value.field("name").and_then(Value::string).or(first);
    format!("{} {}", value.word().unwrap_or_default(), named.unwrap_or_default()).trim().into()
}

impl Tree<'_> {
    fn parts(&mut self, ui: &mut Ui, at: &Address, value: Value) {
        let is_list = value.text().starts_with('[');
        for (step, part) in value.parts() {
            let name = match &step {
                PathStep::Field(name) => name.clone(),
                PathStep::Item(place) => (place + 1).to_string(),
            };
            let own = at.then(step);
            let text = part.text();
            let response =
                if part.parts().len() == 0 || (text.len() <= SHORT && !text.contains('\n')) {
                    self.leaf(ui, &own, &name, text, part.string())
                } else {
                    let title = if is_list { format!("{name}  {}", title(part)) } else { name };
                    CollapsingHeader::new(title)
                        .id_salt(&own)
                        .show(ui, |ui| self.parts(ui, &own, part))
                        .header_response
                };
            if is_list {
                response.context_menu(|ui| {
                    if ui.button("Repeat it").clicked() {
                        self.wish = Some(Wish::Repeat(at.clone(), part.outdented()));
                    }
                    if ui.button("Remove it").clicked() {
                        self.wish = Some(Wish::Remove(own));
                    }
                });
            }
        }
    }

    /// Text is shown without its quotation marks.
    fn leaf(
        &mut self,
        ui: &mut Ui,
        at: &Address,
        name: &str,
        ron: &str,
        text: Option<String>,
    ) -> egui::Response {
        let row = ui.horizontal(|ui| {
            let label = Label::new(RichText::new(name).size(15.0).color(MUTED))
                .truncate()
                .sense(egui::Sense::click());
            let width = if name.len() < 4 && name.starts_with(char::is_numeric) {
                22.0
            } else {
                NAME_WIDTH
            };
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            let label = ui.allocate_ui_with_layout(vec2(width, 22.0), layout, |ui| {
                ui.set_min_width(width);
                ui.add(label)
            });
            if let Ok(mut is_on) = ron.parse::<bool>() {
                if ui.checkbox(&mut is_on, "").changed() {
                    self.wish = Some(Wish::Set(at.clone(), is_on.to_string()));
                }
                return label.inner;
            }
            let shown = text.clone().unwrap_or(ron.into());
            let own = self.typing.take_if(|it| it.0 == *at);
            let mut typed = own.map_or(shown.clone(), |it| it.1);
            let field =
                ui.add(TextEdit::singleline(&mut typed).id_salt(at).desired_width(f32::INFINITY));
            if field.lost_focus() && typed != shown && !ui.input(|it| it.key_pressed(Key::Escape)) {
                let ron = if text.is_some() { quoted(&typed) } else { typed.trim().into() };
                self.wish = Some(Wish::Set(at.clone(), ron));
            } else if field.has_focus() && typed != shown {
                *self.typing = Some((at.clone(), typed));
            }
            label.inner | field
        });
        row.inner
    }
}
