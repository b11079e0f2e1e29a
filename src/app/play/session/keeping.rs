//! Saving the game at hand.

use std::path::PathBuf;

use super::Session;
use crate::app::play::dialogs::Dialog;
use crate::app::{Launch, saves};

impl Session {
    /// Each game has an autosave of its own, so that starting another loses nothing.
    pub(in crate::app::play) fn autosave(&mut self) -> Result<(), String> {
        let record = self.game.record();
        let now = (record.len(), self.game.calendar().round);
        if self.kept != now {
            saves::autosave(record)?;
            self.kept = now;
        }
        Ok(())
    }

    pub(in crate::app::play) fn save_as(&mut self, path: PathBuf) -> Result<(), String> {
        saves::write(self.game.record(), &path)?;
        self.notice = Some(Ok(format!("Saved as “{}”.", saves::name_of(&path))));
        self.path = Some(path);
        Ok(())
    }

    /// Saves under the game's name, or asks for one.
    pub(in crate::app::play) fn save_again(&mut self) {
        match self.path.clone().map(|path| self.save_as(path)) {
            Some(Ok(())) => {}
            Some(Err(cause)) => self.notice = Some(Err(cause)),
            None => self.dialog = Some(Dialog::save_as(self)),
        }
    }

    /// Autosaves before leaving. If that fails it stays and says so, once.
    pub(in crate::app::play) fn leave_for(&mut self, launch: Launch) -> Option<Launch> {
        let warning = self
            .autosave()
            .err()
            .map(|cause| Err(format!("{cause}. Try again to leave without saving.")));
        if warning.is_none() || warning == self.notice {
            return Some(launch);
        }
        self.notice = warning;
        None
    }
}
