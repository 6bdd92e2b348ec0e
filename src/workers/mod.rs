//! rayon threads that work beside the caller.
//!
//! Pools are local because the global one panics when it cannot spawn. The calling thread can
//! finish any work alone, so a refused thread costs only time.

mod relay;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use relay::relay;

use crate::error::Result;
use crate::os;

/// That many threads to work beside the caller, unless it is none or the system refuses them.
pub(crate) fn pool(threads: usize) -> Option<ThreadPool> {
    start_pool(threads, 0)
}

/// As [`pool`], for a caller that only waits. One thread takes over its core.
pub(crate) fn relieving_pool(threads: usize) -> Option<ThreadPool> {
    start_pool(threads, 1)
}

fn start_pool(threads: usize, first_to_move: usize) -> Option<ThreadPool> {
    if threads == 0 {
        return None;
    }
    // Linux may queue a new thread behind its busy parent for a whole tick, which is longer than
    // most boards take. So the parent gives way once, and the thread moves itself.
    let parent_core = os::current_core();
    let spread = move |thread| {
        parent_core.filter(|_| thread >= first_to_move).into_iter().for_each(os::leave_core)
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(spread).build().ok();
    std::thread::yield_now();
    pool
}

/// Job numbers, handed out once each and in order.
pub(crate) struct Queue {
    next: AtomicU64,
    end: u64,
}

impl Queue {
    pub(crate) fn new(jobs: Range<u64>) -> Self {
        Self { next: AtomicU64::new(jobs.start), end: jobs.end }
    }

    pub(crate) fn claim(&self) -> Option<u64> {
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < self.end)
    }

    /// Claims up to `most` neighbouring jobs at a time: fewer toward the end, so that `threads`
    /// finish together.
    pub(crate) fn claim_runs(&self, threads: usize, most: u64) -> impl Iterator<Item = u64> {
        let claim_run = move || {
            let left = self.end.saturating_sub(self.next.load(Ordering::Relaxed));
            let count = (left / (2 * threads as u64)).clamp(1, most);
            let start = self.next.fetch_add(count, Ordering::Relaxed);
            (start < self.end).then(|| start..self.end.min(start + count))
        };
        std::iter::from_fn(claim_run).flatten()
    }
}

/// Runs `work` on each of `threads` threads, which share one queue of `jobs`. The calling thread
/// is worker 0. The first error empties the queue and is returned.
pub(crate) fn share(
    threads: usize,
    jobs: Range<u64>,
    work: impl Fn(usize, &Queue) -> Result<()> + Sync,
) -> Result<()> {
    let queue = Queue::new(jobs);
    let first_error = OnceLock::new();
    let run = |worker| {
        if let Err(error) = work(worker, &queue) {
            queue.next.fetch_max(queue.end, Ordering::Relaxed);
            first_error.get_or_init(|| error);
        }
    };
    on_each(threads, run);
    first_error.into_inner().map_or(Ok(()), Err)
}

fn on_each(threads: usize, run: impl Fn(usize) + Sync) {
    match pool(threads - 1) {
        Some(pool) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| run(thread.index() + 1));
            run(0);
        }),
        None => run(0),
    }
}
