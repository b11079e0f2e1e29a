//! A saved game that a command is changing. Other writers wait their turn until it is saved.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, SeatedGame, in_file, refused};
use crate::ai;
use crate::engine::{Game, Lease, numbered};
use crate::model::Viewer;
use crate::report::{position, stories};

pub(super) struct Sitting {
    pub game: Game,
    pub viewer: Viewer,
    /// The number of events before those that are to be told.
    pub untold: usize,
    path: PathBuf,
    lease: Lease,
}

impl SeatedGame {
    pub(super) fn sit(&self) -> Result<Sitting, Failure> {
        let lease = Lease::take(&self.record).map_err(in_file(&self.record))?;
        let (game, viewer) = self.open()?;
        Ok(Sitting { untold: game.record().len(), game, viewer, path: self.record.clone(), lease })
    }
}

impl Sitting {
    pub fn let_computer_play(&mut self) -> Result<(), Failure> {
        ai::play_own_seats(&mut self.game).map_err(refused)
    }

    /// Saves the game, and then tells what has happened and what is asked next.
    pub fn conclude(self, preface: &str, out: &mut impl Write) -> Result<(), Failure> {
        let Self { game, viewer, untold, path, lease } = self;
        let mut record = game.record().clone();
        if record.carry_on() {
            let new = record.save_new(|number| numbered(&path, number)).map_err(in_file(&path))?;
            drop(lease);
            writeln!(
                out,
                "{} is a copy, kept for good. The game goes on in {}",
                path.display(),
                new.display()
            )?;
        } else {
            record.save(lease).map_err(in_file(&path))?;
        }
        if !preface.is_empty() {
            writeln!(out, "{preface}")?;
        }
        // An umpire's terminal is often in plain sight, so it is told only what everyone may know.
        let viewer = if viewer == Viewer::Umpire { Viewer::Public } else { viewer };
        let view = game.view(viewer);
        for news in record.dispatches(untold..record.len(), viewer).map_err(in_file(&path))? {
            writeln!(out, "{}", stories::story(view.board(), &news).text())?;
        }
        Ok(writeln!(out, "{}", position::prompt(&view))?)
    }
}
