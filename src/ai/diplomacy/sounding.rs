//! What a court that the computer plays would say to an offer, as far as the seat that asks can tell.

use super::balance::BalanceOfPower;
use super::{alliance, peace};
use crate::ai::Reason;
use crate::ai::context::AiContext;
use crate::ai::look_ahead::Plan;
use crate::ai::roads::Roads;
use crate::ai::skill::DEPUTY;
use crate::engine::SeatView;
use crate::model::{Act, Deal};
use crate::rules::diplomacy;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaning {
    Yes,
    /// It has no settled objection, and may or may not be in the mood.
    Perhaps,
    No,
}

/// None for an act that asks for no answer. The court is judged by what this seat knows of the armies.
pub fn sound_out(seat_view: SeatView, act: Act) -> Option<(Leaning, Reason)> {
    let (Act::Offer(court, _) | Act::Demand(court) | Act::Call { ally: court, .. }) = act else {
        return None;
    };
    let asker = seat_view.ask.power();
    let roads = Roads::of(seat_view.board);
    let plan = Plan::new(DEPUTY, 0);
    let ai = AiContext::new(seat_view, &plan, &roads).in_place_of(court);
    let balance = BalanceOfPower::new(&ai);
    let (yes, reason) = match act {
        Act::Offer(_, Deal::Alliance) => alliance::would_ally(&ai, &balance, asker),
        Act::Offer(..) if peace::would_listen(&ai, &balance, asker) => {
            return Some((Leaning::Perhaps, Reason::Stalemate));
        }
        Act::Offer(..) => (false, Reason::Winning),
        Act::Call { against, .. } => alliance::answers_call(&ai, &balance, asker, against, true),
        _ if diplomacy::can_compel(ai.board, asker, court) => (true, Reason::Beaten(asker)),
        _ => peace::would_yield(&ai, &balance, asker),
    };
    Some((if yes { Leaning::Yes } else { Leaning::No }, reason))
}
