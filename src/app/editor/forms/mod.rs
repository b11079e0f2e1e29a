//! Forms for every value of every file. They are laid out from the reference's description, so they
//! know no field by name. Each change is saved at once.

mod inputs;
mod labels;
mod layout;
mod pages;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{Context, RichText, Ui};

pub(super) use pages::{panel, show_entry};

use super::Editor;
use crate::app::file_dialog::{self, FileChoice};
use crate::app::map::Scene;
use crate::app::theme::WARNING;
use crate::app::widgets::{self, aside, strong};
use crate::atlas::PLAN_FILE;
use crate::engine::Files;
use crate::model::{Corps, Headquarters, Province};
use crate::scenario::ROOT_FILE;
use crate::scenario::description::{Table, Takes};
use crate::scenario::draft::{Address, Blanks, Edit, EditError, KnownIds};
use crate::scenario::ron_document::{PathStep, RonDocument, Value, quoted};

/// The files as last read.
struct Papers {
    described: Vec<(Arc<str>, &'static Table)>,
    documents: HashMap<Arc<str>, RonDocument>,
    known: KnownIds,
    files: Files,
}

#[derive(Default)]
pub(super) struct Forms {
    papers: Option<Arc<Papers>>,
    /// Places and pieces that the rules name and the files do not, as squares are: each kind, id and name.
    implied: Vec<(&'static str, String, String)>,
    page: pages::Page,
    /// The entries that have been opened, each within the one before.
    trail: Vec<Address>,
    draft: Option<Unsaved>,
    /// What a list of ids is narrowed by.
    filter: String,
    choice: FileChoice,
    /// The field that the file dialog is open for.
    choosing_for: Option<Address>,
}

/// What is being typed or dragged. It is saved once its field is left, or is no longer shown.
struct Unsaved {
    at: Address,
    text: String,
    wish: Wish,
    is_in_hand: bool,
}

#[derive(Clone)]
enum Wish {
    /// With RON.
    Set(Address, String),
    SetText(Address, String),
    Rename(Address, String),
    Push(Address, String),
    Remove(Address),
    Reorder(Address, usize, usize),
    Open(Address),
    ChooseFile(Address),
    Refuse(String),
}

/// One frame of a form.
struct Form<'f> {
    blanks: Blanks<'f>,
    draft: &'f mut Option<Unsaved>,
    filter: &'f mut String,
    wishes: Vec<Wish>,
}

/// A value on a form.
#[derive(Clone, Copy)]
struct Field<'f> {
    at: &'f Address,
    value: Value<'f>,
    takes: &'f Takes,
    /// As the reference has it.
    name: &'f str,
}

impl Papers {
    /// A value, with what it takes and its name.
    fn find(&self, at: &Address) -> Option<(Value<'_>, Takes, String)> {
        let (_, table) = self.described.iter().find(|it| it.0 == at.file)?;
        let root = (self.documents.get(&at.file)?.root(), table.takes(), String::new());
        at.path.iter().try_fold(root, |(value, takes, name), step| {
            let (takes, name) = match &takes {
                Takes::List(item) => ((**item).clone(), name),
                _ => {
                    let (_, part) = takes.parts_of(value).into_iter().find(|it| it.0 == *step)?;
                    (part.takes.clone(), part.name.clone())
                }
            };
            Some((value.at(step)?, takes, name))
        })
    }
}

impl Forms {
    pub fn forget(&mut self) {
        self.papers = None;
    }

    pub fn read(&mut self, scene: &Scene) {
        let board = scene.view.board();
        let places =
            board.ids::<Province>().map(|id| ("province", board.slug(id), board.name(id).into()));
        let pieces = board.ids::<Corps>().filter(|id| board.has::<Headquarters>(*id));
        let pieces =
            pieces.map(|id| ("piece", board.slug(id), crate::report::words::piece(board, id)));
        self.implied =
            places.chain(pieces).map(|(kind, id, name)| (kind, id.into(), name)).collect();
        self.forget();
    }

    fn papers(&mut self, look: impl FnOnce() -> Edit) -> Arc<Papers> {
        let read = || {
            let edit = look();
            let described = edit.described();
            let documents = described
                .iter()
                .filter_map(|(file, _)| Some((file.clone(), edit.document(file).ok()?)));
            let mut known = edit.known_ids();
            known.imply(self.implied.iter().map(|(kind, id, name)| (*kind, &**id, &**name)));
            Arc::new(Papers {
                documents: documents.collect(),
                described,
                known,
                files: edit.files().clone(),
            })
        };
        self.papers.get_or_insert_with(read).clone()
    }
}

/// The form of an entry, or of whatever has been opened within it. `fields` picks among the entry's own.
pub(super) fn entry(
    ui: &mut Ui,
    editor: &mut Editor,
    base: &Address,
    fields: &dyn Fn(&str) -> bool,
) {
    let papers = editor.forms.papers(|| editor.draft.look());
    let state = &mut editor.forms;
    let is_within = |at: &Address| at.file == base.file && at.path.starts_with(&base.path);
    state.trail.retain(|at| is_within(at) && papers.find(at).is_some());
    let at = state.trail.last().unwrap_or(base).clone();
    let Some(((value, takes, name), root)) = papers.find(&at).zip(papers.documents.get(ROOT_FILE))
    else {
        let cause =
            "This file has a fault that only a text editor can mend. Undo may take it back.";
        return drop(ui.label(RichText::new(cause).color(WARNING)));
    };
    let field = Field { at: &at, value, takes: &takes, name: &name };
    let is_opened = !state.trail.is_empty();
    if is_opened {
        ui.horizontal(|ui| {
            if ui.add(widgets::plain("‹ Back").min_size([70.0, 26.0].into())).clicked() {
                state.trail.pop();
            }
            let is_an_item =
                matches!(at.path.last(), Some(PathStep::Item(_))) && takes.fields().is_some();
            let title = if is_an_item {
                labels::summary(field, &papers.known)
            } else {
                labels::label(&name)
            };
            ui.add(bevy_egui::egui::Label::new(strong(title, 20.0)).truncate());
        });
    }
    let mut form = Form {
        blanks: Blanks { known: &papers.known, root, files: &papers.files },
        draft: &mut state.draft,
        filter: &mut state.filter,
        wishes: Vec::new(),
    };
    ui.push_id(&at, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 5.0;
        form.page(ui, field, if is_opened { &|_| true } else { fields });
    });
    if takes.fields().is_some() && value.parts().len() == 0 && is_opened {
        ui.label(aside("Nothing here has been changed from the usual."));
    }
    let wishes = form.wishes;
    wishes.into_iter().for_each(|wish| grant(editor, wish));
}

/// Saves what is still being typed.
pub(super) fn save(editor: &mut Editor) {
    editor.forms.draft.take().into_iter().for_each(|draft| grant(editor, draft.wish));
}

/// Ends a frame: saves what has been left, and takes in a chosen file.
pub(super) fn settle(ctx: &Context, editor: &mut Editor, is_cancelled: bool) {
    let state = &mut editor.forms;
    let left = state.draft.take_if(|draft| is_cancelled || !std::mem::take(&mut draft.is_in_hand));
    let chosen = state.choice.take(ctx).pop().zip(state.choosing_for.clone());
    if let Some(draft) = left.filter(|_| !is_cancelled) {
        grant(editor, draft.wish);
    }
    if let Some((path, at)) = chosen {
        let root = editor.origin().on_disk(ROOT_FILE).unwrap_or_default();
        editor.change(|edit| edit.set(&at, &quoted(&within(&root, &path)?)));
    }
}

/// A file as a scenario names it. A map goes by its folder.
fn within(root: &Path, file: &Path) -> Result<String, EditError> {
    let folder = root.canonicalize().unwrap_or_default().with_file_name("");
    let file = file.canonicalize().unwrap_or_default();
    let file = if file.ends_with(PLAN_FILE) { file.with_file_name("") } else { file };
    let outside = format!("first copy it into the campaign's folder, {}", folder.display());
    let relative = file.strip_prefix(&folder).map_err(|_| EditError::Refused(outside))?;
    Ok(relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

fn grant(editor: &mut Editor, wish: Wish) {
    match wish {
        Wish::Set(at, text) => _ = editor.change(|edit| edit.set(&at, &text)),
        Wish::SetText(at, text) => _ = editor.change(|edit| edit.set_text(&at, &text)),
        Wish::Rename(at, id) => {
            let old = editor.forms.papers.as_ref().and_then(|it| it.find(&at)?.0.string());
            if editor.change(|edit| edit.rename(&at, &id)).is_some() && editor.chosen == old {
                editor.chosen = Some(id);
            }
        }
        Wish::Push(list, text) => _ = editor.change(|edit| edit.push(&list, &text)),
        Wish::Remove(at) => {
            let is_a_power = matches!(&at.path[..], [PathStep::Field(list), _] if list == "powers");
            if editor.change(|edit| edit.remove_entry(&at)).is_some() && is_a_power {
                editor.notice =
                    "Its forces, claims and goals have gone with it. Undo takes it back.".into();
            }
        }
        Wish::Reorder(list, from, to) => _ = editor.change(|edit| edit.reorder(&list, from, to)),
        Wish::Open(at) => editor.forms.trail.push(at),
        Wish::ChooseFile(at) => {
            let root = editor.origin().on_disk(ROOT_FILE).unwrap_or_default();
            let dialog = file_dialog::dialog("A file of the campaign", "Scenario files", &["ron"]);
            editor.forms.choice.ask_for_one(dialog.set_directory(root.with_file_name("")));
            editor.forms.choosing_for = Some(at);
        }
        Wish::Refuse(cause) => editor.notice = cause,
    }
}
