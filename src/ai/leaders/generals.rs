//! Getting the ablest generals to the greatest armies.

use crate::ai::context::{AiContext, best};
use crate::ai::orders::in_turn::{FieldArmy, foes, own_armies};
use crate::ai::{Advice, Reason};
use crate::engine::Board;
use crate::model::{Order, PieceId, ProvinceId, Ratings};
use crate::rules::{leaders, movement};

/// How many times more a general must add to another army, to leave his own for it.
const RESTLESS: f32 = 1.3;
/// The least that is worth a ride.
const LEAST_GAIN: f32 = 2.0;
/// The movement points that halve what a general would add.
const LONG_RIDE: f32 = 10.0;
/// An army further off is in another theatre of war, and must do without him.
const LONGEST_RIDE: u8 = 20;

/// How well some corps would be led, by a general alone or by none.
pub fn ability(board: Board, corps: &[PieceId], general: Option<PieceId>) -> f32 {
    let command = leaders::command(board, corps, general.into_iter());
    f32::from(command.tactical)
        + 0.3 * f32::from(command.strategic)
        + 0.1 * f32::from(command.leads)
}

/// What a general adds to an army, over the ablest of the others who are with it.
pub fn gain(ai: &AiContext, general: PieceId, army: &FieldArmy) -> f32 {
    let ability = |general| ability(ai.board, &army.corps, general);
    let others = army.generals.iter().filter(|it| **it != general);
    let without = others.map(|it| ability(Some(*it))).fold(ability(None), f32::max);
    (ability(Some(general)) - without) * army.size
}

/// A general who stops with no troops, in the enemy's reach, may be taken.
fn is_safe(ai: &AiContext, foes: &[FieldArmy], at: ProvinceId) -> bool {
    let board = ai.board;
    board.in_field(at).any(|it| board.are_friends(ai.side, board.side_of(it)))
        || foes.iter().all(|foe| !foe.threatens(ai, at))
}

/// Each general rides towards the army that needs him most. A senior who keeps an abler man from
/// command rides away. None leaves an army that needs him in the face of the enemy.
pub fn ride(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let mut armies = own_armies(ai);
    let mut orders = Vec::new();
    let foes = foes(ai);
    let mut generals: Vec<_> = board.owned::<Ratings>(ai.power).collect();
    generals.retain(|(it, _)| leaders::is_general(board, *it) && !board.is_aboard(*it));
    generals.sort_by_key(|(it, _)| std::cmp::Reverse(board.the::<Ratings>(*it).tactical));
    for (general, at) in generals {
        let own = armies.iter().find(|army| army.generals.contains(&general));
        let here = own.map_or(0.0, |army| gain(ai, general, army));
        let is_in_the_way =
            here < 0.0 && own.is_some_and(|it| it.host.command.leader == Some(general));
        if here > 0.0 && foes.iter().any(|foe| foe.threatens(ai, at)) {
            continue;
        }
        let need = |army: &FieldArmy| {
            gain(ai, general, army) / (1.0 + f32::from(ai.roads.to(army.at)[at]) / LONG_RIDE)
        };
        let is_within_a_ride =
            |army: &FieldArmy| army.at != at && ai.roads.to(army.at)[at] <= LONGEST_RIDE;
        let elsewhere = (0..armies.len()).filter(|place| is_within_a_ride(&armies[*place]));
        let wanted = best(elsewhere, |place| need(&armies[*place]))
            .filter(|place| need(&armies[*place]) > LEAST_GAIN + RESTLESS * here.max(0.0));
        let ends = || {
            let ends = movement::reach(board, &[general], false).into_iter().map(|it| it.end());
            ends.filter(|to| is_safe(ai, &foes, *to))
        };
        let to = match wanted {
            Some(place) => {
                armies.iter_mut().for_each(|army| army.generals.retain(|it| *it != general));
                armies[place].generals.push(general);
                let way = ai.roads.to(armies[place].at);
                ends().min_by_key(|to| way[*to]).filter(|to| way[*to] < way[at])
            }
            None if is_in_the_way => {
                let is_empty = |to: &ProvinceId| board.in_field(*to).next().is_none();
                ends().filter(is_empty).find(|to| board.holder(*to) == Some(ai.side))
            }
            None => None,
        };
        let order = |to| Order::Move { pieces: vec![general], to, forced: false };
        orders.extend(to.map(|to| Reason::Command.so(order(to))));
    }
    orders
}
