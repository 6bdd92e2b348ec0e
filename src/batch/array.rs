//! Boards of one size as the layers of an array.

use std::ops::Range;
use std::path::Path;

use super::{Batch, Summary, compare};
use crate::engine::format::Format;
use crate::engine::output::{Output, Part, Source};
use crate::support::error::{Error, Result};
use crate::support::options::Options;

#[derive(Debug)]
struct Layers {
    batch: Batch,
    jobs: Range<u64>,
}

impl Source for Layers {
    fn count(&self) -> u64 {
        self.jobs.end - self.jobs.start
    }

    fn part(&self, index: u64) -> Part {
        let board = self.batch.board_of(self.jobs.start + index);
        Part::from(board.ok().flatten().expect("the jobs were checked"))
    }

    fn is_stack(&self) -> bool {
        true
    }
}

pub(super) fn stacked(batch: &Batch) -> Result<Output> {
    if batch.style.format != Format::Npy || batch.is_numbered || batch.files.are_parts() {
        return Err(Error::setting(
            "a stack of boards is one npy array: it has no other format, and no names",
        ));
    }
    batch.check_jobs()?;
    if let Some(others) = batch.jobs.stretches(0..batch.jobs.count()).nth(1) {
        let [first, other] = [0, others.start].map(|job| batch.jobs.problem(job).size);
        let message = format!("the boards of one array have one size, not {first} and {other}");
        return Err(batch.jobs.blame(others.start, Error::setting(message)));
    }
    if batch.job_count() == 0 {
        return Err(Error::setting(format!(
            "shard {} has no board to stack: use fewer shards",
            batch.shard
        )));
    }
    Ok(array_of(batch, batch.files.jobs_in(batch.own_files())))
}

pub(super) fn array_of(batch: &Batch, jobs: Range<u64>) -> Output {
    Output::styled(Layers { batch: batch.clone(), jobs }, batch.style.clone())
}

pub(super) fn run_stacked(batch: &Batch, path: &Path, options: &Options) -> Result<Summary> {
    let output = stacked(batch)?;
    if batch.input_file.is_some() && batch.input_file == path.canonicalize().ok() {
        return Err(Error::setting("the array would replace the job table: write to another name"));
    }
    if batch.resumes && compare::can_keep(path, &output, options)? {
        return Ok(Summary { kept: batch.job_count(), ..Summary::default() });
    }
    output.write_path(path, options)?;
    Ok(Summary { written: batch.job_count(), ..Summary::default() })
}
