//! A rayon pool for one call.
//!
//! The global pool will not do: it panics when it cannot spawn, and it is full of the caller's
//! jobs.

use std::panic::resume_unwind;
use std::thread;

use rayon::ThreadPoolBuilder;

/// Runs `work` in a pool of that many threads. If that is one, or the system refuses them, `work`
/// gets `false` and runs on the calling thread, where it must not use rayon.
pub(crate) fn on_pool<T: Send>(threads: usize, work: impl FnOnce(bool) -> T + Send) -> T {
    let build = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
    let Some(pool) = (threads > 1).then(build).flatten() else { return work(false) };
    if rayon::current_thread_index().is_none() {
        return pool.install(|| work(true));
    }
    // A thread of the caller's own pool would run the caller's other jobs while it waited for ours,
    // and one of those may want a lock that it holds. So a plain thread waits in its place.
    let mut work = Some(work);
    let mut take_work = || work.take().expect("the work runs once");
    let joined = thread::scope(|scope| {
        let wait = || pool.install(|| take_work()(true));
        thread::Builder::new().spawn_scoped(scope, wait).map(|waiter| waiter.join())
    });
    match joined {
        Ok(result) => result.unwrap_or_else(|panic| resume_unwind(panic)),
        Err(_) => take_work()(false),
    }
}
