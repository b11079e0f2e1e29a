//! Reading a record into a history, a stretch at a time.

use super::careers::Tracker;
use super::measures::Counter;
use super::news::NewsLine;
use super::{History, Sample, Weight};
use crate::engine::{Board, Record, RecordError, Replay, ReplayedEvent, View};
use crate::model::{Calendar, Id, Leader, Location, PieceId, PowerId, Viewer};
use crate::report::words;

pub struct Reader {
    replay: Replay,
    viewer: Viewer,
    tracker: Tracker,
    counter: Counter,
    /// Where the last event left the calendar and the stages.
    calendar: Option<Calendar>,
    stage: Option<(Option<PowerId>, &'static str)>,
    stage_had_news: bool,
}

impl Reader {
    /// Begins after so many events.
    pub fn new(record: Record, viewer: Viewer, from: usize) -> Result<Self, RecordError> {
        let mut replay = Replay::new(record)?;
        replay.seek(from)?;
        let (tracker, counter) = Default::default();
        Ok(Self {
            replay,
            viewer,
            tracker,
            counter,
            calendar: None,
            stage: None,
            stage_had_news: false,
        })
    }

    /// Takes in a longer record of the same game.
    pub fn extend(&mut self, record: Record) -> Result<(), RecordError> {
        self.replay.extend(record)
    }

    /// How things stand where the reading has got to.
    pub fn board(&self) -> Board<'_> {
        self.replay.board(self.viewer)
    }

    pub fn view(&self) -> View {
        self.replay.view(self.viewer)
    }

    pub fn is_done(&self) -> bool {
        self.replay.position() == self.replay.record().len()
    }

    /// Reads up to so many more events, for [`History::append`].
    pub fn read(&mut self, events: usize) -> Result<History, RecordError> {
        let mut history = History::default();
        if self.calendar.is_none() {
            let touched = self.replay.board(self.viewer).ids::<Location>().map(Id::from).collect();
            self.note(ReplayedEvent { news: None, touched }, &mut history);
        }
        for _ in 0..events {
            let Some(passage) = self.replay.advance(self.viewer)? else { break };
            self.note(passage, &mut history);
        }
        history.samples.push(self.sample(self.replay.board(self.viewer)));
        Ok(history)
    }

    fn sample(&self, board: Board) -> Sample {
        let position = self.replay.position();
        let powers = self.counter.fortunes(board);
        Sample { position, calendar: *board.global(), powers }
    }

    fn note(&mut self, ReplayedEvent { news, mut touched }: ReplayedEvent, history: &mut History) {
        let board = self.replay.board(self.viewer);
        let position = self.replay.position();
        touched.sort();
        touched.dedup();
        let pieces = touched.into_iter().map(PieceId::from);
        for piece in pieces.clone() {
            self.counter.look(board, piece, news.as_ref().map(|it| &it.what));
        }
        let line = news.map(|news| NewsLine::new(board, self.viewer, position, news));
        let journey = line.as_ref().and_then(|it| it.journey.as_ref());
        let camps = pieces
            .clone()
            .filter_map(|piece| board.place(piece))
            .chain(journey.map(|it| it.path[0]));
        for piece in pieces.chain(camps.flat_map(|at| board.here::<Leader>(at))) {
            self.tracker.look(board, piece, position, journey, history);
        }
        self.stage_had_news |= line.as_ref().is_some_and(|it| it.weight > Weight::Routine);
        history.lines.extend(line);

        let stage = words::listed_stage(board).title().map(|(_, title)| (board.turn_of(), title));
        if std::mem::replace(&mut self.stage, stage) != stage
            && std::mem::take(&mut self.stage_had_news)
        {
            history.stages.push(position);
        }
        let now: Calendar = *board.global();
        let before = self.calendar.replace(now);
        history.turns.extend(before.filter(|it| it.turn != now.turn).map(|_| position));
        if before.is_none_or(|it| it.round != now.round) {
            history.samples.push(self.sample(board));
        }
    }
}
