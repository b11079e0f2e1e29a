//! Statecraft: whom to fight, whom to stand by, when to stop and on what terms.

mod alliance;
mod balance;
pub mod cards;
mod peace;
mod realm;
mod sounding;
mod war;

pub(super) use peace::terms;
pub use sounding::{Leaning, sound_out};

use self::balance::BalanceOfPower;
use super::context::AiContext;
use super::{Advice, Reason};
use crate::model::{Diplomacy, Matter, Region};
use crate::rules::powers;

pub(super) fn plans(ai: &AiContext) -> Vec<Advice> {
    let balance = BalanceOfPower::new(ai);
    let mut acts = peace::overtures(ai, &balance);
    acts.extend(war::declarations(ai, &balance));
    acts.extend(alliance::courtship(ai, &balance));
    acts.extend(alliance::calls(ai, &balance));
    acts.extend(alliance::subsidies(ai, &balance));
    acts.extend(realm::housekeeping(ai, &balance));
    acts.into_iter().map(|(act, reason)| reason.so(Diplomacy::Plan(act))).collect()
}

pub(super) fn consent(ai: &AiContext) -> Vec<Advice> {
    let balance = BalanceOfPower::new(ai);
    let (yes, reason) = match powers::matter_at_hand(ai.board) {
        Some(&Matter::Appeal { ally, .. }) => (true, Reason::CommonCause(ally)),
        Some(&Matter::Call { by, against, is_late, .. }) => {
            alliance::answers_call(ai, &balance, by, against, is_late)
        }
        Some(&Matter::Ultimatum { by, .. }) => peace::would_yield(ai, &balance, by),
        Some(&Matter::Cession { region, .. }) => {
            (true, Reason::Covet(ai.board.the::<Region>(region).nation))
        }
        Some(Matter::Hulking(_)) => (true, Reason::Harbour),
        Some(&Matter::Alliance { from, .. }) => alliance::would_ally(ai, &balance, from),
        Some(&Matter::Champion { state, .. }) => war::would_champion(ai, &balance, state),
        Some(Matter::Treaty(treaty)) => peace::would_sign(ai, &balance, treaty),
        _ => (false, Reason::NothingBetter),
    };
    vec![reason.so(if yes { Diplomacy::Accept } else { Diplomacy::Refuse })]
}
