//! The stance that suits a corps' purpose, and whether it had better halt than march.

use crate::ai::Reason;
use crate::ai::context::{AiContext, best};
use crate::ai::own_rules;
use crate::model::{Calendar, Errand, MarchManner, PieceId, Province, ProvinceId, StanceRow};
use crate::rules::{bans, marches};

/// What a day's halt must gain over a day's march, in the merit of a scenario's own rules.
const WORTH_A_HALT: f32 = 0.7;

/// An errand and its manner for a purpose. With no stances, it is the errand as it was.
pub fn dress(ai: &AiContext, hq: PieceId, errand: Errand, reason: Reason) -> (Errand, MarchManner) {
    let board = ai.board;
    let at = board.position(hq);
    let is_giving_way = errand == Errand::NoOrders
        && matches!(reason, Reason::GiveWay(_) | Reason::Scout(_) | Reason::Screen(_));
    let wanted = if is_giving_way { Errand::Hold } else { errand };
    let suits = |row: &&StanceRow| match (reason, wanted) {
        (Reason::Attack(..), _) => 2.0 * f32::from(row.attacks) + f32::from(!row.retires),
        (Reason::Refit, Errand::Hold) => {
            own_rules::of_a_day(ai, hq, at, false, Some(row)) + 0.1 * f32::from(!row.retires)
        }
        (Reason::Take(_) | Reason::Cover(_), Errand::Move(to)) => {
            let would_stand = super::written::prospect(ai, &[hq], to) >= 0.45;
            f32::from(row.retires != would_stand) + 0.5 * f32::from(!row.attacks)
        }
        (Reason::Scout(_) | Reason::Screen(_), _) => {
            2.0 * f32::from(row.screens) + f32::from(row.retires) + 0.5 * f32::from(!row.attacks)
        }
        (Reason::Stand(_), _) => f32::from(!row.retires && !row.shelters),
        _ => f32::from(row.retires) + 2.0 * f32::from(row.shelters),
    };
    let usual = marches::stances_for(board, hq, wanted).next();
    let must_stand = wanted == Errand::Hold && bans::on_withdrawal(board, hq);
    let open = marches::stances_for(board, hq, wanted).filter(|row| !(row.retires && must_stand));
    match best(open, suits) {
        Some(row) if !is_giving_way || row.retires || row.shelters || row.screens => {
            let stance = (Some(row) != usual).then(|| (*row.id).clone());
            (wanted, MarchManner { via: Vec::new(), stance })
        }
        _ => (errand, MarchManner::default()),
    }
}

/// The place where a corps should halt for the good that the scenario's rules would do it: where it
/// stands, or if it is wasting away, the nearest that would serve. On the last turn it is too late.
pub fn refit(ai: &AiContext, hq: PieceId) -> Option<ProvinceId> {
    let board = ai.board;
    (board.global::<Calendar>().turn < board.last_turn()).then_some(())?;
    let from = board.position(hq);
    let halted = |at| {
        let stances = marches::stances_for(board, hq, Errand::Hold).map(Some).chain([None]);
        stances
            .map(|stance| own_rules::of_a_day(ai, hq, at, false, stance))
            .fold(f32::MIN, f32::max)
    };
    let marching = own_rules::of_a_day(ai, hq, from, true, None);
    let pays = |at| halted(at) > 0.0 && halted(at) - marching >= WORTH_A_HALT;
    if pays(from) {
        return Some(from);
    }
    (marching < 0.0).then_some(())?;
    let way = ai.roads.to(from);
    let mut near: Vec<_> =
        board.ids::<Province>().filter(|at| way[*at] <= ai.skill.furthest_refit).collect();
    near.sort_by_key(|at| way[*at]);
    let is_free =
        |at: &ProvinceId| !board.has_enemy_of(ai.side, *at) && marches::has_room(board, hq, *at);
    near.into_iter().filter(is_free).find(|at| pays(*at))
}
