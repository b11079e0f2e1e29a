//! The machinery that every campaign shares: the stage stack, prompts, dice, the journal, views
//! and the record. It knows no rule of war.

mod board;
mod columns;
mod dice;
mod edits;
mod foresight;
mod game;
mod gauges;
mod index;
mod interventions;
mod journal;
mod lease;
mod packed;
mod players;
mod record;
mod replay;
mod rulebook;
mod sandbox;
mod save;
mod sight;
mod state;
mod table_dice;
mod upgrade;
mod view;

pub use board::Board;
pub use edits::Revised;
pub use foresight::Foresight;
pub use game::{Game, PlayError};
pub use journal::Journal;
pub use lease::{Lease, numbered, read_at_most, replace_file, replace_files, write_new};
pub use players::{Chore, Level, Player, StandingAnswer};
pub use record::{Files, GameId, Header, Record, StandingOrder};
pub use replay::{Replay, ReplayedEvent};
pub use rulebook::{
    Answer, Ask, AutoPass, Judge, LONGEST_REST, Mechanic, QuestionRules, Rulebook, SetUpRules,
    UmpireRules,
};
pub use sandbox::Sandbox;
pub use save::{Checksum, EXTENSION, RecordError, SIGNATURE};
pub use sight::{FogRules, Survey};
pub use state::Digest;
pub use view::{Dispatch, SeatView, View};
