//! How far a seat can see ahead, and so how far a preview may look and Undo may go back.
//!
//! No list says which events give something away. As the rules run, the board notes who knew each secret
//! that they read, and the journal stamps every event with those who knew them all. Anyone else would
//! learn something from that event, or from what does not follow it.

use std::sync::atomic::{AtomicU32, Ordering};

use super::journal::{Fresh, commit};
use super::{Dispatch, Game, PlayError, View};
use crate::model::{
    Audience, Battle, Cast, Change, Event, Happening, Intervention, Prompt, SeatId, Viewer,
};

/// The seats that know all that the rules have read since the last decision. Rules read through a
/// shared reference, and never two at once.
pub(super) struct Witnesses(AtomicU32);

impl Default for Witnesses {
    fn default() -> Self {
        Self(Audience::EVERYONE.bits().into())
    }
}

impl Witnesses {
    #[inline]
    pub fn remaining(&self) -> Audience {
        Audience::from_bits(self.0.load(Ordering::Relaxed))
    }

    #[inline]
    pub fn narrow(&self, knowers: Audience) {
        self.0.store(self.remaining().within(knowers).bits(), Ordering::Relaxed);
    }

    /// Returns those who remained, and starts again with everyone.
    fn reset(&self) -> Audience {
        Audience::from_bits(self.0.swap(Audience::EVERYONE.bits(), Ordering::Relaxed))
    }
}

/// What an intervention would lead to, up to the first die or secret.
pub struct Foresight {
    pub news: Vec<Dispatch>,
    /// The position at that point, for naming what the news speaks of.
    pub view: View,
    /// If it is a die that comes next, and the viewer could know so.
    pub next_die: Option<Cast>,
}

impl Game {
    /// What a viewer would be told of an intervention, as far as they could work it out for themselves. A preview
    /// is read at the table, so the umpire's shows no more than the acting seat's, or else everyone's.
    pub fn foresee(
        &self,
        intervention: Intervention,
        viewer: Viewer,
    ) -> Result<Foresight, PlayError> {
        let viewer = match (viewer, &intervention) {
            (Viewer::Umpire, Intervention::Order(seat, _)) => Viewer::Seat(*seat),
            (Viewer::Umpire, _) => Viewer::Public,
            (viewer, _) => viewer,
        };
        let mut trial = self.trial();
        trial.seal();
        let casts = trial.enact_with_dice(intervention, &[])?;

        // News of a battle cannot be told once the battle is gone.
        let closes_battle = |change: &Change| match *change {
            Change::Despawn(id) => self.board().has::<Battle>(id.into()),
            _ => false,
        };
        let is_certain = |event: &&Event| {
            event.is_foreseeable(viewer) && !event.changes.iter().any(closes_battle)
        };
        let events = &mut trial.record.open.events;
        events.truncate(events.iter().take_while(is_certain).count());
        let news = events.iter().filter_map(|event| Dispatch::of(event, viewer)).collect();
        trial.rebuild();
        let next_die = casts.first().filter(|it| !it.is_lot && it.foreseen_by.includes(viewer));
        Ok(Foresight { news, view: trial.view(viewer), next_die: next_die.copied() })
    }

    /// Whether a viewer could have worked out all that has followed so many events.
    pub fn is_foreseeable_since(&self, position: usize, viewer: Viewer) -> bool {
        let open = &self.record.open.events;
        let first = open.len().checked_sub(self.record.len().saturating_sub(position));
        first.is_some_and(|first| open[first..].iter().all(|event| event.is_foreseeable(viewer)))
    }

    /// Ends a run of the rules. A secret that they read after their last event is given one to carry it.
    pub(super) fn dismiss_witnesses(&mut self) {
        let foreseen_by = self.board().witnesses().reset();
        match self.book.world.resource_mut::<Fresh>().0.last_mut() {
            Some(last) if last.foreseen_by.within(foreseen_by) == last.foreseen_by => return,
            Some(last) if last.what == Happening::Bookkeeping => {
                last.foreseen_by = last.foreseen_by.within(foreseen_by);
                return;
            }
            None if foreseen_by.is_everyone() => return,
            _ => {}
        }
        commit(&mut self.book.world, Event { foreseen_by, ..Event::new(Happening::Bookkeeping) });
    }

    /// Where the last order stands in the open chunk, if this seat may take it back: it was the
    /// seat's own, the seat is still to decide, and it has learnt nothing since.
    pub(super) fn undo_point(&self, seat: SeatId) -> Option<usize> {
        self.board().get::<Prompt>(seat)?;
        let events = self.record.open.events.iter().enumerate().rev();
        let mut known = events.take_while(|(_, event)| event.is_foreseeable(Viewer::Seat(seat)));
        let (place, last) = known.find(|(_, event)| event.is_decision())?;
        matches!(last.what, Happening::Order { seat: by, .. } if by == seat).then_some(place)
    }
}
