//! Sharing a step among the threads of the caller's rayon pool, without ever depending on them.
//!
//! # The problem
//!
//! Rayon's `join` and `scope` return only when every job that they spawned has run, and a pool's
//! thread runs other tasks while it waits. Both deadlock if the caller holds a lock that those
//! tasks want. In a child of `fork`, whose pool has no threads left, they wait for ever.
//!
//! # The idea
//!
//! The caller does the work itself, and any idle thread of the pool may help:
//!
//! ```text
//! caller:  put the items where helpers can find them, and spawn the helpers that are lacking
//!          work on each item that nobody has begun
//!          wait for the items that helpers have begun, and take everything back
//!
//! helper:  work on each item that nobody has begun
//!          stay a moment in case the caller has another step, then return to the pool
//! ```
//!
//! The caller waits only for a thread that is in the middle of an item, and an item takes none of
//! the user's locks. Nor does the caller run any other task. So it always finishes, whatever the
//! pool is doing.
//!
//! A helper may start long after the caller has returned, so it can borrow nothing. That is why
//! [`share`] takes its data by value and gives it back.

mod helpers;
mod pool;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::vec::Vec;

pub use pool::{available, pool_can_help};

use crate::Tuning;

/// How many threads `Parallel` uses on a board of this size. For a small board the answer is 1, and
/// no pool is started.
pub fn for_dense_board(width: usize, height: usize) -> usize {
    let tuning = Tuning::current();
    let cells = (width as u64).saturating_mul(height as u64);
    match cells.saturating_mul(tuning.depth as u64) / tuning.thread_work {
        0 | 1 => 1,
        kept_busy => kept_busy.min(available() as u64) as usize,
    }
}

/// Calls `work(&shared, item)` once for each of the `items`, on the calling thread and as many of
/// the pool's idle threads as make `threads`, which should be at most [`available`]. The items keep
/// their order, and `shared` is given back.
///
/// Each thread begins at its own fraction of the way through the items. So in a series of calls it
/// meets mostly the same items, which are still in its cache.
///
/// # Panics
///
/// If `work` does, on any thread. The items are then lost.
pub fn share<S, I>(threads: usize, shared: S, items: &mut Vec<I>, work: fn(&S, &mut I)) -> S
where
    S: Send + Sync + 'static,
    I: Send + 'static,
{
    let threads = threads.min(items.len());
    let mut slots = Vec::new();
    if threads < 2 || slots.try_reserve_exact(items.len()).is_err() {
        items.iter_mut().for_each(|item| work(&shared, item));
        return shared;
    }
    slots.extend(items.drain(..).map(|item| Slot(Mutex::new((false, item)))));
    let step = Arc::new(RwLock::new(Some(Step {
        shared,
        slots,
        work,
        threads,
    })));

    helpers::offer(threads - 1, step.clone());
    step.work_as(0);

    // A thread holds the read lock while it works, so taking the write lock waits for just those.
    let lock = helpers::poll(|| step.try_write().ok());
    let mut lock = lock.unwrap_or_else(|| step.write().unwrap_or_else(PoisonError::into_inner));
    let Step { shared, slots, .. } = lock.take().expect("only the caller takes the step");
    let finished = |slot: Slot<I>| slot.0.into_inner().expect("a thread panicked in a step").1;
    items.extend(slots.into_iter().map(finished));
    shared
}

/// The arguments of one call to [`share`].
struct Step<S, I> {
    shared: S,
    slots: Vec<Slot<I>>,
    work: fn(&S, &mut I),
    threads: usize,
}

/// Whether an item has been begun, and the item. Slots share no cache line.
#[repr(align(128))]
struct Slot<I>(Mutex<(bool, I)>);

/// A [`Step`] of any type, as a helper sees it.
trait Work: Send + Sync {
    /// Works on every item that nobody has begun. The caller is thread 0. Returns whether the step
    /// was still in progress.
    fn work_as(&self, thread: usize) -> bool;
}

impl<S: Send + Sync, I: Send> Work for RwLock<Option<Step<S, I>>> {
    fn work_as(&self, thread: usize) -> bool {
        // A helper that comes late finds the step being taken back, or gone.
        let Ok(step) = self.try_read() else {
            return false;
        };
        let Some(step) = step.as_ref() else {
            return false;
        };
        in_order(step.slots.len(), step.threads, thread, &|nth| {
            if let Ok(mut slot) = step.slots[nth].0.try_lock()
                && !std::mem::replace(&mut slot.0, true)
            {
                (step.work)(&step.shared, &mut slot.1);
            }
        });
        true
    }
}

/// Visits every item's index in the order that suits one of `threads`, until a visit panics.
fn in_order(items: usize, threads: usize, thread: usize, visit: &dyn Fn(usize)) {
    let (start, end) = (items * thread / threads, items * (thread + 1) / threads);
    // A panic in a rayon job would abort the process. It poisons its slot, which the caller sees.
    let _ = catch_unwind(AssertUnwindSafe(|| {
        (start..end).for_each(visit);
        // Others' items are taken from the far end, which their own thread would reach last.
        (0..start).rev().for_each(visit);
        (end..items).rev().for_each(visit);
    }));
}

#[cfg(test)]
mod tests;
