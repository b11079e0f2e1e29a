//! Triggers: a scenario's own rules and history. Each is tested in a run of its own, in the order
//! written, so that it sees what those before it did.

mod conditions;
mod effects;
pub mod gauges;

pub use conditions::holds;

use super::leaders;
use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::History, run_triggers).stage(Stage::PendingTriggers, take_occasion);
}

/// A corps, with its power and where it stands.
pub fn about(board: Board, corps: PieceId) -> About {
    let power = board.get::<Piece>(corps).map(|piece| piece.power);
    About { corps: Some(corps), power, place: board.place(corps) }
}

/// All that the `History` stage tests a trigger about. Corps that wait for a battle are left alone.
fn subjects(board: Board, moment: Moment) -> Vec<About> {
    let none = About::default();
    match moment {
        Moment::EachCorps => (board.ids::<Corps>().map(|corps| about(board, corps)))
            .filter(|it| it.power.and(it.place).is_some_and(|at| board.battle_in(at).is_none()))
            .collect(),
        Moment::EachPower => (board.ids::<Power>().filter(|it| board.takes_part(*it)))
            .map(|power| About { power: Some(power), ..none })
            .collect(),
        Moment::EachProvince => {
            board.ids::<Province>().map(|at| About { place: Some(at), ..none }).collect()
        }
        _ => Vec::new(),
    }
}

fn run_triggers(mut journal: Journal) {
    let (board, none) = (journal.board(), About::default());
    let rest = (0..).zip(board.global::<Triggers>().0.iter()).skip(journal.frame().step.into());
    for (place, trigger) in rest.filter(|(_, trigger)| trigger.offered_to.is_none()) {
        let each: Vec<_> = subjects(board, trigger.on).into_iter().map(|it| (place, it)).collect();
        if trigger.on == Moment::History && is_due(board, trigger, none) {
            fire(&mut journal, trigger, none);
            return journal.go_to_step(place + 1);
        } else if !each.is_empty() {
            journal.go_to_step(place + 1);
            queue(&mut journal, each);
            return journal.interrupt(&[Stage::PendingTriggers], None);
        }
    }
    leaders::review(&mut journal);
    journal.finish();
}

fn queue(journal: &mut Journal, more: Vec<(u16, About)>) {
    let queued = journal.written().rev().find_map(|change| match change {
        Change::Set(Global::PendingTriggers(queued)) => Some(queued),
        _ => None,
    });
    let waiting = queued.unwrap_or(journal.board().global()).0.clone();
    journal.note().set(PendingTriggers([waiting, more].concat()));
}

pub(super) fn listens_for(board: Board, moment: Moment) -> bool {
    board.global::<Triggers>().0.iter().any(|trigger| trigger.on == moment)
}

/// The moments of a province's passing to a power.
pub(super) fn capture(board: Board, at: ProvinceId, by: PowerId) -> Vec<(Moment, About)> {
    let about = |power| About { corps: None, power: Some(power), place: Some(at) };
    let loss = board.get::<Owner>(at).map(|owner| (Moment::Loss, about(owner.0)));
    [(Moment::Capture, about(by))].into_iter().chain(loss).collect()
}

/// Announces the moments of a battle between two powers, which are tested when it closes.
pub(super) fn announce_battle(
    journal: &mut Journal,
    at: ProvinceId,
    (powers, winner): ([PowerId; 2], Option<usize>),
    pieces: impl Iterator<Item = PieceId>,
) {
    let (board, place) = (journal.board(), Some(at));
    let verdicts =
        winner.into_iter().flat_map(|it| [(Moment::Victory, it), (Moment::Defeat, 1 - it)]);
    let verdicts = verdicts
        .map(|(moment, side)| (moment, About { corps: None, power: Some(powers[side]), place }));
    let corps = pieces.map(|piece| (Moment::Battle, About { place, ..about(board, piece) }));
    announce(journal, verdicts.chain(corps));
}

/// Tests what was announced before this run, if anything was. Returns whether it does.
pub(super) fn run_pending(journal: &mut Journal) -> bool {
    let is_waiting = !journal.board().global::<PendingTriggers>().0.is_empty();
    if is_waiting {
        journal.interrupt(&[Stage::PendingTriggers], None);
    }
    is_waiting
}

/// Has the next `PendingTriggers` stage test the triggers of these moments. Returns whether there are any.
pub(super) fn announce(
    journal: &mut Journal,
    moments: impl IntoIterator<Item = (Moment, About)>,
) -> bool {
    let triggers = &journal.board().global::<Triggers>().0;
    let listeners = |(moment, about)| {
        let listening = (0..).zip(triggers.iter()).filter(move |(_, it)| it.on == moment);
        listening.map(move |(place, _)| (place, about))
    };
    let more: Vec<_> = moments.into_iter().flat_map(listeners).collect();
    (!more.is_empty()).then(|| queue(journal, more)).is_some()
}

/// Tests the triggers of these moments before the running stage goes on.
pub(super) fn raise(journal: &mut Journal, moments: impl IntoIterator<Item = (Moment, About)>) {
    if announce(journal, moments) {
        journal.interrupt(&[Stage::PendingTriggers], None);
    }
}

fn take_occasion(mut journal: Journal) {
    let board = journal.board();
    let (waiting, triggers) = (&board.global::<PendingTriggers>().0, &board.global::<Triggers>().0);
    let rest = (1..=u16::MAX).zip(waiting).skip(journal.frame().step.into());
    for (next, &(place, about)) in rest {
        let survives = |it| board.has::<Corps>(it) && board.place(it).is_some();
        let trigger = triggers.get(usize::from(place)).filter(|_| about.corps.is_none_or(survives));
        if let Some(trigger) = trigger.filter(|it| holds(board, &it.when, about)) {
            fire(&mut journal, trigger, about);
            return journal.go_to_step(next);
        }
    }
    if !waiting.is_empty() {
        journal.note().set(PendingTriggers::default());
    }
    journal.finish();
}

fn has_fired(board: Board, trigger: &Trigger<Id>) -> bool {
    board.global::<Fired>().0.contains(&*trigger.id)
}

fn is_due(board: Board, trigger: &Trigger<Id>, about: About) -> bool {
    holds(board, &trigger.when, about) && (trigger.again || !has_fired(board, trigger))
}

/// The triggers that a power may choose to fire now.
pub fn offers(board: Board<'_>, power: PowerId) -> impl Iterator<Item = &Trigger<Id>> {
    let all = board.global::<Triggers>().0.iter();
    all.filter(move |it| it.offered_to == Some(power.into()) && is_due(board, it, About::default()))
}

pub fn fire(journal: &mut Journal, trigger: &Trigger<Id>, about: About) {
    match &**trigger.text {
        "" => _ = journal.tell(Happening::Bookkeeping),
        _ => tell(journal, trigger, &trigger.text, about),
    }
    if !has_fired(journal.board(), trigger) {
        journal.note().amend(Amendment::Fired((*trigger.id).clone()));
    }
    effects::apply_all(journal, trigger, &trigger.then, about);
}

/// Tells one of a trigger's lines. One about a hidden corps goes only to those who see into it.
fn tell(journal: &mut Journal, trigger: &Trigger<Id>, text: &Text, about: About) {
    let board = journal.board();
    let mut audience = about.corps.map_or(Audience::EVERYONE, |corps| board.confidants(corps));
    if trigger.private {
        let holder = about.place.and_then(|at| board.get::<Owner>(at)).map(|owner| owner.0);
        let power = about.power.or(trigger.offered_to.map(PowerId::from)).or(holder);
        audience = audience.within(board.camp_of(power));
    }
    journal.tell(Happening::Triggered { text: (**text).clone(), about }).only_for(audience);
}
