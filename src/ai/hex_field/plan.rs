//! Sharing the orders of the card in play among those who would gain most by them.

use super::merit::{attack, exposure, ground};
use crate::ai::context::{AiContext, best};
use crate::model::{Arm, Spot, StandId};
use crate::rules::hex_field::HexBoard;

/// Coming out of square.
const FREEDOM: f32 = 0.15;

pub(super) struct Task {
    pub id: StandId,
    /// None to stay.
    pub to: Option<Spot>,
    /// It will end in a melee.
    pub melee: bool,
    /// Over having no order, in banners.
    pub gain: f32,
}

/// The best use of an order for one stand. The field is left as it was.
fn task(ai: &AiContext, field: &mut HexBoard, id: StandId) -> Option<Task> {
    let standing = |field: &HexBoard| {
        ground(field, id) - if field.row(id).is_some() { exposure(ai, field, id) } else { 0.0 }
    };
    let from = field.spot(id);
    let idle = standing(field);
    let judge = |field: &HexBoard, to| {
        let blow = attack(field, id).filter(|it| it.1 > 0.0);
        let melee = blow.is_some_and(|it| it.0.distance(field.spot(id)) == 1);
        Task { id, to, melee, gain: standing(field) + blow.map_or(0.0, |it| it.1) - idle }
    };
    let mut tasks = vec![judge(field, None)];
    let is_safe =
        field.beside(from, 1 - field[id].side).all(|it| field.arm(it.0) != Some(Arm::Cavalry));
    tasks[0].gain += if field[id].square && is_safe { FREEDOM } else { 0.0 };
    let most = if field.check_free_to_move(id).is_ok() { field.moves(id).1 } else { 0 };
    let before: Vec<_> =
        field.leader_at(from).into_iter().chain([id]).map(|it| (it, field[it].clone())).collect();
    for to in Spot::all().filter(|to| to.distance(from) <= most) {
        let Some(path) = field.route(id, to) else { continue };
        field.shift(id, &path);
        tasks.push(judge(field, Some(to)));
        for (moved, stand) in &before {
            field.relocate(*moved, Some(from));
            field[*moved] = stand.clone();
        }
    }
    best(tasks, |task| task.gain).filter(|task| task.gain > 0.0)
}

/// For those that have still to move, the most gainful first.
pub(super) fn plan(ai: &AiContext, field: &HexBoard) -> Vec<Task> {
    let mut trial = field.clone();
    let free = field
        .stands(field.hex_battle.active)
        .filter(|it| field.check_called(it.0).is_ok() && !field[it.0].has_moved());
    let mut tasks: Vec<_> = free.filter_map(|(id, _)| task(ai, &mut trial, id)).collect();
    tasks.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    tasks.retain(|task| {
        let called = trial.check_called(task.id).is_ok();
        if called {
            trial.take_order(task.id);
        }
        called
    });
    tasks
}
