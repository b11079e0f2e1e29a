//! The club's desk.

mod campaigns;
mod letters;
mod mail_files;
mod queue;
mod reports;
mod rulings;
mod sheets;
mod spreadsheets;
mod standing_orders;
mod wording;

use bivouac::internals::model::*;

use crate::support::*;

/// A file as a player sent it.
fn case(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/desk/cases").join(name)
}

/// Yorck faces Ney, and two other corps stand far off.
fn theatre() -> Draft {
    let far = [command("kleist", PRUSSIA, "swabia"), command("victor", FRANCE, "brittany")];
    let near = [command("yorck", PRUSSIA, "rhineland"), command("ney", FRANCE, "lorraine")];
    Draft::with(&[leader("blucher", PRUSSIA, "rhineland", 20, 0)], &[near, far].concat())
}

/// With the battle of Lorraine at its result form.
fn at_table(options: &[(&str, bool)]) -> Play {
    let mut play = theatre().start(PRUSSIA, options);
    play.attack().lay_table();
    play
}

impl Play {
    fn queue(&self) -> Vec<BattleId> {
        self.read(|board| board.ids::<TableBattle>().collect())
    }

    /// For the first battle in the queue, whoever is being asked.
    fn result(&self, text: &str) -> Intervention {
        Intervention::Result(
            self.queue()[0],
            self.read(|board| bivouac::internals::report::notation::read(board, text).unwrap()),
        )
    }
}
