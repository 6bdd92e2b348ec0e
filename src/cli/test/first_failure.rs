//! Running the cases in parallel, with the outcome that running them in order would have.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use crate::cli::runner::{Outcome, Program, Runner, TestCase};

/// Runs side by side can spoil each other, through a file or by taking the processor. So from the
/// first that does not pass, the cases are run one at a time, and only such a run is reported.
pub fn find(
    runner: &Runner<'_>,
    program: &Program,
    cases: &[TestCase],
    threads: usize,
    done: &AtomicU64,
) -> Result<Option<(usize, Outcome)>> {
    let next = AtomicUsize::new(0);
    let first_in_doubt = AtomicUsize::new(cases.len());
    let take_turns = || loop {
        let index = next.fetch_add(1, Relaxed);
        let is_unwanted = || index >= first_in_doubt.load(Relaxed);
        if is_unwanted() {
            return;
        }
        if runner.run(program, &cases[index], &is_unwanted).is_ok_and(|it| it.failure.is_none()) {
            done.fetch_add(1, Relaxed);
        } else {
            first_in_doubt.fetch_min(index, Relaxed);
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(cases.len()));
    if threads.min(cases.len()) > 1
        && let Ok(pool) = pool.build()
    {
        pool.broadcast(|_| take_turns());
    }
    let start = next.into_inner().min(first_in_doubt.into_inner());
    for (index, case) in cases.iter().enumerate().skip(start) {
        done.store(index as u64, Relaxed);
        let outcome = runner.run(program, case, &|| false)?;
        if outcome.failure.is_some() {
            return Ok(Some((index, outcome)));
        }
    }
    Ok(None)
}
