//! How many threads the caller's pool has, found without a panic and without a needless thread.

use std::error::Error;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, Once, OnceLock};
use std::time::Duration;
use std::{env, panic, process, thread};

/// How many threads may share a step, the calling one included.
///
/// Inside a rayon pool, it is that pool's size. Outside, it is the size of the global pool, which is
/// started if need be. It is 1 if that fails.
pub fn available() -> usize {
    static GLOBAL: OnceLock<usize> = OnceLock::new();
    match rayon::current_thread_index() {
        Some(_) => rayon::current_num_threads(),
        None => *GLOBAL.get_or_init(start_global_pool),
    }
}

/// Whether it is worth giving work to the caller's pool, and safe to wait for it.
///
/// A child of `fork` inherits the global pool without its threads, and rayon cannot tell. So the first
/// call sends that pool one small job and waits a moment for it. The answer is no until the job has run.
pub fn pool_can_help() -> bool {
    static HAS_ANSWERED: AtomicBool = AtomicBool::new(false);
    static ASK: Once = Once::new();
    static WAITING: Mutex<()> = Mutex::new(());
    static ANSWER: Condvar = Condvar::new();
    if available() == 1 || lost_in_fork() {
        return false;
    }
    if rayon::current_thread_index().is_some() {
        return true;
    }
    ASK.call_once(|| {
        // The job signals under this lock, so it cannot do so before the wait begins.
        let Ok(waiting) = WAITING.lock() else { return };
        rayon::spawn(|| {
            HAS_ANSWERED.store(true, Ordering::Relaxed);
            let _lock = WAITING.lock();
            ANSWER.notify_one();
        });
        let is_silent = |_: &mut ()| !HAS_ANSWERED.load(Ordering::Relaxed);
        drop(ANSWER.wait_timeout_while(waiting, Duration::from_millis(20), is_silent));
    });
    HAS_ANSWERED.load(Ordering::Relaxed)
}

fn start_global_pool() -> usize {
    // Rayon cannot tell a pool's size without starting it, so this repeats its choice of size.
    let asked = env::var("RAYON_NUM_THREADS").ok();
    let size = asked.and_then(|count| count.parse::<NonZero<usize>>().ok());
    let size = size.or_else(|| thread::available_parallelism().ok());
    if size.is_none_or(|size| size.get() == 1) {
        return 1;
    }
    match rayon::ThreadPoolBuilder::new().build_global() {
        // The source is the operating system's refusal.
        Err(error) if error.source().is_some() => 1,
        // Any other error means that the program has tried to start the pool already. If that
        // attempt failed, the only sign that rayon gives is a panic.
        _ => panic::catch_unwind(rayon::current_num_threads).unwrap_or(1),
    }
}

/// Whether this is a child of `fork` whose parent had given jobs to a pool. The child inherits none of
/// the pool's threads, and one of them may have held a lock that spawning needs.
pub(super) fn lost_in_fork() -> bool {
    static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
    cfg!(unix) && *FIRST_PROCESS.get_or_init(process::id) != process::id()
}
