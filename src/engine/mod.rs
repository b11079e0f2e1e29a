//! The machinery that every campaign shares: the stage stack, prompts, dice, the journal, views
//! and the record. It knows no rule of war.

mod board;
mod columns;
mod deeds;
mod dice;
mod edits;
mod foresight;
mod game;
mod gauges;
mod index;
mod journal;
mod lease;
mod packed;
mod players;
mod realm;
mod record;
mod relations;
mod replay;
mod rulebook;
mod save;
mod sequence;
mod state;
mod table_dice;
mod upgrade;
mod view;

pub use board::{Board, Unit};
pub use edits::Revised;
pub use foresight::Foresight;
pub use game::{Game, PlayError};
pub use journal::Journal;
pub use lease::{Lease, numbered, read_at_most, replace_file, replace_files, write_new};
pub use players::{Chore, Level, Player};
pub use record::{Files, GameId, Header, Record};
pub use replay::{Passage, Replay};
pub use rulebook::{Answer, Ask, Desk, Judge, LONGEST_REST, Mechanic, Office, Rulebook, StandIn};
pub use save::{Checksum, EXTENSION, RecordError, SIGNATURE};
pub use state::Digest;
pub use view::{Dispatch, Sight, View};
