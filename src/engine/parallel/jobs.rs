//! The parallel idea: rayon over disjoint quadrants.
//!
//! The usual program numbers its tiles with one counter, which makes it serial. But a quadrant
//! holds a third as many tiles as it has cells, wherever the hole is. So its range of IDs is known
//! before any tile is laid, and from the IDs follow the length of its text and its place in the
//! output. A job that has a run of quadrants and that place needs nothing from any other job, and
//! the bytes are the same whichever thread runs it, and whenever.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::pool;
use crate::support::error::Result;

pub(in crate::engine) struct Job<Quadrants, Place> {
    /// Those along some rows, or those that hold a range of IDs. No other job has them, and the
    /// work stack finds them, with their IDs, without entering any other.
    pub(in crate::engine) quadrants: Quadrants,
    /// Where their output goes: a range of a file's bytes, or a part of a slice.
    pub(in crate::engine) place: Place,
}

/// Does every job, on as many threads as there are `workers`, until one fails. A worker is what a
/// thread keeps from one job to the next, such as its templates.
pub(in crate::engine) fn run<Job: Send, Worker: Send>(
    jobs: Vec<Job>,
    workers: Vec<Worker>,
    work: impl Fn(&mut Worker, Job) -> Result<()> + Sync,
) -> Result<()> {
    let jobs: Vec<_> = jobs.into_iter().map(|job| Mutex::new(Some(job))).collect();
    run_numbered(jobs.len(), workers, |worker, number| {
        let job = lock(&jobs[number]).take().expect("each job is done once");
        work(worker, job)
    })
}

/// As [`run`], for jobs that are found from their numbers, and so take no memory.
pub(crate) fn run_numbered<Worker: Send>(
    count: usize,
    workers: Vec<Worker>,
    work: impl Fn(&mut Worker, usize) -> Result<()> + Sync,
) -> Result<()> {
    let workers: Vec<_> = workers.into_iter().map(Mutex::new).collect();
    on_threads(count, workers.len(), &|thread, job| work(&mut lock(&workers[thread]), job))
}

/// `work` gets the number of its thread, and that of its job.
fn on_threads(
    count: usize,
    threads: usize,
    work: &(dyn Fn(usize, usize) -> Result<()> + Sync),
) -> Result<()> {
    pool::within(threads, |has_pool| {
        if !has_pool {
            return (0..count).try_for_each(|job| work(0, job));
        }
        let this_thread = || rayon::current_thread_index().unwrap_or(0);
        (0..count).into_par_iter().with_max_len(1).try_for_each(|job| work(this_thread(), job))
    })
}

/// No two threads ever want the same value here, so this never waits.
fn lock<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}
