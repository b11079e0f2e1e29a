//! The fog of war: what each seat sees, remembers and is told.

pub mod couriers;
mod dummies;
mod hearing;
mod sight;
mod sightings;

pub use sight::{Watch, range};
pub(super) use sightings::reveal;

use crate::engine::{Board, FogRules, Rulebook, Survey};
use crate::model::{Audience, BlockOrder, Change, Event, FactKind, Global, Order, Watchers};

pub(super) fn plugin(book: &mut Rulebook) {
    couriers::plugin(book);
    book.set_fog_rules(FogRules { survey, discoveries: dummies::found_out, makes_contact });
}

fn makes_contact(order: &Order) -> bool {
    use Order::*;
    matches!(
        order,
        Move { .. }
            | March { .. }
            | Ride { .. }
            | Retreat { .. }
            | Blocks(BlockOrder::Write { .. })
    )
}

fn alters_sight(change: &Change) -> bool {
    use FactKind::*;
    let matters = |kind| {
        matches!(
            kind,
            Location | Piece | Owner | Stores | Side | Battle | Veil | Sightings | HeldStance
        )
    };
    match change {
        Change::Put(_, fact) => matters(fact.kind()),
        Change::Remove(_, kind) => matters(*kind),
        Change::Despawn(_) | Change::Set(Global::Calendar(_) | Global::FogTable(_)) => true,
        Change::Set(_) | Change::Amend(_) => false,
    }
}

fn survey(board: Board, event: &Event) -> Survey {
    let is_opening = board.all::<Watchers>().all(|(_, it)| it.0 == Audience::NOBODY);
    let now = (is_opening || event.changes.iter().any(alters_sight)).then(|| Watch::of(board));
    let mut survey = Survey {
        told: hearing::hearers(board, now.as_ref(), event),
        learners: Audience::NOBODY,
        changes: Vec::new(),
        news: Vec::new(),
    };
    let Some(now) = now else { return survey };
    for (at, before) in board.all::<Watchers>().filter(|(at, before)| now.over(*at) != before.0) {
        survey.learners = survey.learners.with(now.over(at).without(before.0));
        survey.changes.push(Change::Put(at.into(), Watchers(now.over(at)).into()));
    }
    sightings::Review { board, event, now: &now, is_opening }.add_to(&mut survey);
    survey
}
