//! `export`: a record as a picture, a film or a chronicle.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::force::ForceArgs;
use super::{Failure, SeatedGame, in_file};
use crate::model::{Day, Viewer};
use crate::report::export::{self, ExportFormat};
use crate::report::overwrite::Output;

/// The progress bar's length, in characters.
const BAR: usize = 30;

#[derive(Args)]
pub(super) struct ExportArgs {
    #[command(flatten)]
    game: SeatedGame,
    /// A map (.png, .svg), an animation (.gif) or a chronicle (.html)
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show the map, or stop the story, at the end of this month or day
    #[arg(long, value_name = "YYYY-MM[-DD]")]
    date: Option<Day>,
    /// The width of the maps [default: 1200, or 900 for an animation]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(export::WIDTHS))]
    width: Option<u16>,
    /// Show every secret, even of a game that people are still playing
    #[arg(long, conflicts_with = "seat")]
    umpire: bool,
    #[command(flatten)]
    force: ForceArgs,
}

impl ExportArgs {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let format = ExportFormat::of(&self.out)
            .map_err(|cause| Failure::WrongCall(format!("{}: {cause}", self.out.display())))?;
        self.force.check(&self.out, Output::Page)?;
        let (game, mut viewer) = self.game.open()?;
        let is_open = game.record().header.is_open(game.view(Viewer::Public).board());
        if viewer == Viewer::Umpire && !self.umpire && !is_open {
            viewer = Viewer::Public;
        }
        let end = self.game.through(&game, self.date)?;
        let bar = |done: f32| {
            eprint!("\r[{:BAR$}] {:3.0}%", "#".repeat((done * BAR as f32) as usize), done * 100.0)
        };
        let bytes =
            export::Export { format, viewer, end, width: self.width }.of(game.record(), bar);
        eprintln!();
        self.force.write(&self.out, Output::Page, &bytes.map_err(in_file(&self.game.record))?)?;
        Ok(writeln!(out, "Wrote {}", self.out.display())?)
    }
}
