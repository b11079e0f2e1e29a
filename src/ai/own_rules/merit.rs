//! A rough worth for what a trigger would do. One is about a point, or a tenth of a corps.

use crate::ai::context::AiContext;
use crate::engine::Board;
use crate::model::{
    About, Bans, Bearer, Effect, Gauge, Id, PieceId, Power, PowerId, ProvinceId, Relation, SideId,
    StanceRow, Text, When,
};
use crate::rules::forces::NamedUnits;
use crate::rules::movement::roads;
use crate::rules::supply::stores;
use crate::rules::triggers::Day;
use crate::rules::{conditions, gauges, marches, moments, powers, tags};

pub fn of_effects(ai: &AiContext, effects: &[Effect<Id>], about: About) -> f32 {
    effects.iter().map(|effect| of_effect(ai, effect, about)).sum()
}

fn of_effect(ai: &AiContext, effect: &Effect<Id>, about: About) -> f32 {
    let board = ai.board;
    let within =
        |effects: &[_], about: Option<About>| about.map_or(0.0, |it| of_effects(ai, effects, it));
    let here = |effects: &[_]| of_effects(ai, effects, about);
    match effect {
        Effect::If { when, then, otherwise } => {
            here(if conditions::holds(board, when, about) { then } else { otherwise })
        }
        Effect::Roll { dice, sides, at_most, then, otherwise, .. } => {
            let (least, most) = (f32::from(*dice), f32::from(*dice) * f32::from(*sides));
            let chance =
                ((f32::from(*at_most) - least + 1.0) / (most - least + 1.0)).clamp(0.0, 1.0);
            let usual = About { rolled: Some(((least + most) / 2.0) as i32), ..about };
            let [passed, failed] = [then, otherwise].map(|it| of_effects(ai, it, usual));
            chance * passed + (1.0 - chance) * failed
        }
        Effect::After(_, then) => here(then),
        Effect::Per(amount, effect) => {
            here(effect.times(conditions::measure(board, amount, about)).as_slice())
        }
        Effect::OneOf(lists) => lists.iter().map(|it| here(it)).sum::<f32>() / lists.len() as f32,
        Effect::Ask(_, answers) => {
            let merits = answers.iter().map(|(_, then)| here(then));
            match about.power == Some(ai.power) {
                true => merits.fold(f32::MIN, f32::max),
                false => merits.sum::<f32>() / answers.len() as f32,
            }
        }
        Effect::Pick { of, when, then, .. } => {
            let fit = conditions::passing(board, *of, when, about).into_iter();
            fit.map(|it| of_effects(ai, then, it)).reduce(f32::max).unwrap_or(0.0)
        }
        Effect::Each { of, when, then } => {
            let fit = conditions::passing(board, *of, when, about).into_iter();
            fit.map(|it| of_effects(ai, then, it)).sum()
        }
        Effect::Close | Effect::Open | Effect::Bridge => of_roadwork(ai, effect, about),
        Effect::Give | Effect::Reveal => {
            let owner = about.corps.map(|piece| board.power_of(piece));
            let gain = sympathy(ai, about.power) - sympathy(ai, owner);
            gain * if *effect == Effect::Give { 2.5 } else { 0.25 }
        }
        Effect::For(power, then) => within(then, Some(about.of((*power).into()))),
        Effect::At(place, then) => within(then, Some(about.at((*place).into()))),
        Effect::With(piece, then) => within(then, conditions::with(board, *piece)),
        Effect::Holder(then) => within(then, conditions::about_holder(board, about)),
        Effect::Nearest(vicinity, then) => {
            within(then, conditions::nearest(board, vicinity, about))
        }
        Effect::Treaty(relation) => {
            let mut parties = about.power.into_iter().chain(about.other);
            parties
                .find(|it| board.side(*it) != ai.side)
                .map_or(0.0, |it| of_treaty(ai, it, *relation))
        }
        _ => sympathy(ai, about.power) * to_its_subject(board, effect, about),
    }
}

/// It closes a road that an enemy is about to use, and opens one that has none near.
fn of_roadwork(ai: &AiContext, effect: &Effect<Id>, about: About) -> f32 {
    let board = ai.board;
    let Some((from, to)) = about.from.zip(about.place) else { return 0.0 };
    let mut beyond = board.neighbours(to).filter(|at| *at != from).chain([to]);
    let is_threatened = beyond.any(|at| board.has_enemy_of(ai.side, at));
    match (effect, roads::is_barred(board, from, to)) {
        (Effect::Close, false) if is_threatened && board.holder(from) == Some(ai.side) => 1.0,
        (Effect::Close, false) => -1.0,
        (Effect::Open | Effect::Bridge, true) if !is_threatened => 1.0,
        _ => 0.0,
    }
}

/// What a corps gains by meeting the enemy before its town in the open.
fn of_sally(board: Board, about: About) -> f32 {
    let Some(corps) = about.corps.filter(|corps| board.is_shut_in(*corps)) else { return 0.0 };
    let side = board.side_of(corps);
    let at = board.position(corps);
    let supposed = |is_counted: &dyn Fn(SideId) -> bool| {
        let counted = board.corps_in(at).filter(|it| is_counted(board.side_of(*it)));
        counted.filter_map(|it| board.supposed_strength(it)).sum::<u32>() as f32
    };
    let odds = supposed(&|it| it == side) / supposed(&|it| board.at_war(side, it)).max(1.0);
    match odds {
        ..0.5 => -3.0,
        1.5.. => 3.0,
        _ => 0.0,
    }
}

/// 1 for its own side, and −1 for an enemy.
fn sympathy(ai: &AiContext, power: Option<PowerId>) -> f32 {
    match power.map(|power| ai.board.side(power)) {
        Some(side) if ai.is_hostile(side) => -1.0,
        Some(side) if !ai.board.are_friends(ai.side, side) => 0.0,
        _ => 1.0,
    }
}

fn to_its_subject(board: Board, effect: &Effect<Id>, about: About) -> f32 {
    let strength = about.corps.and_then(|corps| board.supposed_strength(corps)).unwrap_or(0).max(1);
    let tenths = |troops: i32| 10.0 * troops as f32 / strength as f32;
    let turned = |id: &Text, to: &dyn Fn(i32) -> i32| {
        let Some((gauge, of)) = gauges::find(board, id, about) else { return 0.0 };
        let (least, most) = (i32::from(gauge.least), i32::from(*gauge.most));
        let now = i32::from(gauges::reading(board, gauge, of));
        let change = (to(now).clamp(least, most) - now) as f32 / (most - least) as f32;
        if is_good(gauge) { change } else { -change }
    };
    match effect {
        Effect::Add { gauge, by, per } => turned(gauge, &|now| {
            now.saturating_add(conditions::times(board, (*by).into(), per, about))
        }),
        Effect::Set(gauge, to) => turned(gauge, &|_| (*to).into()),
        Effect::Award(points) => f32::from(*points),
        Effect::Lose(count) => -tenths((*count).into()),
        Effect::Replace(amount) => {
            let is_counted = |corps: &PieceId| board.figures(*corps).is_some();
            let room = about.corps.filter(is_counted).map_or(i32::MAX, |corps| {
                NamedUnits { corps, only: about.unit }.missing(board) as i32
            });
            tenths(conditions::measure(board, amount, about).min(room))
        }
        Effect::Tag(tag) | Effect::TagFor(tag, _) => of_tag(board, tag, about, false),
        Effect::Untag(tag) => -of_tag(board, tag, about, true),
        Effect::Stock(points) => 0.05 * f32::from(*points),
        Effect::Depot => {
            let standing = about.power.zip(about.place);
            2.0 * f32::from(
                standing.is_some_and(|(power, at)| !stores::is_supplied(board, power, at, 3)),
            )
        }
        Effect::Raise(_)
        | Effect::Enlist { .. }
        | Effect::Muster { .. }
        | Effect::Reinforce { .. } => 5.0,
        Effect::Take | Effect::Launch { .. } => 2.0,
        Effect::Deal(_) | Effect::Learn(..) => 0.5,
        Effect::Halt => -0.5,
        Effect::Regrade(by) => f32::from(*by),
        Effect::Detach(..) | Effect::Split(_) => -1.2,
        Effect::Sally => of_sally(board, about),
        Effect::Go if about.corps.is_some_and(|piece| board.place(piece).is_none()) => 5.0,
        Effect::Disband | Effect::Kill(_) | Effect::Remove(_) => -5.0,
        _ => 0.0,
    }
}

/// How far a corps' gauges are from their best, each from 0 to 1, added up.
pub fn wear(board: Board, corps: PieceId) -> f32 {
    let wear = |(gauge, now): (&Gauge, i16)| {
        let span = (f32::from(*gauge.most) - f32::from(gauge.least)).max(1.0);
        let share = (f32::from(now) - f32::from(gauge.least)) / span;
        if is_good(gauge) { 1.0 - share } else { share }
    };
    gauges::all(board, Bearer::Corps, corps).map(wear).sum()
}

/// By what it does in battle. Failing that, a corps' gauge that starts low is taken for a burden.
fn is_good(gauge: &Gauge) -> bool {
    match (gauge.in_battle.first(), gauge.in_battle.last()) {
        (Some(lowest), Some(highest)) if lowest.by != highest.by => highest.by > lowest.by,
        (_, Some(only)) if only.by != 0 => only.by > 0,
        _ => gauge.of != Bearer::Corps || *gauge.start > gauge.least,
    }
}

/// By the paces that it changes and the bans that name it. Nothing, unless the piece `has` it or not as given.
fn of_tag(board: Board, tag: &Text, about: About, has: bool) -> f32 {
    if about.corps.is_none() || tags::subject_has(board, about, tag) != has {
        return 0.0;
    }
    let paces = marches::table(board).paces.iter().filter(|it| asks_for(&it.when, tag));
    let bans = board.global::<Bans>().0.iter().filter(|it| asks_for(&it.when, tag));
    0.3 * (paces.map(|it| f32::from(it.by)).sum::<f32>() - bans.count() as f32)
}

fn asks_for(when: &When<Id>, tag: &Text) -> bool {
    match when {
        When::Is(wanted) => wanted == tag,
        When::All(parts) | When::Any(parts) => parts.iter().any(|part| asks_for(part, tag)),
        _ => false,
    }
}

/// It wants friends against an enemy, peace with the stronger, and war only on the weak and when it has no other.
fn of_treaty(ai: &AiContext, other: PowerId, relation: Relation) -> f32 {
    let board = ai.board;
    let might = |power| powers::income(board, power).0 as f32;
    let is_enemy = |power: &PowerId| *power != other && board.are_enemies(ai.power, *power);
    let has_other_war = board.ids::<Power>().any(|it| is_enemy(&it));
    let shares_a_war = board.ids::<Power>().any(|it| is_enemy(&it) && board.are_enemies(other, it));
    let is_weaker = might(other) < might(ai.power);
    let is_wanted = match (relation, board.are_enemies(ai.power, other)) {
        (Relation::War, _) => is_weaker && !ai.is_at_war() && !board.are_allies(ai.power, other),
        (Relation::Peace | Relation::Alliance, true) => !is_weaker && has_other_war,
        (Relation::Alliance, false) => shares_a_war || (has_other_war && !is_weaker),
        (Relation::Peace, false) => false,
    };
    if is_wanted { 2.0 } else { -2.0 }
}

/// What the triggers on each corps would do to one that ended the turn in a place, with no battle.
pub fn of_a_day(
    ai: &AiContext,
    corps: PieceId,
    at: ProvinceId,
    marched: bool,
    stance: Option<&StanceRow>,
) -> f32 {
    let day = Day { about: moments::about(ai.board, corps).at(at), marched, stance };
    day.triggers(ai.board).map(|trigger| of_effects(ai, &trigger.then, day.about)).sum()
}
