//! A scenario that is being edited. Its files on disk are the only state: each change starts from
//! what is there and is saved at once, so a text editor can have the same files open.

mod blanks;
mod drawing;
mod edit;
mod forces;
mod ids;
mod links;
mod musters;
mod owners;
mod places;
mod shapes;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use blanks::Blanks;
pub use drawing::Drawn;
pub use edit::{Address, Edit};
pub use forces::{EditedForce, Recruit};
pub use ids::KnownIds;
pub use links::{LinkKind, is_listed};
pub use musters::{ListedCommand, ListedUnit};
pub use places::fresh_id;
pub(super) use shapes::rings;
pub use shapes::{editable, point};

use super::origin::SHIPPED;
use super::{Fault, Faults, Origin, ROOT_FILE};
use crate::atlas::build::MapBuilder;
use crate::atlas::is_built;
use crate::engine::{Files, replace_files};

const MOST_UNDONE: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Faulty(#[from] Faults),
    #[error("{0}")]
    Refused(String),
}

pub struct Draft {
    origin: Origin,
    files: Files,
    past: Vec<Files>,
    future: Vec<Files>,
    /// The plans that shapes have been drawn for, the present one last.
    drawn: Vec<Drawn>,
    builder: Arc<Mutex<MapBuilder>>,
}

fn written(files: &Files) -> Files {
    let mut written = files.clone();
    written.retain(|name, _| !is_built(name));
    written
}

/// Writes files into a folder, making it if need be.
pub fn write_all(folder: &Path, files: &Files) -> Result<(), EditError> {
    let placed: Vec<_> = files.iter().map(|(name, it)| (folder.join(&**name), &it[..])).collect();
    write(&placed)
}

fn write(files: &[(PathBuf, &[u8])]) -> Result<(), EditError> {
    let refused = |cause: String| EditError::Refused(format!("cannot write {cause}"));
    for folder in files.iter().filter_map(|(path, _)| path.parent()) {
        std::fs::create_dir_all(folder)
            .map_err(|cause| refused(format!("{}: {cause}", folder.display())))?;
    }
    replace_files(files).map_err(|cause| refused(cause.to_string()))
}

impl Draft {
    pub fn open(origin: Origin) -> Result<Self, Faults> {
        let files = origin.read()?;
        let drawn = Vec::from_iter(Drawn::found(&Edit::of(&origin, &files)));
        Ok(Self {
            origin,
            files,
            past: Vec::new(),
            future: Vec::new(),
            drawn,
            builder: Arc::default(),
        })
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The files as they stand, to be read.
    pub fn look(&self) -> Edit {
        Edit::of(&self.origin, &self.files)
    }

    /// The innermost entry with named fields that a fault is in.
    pub fn entry_of(&self, fault: &Fault) -> Option<Address> {
        let look = self.look();
        let (file, table) =
            look.described().into_iter().find(|it| self.origin.label(&it.0) == fault.file)?;
        let text = std::str::from_utf8(self.files.get(&file)?).ok()?;
        let start: usize = text.split_inclusive('\n').take(fault.line - 1).map(str::len).sum();
        let offset = start + text[start..].char_indices().nth(fault.column - 1)?.0;
        let mut path = Vec::new();
        super::description::walk(look.document(&file).ok()?.root(), &table.takes(), &mut |visit| {
            // A field of the main file is known by itself, as those are spread over several pages.
            let is_entry = visit.takes.fields().is_some() || visit.path.len() == 1;
            if is_entry && visit.value.span().contains(&offset) {
                path = visit.path.to_vec();
            }
        });
        Some(Address { file, path })
    }

    /// Takes in what another program has saved, as a step that can be undone.
    pub fn catch_up(&mut self) -> Result<(), Faults> {
        let found = self.origin.read()?;
        self.step(found);
        Ok(())
    }

    fn step(&mut self, files: Files) {
        let before = written(&std::mem::replace(&mut self.files, files));
        if before != written(&self.files) {
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
            self.past.push(before);
            self.future.clear();
        }
    }

    /// Makes one change, whole or not at all, and saves it.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Edit) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        self.catch_up()?;
        let mut edit = self.look();
        let made = change(&mut edit)?;
        // Nothing could be mended from here if the main file could no longer be read.
        edit.root()?;
        edit.begin_files()?;
        edit.adopt(&self.files)?;
        self.save(&edit.files)?;
        self.step(self.origin.read()?);
        Ok(made)
    }

    /// The main file goes last, so that it never names one that is not there yet.
    fn save(&self, files: &Files) -> Result<(), EditError> {
        let is_own =
            |name: &str| !name.starts_with(SHIPPED) || matches!(self.origin, Origin::Shipped(_));
        // What is on disk may be in an earlier format.
        let is_saved = |name, bytes: &[u8]| self.origin.read_file(name).is_ok_and(|it| it == bytes);
        let mut changed: Vec<_> =
            files.iter().filter(|(name, it)| is_own(name) && !is_saved(name, it)).collect();
        changed.sort_by_key(|(name, _)| &***name == ROOT_FILE);
        let placed: Option<Vec<_>> =
            changed.iter().map(|(name, it)| Some((self.origin.on_disk(name)?, &it[..]))).collect();
        let cause = "this scenario is built in; `bivouac init --from` makes a copy to edit";
        write(&placed.ok_or(EditError::Refused(cause.into()))?)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), EditError> {
        self.travel(|draft| (&mut draft.past, &mut draft.future))
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        self.travel(|draft| (&mut draft.future, &mut draft.past))
    }

    fn travel(
        &mut self,
        stacks: impl Fn(&mut Self) -> (&mut Vec<Files>, &mut Vec<Files>),
    ) -> Result<(), EditError> {
        // A main file that does not parse can be stepped away from too.
        let found = self.origin.read().unwrap_or_else(|_| {
            let root = self.origin.read_file(ROOT_FILE).ok();
            let root = root.map(|bytes| (ROOT_FILE.into(), Arc::new(bytes.into())));
            self.files.clone().into_iter().chain(root).collect()
        });
        self.step(found);
        let Some(wanted) = stacks(self).0.last().cloned() else { return Ok(()) };
        self.save(&wanted)?;
        let present = written(&self.files);
        let (from, to) = stacks(self);
        from.pop();
        to.push(present);
        self.files.extend(wanted);
        self.files = self.origin.read()?;
        Ok(())
    }
}
