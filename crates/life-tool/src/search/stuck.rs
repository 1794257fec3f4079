//! A write to a pipe that nobody reads waits for ever, and never looks at a request to stop.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use crate::exit::Outcome;
use crate::signals::Stop;

/// How long one write may wait after a request to stop.
const PATIENCE: Duration = Duration::from_secs(1);

/// A writer that ends the process if it is stuck when we are asked to stop.
pub(super) struct EndIfStuck<'a> {
    out: &'a mut dyn Write,
    /// It counts the start and the end of each call, so it is odd during one.
    calls: Arc<AtomicU64>,
}

impl<'a> EndIfStuck<'a> {
    pub(super) fn new(out: &'a mut dyn Write, stop: Stop) -> Self {
        let calls = Arc::new(AtomicU64::new(0));
        let watched = Arc::clone(&calls);
        // Where no thread can start, the search is still worth running.
        let _ = thread::Builder::new().spawn(move || {
            loop {
                let (was_asked, before) = (stop.requested(), watched.load(Relaxed));
                thread::sleep(PATIENCE);
                if was_asked && before % 2 == 1 && watched.load(Relaxed) == before {
                    process::exit(Outcome::Interrupted as i32);
                }
            }
        });
        Self { out, calls }
    }

    fn counted<T>(&mut self, call: impl FnOnce(&mut dyn Write) -> T) -> T {
        self.calls.fetch_add(1, Relaxed);
        let result = call(self.out);
        self.calls.fetch_add(1, Relaxed);
        result
    }
}

impl Write for EndIfStuck<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.counted(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.counted(|out| out.flush())
    }
}
