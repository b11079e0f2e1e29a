//! The whole campaign, sorted into pages.

use std::sync::Arc;

use bevy_egui::egui::{Button, ScrollArea, Ui, vec2};

use super::super::{Editor, Tool};
use super::entry;
use crate::app::widgets::aside;
use crate::scenario::ROOT_FILE;
use crate::scenario::draft::Address;
use crate::scenario::ron_document::PathStep;

/// The pages of the main file, with their fields. Any field that is on none is on the first.
const PAGES: [(&str, &[&str]); 7] = [
    ("Basics", &[]),
    ("Powers", &["powers", "sides", "nations", "seats", "wars", "alliances", "territory"]),
    ("Sequence", &["sequence"]),
    ("Goals", &["victory", "endings"]),
    ("Options", &["options", "rules", "fog", "marches", "club"]),
    ("Own rules", &["triggers", "gauges", "bans", "in_battle"]),
    ("Briefings", &["briefings", "lessons", "guided_game"]),
];

#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) enum Page {
    /// By its place among those of the main file.
    Main(usize),
    File(Arc<str>),
}

impl Default for Page {
    fn default() -> Self {
        Self::Main(0)
    }
}

fn page_of(field: &str) -> usize {
    PAGES.iter().position(|(_, fields)| fields.contains(&field)).unwrap_or(0)
}

/// "shipped:rules/hex-field.ron" is "Hex field".
fn title(file: &str) -> String {
    let stem = file.rsplit(['/', ':']).next().unwrap_or(file).trim_end_matches(".ron");
    super::labels::label(&stem.replace('-', " "))
}

pub(in crate::app::editor) fn panel(ui: &mut Ui, editor: &mut Editor, has_faults: bool) {
    let papers = editor.forms.papers(|| editor.draft.look());
    let state = &mut editor.forms;
    let main =
        PAGES.iter().enumerate().map(|(place, (name, _))| (Page::Main(place), name.to_string()));
    let others = papers.described.iter().filter(|(file, _)| &**file != ROOT_FILE);
    let pages: Vec<_> =
        main.chain(others.map(|(file, _)| (Page::File(file.clone()), title(file)))).collect();
    if pages.iter().all(|(page, _)| *page != state.page) {
        state.page = Page::default();
    }
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 8.0;
        for (page, name) in pages {
            if ui.add(Button::new(name).selected(page == state.page)).clicked() {
                state.page = page;
                state.trail.clear();
            }
        }
    });
    ui.separator();
    if editor.paint.is_unread() && has_faults {
        ui.label(aside("The map will be shown once the faults below are mended."));
    }
    let page = editor.forms.page.clone();
    let area = ScrollArea::vertical().id_salt((&page, editor.forms.trail.last()));
    area.auto_shrink(false).show(ui, |ui| match page {
        Page::Main(place) => {
            entry(ui, editor, &Address::of(ROOT_FILE), &|field| page_of(field) == place)
        }
        Page::File(file) => entry(ui, editor, &Address::of(&file), &|_| true),
    });
}

/// Opens the form of an entry.
pub(in crate::app::editor) fn show_entry(editor: &mut Editor, at: Address) {
    editor.tool = Tool::Forms;
    editor.forms.page = match at.path.first() {
        Some(PathStep::Field(field)) if &*at.file == ROOT_FILE => Page::Main(page_of(field)),
        _ if &*at.file == ROOT_FILE => Page::default(),
        _ => Page::File(at.file.clone()),
    };
    editor.forms.trail = Vec::from_iter((at.path.len() > 1).then_some(at));
}
