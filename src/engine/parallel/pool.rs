//! A rayon pool for one call.
//!
//! The global pool will not do: it panics when it cannot spawn, and it is full of the caller's
//! jobs. Nor may a thread of the caller's own pool wait for ours: it would run the caller's other
//! jobs meanwhile, and one of those may want a lock that it holds. A plain thread waits for it.

use std::panic::resume_unwind;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::support::os;

/// `None` if the system refuses the threads.
fn start(threads: usize) -> Option<ThreadPool> {
    // Linux may queue a new thread behind its busy parent for a whole tick. So each moves itself,
    // and the caller gives way once to let it.
    let core = os::current_core();
    let move_away = move |index| os::move_to_core_after(core, index + 1);
    let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(move_away).build().ok();
    thread::yield_now();
    pool
}

fn is_callers_own_pool() -> bool {
    rayon::current_thread_index().is_some()
}

/// Runs `work` in a pool of that many threads. If that is one, or the system refuses them, `work`
/// gets `false` and runs on the calling thread, where it must not use rayon.
pub(super) fn within<T: Send>(threads: usize, work: impl FnOnce(bool) -> T + Send) -> T {
    let pool = if threads > 1 { start(threads) } else { None };
    let Some(pool) = pool else { return work(false) };
    if !is_callers_own_pool() {
        return pool.install(|| work(true));
    }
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

/// Runs `lead` on the calling thread, and beside it `help` on each of `helpers` threads, if the
/// system grants them. There must be at least one helper.
pub(super) fn beside<T>(
    helpers: usize,
    help: impl Fn(usize) + Sync,
    lead: impl FnOnce() -> T,
) -> T {
    let Some(pool) = start(helpers) else { return lead() };
    if !is_callers_own_pool() {
        return pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| help(helper.index()));
            lead()
        });
    }
    thread::scope(|scope| {
        let wait = || pool.broadcast(|helper| help(helper.index()));
        thread::Builder::new().spawn_scoped(scope, wait).ok();
        lead()
    })
}
