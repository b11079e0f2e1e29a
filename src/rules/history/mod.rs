//! Triggers: the scenario's history, as conditions and effects.

use super::{leaders, muster, naval, victory};
use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::History, run_triggers);
}

/// One trigger a run, in the order written, so that each sees what those before it did.
fn run_triggers(mut journal: Journal) {
    let board = journal.board();
    let mut rest = (0..).zip(board.global::<Triggers>().0.iter()).skip(journal.frame().step.into());
    match rest.find(|(_, trigger)| trigger.offered_to.is_none() && is_due(board, trigger)) {
        Some((place, trigger)) => {
            fire(&mut journal, trigger);
            journal.go_to_step(place + 1);
        }
        None => {
            leaders::review(&mut journal);
            journal.finish();
        }
    }
}

fn has_fired(board: Board, trigger: &Trigger<Id>) -> bool {
    board.global::<Fired>().0.contains(&trigger.id)
}

fn is_due(board: Board, trigger: &Trigger<Id>) -> bool {
    holds(board, &trigger.when) && (trigger.again || !has_fired(board, trigger))
}

/// The triggers that a power may choose to fire now.
pub fn offers(board: Board<'_>, power: PowerId) -> impl Iterator<Item = &Trigger<Id>> {
    let all = board.global::<Triggers>().0.iter();
    all.filter(move |trigger| trigger.offered_to == Some(power.into()) && is_due(board, trigger))
}

fn holder(board: Board<'_>, post: Id) -> Option<(PieceId, &Career)> {
    board.all::<Career>().find(|(_, career)| career.post == Some(post))
}

pub fn holds(board: Board, when: &When<Id>) -> bool {
    let career = |leader: &Id| board.the::<Career>((*leader).into());
    match when {
        When::Always => true,
        When::From(month) => board.month() >= *month,
        When::Before(month) => board.month() < *month,
        When::All(parts) => parts.iter().all(|part| holds(board, part)),
        When::Any(parts) => parts.iter().any(|part| holds(board, part)),
        When::Not(part) => !holds(board, part),
        When::Fired(place) => board
            .global::<Triggers>()
            .0
            .get(usize::from(place.0))
            .is_some_and(|it| has_fired(board, it)),
        When::Chosen(place) => board.is_on(Switch::Named(place.0)),
        When::Serving(it) => {
            matches!(career(it).service, Service::Serving | Service::Wounded { .. })
        }
        When::Removed(it) => career(it).service == Service::Removed,
        When::Dead(it) => career(it).service == Service::Dead,
        When::Victories(it, least) => career(it).victories >= *least,
        When::Exiled(it, least) => career(it).exiles >= *least,
        When::Posted(it) => career(it).post.is_some(),
        When::Vacant(post) => holder(board, *post).is_none(),
        When::Setback(post) => holder(board, *post).is_some_and(|(_, it)| it.setback.is_some()),
        When::Dominant(power) => board.get::<Dominant>((*power).into()).is_some(),
        When::FreeState(it) => board.get::<Allegiance>((*it).into()).is_some_and(|it| it.free),
        When::Invaded(region) => board.ids::<Corps>().any(|corps| {
            let within =
                |at: &ProvinceId| board.the::<Province>(*at).region == Some((*region).into());
            let sovereign = board.place(corps).filter(within).and_then(|at| board.sovereign(at));
            !board.is_aboard(corps)
                && sovereign
                    .is_some_and(|power| board.at_war(board.side(power), board.side_of(corps)))
        }),
    }
}

pub fn fire(journal: &mut Journal, trigger: &Trigger<Id>) {
    let board = journal.board();
    journal.tell(match &**trigger.text {
        "" => Happening::Bookkeeping,
        _ => Happening::Triggered { text: (*trigger.text).clone() },
    });
    if !has_fired(board, trigger) {
        let fired = [&board.global::<Fired>().0[..], &[(*trigger.id).clone()]].concat();
        journal.note().set(Fired(fired));
    }
    trigger.then.iter().for_each(|effect| apply(journal, effect));
}

fn appoint(journal: &mut Journal, post: Id, leader: Option<Id>) {
    if let Some((old, _)) = holder(journal.board(), post) {
        journal.amend::<Career>(old, |career| career.post = None);
    }
    if let Some(leader) = leader {
        journal.amend::<Career>(leader.into(), |career| career.post = Some(post));
    }
}

fn apply(journal: &mut Journal, effect: &Effect<Id>) {
    let board = journal.board();
    let present = |leader: Id| {
        !matches!(board.the::<Career>(leader.into()).service, Service::Absent | Service::Dead)
    };
    match *effect {
        Effect::Kill(it) if present(it) => {
            leaders::set_service(journal, it.into(), Service::Dead, Vec::new())
        }
        Effect::Remove(it) if present(it) => {
            leaders::set_service(journal, it.into(), Service::Removed, Vec::new())
        }
        Effect::Wound(it, hits) if present(it) => {
            leaders::wound(journal, it.into(), hits, Vec::new())
        }
        Effect::Kill(_) | Effect::Remove(_) | Effect::Wound(..) => {}
        Effect::Learn(it, corps) => {
            journal.amend::<Career>(it.into(), |career| {
                career.learnt = career.learnt.saturating_add(corps)
            });
        }
        Effect::Appoint { post, leader } => appoint(journal, post, Some(leader)),
        Effect::Vacate(post) => appoint(journal, post, None),
        Effect::Draw { post, ref from } => {
            let free =
                |it: &Id| board.the::<Career>((*it).into()).post.is_none_or(|held| held == post);
            // Leaving out the faces that would be rolled again gives the same chances in one roll.
            let faces: Vec<_> = from.iter().copied().filter(free).collect();
            if !faces.is_empty() {
                let roll = journal.roll_among(faces.len());
                appoint(journal, post, Some(faces[roll.face()]));
                journal.note().rolled([roll]);
            }
        }
        Effect::Roll { dice, less_setback, at_most, ref then } => {
            let mut rolls: Vec<_> = (0..dice).map(|_| journal.roll(6)).collect();
            let lost = less_setback.and_then(|post| holder(board, post)?.1.setback).unwrap_or(0);
            if let [only] = &mut rolls[..] {
                only.target = Some(at_most.into());
            }
            if let Some(first) = rolls.first_mut() {
                first.modifiers = modifiers([(Why::Setback, true, -i32::from(lost))]);
            }
            let passed = rolls.iter().map(Roll::total).sum::<i32>() <= at_most.into();
            journal.note().rolled(rolls);
            then.iter().filter(|_| passed).for_each(|effect| apply(journal, effect));
        }
        Effect::Resize { nation, ref class, room, shift } => {
            journal.amend::<Formations>(nation.into(), |formations| {
                let resized = |old: &Formation| match old.class == **class {
                    true => Formation { room, shift: shift.unwrap_or(old.shift), ..old.clone() },
                    false => old.clone(),
                };
                formations.roster = formations.roster.iter().map(resized).collect();
            });
        }
        Effect::Reinforce { nation, troops, corps } => {
            if !troops.is_empty() {
                journal.tell(Happening::Levied { nation: nation.into(), troops });
            }
            journal.amend::<Reserve>(nation.into(), |reserve| {
                (reserve.troops, reserve.corps) =
                    (reserve.troops + troops, reserve.corps.saturating_add(corps));
            });
        }
        Effect::Muster { nation, ref class, at } => {
            muster::levy(journal, nation.into(), class, at.into())
        }
        Effect::End => _ = victory::conclude(journal, true),
        Effect::Launch { at, troops } => naval::launch(journal, at.into(), troops),
    }
}
