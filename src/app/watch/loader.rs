//! The work that playback leaves to other threads: reading a record into its history, and playing
//! a game to be watched. Each stops when its handle is dropped.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::ai::Table;
use crate::engine::{PlayError, Record, RecordError};
use crate::model::{Month, Viewer};
use crate::report::history::{History, Reader};
use crate::scenario;

/// The events that are read at one go.
const STRETCH: usize = 4096;
/// The months that are played between one sending of the record and the next.
const MONTHS_A_REEL: u32 = 6;

/// A history that fills in as its record is read.
pub(super) struct HistoryLoader {
    pub history: History,
    stretches: Mutex<Receiver<Result<History, RecordError>>>,
    longer: Sender<Record>,
}

impl HistoryLoader {
    /// The first stretch is read at once.
    pub fn new(record: Record, viewer: Viewer, from: usize) -> Result<Self, RecordError> {
        let mut reader = Reader::new(record, viewer, from)?;
        let mut history = History::default();
        history.append(reader.read(STRETCH)?);
        let ((post, stretches), (longer, records)) = (channel(), channel());
        std::thread::spawn(move || {
            loop {
                let extended = match reader.is_done().then(|| records.recv()) {
                    Some(Ok(record)) => reader.extend(record),
                    Some(Err(_)) => return,
                    None => Ok(()),
                };
                let stretch = extended.and_then(|()| reader.read(STRETCH));
                if stretch.is_err() | post.send(stretch).is_err() {
                    return;
                }
            }
        });
        Ok(Self { history, stretches: Mutex::new(stretches), longer })
    }

    pub fn extend(&self, record: Record) {
        // A reader that has stopped has already sent the cause.
        _ = self.longer.send(record);
    }

    /// Takes in what has been read.
    pub fn wind(&mut self) -> Result<(), RecordError> {
        for stretch in self.stretches.get_mut().expect("it is never locked").try_iter() {
            self.history.append(stretch?);
        }
        Ok(())
    }
}

/// Has the computer play a game out. Its record is sent as it grows, or else why it stopped.
pub(super) fn perform(record: Record) -> Receiver<Result<Record, PlayError>> {
    let (post, records) = channel();
    std::thread::spawn(move || {
        let seed = record.header.seed;
        let mut game = scenario::resume(record);
        while game.waiting().next().is_some() {
            let until = Month::from(game.calendar().date).plus(MONTHS_A_REEL);
            let played = Table::default().play_on(&mut game, seed, Some(until), |_| {});
            let record = played.map(|_| game.record().clone());
            if record.is_err() | post.send(record).is_err() {
                return;
            }
        }
    });
    records
}
