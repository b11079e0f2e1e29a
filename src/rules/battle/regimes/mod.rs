//! Attacks from hex to hex between regimes, which are trivial combats or third-party battles.

pub(in crate::rules) mod advance;
pub(in crate::rules) mod attacks;
mod combat;
mod odds;
pub mod sweep;

pub use attacks::{attackers, defenders, is_pitched, line_up, pending};
pub use odds::{chance, modifiers, worth};

use crate::engine::Rulebook;

pub(super) fn plugin(book: &mut Rulebook) {
    attacks::plugin(book);
    combat::plugin(book);
    advance::plugin(book);
}
