//! The moments that a mechanic announces, and that triggers listen for.

use crate::engine::{Board, Journal};
use crate::model::{
    About, Change, Global, Moment, Owner, PendingTriggers, Piece, PieceId, PowerId, ProvinceId,
    Stage, Triggers,
};

/// A corps, with its power and where it stands.
pub fn about(board: Board, corps: PieceId) -> About {
    let power = board.get::<Piece>(corps).map(|piece| piece.power);
    About { corps: Some(corps), power, place: board.place(corps) }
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
    let board = journal.board();
    let place = Some(at);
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

pub fn queue(journal: &mut Journal, more: Vec<(u16, About)>) {
    let queued = journal.written().rev().find_map(|change| match change {
        Change::Set(Global::PendingTriggers(queued)) => Some(queued),
        _ => None,
    });
    let waiting = queued.unwrap_or(journal.board().global()).0.clone();
    journal.note().set(PendingTriggers([waiting, more].concat()));
}
