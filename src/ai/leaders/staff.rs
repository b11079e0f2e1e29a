//! Keeping each of a regime's corps under a leader.

use std::cmp::Reverse;

use crate::ai::context::{AiContext, best};
use crate::ai::orders::operations::{Situation, corps, go, is_led};
use crate::ai::{Advice, Reason};
use crate::model::{PieceId, Post, ProvinceId, Rank, RegimeOrder};
use crate::rules::forces::units;
use crate::rules::leaders;
use crate::rules::movement::hexes::Marchers;
use crate::rules::powers::realms;

/// In CEH.
const WORTH_LEADING: u32 = 20;

fn unled(ai: &AiContext) -> Vec<(PieceId, ProvinceId)> {
    let mut all: Vec<_> = corps(ai)
        .filter(|&(it, at)| {
            !is_led(ai, it)
                && !units::has_coastal_guns(ai.board, it)
                && ai.board.strength(it) >= Some(WORTH_LEADING)
                && ai.capital() != Some(at)
        })
        .collect();
    all.sort_by_key(|it| Reverse(ai.board.strength(it.0)));
    all
}

/// A leader of four stars is kept for the army, unless no corps with him is led.
pub fn appoint(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let mut advice = Vec::new();
    let mut chosen = Vec::new();
    for (corps, at) in unled(ai) {
        let is_short = !board.corps_in(at).any(|it| is_led(ai, it));
        let free = board.leaders_in(at).filter(|it| {
            board.power_of(*it) == ai.power
                && !board.has::<Post>(*it)
                && !chosen.contains(it)
                && (is_short || board.the::<Rank>(*it).stars != Rank::ARMY)
        });
        let leader = free.max_by_key(|it| board.the::<Rank>(*it).staff);
        chosen.extend(leader);
        advice.push(Reason::Command.so(match leader {
            Some(leader) => RegimeOrder::Appoint { leader, corps: Some(corps) },
            None => RegimeOrder::Promote(corps),
        }));
    }
    advice
}

/// Army leaders go to the largest armies that lack one, and the others to corps that have no leader.
pub fn ride(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let free = board
        .owned::<Rank>(ai.power)
        .filter(|it| !board.has::<Post>(it.0) && !board.is_aboard(it.0));
    let survey = std::cell::LazyCell::new(|| Situation::of(ai));
    let mut served = Vec::new();
    let errand = |(leader, from): (PieceId, ProvinceId)| {
        let posts = match leaders::is_army_leader(board, leader) {
            true => corps(ai).filter(|it| is_led(ai, it.0)).collect(),
            false => unled(ai),
        };
        let open = posts.into_iter().map(|it| it.1).filter(|at| !served.contains(at));
        let merit = |at: &ProvinceId| {
            let far = realms::distance(board, from, *at).unwrap_or(0) as f32;
            units::ceh(board, board.corps_in(*at)).0 as f32 / (far + 8.0)
        };
        let goal = best(open, merit)?;
        served.push(goal);
        let party = Marchers::of(board, ai.power, &[leader]).ok().filter(|_| goal != from)?;
        let direct = party.route(goal).is_ok().then_some(goal);
        let to = direct.or_else(|| survey.stage(&party, &survey.from(from), goal, 0.0))?;
        Some(Reason::Command.so(go(vec![leader], to)))
    };
    free.filter_map(errand).collect()
}
