//! The parallel idea: rayon over disjoint quadrants.
//!
//! The usual program numbers its tiles with one counter, which makes it serial. But a quadrant
//! holds a third as many tiles as it has cells, wherever the hole is. So its range of IDs is known
//! before any tile is laid, and from the IDs follow the length of its text and its place in the
//! output. A job that has a run of quadrants and that place needs nothing from any other job, and
//! the bytes are the same whichever thread runs it, and whenever.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::pool;

pub(crate) struct Job<Quadrants, Place> {
    /// Those along some rows, or those that hold a range of IDs. No other job has them, and the
    /// work stack finds them, with their IDs, without entering any other.
    pub(crate) quadrants: Quadrants,
    /// Where their output goes: a range of a file's bytes, or a part of a slice.
    pub(crate) place: Place,
}

/// Does every job, on as many threads as there are `workers`, until one fails. A worker is what a
/// thread keeps from one job to the next, such as its templates.
pub(crate) fn run<Job, Worker: Send, Error: Send>(
    jobs: impl IntoIterator<Item = Job>
    + IntoParallelIterator<Item = Job, Iter: IndexedParallelIterator>
    + Send,
    workers: Vec<Worker>,
    work: impl Fn(&mut Worker, Job) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let workers: Vec<_> = workers.into_iter().map(Mutex::new).collect();
    let work_as = |thread: usize, job| {
        work(&mut workers[thread].lock().unwrap_or_else(PoisonError::into_inner), job)
    };
    pool::within(workers.len(), |has_pool| {
        if !has_pool {
            return jobs.into_iter().try_for_each(|job| work_as(0, job));
        }
        let this_thread = || rayon::current_thread_index().unwrap_or(0);
        jobs.into_par_iter().with_max_len(1).try_for_each(|job| work_as(this_thread(), job))
    })
}
