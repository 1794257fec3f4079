//! The rayon jobs that help a calling thread.
//!
//! A step may take only ten microseconds, which is less than it takes to wake a thread. So a helper
//! stays for a moment after each step, and watches for its caller's next.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::vec::Vec;
use std::{hint, thread};

use super::{Work, pool};

/// How long a thread polls before it gives up. That is about one dense tile's share of a pass, the
/// most by which one thread finishes ahead of another.
const PATIENCE: Duration = Duration::from_micros(200);

/// After this long a helper returns to the pool between two steps, so that a caller that never
/// stops cannot starve the pool's other tasks.
const LONGEST_STAY: Duration = Duration::from_millis(5);

/// How often a thread polls before it offers its core to another thread, which may be the awaited one.
const POLLS_PER_YIELD: usize = 32;

/// What a calling thread shares with one helper.
#[derive(Default)]
#[repr(align(128))]
struct Helper {
    /// The latest step, until the helper takes it.
    step: Mutex<Option<Arc<dyn Work>>>,
    /// Whether there is such a step. The helper polls this, and leaves the lock free.
    offered: AtomicBool,
    /// Whether its job has been spawned and has not ended. A pool that is too busy to start the job
    /// is not sent another.
    spawned: AtomicBool,
}

std::thread_local! {
    /// A thread spawns into the same pool all its life, so its helpers can serve all its engines.
    static HELPERS: RefCell<Vec<Arc<Helper>>> = const { RefCell::new(Vec::new()) };
}

/// Offers `step` to `count` helpers. It never waits, and none of them need come.
pub(super) fn offer(count: usize, step: Arc<dyn Work>) {
    // The thread-local may be gone, if this is called from the destructor of another.
    let _ = HELPERS.try_with(|helpers| {
        let mut helpers = helpers.borrow_mut();
        if helpers.len() < count {
            helpers.resize_with(count, Arc::default);
        }
        for (thread, helper) in (1..=count).zip(helpers.iter()) {
            if let Ok(mut latest) = helper.step.try_lock() {
                *latest = Some(step.clone());
            }
            helper.offered.store(true, Ordering::Release);
            if !helper.spawned.swap(true, Ordering::Relaxed) && !pool::lost_in_fork() {
                let helper = Arc::clone(helper);
                rayon::spawn(move || helper.serve(thread));
            }
        }
    });
}

impl Helper {
    fn serve(&self, thread: usize) {
        let start = Instant::now();
        let offered = || self.offered.load(Ordering::Acquire).then_some(());
        // A helper that starts after its caller has finished has no reason to stay.
        if self.help(thread) {
            while start.elapsed() < LONGEST_STAY && poll(offered).is_some() {
                self.help(thread);
            }
        }
        self.spawned.store(false, Ordering::Relaxed);
    }

    /// Works on the latest step. Returns whether it was still in progress.
    fn help(&self, thread: usize) -> bool {
        self.offered.store(false, Ordering::Relaxed);
        let step = self.step.lock().ok().and_then(|mut latest| latest.take());
        step.is_some_and(|step| step.work_as(thread))
    }
}

/// Calls `attempt` until it succeeds, for a short while only.
pub(super) fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let mut start = None;
    loop {
        for _ in 0..POLLS_PER_YIELD {
            match attempt() {
                None => hint::spin_loop(),
                success => return success,
            }
        }
        if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return None;
        }
        thread::yield_now();
    }
}
