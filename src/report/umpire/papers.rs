//! Handing out papers, without writing over any that someone has worked on.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{results, take_in};
use crate::engine::{numbered, replace_file, write_new};
use crate::report::overwrite::{Occupant, Output};

/// A file for the umpire to hand out.
pub struct Paper {
    pub name: String,
    pub text: String,
    pub kind: PaperKind,
}

#[derive(Clone, Copy)]
pub enum PaperKind {
    Page,
    Report,
    Form,
    Forces,
    Battles,
}

impl PaperKind {
    pub fn with(self, text: &str) -> Output<'_> {
        match self {
            Self::Page => Output::Page,
            Self::Report => Output::Report,
            Self::Form => Output::Form,
            Self::Forces => Output::Forces(text),
            Self::Battles => Output::Battles(text),
        }
    }
}

/// What was done with a file.
pub enum Handled {
    Written(PathBuf),
    /// It was not written, as something else is there.
    Left(PathBuf, Occupant),
    /// A form that was filled in for an earlier battle there now has this name.
    SetAside(PathBuf),
}

impl fmt::Display for Handled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Written(path) => write!(f, "Wrote {}", path.display()),
            Self::Left(path, why) => write!(f, "Left {} alone, as {why}", path.display()),
            Self::SetAside(path) => {
                write!(f, "Kept an earlier battle’s form as {}", path.display())
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {}", .0.display(), .1)]
pub struct FileTrouble(pub PathBuf, pub std::io::Error);

/// Writes papers into a folder, which is made if need be. With `force`, whatever is there is replaced.
pub fn hand_out(papers: &[Paper], folder: &Path, force: bool) -> Result<Vec<Handled>, FileTrouble> {
    std::fs::create_dir_all(folder).map_err(|cause| FileTrouble(folder.into(), cause))?;
    let mut handled = Vec::new();
    for paper in papers {
        let path = folder.join(&paper.name);
        let failed = |cause| FileTrouble(path.clone(), cause);
        match paper.kind.with(&paper.text).may_replace(&path).err().filter(|_| !force) {
            None => {}
            Some(Occupant::FilledForm) if is_of_another_battle(&path, &paper.text) => {
                let old = std::fs::read(&path).map_err(failed)?;
                let kept = write_new(|number| numbered(&path, number), &old).map_err(failed)?;
                handled.push(Handled::SetAside(kept));
            }
            Some(occupant) => {
                handled.push(Handled::Left(path, occupant));
                continue;
            }
        }
        replace_file(&path, paper.text.as_bytes()).map_err(failed)?;
        handled.push(Handled::Written(path));
    }
    Ok(handled)
}

fn is_of_another_battle(form: &Path, blank: &str) -> bool {
    take_in(form).is_ok_and(|filled| !results::is_same_form(&filled, blank))
}
