//! Bringing edited scenario files into a running game.

use super::{Files, Game, RecordError, state};
use crate::model::{Change, Edition, Event, Global, Happening, OnEdit};

/// What an edit to the scenario's files did to a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revised {
    /// The game now plays under the new files' tables, names and shapes.
    pub applied: bool,
    /// The set-up or sequence differs too, which only a restart can bring in.
    pub needs_restart: bool,
}

impl Game {
    /// Brings edited scenario files into the game, given the opening position that they describe.
    pub fn revise(&mut self, files: &Files, opening: &[Change]) -> Result<Revised, RecordError> {
        let engines = Self::bookkeeping(self.record.header.seed).map(Change::Set);
        let first = self.record.chunk(0)?;
        let is_opening = |part: &&Change| {
            !engines.contains(part) && !matches!(part, Change::Set(Global::Dice(_)))
        };
        let first: Vec<_> = first.snapshot.iter().filter(is_opening).collect();
        let stays = |change: &&Change| change.on_edit() == OnEdit::Stays;
        let needs_restart = !first.iter().copied().filter(stays).eq(opening.iter().filter(stays));
        let rules = self.book.set_up_rules();
        if !(rules.are_alike)(&first, opening) {
            return Ok(Revised { applied: false, needs_restart: true });
        }
        let old = self.record.files(*self.board().global());
        let edited = files.iter().filter(|(name, file)| old.get(*name) != Some(file));
        let edited: Vec<_> = edited.map(|(name, _)| name.clone()).collect();
        if edited.is_empty() {
            return Ok(Revised { applied: true, needs_restart });
        }

        let mut event = Event::new(Happening::Reloaded { files: edited });
        let followed =
            opening.iter().filter(|change| !stays(change) && !state::has(&self.book.world, change));
        let followed = followed.filter(|change| (rules.can_follow)(self.board(), change, opening));
        event.changes.extend(followed.cloned());
        event.set(Edition(self.record.editions.len() as u16));
        self.record.editions.push(files.clone());
        self.interject(event);
        self.undone.clear();
        let applied = self.drop_dead_prompts().is_ok();
        Ok(Revised { applied, needs_restart })
    }
}
