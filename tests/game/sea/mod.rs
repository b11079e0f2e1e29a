//! The war at sea, on the map of Europe with a few fleets.

mod battles;
mod campaigns;
mod dockyards;
mod invasion;
mod raiding;
mod sailing;

use bivouac::internals::model::*;
use bivouac::internals::report;
use bivouac::internals::rules::naval;

use crate::land::{AUSTRIA, FRANCE, begin, europe, staged};
use crate::support::{Draft, Play};

#[path = "../../scenes/mod.rs"]
pub mod scenes;

const BRITAIN: &str = "great-britain";
const SPAIN: &str = "spain";
const SEA_TABLES: &str = "shipped:rules/sea-1796.ron";
/// Each power's first fleet.
const F1: &str = "france-fleet-1";
const B1: &str = "great-britain-fleet-1";

fn navies(french: &str, british: &str) -> Draft {
    staged(&[(FRANCE, french), (BRITAIN, british)])
}

/// At Britain's first naval move, which comes before any other.
fn afloat(draft: &Draft, options: &[&str]) -> Play {
    let mut play = begin(draft, 1, options);
    play.until(BRITAIN, Question::Sail);
    play
}

impl Draft {
    fn with_spain(self) -> Self {
        self.edit("scenario.ron", "wars: [", r#"wars: [("spain", "great-britain"), "#).edit(
            "scenario.ron",
            "alliances: [",
            r#"alliances: [("france", "spain"), "#,
        )
    }
}

impl Play {
    /// Gives an order at a seat's next naval move.
    #[track_caller]
    fn at_sea(&mut self, seat: &str, order: &str) -> &mut Self {
        self.until(seat, Question::Sail).order(seat, order)
    }

    /// The same, with these dice, and with nobody who is asked choosing to intercept.
    #[track_caller]
    fn unopposed(&mut self, seat: &str, order: &str, dice: &[u16]) -> &mut Self {
        self.until(seat, Question::Sail).dice(dice).order(seat, order);
        while self.question() == Some(Question::Intercept) {
            self.idle();
        }
        self
    }

    fn berth(&self, piece: &str) -> String {
        self.read(|board| {
            board
                .find::<Location>(piece)
                .map_or("gone".into(), |it| report::naval::lying(board, board.berth(it)))
        })
    }

    /// The last sea battle, once each side has taken the nearest port.
    fn action(&mut self) -> SeaBattle {
        while self.question() == Some(Question::Haven) {
            self.idle();
        }
        let mut news = self.news(Viewer::Public).into_iter().rev();
        let fought = |it| {
            if let Happening::Sea(SeaNews::Fought(battle)) = it { Some(*battle) } else { None }
        };
        news.find_map(|it| fought(it.what)).expect("a sea battle")
    }

    fn losses(&mut self) -> [u32; 2] {
        self.action().sides.map(|side| side.lost.0)
    }
}
