//! A campaign's history: its scenario's files, and its events in chunks that each open with a
//! snapshot, so that any moment can be reached without reading the rest.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::packed::Packed;
use super::save::{RecordError, damaged};
use super::upgrade::{self, RecordFormat};
use super::view::Dispatch;
use super::{Board, Chore, Level, Player, StandingAnswer};
use crate::model::{
    Change, Date, Edition, Event, GlobalKind, Happening, Id, PieceId, ProvinceId, Question, Round,
    Seat, SeatId, UmpireNews, Viewer,
};

/// A chunk is sealed at the first prompt after it has this many events.
const CHUNK_EVENTS: usize = 8192;

/// A scenario's files, by the names that it calls them.
pub type Files = BTreeMap<Arc<str>, Arc<ByteBuf>>;

/// Tells one game from another. It has nothing to do with the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(u32);

impl GameId {
    pub fn fresh() -> Self {
        Self(rand::random())
    }
}

impl std::fmt::Display for GameId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub id: GameId,
    /// It keeps a moment for good, so play from it goes on in another file.
    pub is_copy: bool,
    /// The scenario's id.
    pub scenario: String,
    /// Where its files were read from: a shipped id, or a path.
    pub origin: String,
    pub seed: u64,
    pub options: BTreeMap<String, bool>,
    /// In seat order. Empty until the game is set up in the window.
    pub players: Vec<Player>,
    /// What people have handed to the computer.
    #[serde(default)]
    pub chores: Vec<(SeatId, Chore)>,
    /// What people have told the window to go on doing.
    #[serde(default)]
    pub standing_orders: Vec<StandingOrder>,
    /// A seat has at most one for a question.
    #[serde(default)]
    pub standing_answers: Vec<(SeatId, StandingAnswer)>,
}

/// An army's order that outlasts a turn. It is for as many of its pieces as are still where it left them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrder {
    pub pieces: Vec<PieceId>,
    pub at: ProvinceId,
    /// Where it is marching. None if it is to hold.
    pub to: Option<ProvinceId>,
    /// When it was last carried out.
    pub round: Round,
    /// It holds before a city, and only until that falls.
    pub is_siege: bool,
}

impl Header {
    /// Whether more than one person plays.
    pub fn has_company(&self) -> bool {
        let mut people = self.players.iter().filter(|it| it.is_person());
        people.next().is_some_and(|first| people.any(|other| other != first))
    }

    pub fn player(&self, seat: SeatId) -> Player {
        self.players.get(usize::from(Id::from(seat).0)).copied().unwrap_or_default()
    }

    /// Whether it has no secrets left to keep, as it is over or only the computer plays it.
    pub fn is_open(&self, board: Board) -> bool {
        let is_unattended = !self.players.is_empty() && !self.players.iter().any(Player::is_person);
        board.is_over() || is_unattended
    }

    /// The eyes through which the game may be looked back on, the fullest first. While people are still
    /// playing it, those are the seats of whoever has `seat`, or else of its only player.
    pub fn eyes(&self, board: Board, seat: Option<SeatId>) -> Vec<Viewer> {
        let mut people = self.players.iter().copied().filter(Player::is_person);
        let first = people.next();
        let only = first.filter(|first| people.all(|other| other == *first));
        let person = seat.map_or(only, |seat| Some(self.player(seat)).filter(Player::is_person));
        let open = self.is_open(board);
        let own = |it: &SeatId| open || Some(*it) == seat || Some(self.player(*it)) == person;
        let seats = board.ids::<Seat>().filter(own).map(Viewer::Seat);
        open.then_some(Viewer::Umpire).into_iter().chain(seats).chain([Viewer::Public]).collect()
    }

    /// The level at which the computer answers a seat's question. None if a person does, as in a game
    /// that was never given its players.
    pub(super) fn computer_for(&self, seat: SeatId, question: Question) -> Option<Level> {
        match self.player(seat) {
            _ if self.players.is_empty() => None,
            Player::Computer(level) => Some(level),
            Player::Person(_) => {
                let handed = |(of, chore): &(SeatId, Chore)| *of == seat && chore.covers(question);
                self.chores.iter().any(handed).then_some(Level::Marshal)
            }
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chunk {
    pub snapshot: Vec<Change>,
    pub events: Vec<Event>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sealed {
    pub events: usize,
    pub last_date: Date,
    /// The one that it was packed in, which may be older than its file's.
    pub format: RecordFormat,
    pub chunk: Packed<Chunk>,
}

#[derive(Clone)]
pub struct Record {
    pub header: Header,
    /// Every copy of the files that the game has been played under.
    pub(super) editions: Vec<Files>,
    pub(super) sealed: Vec<Sealed>,
    pub(super) open: Chunk,
}

impl Record {
    pub(super) fn new(header: Header, files: Files, snapshot: Vec<Change>) -> Self {
        let open = Chunk { snapshot, events: Vec::new() };
        Self { header, editions: vec![files], sealed: Vec::new(), open }
    }

    /// The number of events.
    pub fn len(&self) -> usize {
        self.start_of(self.sealed.len()) + self.open.events.len()
    }

    #[cfg(feature = "internals")]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn files(&self, edition: Edition) -> &Files {
        let last = self.editions.len() - 1;
        &self.editions[usize::from(edition.0).min(last)]
    }

    /// The present moment, to be kept for good.
    pub fn to_copy(&self) -> Self {
        Self { header: Header { is_copy: true, ..self.header.clone() }, ..self.clone() }
    }

    /// Makes a game of its own of a copy. Returns whether it was one.
    pub fn carry_on(&mut self) -> bool {
        let was_copy = std::mem::take(&mut self.header.is_copy);
        if was_copy {
            self.header.id = GameId::fresh();
        }
        was_copy
    }

    /// Whether all that has happened in another record has happened in this one too.
    pub fn continues(&self, other: &Self) -> bool {
        let number = other.sealed.len();
        let same_past = number <= self.sealed.len()
            && self.sealed.iter().zip(&other.sealed).all(|(own, its)| own.chunk == its.chunk);
        same_past
            && self.editions.starts_with(&other.editions)
            && self.chunk(number).is_ok_and(|own| {
                own.snapshot == other.open.snapshot && own.events.starts_with(&other.open.events)
            })
    }

    /// The viewer's news within a stretch of events.
    pub fn dispatches(
        &self,
        events: Range<usize>,
        viewer: Viewer,
    ) -> Result<Vec<Dispatch>, RecordError> {
        let mut news = Vec::new();
        for number in self.chunk_holding(events.start)..=self.chunk_holding(events.end) {
            let chunk = self.chunk(number)?;
            let start = self.start_of(number);
            let wanted = chunk.events.iter().take(events.end.saturating_sub(start));
            let wanted = wanted.skip(events.start.saturating_sub(start));
            news.extend(wanted.filter_map(|event| Dispatch::of(event, viewer)));
        }
        Ok(news)
    }

    /// Every event with its changes, secrets and all.
    pub fn events(&self) -> Result<Vec<Event>, RecordError> {
        let mut events = Vec::new();
        for number in 0..=self.sealed.len() {
            events.extend_from_slice(&self.chunk(number)?.events);
        }
        Ok(events)
    }

    /// A viewer's news, each with its number in the umpire's log.
    pub fn steps(&self, viewer: Viewer) -> Result<Vec<(u32, Dispatch)>, RecordError> {
        let events = self.events()?;
        let numbered = (1..).zip(events.iter().filter(|event| event.is_news_to(Viewer::Umpire)));
        Ok(numbered
            .filter_map(|(step, event)| Some((step, Dispatch::of(event, viewer)?)))
            .collect())
    }

    /// Every order that was given, in turn.
    #[cfg(feature = "internals")]
    pub fn orders(&self) -> Result<Vec<(SeatId, crate::model::Order)>, RecordError> {
        let order = |event: Event| match event.what {
            Happening::Order { seat, order } => Some((seat, order)),
            _ => None,
        };
        Ok(self.events()?.into_iter().filter_map(order).collect())
    }

    /// The number of events up to the end of a day.
    pub fn through(&self, last: Date) -> Result<usize, RecordError> {
        let number = self.sealed.partition_point(|chunk| chunk.last_date <= last);
        let chunk = self.chunk(number)?;
        let within = chunk.events.partition_point(|event| event.date <= last);
        Ok(self.start_of(number) + within)
    }

    /// The number of events up to and with a seat's last order or letter. Nothing, if it has given none.
    pub fn after_order_of(&self, seat: SeatId) -> Result<usize, RecordError> {
        self.after_last(self.len(), |event| match event.what {
            Happening::Order { seat: by, .. }
            | Happening::Desk(UmpireNews::Posted { seat: by, .. }) => by == seat,
            _ => false,
        })
    }

    /// The same for its last letter among so many events.
    pub fn after_letter_of(&self, seat: SeatId, events: usize) -> Result<usize, RecordError> {
        self.after_last(events, |event| match event.what {
            Happening::Desk(UmpireNews::Posted { seat: by, .. }) => by == seat,
            _ => false,
        })
    }

    fn after_last(
        &self,
        events: usize,
        is_wanted: impl Fn(&Event) -> bool,
    ) -> Result<usize, RecordError> {
        for number in (0..=self.chunk_holding(events)).rev() {
            let within = events - self.start_of(number);
            if let Some(place) =
                self.chunk(number)?.events.iter().take(within).rposition(&is_wanted)
            {
                return Ok(self.start_of(number) + place + 1);
            }
        }
        Ok(0)
    }

    /// The number of events before the round that was under way after so many.
    pub fn start_of_round(&self, position: usize) -> Result<usize, RecordError> {
        let mut begun = None;
        for number in (0..=self.chunk_holding(position)).rev() {
            let chunk = self.chunk(number)?;
            let start = self.start_of(number);
            let events = chunk.events.iter().enumerate().take(position - start).rev();
            for (place, round) in events.filter_map(|(place, it)| Some((place, it.round_set()?))) {
                match begun {
                    _ if round == Round(1) => return Ok(begun.map_or(0, |(_, at)| at)),
                    Some((latest, at)) if latest != round => return Ok(at),
                    _ => begun = Some((round, start + place + 1)),
                }
            }
        }
        Ok(begun.map_or(0, |(_, at)| at))
    }

    /// The game as it stood at the first prompt after this many events, or else at its last prompt.
    pub(super) fn cut(&self, position: usize) -> Result<Self, RecordError> {
        for number in self.chunk_holding(position)..=self.sealed.len() {
            let open = self.chunk(number)?;
            let passed = position.saturating_sub(self.start_of(number));
            if let Some(more) = open.events.iter().skip(passed).position(Event::is_decision) {
                return Ok(self.ending(number, open.into_owned(), passed + more));
            }
        }
        Ok(self.before(self.len())?.unwrap_or_else(|| self.clone()))
    }

    /// The game as it stood before the last decision among so many events, if there was one.
    pub(super) fn before(&self, position: usize) -> Result<Option<Self>, RecordError> {
        for number in (0..=self.chunk_holding(position)).rev() {
            let open = self.chunk(number)?;
            let passed = position - self.start_of(number);
            if let Some(length) = open.events.iter().take(passed).rposition(Event::is_decision) {
                return Ok(Some(self.ending(number, open.into_owned(), length)));
            }
        }
        Ok(None)
    }

    fn ending(&self, number: usize, mut open: Chunk, length: usize) -> Self {
        open.events.truncate(length);
        Self { sealed: self.sealed[..number].into(), open, ..self.clone() }
    }

    pub(super) fn start_of(&self, chunk: usize) -> usize {
        self.sealed[..chunk].iter().map(|sealed| sealed.events).sum()
    }

    pub(super) fn chunk_holding(&self, event: usize) -> usize {
        let mut end = 0;
        let holds = |sealed: &Sealed| {
            end += sealed.events;
            event < end
        };
        self.sealed.iter().position(holds).unwrap_or(self.sealed.len())
    }

    pub(super) fn chunk(&self, number: usize) -> Result<Cow<'_, Chunk>, RecordError> {
        let sealed = self.sealed.get(number);
        sealed.map_or(Ok(Cow::Borrowed(&self.open)), |it| it.open().map(Cow::Owned))
    }

    pub(super) fn is_due_for_sealing(&self) -> bool {
        self.open.events.len() >= CHUNK_EVENTS
    }

    /// Starts a new chunk from a snapshot of the present.
    pub(super) fn seal(&mut self, snapshot: Vec<Change>) {
        if let Some(last) = self.open.events.last() {
            self.sealed.push(Sealed {
                events: self.open.events.len(),
                last_date: last.date,
                format: RecordFormat::PRESENT,
                chunk: Packed::of(&self.open),
            });
        }
        self.open.snapshot = snapshot;
        self.open.events.clear();
    }
}

impl Sealed {
    pub fn open(&self) -> Result<Chunk, RecordError> {
        let chunk = Chunk::unpack(&self.chunk, self.format)?;
        if chunk.events.len() != self.events {
            return Err(damaged("a chunk has the wrong number of events"));
        }
        Ok(chunk)
    }
}

impl Chunk {
    /// A resource that its snapshot is too old to have starts from its default.
    pub fn unpack(packed: &Packed<Self>, format: RecordFormat) -> Result<Self, RecordError> {
        let mut chunk: Self = upgrade::read_chunk(&packed.plain()?, format)?;
        for &kind in GlobalKind::ALL {
            let sets_it = |change: &Change| matches!(change, Change::Set(it) if it.kind() == kind);
            if !chunk.snapshot.iter().any(sets_it) {
                let global = kind.default().ok_or_else(|| damaged("a snapshot is incomplete"))?;
                chunk.snapshot.push(Change::Set(global));
            }
        }
        Ok(chunk)
    }
}
