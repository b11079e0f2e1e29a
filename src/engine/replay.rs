//! Playing a record back. It applies the recorded changes and never runs a rule.

use bevy::ecs::prelude::World;

use super::record::Chunk;
use super::{Digest, Dispatch, Record, RecordError, View, state};
use crate::model::*;

pub struct Replay {
    record: Record,
    world: World,
    /// The chunk that holds the position, decoded, and the number of events before it.
    chunk: Chunk,
    start: usize,
    /// How many events have been applied.
    position: usize,
}

impl Replay {
    /// Stands before the first event.
    pub fn new(record: Record) -> Result<Self, RecordError> {
        let chunk = record.chunk(0)?.into_owned();
        let mut world = World::new();
        state::restore(&mut world, chunk.snapshot.iter().cloned());
        Ok(Self { record, world, chunk, start: 0, position: 0 })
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

    pub fn digest(&self) -> Digest {
        state::digest(&self.world)
    }

    /// Moves to just after this many events, or to the end.
    pub fn seek(&mut self, position: usize) -> Result<(), RecordError> {
        let position = position.min(self.record.len());
        let number = self.record.chunk_holding(position);
        let start = self.record.start_of(number);
        let elsewhere = start != self.start;
        if elsewhere {
            self.chunk = self.record.chunk(number)?.into_owned();
            self.start = start;
        }
        if elsewhere || position < self.position {
            state::restore(&mut self.world, self.chunk.snapshot.iter().cloned());
            self.position = start;
        }
        state::replay(&mut self.world, &self.chunk.events[self.position - start..position - start]);
        self.position = position;
        Ok(())
    }

    /// Moves past the viewer's next piece of news and returns it, or to the end if there is none.
    pub fn step(&mut self, viewer: Viewer) -> Result<Option<Dispatch>, RecordError> {
        while self.position < self.record.len() {
            let news = Dispatch::of(&self.chunk.events[self.position - self.start], viewer);
            self.seek(self.position + 1)?;
            if news.is_some() {
                return Ok(news);
            }
        }
        Ok(None)
    }

    /// Moves to just after the last piece of `wanted` news that came before the present event.
    pub fn step_back(
        &mut self,
        viewer: Viewer,
        wanted: fn(&Happening) -> bool,
    ) -> Result<(), RecordError> {
        let mut end = self.position.saturating_sub(1);
        while end > 0 {
            self.seek(end - 1)?;
            let earlier = &self.chunk.events[..end - self.start];
            match earlier.iter().rposition(|event| event.is_news_to(viewer) && wanted(&event.what))
            {
                Some(place) => return self.seek(self.start + place + 1),
                None => end = self.start,
            }
        }
        self.seek(0)
    }
}
