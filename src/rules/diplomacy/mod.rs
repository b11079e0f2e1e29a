//! The political phase: wars, alliances, lesser states and peace.

mod acts;
mod agenda;
mod attitude;
pub mod cards;
mod champions;
mod patrons;
mod phase;
mod realign;
mod rest;
mod score;
mod states;
mod terms;
mod treaty;
mod ultimatum;
pub mod union;
mod wars;

pub use acts::{check_act, cost};
pub use attitude::{Attitude, Feeling, Ranking};
pub use champions::champion_stakes;
pub use patrons::least_bid;
pub use phase::plans;
pub(super) use phase::take_due;
pub(super) use realign::COURSE as REALIGNMENT;
pub use score::{WarScore, war_score};
pub(super) use score::{credit_conquest, fade};
pub(super) use states::{adopt, disband_state};
pub use states::{going_with, is_extant, would_join};
pub use terms::{check_term, most_clauses, possible_terms};
pub use treaty::{indemnity, stakes};
pub use ultimatum::{can_compel, demanded_peace, footholds, is_at_bay};
pub(super) use wars::bind;

use crate::engine::Rulebook;

pub(super) fn plugin(book: &mut Rulebook) {
    phase::plugin(book);
    agenda::plugin(book);
    states::plugin(book);
    realign::plugin(book);
    patrons::plugin(book);
    rest::plugin(book);
}
