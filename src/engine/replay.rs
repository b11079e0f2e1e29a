//! Playing a record back. It applies the recorded changes and never runs a rule.

use std::thread::JoinHandle;

use bevy::ecs::prelude::World;

use super::record::Chunk;
use super::{Board, Digest, Dispatch, Record, RecordError, View, state};
use crate::model::{Change, Id, Viewer};

pub struct Replay {
    record: Record,
    world: World,
    /// The chunk that holds the position, decoded, and the number of events before it.
    chunk: Chunk,
    start: usize,
    /// How many events have been applied.
    position: usize,
    /// The number of a later chunk, and the thread that is decoding it.
    ahead: Option<(usize, JoinHandle<Result<Chunk, RecordError>>)>,
}

impl Replay {
    /// Stands before the first event.
    pub fn new(record: Record) -> Result<Self, RecordError> {
        let chunk = record.chunk(0)?.into_owned();
        let mut world = World::new();
        state::restore(&mut world, chunk.snapshot.iter().cloned());
        Ok(Self { record, world, chunk, start: 0, position: 0, ahead: None })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn view(&self, viewer: Viewer) -> View {
        View::of(&self.world, viewer, None)
    }

    /// Reads as the view would, and copies nothing.
    pub fn board(&self, viewer: Viewer) -> Board<'_> {
        Board::of(&self.world).seen_by(viewer)
    }

    pub fn digest(&self) -> Digest {
        state::digest(&self.world)
    }

    /// Moves to just after this many events, or to the end.
    pub fn seek(&mut self, position: usize) -> Result<(), RecordError> {
        let position = position.min(self.record.len());
        let number = self.record.chunk_holding(position);
        let start = self.record.start_of(number);
        let elsewhere = start != self.start;
        // The next chunk's snapshot is just where this one's events lead.
        let runs_on = elsewhere && start == self.start + self.chunk.events.len();
        if elsewhere {
            let chunk = match self.ahead.take().filter(|(ahead, _)| *ahead == number) {
                Some((_, thread)) => thread.join().expect("decoding does not panic")?,
                None => self.record.chunk(number)?.into_owned(),
            };
            if runs_on {
                state::replay(&mut self.world, &self.chunk.events[self.position - self.start..]);
                self.position = start;
            }
            (self.chunk, self.start) = (chunk, start);
        }
        if (elsewhere && !runs_on) || position < self.position {
            state::restore(&mut self.world, self.chunk.snapshot.iter().cloned());
            self.position = start;
        }
        state::replay(&mut self.world, &self.chunk.events[self.position - start..position - start]);
        self.position = position;
        Ok(())
    }

    /// Takes in a longer record of the same game, and stays where it is.
    pub fn extend(&mut self, record: Record) -> Result<(), RecordError> {
        self.chunk = record.chunk(record.chunk_holding(self.start))?.into_owned();
        self.record = record;
        self.seek(self.position)
    }

    /// Moves past one event. None at the end.
    pub fn advance(&mut self, viewer: Viewer) -> Result<Option<ReplayedEvent>, RecordError> {
        if self.position == self.start && self.ahead.is_none() {
            let next = self.record.chunk_holding(self.start) + 1;
            let sealed = self.record.sealed.get(next).cloned();
            self.ahead = sealed.map(|it| (next, std::thread::spawn(move || it.open())));
        }
        let Some(event) = self.chunk.events.get(self.position - self.start) else {
            return Ok(None);
        };
        let touched = event.changes.iter().filter_map(Change::entity).collect();
        let passage = ReplayedEvent { news: Dispatch::of(event, viewer), touched };
        self.seek(self.position + 1)?;
        Ok(Some(passage))
    }

    /// Moves past the viewer's next piece of news and returns it, or to the end if there is none.
    #[cfg(feature = "internals")]
    pub fn step(&mut self, viewer: Viewer) -> Result<Option<Dispatch>, RecordError> {
        while let Some(passage) = self.advance(viewer)? {
            if passage.news.is_some() {
                return Ok(passage.news);
            }
        }
        Ok(None)
    }
}

/// What a viewer gets from one event.
pub struct ReplayedEvent {
    pub news: Option<Dispatch>,
    /// The entities that are worth another look.
    pub touched: Vec<Id>,
}
