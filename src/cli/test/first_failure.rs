//! Running the cases in parallel, with the outcome that running them in order would have.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use crate::cli::runner::{Failure, Program, Runner, TestCase};

/// Runs side by side can spoil each other, through a file or by taking the processor. So from the
/// first that fails, the cases are run again one at a time.
pub fn find(
    runner: &Runner<'_>,
    program: &Program,
    cases: &[TestCase],
    threads: usize,
    done: &AtomicU64,
) -> Result<Option<(usize, Box<Failure>)>> {
    match among(runner, program, cases, threads, done)? {
        Some((start, _)) if threads.min(cases.len()) > 1 => {
            done.store(start as u64, Relaxed);
            let again = among(runner, program, &cases[start..], 1, done)?;
            Ok(again.map(|(index, failure)| (start + index, failure)))
        }
        first => Ok(first),
    }
}

/// The first case in order that fails, whichever does so first in time. Threads take the cases in
/// turn, and give up those that come after a failure.
fn among(
    runner: &Runner<'_>,
    program: &Program,
    cases: &[TestCase],
    threads: usize,
    done: &AtomicU64,
) -> Result<Option<(usize, Box<Failure>)>> {
    let next = AtomicUsize::new(0);
    let first_failed = AtomicUsize::new(cases.len());
    let work = || loop {
        let index = next.fetch_add(1, Relaxed);
        let is_unwanted = || index >= first_failed.load(Relaxed) || runner.cancel.load(Relaxed);
        if is_unwanted() {
            return None;
        }
        let Some(failure) =
            runner.run(program, &cases[index], &is_unwanted).map(Result::err).transpose()
        else {
            done.fetch_add(1, Relaxed);
            continue;
        };
        first_failed.fetch_min(index, Relaxed);
        return Some((index, failure));
    };
    let failures =
        match rayon::ThreadPoolBuilder::new().num_threads(threads.min(cases.len())).build() {
            Ok(pool) => pool.broadcast(|_| work()),
            Err(_) => vec![work()],
        };
    // An error of ours, such as a full disk, may be why another case failed. So it comes first.
    let is_our_error = |outcome: &Result<_>| {
        outcome
            .as_ref()
            .is_err_and(|error| !matches!(error.downcast_ref(), Some(tromino::Error::Cancelled)))
    };
    let first = failures
        .into_iter()
        .flatten()
        .min_by_key(|(index, outcome)| (!is_our_error(outcome), *index));
    first.map(|(index, failure)| Ok((index, failure?))).transpose()
}
