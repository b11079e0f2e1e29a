//! Writing a file that a flag names, unless that would lose what is in it.

use std::path::Path;

use clap::Args;

use super::{Failure, in_file};
use crate::engine::Lease;
use crate::report::overwrite::Output;

pub(super) const ADVICE: &str = "Name another file, or give --force to replace it";

#[derive(Args, Clone, Copy)]
pub(super) struct ForceArgs {
    /// Replace a file even if it holds another game, a scenario or someone's work
    #[arg(long = "force")]
    pub is_given: bool,
}

impl ForceArgs {
    pub fn check(self, path: &Path, output: Output) -> Result<(), Failure> {
        match output.may_replace(path) {
            Err(occupant) if !self.is_given => Err(in_file(path)(format!("{occupant}. {ADVICE}"))),
            _ => Ok(()),
        }
    }

    /// The sole right to replace the file, if that may be done.
    pub fn lease(self, path: &Path, output: Output) -> Result<Lease, Failure> {
        let lease = Lease::take(path).map_err(in_file(path))?;
        self.check(path, output).map(|()| lease)
    }

    pub fn write(self, path: &Path, output: Output, bytes: &[u8]) -> Result<(), Failure> {
        self.lease(path, output)?.replace(bytes).map_err(in_file(path))
    }
}
