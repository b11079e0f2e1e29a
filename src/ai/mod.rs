//! Computer players. They are handed a seat's [`SeatView`](crate::engine::SeatView), never the world, and
//! answer with ordinary orders. Their judgement is laid out by mechanic, as the rules are.

mod advice;
mod battle;
mod computer;
mod context;
mod diplomacy;
mod economy;
mod hex_field;
mod leaders;
mod look_ahead;
mod muster;
mod naval;
mod orders;
mod own_rules;
mod random;
mod roads;
mod skill;
mod staff;
pub mod standing_answers;
mod supply;
mod table;

pub use advice::{Advice, Reason};
pub use computer::Computer;
pub use diplomacy::{Leaning, sound_out};
pub use random::RandomPlayer;
pub use table::{Bot, Table, play_own_seats};
