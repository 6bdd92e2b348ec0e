//! Sharing a batch's files among threads, for writing and for checking alike.

use super::Batch;
use crate::engine::parallel::jobs;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// Up to this, one file gains nothing from a second thread.
const MOST_UNSHARED_CELLS: u128 = 1 << 20;

/// Calls `work` for each of this shard's files, with the options to use for it.
///
/// A thread for each file beats threads that share one, since no write waits for a file's lock.
/// The exception is a file so large a part of the batch that the other threads would wait for it.
pub(super) fn for_each_file(
    batch: &Batch,
    options: &Options,
    work: &(dyn Fn(u64, &Options) -> Result<()> + Sync),
) -> Result<()> {
    let files = batch.own_files();
    let count =
        usize::try_from(files.end - files.start).map_err(|_| Error::limit("too many files"))?;
    let threads = options.threads();
    let most_unshared =
        MOST_UNSHARED_CELLS.max(cells_in(batch, files.clone()) / 8 / threads as u128);
    let is_shared = |&file: &u64| match batch.files.are_parts() {
        // Parts are of one size, so they keep every thread busy if there are enough of them.
        true => count < threads,
        false => cells_in(batch, file..file + 1) > most_unshared,
    };
    let work = |file, options: &Options| {
        options.check_cancelled()?;
        work(file, options)
    };

    let at_once = options.threads_for(count as u128);
    let workers = vec![options.clone().with_threads(1); at_once];
    jobs::run_numbered(count, workers, |alone, index| {
        let file = files.start + index as u64;
        if is_shared(&file) {
            return Ok(());
        }
        options.log(|| format!("files: each on one thread, {at_once} at a time"));
        work(file, alone)
    })?;
    files.filter(is_shared).try_for_each(|file| work(file, options))
}

fn cells_in(batch: &Batch, files: std::ops::Range<u64>) -> u128 {
    let stretches = batch.jobs.stretches(batch.files.jobs_in(files));
    let cells = |job| batch.jobs.problem(job).size.area().cell_count();
    stretches.map(|jobs| cells(jobs.start) * u128::from(jobs.end - jobs.start)).sum()
}
