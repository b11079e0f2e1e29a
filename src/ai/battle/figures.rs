//! Decisions before and after a battle: whether to stand, where to fall back, the ground, and units of figures.

use crate::ai::advice::percent;
use crate::ai::context::{AiContext, best};
use crate::ai::orders::cards::worth;
use crate::ai::{Advice, Reason};
use crate::model::{
    Battle, BattleId, Condition, Grade, Ground, Order, Province, Stance, Unit, net,
};
use crate::rules::battle::{self, figures};
use crate::rules::forces;
use crate::rules::forces::ratings;

/// The more a province is worth, and the more help is near, the poorer the odds that it stands at.
pub fn stance(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let at = ai.board.the::<Battle>(ai.subject()).province;
    let chance =
        battle::forecast(board, ai.side, at, None, None).map_or(0.0, |it| it.wins as f32 / 100.0);
    let help = board
        .the::<Province>(at)
        .neighbours
        .iter()
        .map(|next| board.force(*next, ai.side).len())
        .sum::<usize>();
    vec![match chance + 0.08 * help as f32 + worth(ai, at) / 100.0 > ai.nerve() - 0.1 {
        true => Reason::Stand(percent(chance)).so(Order::Declare(Stance::Contest)),
        false => Reason::GiveWay(percent(chance)).so(Order::Declare(Stance::Withdraw)),
    }]
}

pub fn retreat(ai: &AiContext) -> Vec<Advice> {
    let scored = ai.seat_view.choices().into_iter().filter_map(|order| {
        let Order::Retreat { to, .. } = order else { return None };
        Some((
            worth(ai, to) + 3.0 * ai.board.force(to, ai.side).len() as f32,
            Reason::Gather(to).so(order),
        ))
    });
    best(scored, |(score, _)| *score).map(|(_, advice)| advice).into_iter().collect()
}

/// The field or work that most favours the defender's die.
pub fn ground(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let id = ai.subject::<BattleId>();
    let fight = board.the::<Battle>(id);
    let units = battle::forces(board, fight).map(|force| forces::units_of(board, &force));
    let lead = |order: &Order| {
        let mut ground = board.the::<Ground>(id).clone();
        match order {
            Order::Field(id) => ground.field = board.tables().field(id).cloned(),
            Order::Build(id) => ground.works.extend(board.tables().work(id).cloned()),
            _ => {}
        }
        let [attacker, defender] = figures::modifiers(board, fight, &ground, &units);
        (net(&defender) - net(&attacker)) as f32
    };
    best(ai.seat_view.choices(), lead).map(|order| Reason::Ground.so(order)).into_iter().collect()
}

/// The loss that weakens a unit least, or the promotion that strengthens one most.
pub fn aftermath(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let tables = ai.board.tables();
    let strength = |unit: Unit| (unit.now.figures.0 * ratings::ace(tables, &unit)) as f32;
    let change = |order: &Order| {
        let (unit, now) = match *order {
            Order::TakeLoss { unit, option } => board
                .unit(unit)
                .and_then(|it| Some((it, forces::after_loss(tables, &it, option).ok()?)))?,
            Order::Promote(unit) => board
                .unit(unit)
                .map(|it| (it, Condition { grade: Grade(it.now.grade.0 + 1), ..it.now }))?,
            _ => return None,
        };
        Some(strength(Unit { now, ..unit }) - strength(unit))
    };
    best(ai.seat_view.choices(), |order| change(order).unwrap_or(0.0))
        .map(|order| Reason::Strength.so(order))
        .into_iter()
        .collect()
}
