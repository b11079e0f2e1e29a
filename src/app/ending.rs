//! However the program ends, the saves that are under way are finished first.

use std::sync::{Condvar, Mutex};

static UNWRITTEN: Mutex<usize> = Mutex::new(0);

static WRITTEN: Condvar = Condvar::new();

const UNPOISONED: &str = "nothing can panic with the count in hand";

/// Holds up the end of the program for as long as it lives.
pub struct Writing(());

impl Writing {
    pub fn begin() -> Self {
        *UNWRITTEN.lock().expect(UNPOISONED) += 1;
        Self(())
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        *UNWRITTEN.lock().expect(UNPOISONED) -= 1;
        WRITTEN.notify_all();
    }
}

pub fn finish_writing() {
    let unwritten = UNWRITTEN.lock().expect(UNPOISONED);
    drop(WRITTEN.wait_while(unwritten, |count| *count > 0));
}

/// Waits for the saves when it is dropped, as by a panic, or when a signal comes to end the program.
pub struct ExitGuard(());

impl ExitGuard {
    pub fn keep() -> std::io::Result<Self> {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
            std::thread::spawn(move || {
                for signal in &mut signals {
                    finish_writing();
                    _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        }
        Ok(Self(()))
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        finish_writing();
    }
}
