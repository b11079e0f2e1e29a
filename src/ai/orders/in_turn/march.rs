//! Settling the month's marches, an army at a time.

use std::cmp::Reverse;

use super::armies::{FieldArmy, LARGEST_ARMY, foes, own_armies};
use super::front::{Front, Marcher};
use super::objectives::Purpose;
use super::prospects::MarchChoice;
use super::quarters;
use crate::ai::advice::percent;
use crate::ai::context::{AiContext, best};
use crate::ai::leaders::generals::ability;
use crate::ai::{Advice, Reason};
use crate::model::{Inside, Order, PieceId};

/// What a detachment must gain, for the trouble of bringing it back.
const DIVIDING: f32 = 0.5;
/// What a detachment's errand counts for, beside that of the army.
const ERRAND: f32 = 0.8;

/// The strongest army chooses first, and the rest fit in with it.
pub(super) fn march(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let mut front = Front::new(ai);
    let mut orders = Vec::new();
    let (fresh, spent): (Vec<_>, Vec<_>) = own_armies(ai).into_iter().partition(|army| {
        army.corps.iter().all(|corps| board.move_state(*corps).spent == 0)
            && !board.has_enemy_of(ai.side, army.at)
    });
    front.settled.extend(spent);
    let restless = |army: &FieldArmy| front.concerns(army);
    let (fresh, idle): (Vec<_>, Vec<_>) = fresh.into_iter().partition(restless);
    orders.extend(quarters::disperse(ai, &idle));
    front.settled.extend(idle);
    let mut waiting: Vec<_> = fresh
        .into_iter()
        .flat_map(|army| commands(ai, army))
        .map(|army| Marcher::new(ai, army))
        .collect();
    waiting.sort_by(|a, b| b.army.size.total_cmp(&a.army.size));
    while !waiting.is_empty() {
        let marcher = waiting.remove(0);
        let prospect = front.prospect(&marcher, &front.aims(&marcher.army, &waiting), &waiting);
        let parts = divide(ai, &mut front, &marcher.army, &prospect, &waiting);
        for (marcher, prospect) in parts.map_or(vec![(marcher, prospect)], Vec::from) {
            let helpers: Vec<_> =
                prospect.helpers.iter().rev().map(|place| waiting.remove(*place)).collect();
            for marcher in [marcher].into_iter().chain(helpers) {
                if let Some(&(_, forced)) = marcher.route(prospect.to) {
                    orders.push(prospect.reason.so(Order::Move {
                        pieces: marcher.army.pieces(),
                        to: prospect.to,
                        forced,
                    }));
                }
                front.commit(marcher.army, &prospect);
            }
        }
    }
    orders
}

/// Shares corps that stand together among their generals, the strongest to the ablest. No senior
/// general comes along to keep a better one from command.
fn commands(ai: &AiContext, army: FieldArmy) -> Vec<FieldArmy> {
    let (board, FieldArmy { at, mut corps, mut generals, .. }) = (ai.board, army.clone());
    if !ai.skill.combines || board.is_sea(at) {
        return vec![army];
    }
    corps.sort_by_key(|it| Reverse(board.troops(*it).total()));
    let size = corps.len().div_ceil(corps.len().div_ceil(LARGEST_ARMY));
    let command = |corps: &[PieceId]| {
        let ablest = best(generals.iter().copied(), |it| ability(board, corps, Some(*it)));
        generals.retain(|it| Some(*it) != ablest);
        FieldArmy::new(board, at, corps.into(), ablest.into_iter().collect())
    };
    corps.chunks(size).filter_map(command).collect()
}

/// The rest of an army with its best prospect, and its weakest corps, if that could take a second
/// place meanwhile.
fn divide(
    ai: &AiContext,
    front: &mut Front,
    army: &FieldArmy,
    whole: &MarchChoice,
    others: &[Marcher],
) -> Option<[(Marcher, MarchChoice); 2]> {
    let board = ai.board;
    if !ai.skill.resourceful || !ai.is_at_war() || board.is_sea(army.at) {
        return None;
    }
    let weakest = army.corps.iter().copied().min_by_key(|corps| board.troops(*corps).total())?;
    let rest = army.corps.iter().copied().filter(|corps| *corps != weakest).collect();
    let main = Marcher::new(ai, FieldArmy::new(board, army.at, rest, army.generals.clone())?);

    let detachment = Marcher::new(ai, FieldArmy::new(board, army.at, vec![weakest], Vec::new())?);

    let plan = |stays: bool| {
        // The detachment either keeps up a siege, or leaves the rest to.
        let mut aims = front.aims(&detachment.army, &[]);
        aims.retain(|it| {
            it.purpose == Purpose::Take
                && (it.at == army.at) == stays
                && (stays || whole.objective.is_none_or(|main| main.at != it.at))
        });
        let aim = *aims.first()?;
        let errand = front.supposing((!stays).then_some(&main.army), |front| {
            front.prospect(&detachment, &aims, &[])
        });
        let posted = FieldArmy { at: errand.to, ..detachment.army.clone() };
        let prospect = front.supposing(Some(&posted), |front| {
            let mut aims = front.aims(&main.army, others);
            aims.retain(|it| (it.at, it.purpose) != (errand.to, aim.purpose));
            front.prospect(&main, &aims, others)
        });
        let apart = errand.to != prospect.to && aims.iter().any(|it| it.at == errand.to);
        apart.then_some((prospect.score + ERRAND * errand.score, prospect, errand))
    };
    let (score, prospect, errand) = best([true, false].into_iter().filter_map(plan), |it| it.0)?;
    (score > whole.score + DIVIDING).then_some([(main, prospect), (detachment, errand)])
}

/// Corps behind walls come out when they are a match for their besiegers.
pub(super) fn sally(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let mut cities: Vec<_> = board.owned::<Inside>(ai.power).map(|(_, at)| at).collect();
    cities.dedup();
    let sally = |at| {
        let foe = foes(ai).into_iter().find(|foe| foe.at == at)?;
        let within = FieldArmy::new(board, at, board.here::<Inside>(at).collect(), Vec::new())?;
        let chance = within.chance(board, &foe, at, false);
        (chance > ai.nerve()).then(|| {
            Reason::Relieve(at, percent(chance)).so(Order::Move {
                pieces: within.corps,
                to: at,
                forced: false,
            })
        })
    };
    cities.into_iter().filter_map(sally).collect()
}
