//! Where a scenario's files come from: a folder, or the copies built into the program.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::checker::Checker;
use super::fault::Faults;
use super::schema::ScenarioFile;
use super::upgrade::upgraded;
use crate::atlas::{GEOMETRY_FILE, HEXES_FILE, is_built};
use crate::engine::{Files, read_at_most};
use crate::model::unknown;

pub const ROOT_FILE: &str = "scenario.ron";
/// Starts a reference to one of the program's own assets.
pub(super) const SHIPPED: &str = "shipped:";
/// The folders under `assets` that hold scenarios: the campaigns, then the short examples.
const SHELVES: [&str; 2] = ["scenarios", "examples"];
/// In megabytes: a RON file that a designer writes, any other file, and all of one scenario's.
const LARGEST_TEXT: u64 = 2;
const LARGEST_FILE: u64 = 32;
const LARGEST_SCENARIO: usize = 100;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The `assets` folder of the checkout that the program is run from, if it is run from one.
fn checkout() -> Option<PathBuf> {
    let root = std::env::var_os("CARGO_MANIFEST_DIR").map_or(PathBuf::from("."), PathBuf::from);
    std::path::absolute(root.join("assets")).ok().filter(|assets| assets.join("scenarios").is_dir())
}

/// A file built into the program, by its path under `assets`.
pub fn shipped(path: &str) -> Option<&'static [u8]> {
    EMBEDDED.get_file(path).map(|file| file.contents())
}

pub fn shipped_ids() -> Vec<&'static str> {
    SHELVES.into_iter().flat_map(ids_on).collect()
}

fn ids_on(shelf: &str) -> BTreeSet<&'static str> {
    let folders = EMBEDDED.get_dir(shelf).into_iter().flat_map(Dir::dirs);
    folders.filter_map(|folder| folder.path().file_name()?.to_str()).collect()
}

pub fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let is_drawn = [GEOMETRY_FILE, HEXES_FILE].iter().any(|name| path.ends_with(name));
    let is_text = !is_drawn && path.extension().is_some_and(|it| it == "ron");
    let most = if is_text { LARGEST_TEXT } else { LARGEST_FILE };
    // A pipe or a device could keep it waiting for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    read_at_most(std::fs::File::open(path)?, most)?
        .ok_or(io::Error::other(format!("it is over {most} MB")))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotFound(String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// By id. A checkout's copy, where there is one, is used in place of the built-in one.
    Shipped(String),
    /// The path of a scenario's main file.
    File(PathBuf),
}

impl Origin {
    /// From a shipped id, a scenario's folder, or its main file.
    pub fn find(reference: &str) -> Result<Self, NotFound> {
        let path = Path::new(reference);
        if shipped_ids().contains(&reference) {
            Ok(Self::Shipped(reference.to_owned()))
        } else if path.is_dir() {
            Ok(Self::File(path.join(ROOT_FILE)))
        } else if path.exists() {
            Ok(Self::File(path.to_owned()))
        } else {
            let cause = unknown("scenario, folder or file", reference, shipped_ids());
            Err(NotFound(format!("{cause} (`bivouac list` names the scenarios)")))
        }
    }

    /// The scenarios that have folders of their own within a folder, by name.
    pub fn within(folder: &Path) -> Vec<Self> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let roots: BTreeSet<_> =
            entries.map(|it| it.path().join(ROOT_FILE)).filter(|it| it.is_file()).collect();
        roots.into_iter().map(Self::File).collect()
    }

    /// A shipped scenario's id, or the name of another's folder.
    pub fn short_name(&self) -> String {
        match self {
            Self::Shipped(id) => id.clone(),
            Self::File(root) => {
                root.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into()
            }
        }
    }

    /// What [`Self::find`] takes to come back here, from any folder.
    pub fn reference(&self) -> String {
        match self {
            Self::Shipped(id) => id.clone(),
            Self::File(path) => {
                std::path::absolute(path).unwrap_or(path.clone()).display().to_string()
            }
        }
    }

    /// A file's path under `assets`, if it is one of the program's own.
    fn asset(&self, name: &str) -> Option<String> {
        match (name.strip_prefix(SHIPPED), self) {
            (Some(path), _) => Some(path.to_owned()),
            (None, Self::Shipped(id)) => {
                let shelf = SHELVES.into_iter().find(|shelf| ids_on(shelf).contains(&**id));
                Some(format!("{}/{id}/{name}", shelf.unwrap_or(SHELVES[0])))
            }
            (None, Self::File(_)) => None,
        }
    }

    /// Where one of the scenario's files is on disk, unless it is built in.
    pub fn on_disk(&self, name: &str) -> Option<PathBuf> {
        match (self.asset(name), self) {
            (None, Self::File(root)) if name == ROOT_FILE => Some(root.clone()),
            (None, Self::File(root)) => Some(root.with_file_name(name)),
            (asset, _) => {
                let path = checkout()?.join(asset?);
                path.parent()?.is_dir().then_some(path)
            }
        }
    }

    /// How a file is named in a fault.
    pub(super) fn label(&self, name: &str) -> String {
        let Some(path) = self.on_disk(name) else { return self.asset(name).unwrap_or_default() };
        let here = std::env::current_dir().unwrap_or_default();
        path.strip_prefix(here).unwrap_or(&path).display().to_string()
    }

    pub(super) fn read_file(&self, name: &str) -> io::Result<Vec<u8>> {
        let relative = Path::new(name.strip_prefix(SHIPPED).unwrap_or(name));
        let is_within = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !relative.components().all(is_within) {
            return Err(io::Error::other("a scenario may read only from within its own folder"));
        }
        let Some(path) = self.on_disk(name) else {
            let built_in = self.asset(name).and_then(|asset| shipped(&asset));
            return built_in.map(Vec::from).ok_or(io::Error::other("no such file is shipped"));
        };
        if let (Self::File(root), None, false) = (self, self.asset(name), name == ROOT_FILE) {
            let folder = std::path::absolute(root)?.with_file_name("").canonicalize()?;
            if !path.canonicalize()?.starts_with(folder) {
                return Err(io::Error::other(
                    "it is a link that leads out of the scenario's folder",
                ));
            }
        }
        read_within_limit(&path)
    }

    fn read_root(&self) -> Result<Files, Faults> {
        let root = self
            .read_file(ROOT_FILE)
            .map_err(|cause| Faults::unreadable(self, ROOT_FILE, &cause))?;
        Ok(Files::from([(ROOT_FILE.into(), Arc::new(root.into()))]))
    }

    /// Reads the main file and every file that it names, in the present format.
    pub fn read(&self) -> Result<Files, Faults> {
        let mut files = self.read_root()?;
        let first = upgraded(files.clone());
        let mut checker = Checker::new(self, &first);
        let root = checker.read::<ScenarioFile>(ROOT_FILE);
        let mut whole = root.is_some();
        for (name, named_at) in root.iter().flat_map(ScenarioFile::includes) {
            if files.values().map(|file| file.len()).sum::<usize>() > LARGEST_SCENARIO << 20 {
                checker.fault(named_at, format!("the files are over {LARGEST_SCENARIO} MB in all"));
                return checker.finish(None);
            }
            match self.read_file(&name) {
                Ok(bytes) => drop(files.insert(name.into(), Arc::new(bytes.into()))),
                // The editor can draw it, and the map's own check says how else to.
                Err(cause) if cause.kind() == io::ErrorKind::NotFound && is_built(&name) => {}
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    whole = false;
                    checker.fault(
                        named_at,
                        format!("cannot read {}: there is no such file", self.label(&name)),
                    )
                }
                Err(cause) => {
                    whole = false;
                    checker.fault(named_at, format!("cannot read {}: {cause}", self.label(&name)))
                }
            }
        }
        // A misspelling in the main file is found again when the files are checked.
        if whole { Ok(upgraded(files)) } else { checker.finish(None) }
    }

    /// The folders on disk in which a change could alter the scenario, or mend it.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let root = self.read_root().ok().map(upgraded);
        let root =
            root.and_then(|files| Checker::new(self, &files).parse::<ScenarioFile>(ROOT_FILE));
        let names = root.iter().flat_map(ScenarioFile::includes).map(|(name, _)| name);
        let paths = names
            .chain([ROOT_FILE.into()])
            .filter_map(|name| std::path::absolute(self.on_disk(&name)?).ok());
        paths
            .filter_map(|path| path.ancestors().skip(1).find(|up| up.is_dir()).map(Path::to_owned))
            .collect()
    }
}
