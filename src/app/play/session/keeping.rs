//! Keeping the game at hand in its file, and taking in what other programs do there.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::Session;
use crate::app::keeper::{Keeper, Report, Whereabouts};
use crate::app::panels::selection::Selection;
use crate::app::play::battle::BattleInput;
use crate::app::widgets::Notice;
use crate::app::{Launch, ending, saves};
use crate::engine::{Header, Record};
use crate::scenario;

/// The computer gives orders far faster than they can be saved.
const BETWEEN_COMPUTERS_SAVES: Duration = Duration::from_secs(1);

pub(in crate::app::play) struct Keeping {
    pub keeper: Keeper,
    /// None until there is something to save.
    pub path: Option<PathBuf>,
    /// The length and header of the record that the file holds. None if it must be saved in any case.
    saved: Option<(usize, Header)>,
    saved_at: Instant,
    /// Why the last save failed.
    failure: Option<String>,
}

impl Keeping {
    pub(super) fn new(record: &Record, whereabouts: Whereabouts) -> Self {
        let path = match &whereabouts {
            Whereabouts::At(home) => Some(home.path.clone()),
            Whereabouts::Like(_) => None,
        };
        Self {
            keeper: Keeper::new(record.header.id, whereabouts),
            path,
            saved: Some(outline(record)),
            saved_at: Instant::now(),
            failure: None,
        }
    }

    pub(super) fn mark_unsaved(&mut self) {
        self.saved = None;
    }
}

fn outline(record: &Record) -> (usize, Header) {
    (record.len(), record.header.clone())
}

impl Session {
    /// Has the game saved, if it has changed.
    pub(in crate::app::play) fn keep(&mut self) {
        let record = self.game.record();
        let keeping = &mut self.keeping;
        let now = Some(outline(record));
        if keeping.saved != now {
            keeping.keeper.save(record.clone());
            keeping.saved = now;
            keeping.saved_at = Instant::now();
        }
    }

    /// Has the game saved, even if nobody has moved yet.
    pub(in crate::app::play) fn give_a_file(&mut self) {
        if self.is_homeless() {
            self.keeping.mark_unsaved();
            self.keep();
        }
    }

    pub(super) fn keep_now_and_then(&mut self) {
        if self.keeping.saved_at.elapsed() > BETWEEN_COMPUTERS_SAVES {
            self.keep();
        }
    }

    /// Returns whether there is anything new to show.
    pub(in crate::app::play) fn hear_keeper(&mut self) -> bool {
        let mut has_news = false;
        while let Some(report) = self.keeping.keeper.report() {
            has_news |= !matches!(report, Report::Saved(_));
            match report {
                Report::Saved(path) => self.note_saved(path),
                Report::Moved(path, why) => {
                    let name = saves::name_of(&path);
                    self.note_saved(path);
                    self.alert = Some(format!(
                        "{why}. It is left as it is, and this game goes on in “{name}”."
                    ));
                }
                Report::Failed(cause) => {
                    let warning = format!("The game could not be saved: {cause}.");
                    self.keeping.mark_unsaved();
                    self.keeping.failure = Some(warning.clone());
                    self.warn(warning);
                }
                Report::Changed(change) => {
                    if let Some(record) = self.keeping.keeper.adopt(*change) {
                        self.take_in(record);
                    }
                }
                Report::Replaced => {
                    self.keeping.mark_unsaved();
                    self.keep();
                }
            }
        }
        has_news
    }

    fn note_saved(&mut self, path: PathBuf) {
        self.keeping.path = Some(path);
        self.keeping.failure = None;
    }

    /// Plays on from where another program has left the game.
    fn take_in(&mut self, record: Record) {
        let asked = |session: &Self| session.game.view(session.hot_seat.eyes()).prompt();
        let was_asked = asked(self);
        let players = self.game.record().header.players.clone();
        self.game = scenario::resume(record);
        if self.game.record().header.players.is_empty() {
            self.game.set_players(players);
        } else if self.game.record().header.players != players {
            self.hot_seat.clear();
        }
        if asked(self) != was_asked {
            self.draft = BattleInput::default();
        }
        self.selection = Selection::Nothing;
        self.pending = None;
        self.keeping.saved = Some(outline(self.game.record()));
        self.catch_up();
        self.notice = Some(Notice::Done(
            "Another program has changed the game, and this is how it stands.".into(),
        ));
    }

    pub(in crate::app::play) fn save_copy(&mut self, path: &Path) -> anyhow::Result<()> {
        let kept = saves::save_copy(self.game.record(), path)?;
        self.notice = Some(Notice::Done(format!("A copy is kept as “{}”.", saves::name_of(&kept))));
        Ok(())
    }

    /// Sees the game saved before leaving. If that fails it stays and says so, once.
    pub(in crate::app::play) fn leave_for(&mut self, launch: Launch) -> Option<Launch> {
        let warned = self.notice.clone();
        self.keep();
        ending::finish_writing();
        self.hear_keeper();
        let failure = self.keeping.failure.as_ref();
        let warning = failure
            .map(|cause| Notice::Trouble(format!("{cause} Try again to leave without saving.")));
        if warning.is_none() || warning == warned {
            return Some(launch);
        }
        self.notice = warning;
        None
    }
}
