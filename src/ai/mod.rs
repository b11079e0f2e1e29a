//! Computer players. They are handed a seat's [`Sight`](crate::engine::Sight), never the world, and
//! answer with ordinary orders. Their judgement is laid out by mechanic, as the rules are.

mod advice;
mod blocks;
mod budget;
mod cards;
mod computer;
mod diplomacy;
mod land;
mod mind;
mod random;
mod regimes;
mod roads;
mod sea;
mod skill;
mod table;
mod tactics;

pub use advice::{Advice, Reason};
pub use computer::Computer;
pub use diplomacy::{Attitude, Feeling};
pub use random::RandomPlayer;
pub use table::{Bot, Table, play_own_seats};
