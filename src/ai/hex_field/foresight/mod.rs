//! The marshal on the hex field. It plans a turn as a whole, and looks through the enemy's answer to its
//! own next turn. Dice would drown the difference between plans in any trials that there is time for, so it
//! follows the chances instead. Its weights were fitted by playing `peninsula-1808` against a general.

mod allotment;
mod blow;
mod duty;
mod forecast;
mod odds;

use self::allotment::Allotter;
use self::duty::{Duty, Surveyor};
use self::forecast::{Forecast, attacks};
use super::plan::Task;
use crate::model::{CardKind, Spot};
use crate::rules::hex_field::HexBoard;

/// In banners: what a card is worth keeping for, for each order that it gives.
const AN_ORDER: f32 = 0.01;

/// The rest of a turn.
struct TurnPlan {
    /// In banners, from no fixed mark: with its orders, and with none.
    worth: f32,
    idling: f32,
    /// The most gainful first.
    tasks: Vec<Task>,
    first_attack: Option<(Spot, Spot)>,
}

/// What each of these cards of the hand would gain, over giving no order with the first.
pub fn promises(field: &HexBoard, cards: &[CardKind]) -> Vec<f32> {
    let mut surveyor = Surveyor::new(field);
    let mut trial = field.clone();
    let mut mark = None;
    let promise = |card: &CardKind| {
        trial.hex_battle.command = Some(trial.command(*card));
        let mut kept = field.hand(field.hex_battle.active).to_vec();
        kept.remove(kept.iter().position(|it| it == card).expect("it is held"));
        let plan = plan(&mut surveyor, &trial, &kept, true);
        plan.worth - *mark.get_or_insert(plan.idling) - AN_ORDER * trial.orders_left() as f32
    };
    cards.iter().map(promise).collect()
}

pub fn tasks(field: &HexBoard) -> Vec<Task> {
    plan(&mut Surveyor::new(field), field, field.hand(field.hex_battle.active), true).tasks
}

/// From where, and at what. None if no attack is worth making.
pub fn next_attack(field: &HexBoard) -> Option<(Spot, Spot)> {
    plan(&mut Surveyor::new(field), field, field.hand(field.hex_battle.active), false).first_attack
}

fn plan<'w>(
    surveyor: &mut Surveyor<'w>,
    field: &HexBoard<'w>,
    kept: &[CardKind],
    can_move: bool,
) -> TurnPlan {
    let mut trial = field.clone();
    let own = surveyor.own.clone();
    let duties: Vec<_> = own.iter().map(|it| surveyor.duties(&mut trial, *it, can_move)).collect();
    let allotter = Allotter::new(Forecast { field, surveyor, kept }, &duties);
    let allotment = allotter.best();
    let task = |(slot, duty): (&usize, &Option<&Duty>)| {
        let Duty { step, blow, .. } = (*duty)?;
        Some(Task {
            id: surveyor.ranks.ids[*slot],
            step: *step,
            melee: blow.as_ref().is_some_and(|it| it.is_melee()),
            gain: blow.as_ref().map_or(0.0, |it| it.gain),
        })
    };
    let mut tasks: Vec<_> = own.iter().zip(&allotment).filter_map(task).collect();
    tasks.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let ordered: Vec<_> = allotment.iter().flatten().copied().collect();
    TurnPlan {
        worth: allotter.worth(&allotment),
        idling: allotter.worth_of_idling(),
        tasks,
        first_attack: attacks(&ordered).first().map(|it| (it.from, it.at)),
    }
}
