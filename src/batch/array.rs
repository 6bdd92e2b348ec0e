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

impl Batch {
    /// This shard's boards as one `npy` array of shape (boards, rows, cols), in job order. They
    /// must all have one size.
    pub fn stacked(&self) -> Result<Output> {
        if self.style.format != Format::Npy || self.is_numbered || self.files.are_parts() {
            return Err(Error::setting(
                "a stack of boards is one npy array: it has no other format, and no names",
            ));
        }
        self.check_jobs()?;
        if let Some(others) = self.jobs.stretches(0..self.jobs.count()).nth(1) {
            let [first, other] = [0, others.start].map(|job| self.jobs.problem(job).size);
            let message = format!("the boards of one array have one size, not {first} and {other}");
            return Err(self.jobs.blame(others.start, Error::setting(message)));
        }
        if self.job_count() == 0 {
            return Err(Error::setting(format!(
                "shard {} has no board to stack: use fewer shards",
                self.shard
            )));
        }
        Ok(self.array_of(self.files.jobs_in(self.own_files())))
    }

    pub(super) fn array_of(&self, jobs: Range<u64>) -> Output {
        Output::styled(Layers { batch: self.clone(), jobs }, self.style.clone())
    }

    /// Writes [`Batch::stacked`] to `path`, whole or not at all. A resumed batch keeps a file whose
    /// bytes are all right.
    pub fn run_stacked(&self, path: impl AsRef<Path>, options: &Options) -> Result<Summary> {
        let path = path.as_ref();
        let output = self.stacked()?;
        if self.input_file.is_some() && self.input_file == path.canonicalize().ok() {
            return Err(Error::setting(
                "the array would replace the job table: write to another name",
            ));
        }
        if self.resumes && compare::can_keep(path, &output, options)? {
            return Ok(Summary { kept: self.job_count(), ..Summary::default() });
        }
        output.write_path(path, options)?;
        Ok(Summary { written: self.job_count(), ..Summary::default() })
    }
}
