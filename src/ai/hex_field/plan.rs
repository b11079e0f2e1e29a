//! Sharing the orders of the card in play among those who would gain most by them.

use super::merit::{attack, standing};
use crate::ai::context::{AiContext, best};
use crate::model::{Spot, StandId};
use crate::rules::hex_field::HexBoard;

/// Coming out of square.
const FREEDOM: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Stay,
    To(Spot),
    /// Out of square.
    Reform,
}

impl Step {
    pub fn freedom(self) -> f32 {
        if self == Self::Reform { FREEDOM } else { 0.0 }
    }
}

pub(super) struct Task {
    pub id: StandId,
    pub step: Step,
    /// It will end in a melee.
    pub melee: bool,
    /// Over having no order, in banners.
    pub gain: f32,
}

/// The best use of an order for one stand. The field is left as it was.
fn task(ai: &AiContext, field: &mut HexBoard, id: StandId) -> Option<Task> {
    let idle = standing(ai, field, id);
    let judge = |field: &HexBoard, step: Step| {
        let blow = attack(field, id).filter(|it| it.1 > 0.0);
        let melee = blow.is_some_and(|it| it.0.distance(field.spot(id)) == 1);
        let gain = standing(ai, field, id) + blow.map_or(0.0, |it| it.1) - idle + step.freedom();
        Task { id, step, melee, gain }
    };
    let mut tasks = vec![judge(field, Step::Stay)];
    try_steps(field, id, |field, step| tasks.push(judge(field, step)));
    best(tasks, |task| task.gain).filter(|task| task.gain > 0.0)
}

/// Shows the field after each step that a stand could take, and leaves it as it was.
pub(super) fn try_steps(field: &mut HexBoard, id: StandId, mut visit: impl FnMut(&HexBoard, Step)) {
    let from = field.spot(id);
    if field.check_reform(id).is_ok() {
        field[id].square = false;
        visit(field, Step::Reform);
        field[id].square = true;
    }
    let most = if field.check_free_to_move(id).is_ok() { field.moves(id).1 } else { 0 };
    let before: Vec<_> =
        field.leader_at(from).into_iter().chain([id]).map(|it| (it, field[it].clone())).collect();
    for to in Spot::all().filter(|to| to.distance(from) <= most) {
        let Some(path) = field.route(id, to) else { continue };
        field.shift(id, &path);
        visit(field, Step::To(to));
        for (moved, stand) in &before {
            field.relocate(*moved, Some(from));
            field[*moved] = stand.clone();
        }
    }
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
