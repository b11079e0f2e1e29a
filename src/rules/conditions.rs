//! Whether a condition holds, and what an amount comes to.

use crate::engine::Board;
use crate::model::{
    About, Allegiance, Amount, Calendar, Career, Corps, Dominant, Fired, Id, Owner, PieceId,
    Province, ProvinceId, Score, Service, Sky, Switch, Trigger, Triggers, When,
};
use crate::rules::forces::{self, Gait};
use crate::rules::supply::stores;
use crate::rules::{gauges, powers};

pub(super) fn holder(board: Board<'_>, post: Id) -> Option<(PieceId, &Career)> {
    board.all::<Career>().find(|(_, career)| career.post == Some(post))
}

pub fn holds(board: Board, when: &When<Id>, about: About) -> bool {
    let career = |leader: &Id| board.the::<Career>((*leader).into());
    let gait = || about.corps.map_or(Gait::Stood, |corps| forces::of(board).gait(board, corps));
    let standing = about.power.zip(about.place);
    match when {
        When::Always => true,
        When::From(month) => board.month() >= *month,
        When::Before(month) => board.month() < *month,
        When::All(parts) => parts.iter().all(|part| holds(board, part, about)),
        When::Any(parts) => parts.iter().any(|part| holds(board, part, about)),
        When::Not(part) => !holds(board, part, about),
        When::Fired(place) => board
            .global::<Triggers>()
            .0
            .get(usize::from(place.0))
            .is_some_and(|it| has_fired(board, it)),
        When::Chosen(place) => board.is_on(Switch::Named(place.0)),
        When::Serving(it) => career(it).service.is_active(),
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
        When::AtLeast(amount, least) => measure(board, amount, about) >= (*least).into(),
        When::Holds(power, at) => board.get((*at).into()) == Some(&Owner((*power).into())),
        When::Weather(name) => board.global::<Sky>().0.as_ref().is_some_and(|it| it.name == *name),
        When::Of(power) => about.power == Some((*power).into()),
        When::In(places) => about.place.is_some_and(|at| places.contains(&at.into())),
        When::On(terrain) => {
            about.place.is_some_and(|at| board.the::<Province>(at).terrain == *terrain)
        }
        When::Friendly => {
            standing.is_some_and(|(power, at)| board.holder(at) == Some(board.side(power)))
        }
        When::Has(kind) => about.corps.is_some_and(|corps| {
            forces::of(board).tranches(board, corps).iter().any(|it| *it.kind == ***kind)
        }),
        When::Marched => gait() != Gait::Stood,
        When::Forced => gait() == Gait::Forced,
        When::Supplied(steps) => {
            standing.is_some_and(|(power, at)| stores::is_supplied(board, power, at, *steps))
        }
        When::For(it, part) => holds(board, part, About { power: Some((*it).into()), ..about }),
        When::At(it, part) => holds(board, part, About { place: Some((*it).into()), ..about }),
    }
}

pub(super) fn measure(board: Board, amount: &Amount, about: About) -> i32 {
    let province = about.place.map(|at| board.the::<Province>(at));
    let count = match amount {
        Amount::Gauge(id) => {
            let gauge = gauges::find(board, id, about);
            return gauge.map_or(0, |(gauge, of)| gauges::reading(board, gauge, of).into());
        }
        Amount::Turn => Some(board.global::<Calendar>().turn.into()),
        Amount::Points => about.power.map(|it| board.the::<Score>(it).0.0),
        Amount::Holdings => about.power.map(|it| powers::income(board, it).0),
        Amount::Strength => about.corps.and_then(|it| board.strength(it)),
        Amount::Crowd => about.place.map(|at| board.corps_in(at).count() as u32),
        Amount::Worth => province.map(|it| it.worth.0),
        Amount::Forage => province.map(|it| it.forage.into()),
        Amount::Spires => province.map(|it| it.spires.into()),
        Amount::Fortress => province.map(|it| it.fortress.into()),
    };
    count.unwrap_or(0).min(i16::MAX as u32) as i32
}

pub fn has_fired(board: Board, trigger: &Trigger<Id>) -> bool {
    board.global::<Fired>().0.contains(&*trigger.id)
}
