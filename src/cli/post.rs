//! `post`: reading players' letters, and playing on as far as they allow.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::order::Rolls;
use super::{Failure, SeatedGame, records, refused};
use crate::engine::Game;
use crate::model::{Intervention, Viewer};
use crate::report::umpire::letter::{self, Mailbag, Postage};
use crate::report::{Misreading, refusals};

#[derive(Args)]
pub(super) struct Letters {
    #[command(flatten)]
    game: SeatedGame,
    /// Text files, saved mail (.eml) or folders of them. Each has a line "Seat: NAME", or is named for its seat
    #[arg(value_name = "LETTER", required_unless_present = "without")]
    letters: Vec<PathBuf>,
    /// Say how each line would be taken, and change nothing
    #[arg(long)]
    preview: bool,
    /// Post letters even if they have been posted before, or are older than one that has
    #[arg(long)]
    again: bool,
    /// Go on without this seat's letter: its commands have no orders, and its staff answers for it
    #[arg(long, value_name = "SEAT")]
    without: Vec<String>,
    #[command(flatten)]
    rolls: Rolls,
}

impl Letters {
    fn read(&self, game: &Game, viewer: Viewer) -> Result<Mailbag, Failure> {
        let envelopes = letter::open_all(&self.letters).map_err(refused)?;
        let mut bag =
            Mailbag::read(game, &envelopes, Postage { seat: viewer.seat(), again: self.again });
        for seat in &self.without {
            bag.add_silence(game, records::find_seat(game, seat)?);
        }
        Ok(bag)
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if self.preview {
            let (game, viewer) = self.game.open()?;
            let bag = self.read(&game, viewer)?;
            writeln!(out, "{}", bag.receipts())?;
            writeln!(out, "This is a preview: nothing has changed.")?;
            out.flush()?;
            let in_words = |refusal| refused(refusals::reason(game.view(viewer).board(), &refusal));
            return game.allows(&bag.intervention().map_err(refused)?).map_err(in_words);
        }
        let mut sitting = self.game.sit()?;
        let bag = self.read(&sitting.game, sitting.viewer)?;
        sitting.perform(intervention(&bag)?, &self.rolls).map_err(refused)?;
        sitting.let_computer_play()?;
        sitting.conclude(&bag.receipts(), out)
    }
}

fn intervention(bag: &Mailbag) -> Result<Intervention, Failure> {
    bag.intervention().map_err(|cause| match cause {
        Misreading::NothingNew => refused(format!(
            "{}\nThere is no new letter. To post these anyway, give --again.",
            bag.receipts()
        )),
        cause => refused(cause),
    })
}
