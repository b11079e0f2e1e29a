//! What a command may write over. Anything that cannot be made again is left alone.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::umpire::{forces, reports, results, take_in};
use crate::atlas::PLAN_FILE;
use crate::engine::{Record, SIGNATURE};

/// What is about to be written.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    Game(&'a Record),
    /// A picture or a web page.
    Page,
    /// A seat's report, which may share its name with that seat's letter.
    Report,
    /// A blank form for a result.
    Form,
    /// Orders of battle, with this text.
    Forces(&'a str),
    /// The list of battles fought, with this text.
    Battles(&'a str),
}

/// What is in the way.
#[derive(Debug, thiserror::Error)]
pub enum Occupant {
    #[error("it holds a saved game")]
    Game,
    #[error("it holds a different game, or more of this one")]
    OtherGame,
    #[error("it is one of a scenario’s files")]
    ScenarioFile,
    #[error("it has been filled in")]
    FilledForm,
    #[error("it is not as Bivouac wrote it, so it may hold someone’s work")]
    Work,
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

/// A RON file, or one that the map's plan beside it names.
fn is_scenario_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let plan = std::fs::read_to_string(path.with_file_name(PLAN_FILE));
    ends_in(path, "ron")
        || plan.is_ok_and(|plan| {
            name == crate::atlas::RELIEF_FILE || plan.contains(&format!("\"{name}\""))
        })
}

impl Output<'_> {
    /// Whether it could be written there with nothing lost.
    pub fn may_replace(self, path: &Path) -> Result<(), Occupant> {
        if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Ok(());
        }
        let path = &path.canonicalize()?;
        let mut start = Vec::new();
        File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
        if start == SIGNATURE.as_bytes() {
            let Self::Game(new) = self else { return Err(Occupant::Game) };
            let is_kept = |old: Record| !old.header.is_copy && new.continues(&old);
            return Record::load(path).is_ok_and(is_kept).then_some(()).ok_or(Occupant::OtherGame);
        }
        if is_scenario_file(path) {
            return Err(Occupant::ScenarioFile);
        }
        let old = take_in(path).unwrap_or_default();
        let is_spare = match self {
            Self::Game(_) => false,
            Self::Page => {
                start.starts_with(b"<") || !(ends_in(path, "csv") || ends_in(path, "txt"))
            }
            Self::Report => reports::is_bare_report(&old),
            Self::Form if results::is_filled_in(&old) => return Err(Occupant::FilledForm),
            Self::Form => results::is_as_written(&old),
            Self::Forces(new) => forces::adds_nothing(&old, new),
            Self::Battles(new) => {
                !old.is_empty() && new.trim_start_matches('\u{feff}').starts_with(&old)
            }
        };
        is_spare.then_some(()).ok_or(Occupant::Work)
    }
}
