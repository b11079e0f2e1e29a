//! The last line of defence. The rules trust their state, so a saved game that was forged, checksum and
//! all, can make them panic, and Bevy panics when it finds no graphics driver.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

/// The first panic since the last one was caught.
static FIRST: Mutex<Option<String>> = Mutex::new(None);

/// From here on, a panic is told of by [`caught`]. One on another thread, which may never be, gets a line.
pub fn hush() {
    panic::set_hook(Box::new(|panic| {
        let said = panic.payload_as_str().and_then(|it| it.lines().next()).unwrap_or_default();
        let place = panic.location().map_or(String::new(), |it| format!(" ({it})"));
        if std::thread::current().name() != Some("main") {
            eprintln!("a task has failed: {said}{place}");
        }
        FIRST.lock().iter_mut().for_each(|first| _ = first.get_or_insert(format!("{said}{place}")));
    }));
}

/// What a panic said, and where.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Panic(String);

pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        Panic(FIRST.lock().ok().and_then(|mut first| first.take()).unwrap_or_default())
    })
}
