//! The machinery that every campaign shares: the stage stack, prompts, dice, the journal, views
//! and the record. It knows no rule of war.

mod board;
mod dice;
mod game;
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
pub use game::{Game, PlayError, Revised};
pub use journal::Journal;
pub use players::{Chore, Level, Player};
pub use record::{Files, Header, Record};
pub use replay::{Passage, Replay};
pub use rulebook::{Answer, Ask, Desk, LONGEST_REST, Mechanic, Rulebook, StandIn};
pub use save::{EXTENSION, RecordError, replace_file};
pub use state::Digest;
pub use view::{Dispatch, Sight, View};
