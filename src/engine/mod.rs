//! The machinery that every campaign shares: the stage stack, prompts, dice, the journal, views
//! and the record. It knows no rule of war.

mod board;
mod columns;
mod deeds;
mod dice;
mod edits;
mod game;
mod index;
mod journal;
mod players;
mod realm;
mod record;
mod relations;
mod replay;
mod rulebook;
mod save;
mod sequence;
mod state;
mod view;

pub use board::{Board, Unit};
pub use deeds::Foresight;
pub use edits::Revised;
pub use game::{Game, PlayError};
pub use journal::Journal;
pub use players::{Chore, Level, Player};
pub use record::{Files, Header, Record};
pub use replay::{Passage, Replay};
pub use rulebook::{Answer, Ask, Desk, Judge, LONGEST_REST, Mechanic, Office, Rulebook, StandIn};
pub use save::{EXTENSION, RecordError, read_at_most, replace_file};
pub use state::Digest;
pub use view::{Dispatch, Sight, View};
