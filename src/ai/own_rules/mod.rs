//! What a scenario's own rules leave to a player: offers, cards and choices.

mod merit;

pub(super) use merit::{of_a_day, of_effects, wear};

use super::context::{AiContext, best};
use super::{Advice, Reason};
use crate::model::{About, Id, Moment, Order, PieceId, Province, ProvinceId, Triggers};
use crate::rules::triggers::{self, offers};
use crate::rules::{conditions, moments};

/// The least merit for which it takes anything up.
const WORTHWHILE: f32 = 0.2;

/// Each offer that is worth taking, for the subject that gains most by it, and once in a turn.
pub fn offers(ai: &AiContext) -> Vec<Advice> {
    let (board, seat) = (ai.seat_view.board, ai.seat_view.ask.seat);
    let fresh =
        offers::all(board, seat).into_iter().filter(|it| !it.was_taken_this_turn(board, seat));
    let weighed = fresh.map(|offer| {
        let whim = 0.05 * ai.whim(offer.subject);
        (of_effects(ai, &offer.trigger.then, offer.about) + whim, offer)
    });
    let mut worthwhile: Vec<_> = weighed.filter(|(merit, _)| *merit > WORTHWHILE).collect();
    worthwhile.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut taken = Vec::new();
    worthwhile.retain(|(_, offer)| {
        let is_first = !taken.contains(&&offer.trigger.id);
        taken.push(&offer.trigger.id);
        is_first
    });
    let judged: Vec<_> = worthwhile.iter().map(|(_, offer)| offer.order()).collect();
    let kept = judged.iter().filter(|order| !ai.plan.offers.contains(order));
    let added = ai.plan.offers.iter().filter(|order| !judged.contains(order));
    let kept = kept.map(|order| Reason::Gain.so(order.clone()));
    kept.chain(added.map(|order| Reason::Tried.so(order.clone()))).collect()
}

pub fn choose(ai: &AiContext) -> Vec<Advice> {
    let choice = triggers::choice_at_hand(ai.board, ai.seat_view.ask.seat);
    let answers = (0..=u8::MAX).zip(choice.into_iter().flat_map(|choice| &choice.answers));
    let chosen = best(answers, |(place, answer)| {
        of_effects(ai, &answer.then, answer.about) + 0.05 * ai.whim([Id((*place).into())])
    });
    chosen.map(|(place, _)| Reason::Gain.so(Order::Choose(place))).into_iter().collect()
}

/// The nearest place where a leader would be offered something worth having.
pub fn errand_for(ai: &AiContext, leader: PieceId) -> Option<ProvinceId> {
    let board = ai.board;
    let triggers = board.global::<Triggers>().0.iter();
    let his: Vec<_> = triggers.filter(|it| it.offered && it.on == Moment::EachLeader).collect();
    his.first()?;
    let pays = |about: About| {
        let mut open = his.iter().filter(|it| conditions::holds(board, &it.when, about));
        open.any(|trigger| of_effects(ai, &trigger.then, about) > WORTHWHILE)
    };
    let places = board.ids::<Province>().filter(|at| pays(moments::about(board, leader).at(*at)));
    places.min_by_key(|at| ai.roads.to(*at)[board.position(leader)])
}
