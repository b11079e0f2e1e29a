//! Statecraft: whom to fight, whom to stand by, when to stop and on what terms.

mod alliance;
mod attitude;
mod balance;
mod peace;
mod realm;
mod war;

pub use attitude::{Attitude, Feeling};
pub(super) use peace::terms;

use self::balance::Balance;
use super::mind::Mind;
use super::{Advice, Reason};
use crate::model::*;
use crate::rules::diplomacy;

pub(super) fn plans(mind: &Mind) -> Vec<Advice> {
    let balance = Balance::new(mind);
    let mut acts = peace::overtures(mind, &balance);
    acts.extend(war::declarations(mind, &balance));
    acts.extend(alliance::courtship(mind, &balance));
    acts.extend(alliance::calls(mind, &balance));
    acts.extend(alliance::subsidies(mind, &balance));
    acts.extend(realm::housekeeping(mind, &balance));
    acts.into_iter().map(|(act, reason)| reason.so(Diplomacy::Plan(act))).collect()
}

pub(super) fn consent(mind: &Mind) -> Vec<Advice> {
    let balance = Balance::new(mind);
    let (yes, reason) = match diplomacy::at_hand(mind.board) {
        Some(&Matter::Appeal { ally, .. }) => (true, Reason::CommonCause(ally)),
        Some(&Matter::Call { by, against, is_late, .. }) => {
            alliance::answers_call(mind, &balance, by, against, is_late)
        }
        Some(&Matter::Ultimatum { by, .. }) => peace::would_yield(mind, &balance, by),
        Some(&Matter::Cession { region, .. }) => {
            (true, Reason::Covet(mind.board.the::<Region>(region).nation))
        }
        Some(Matter::Hulking(_)) => (true, Reason::Harbour),
        Some(&Matter::Alliance { from, .. }) => alliance::would_ally(mind, &balance, from),
        Some(&Matter::Champion { state, .. }) => war::would_champion(mind, &balance, state),
        Some(Matter::Treaty(treaty)) => peace::would_sign(mind, &balance, treaty),
        _ => (false, Reason::NothingBetter),
    };
    vec![reason.so(if yes { Diplomacy::Accept } else { Diplomacy::Refuse })]
}
