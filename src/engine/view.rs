//! What one viewer knows. The window and the computer players get this, never the true world.

use bevy::ecs::prelude::World;

use super::rulebook::Questions;
use super::{Ask, Board, state};
use crate::model::{
    Audience, Change, Date, Event, Happening, Order, Prompt, Refusal, Roll, SeatId, Viewer,
};

/// A separate world, into which only the facts that the viewer may see were ever copied.
pub struct View {
    world: World,
    viewer: Viewer,
    questions: Option<Questions>,
}

impl View {
    pub(super) fn of(truth: &World, viewer: Viewer, questions: Option<Questions>) -> Self {
        let mut world = World::new();
        state::restore(&mut world, state::snapshot(truth, viewer));
        Self { world, viewer, questions }
    }

    /// A copy with some facts otherwise, for a viewer who knows no more than this one.
    pub fn amended(&self, changes: impl IntoIterator<Item = Change>, viewer: Viewer) -> Self {
        let mut world = World::new();
        state::restore(
            &mut world,
            state::snapshot(&self.world, Viewer::Umpire).into_iter().chain(changes),
        );
        Self::of(&world, viewer, self.questions.clone())
    }

    pub fn board(&self) -> Board<'_> {
        Board::of(&self.world).seen_by(self.viewer)
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The prompt that this viewer may answer. The umpire answers for the first waiting seat.
    pub fn prompt(&self) -> Option<(SeatId, Prompt)> {
        let mut prompts = self.board().all::<Prompt>().map(|(seat, prompt)| (seat, *prompt));
        prompts.find(|(seat, _)| Audience::of([*seat]).includes(self.viewer))
    }

    /// For the seat that holds [`Self::prompt`]. A view of the past has none.
    pub fn seat_view(&self) -> Option<SeatView<'_>> {
        SeatView::of(self.board(), self.prompt()?.0, self.questions.as_ref()?)
    }

    /// The legal answers to [`Self::prompt`]. A view of the past has none.
    pub fn choices(&self) -> Vec<Order> {
        let asked = self.questions.as_ref().zip(self.prompt());
        asked.map_or(Vec::new(), |(questions, (seat, _))| questions.choices(self.board(), seat))
    }

    /// Whether a seat may give an order, and if not, why.
    pub fn check(&self, seat: SeatId, order: &Order) -> Result<(), Refusal> {
        let questions = self.questions.as_ref().ok_or(Refusal::NotAsked(seat))?;
        questions.check(self.board(), seat, order).map(drop)
    }
}

/// A seat's prompt, and the campaign as that seat knows it. It copies nothing, so a computer player
/// can take one for each decision.
#[derive(Clone, Copy)]
pub struct SeatView<'w> {
    pub board: Board<'w>,
    pub ask: Ask,
    questions: &'w Questions,
}

impl<'w> SeatView<'w> {
    pub(super) fn of(board: Board<'w>, seat: SeatId, questions: &'w Questions) -> Option<Self> {
        let ask = Ask { seat, prompt: *board.get(seat)? };
        Some(Self { board: board.seen_by(Viewer::Seat(seat)), ask, questions })
    }

    pub fn choices(self) -> Vec<Order> {
        self.questions.choices(self.board, self.ask.seat)
    }

    pub fn allows(self, order: &Order) -> bool {
        self.questions.check(self.board, self.ask.seat, order).is_ok()
    }
}

/// An event as a viewer gets it: without its changes, which may hold secrets.
#[derive(Clone, Debug, PartialEq)]
pub struct Dispatch {
    pub date: Date,
    pub what: Happening,
    pub rolls: Vec<Roll>,
}

impl Dispatch {
    pub(super) fn of(event: &Event, viewer: Viewer) -> Option<Self> {
        event.is_news_to(viewer).then(|| Self {
            date: event.date,
            what: event.what.clone(),
            rolls: event.rolls.clone(),
        })
    }
}
