//! How many bytes a batch comes to.

use foldhash::HashMap;

use super::Batch;
use crate::engine::board::{Problem, Size};
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// Sizing jobs one by one takes seconds at this count.
const MAX_SIZED_SINGLY: u64 = 1 << 20;
const MAX_REMEMBERED_SIZES: usize = 1 << 12;

impl Batch {
    /// The exact size of this shard's boards and `.in` files.
    ///
    /// With a dialect, a list of tiles or an alphabet of uneven lengths the size depends on each
    /// hole, and more than 2^20 jobs are refused.
    pub fn byte_len(&self) -> Result<u128> {
        self.byte_len_with(&Options::new())
    }

    /// As [`Batch::byte_len`], and heeds the cancel flag of `options`.
    pub fn byte_len_with(&self, options: &Options) -> Result<u128> {
        self.check_jobs()?;
        self.check_names_differ()?;
        if self.dialect.is_none() && self.style.is_length_fixed_by_size() {
            return self.estimate(|bytes| bytes, options);
        }
        if self.job_count() > MAX_SIZED_SINGLY {
            return Err(Error::limit(format!(
                "where the size depends on the hole, up to {MAX_SIZED_SINGLY} jobs can be sized \
                 exactly, not {}: size one shard of them",
                self.job_count()
            )));
        }
        let mut sizer = Sizer::new(self, options);
        let file_len = |file| {
            options.check_cancelled()?;
            let input = self
                .dialect
                .as_ref()
                .map_or(0, |dialect| dialect.input_text(&self.problems(file)).len());
            Ok(sizer.file_len(file)? + input as u128)
        };
        self.own_files().map(file_len).sum()
    }

    /// The sum of `cost` over the bytes of each board, taking one board of a size for them all.
    pub(super) fn estimate(&self, cost: impl Fn(u128) -> u128, options: &Options) -> Result<u128> {
        let mut sizer = Sizer::new(self, options);
        let of_size = |(problem, count)| {
            options.check_cancelled()?;
            Ok(cost(sizer.typical_len(problem)?) * u128::from(count))
        };
        self.own_sizes().map(of_size).sum()
    }
}

/// Sizes files, and skips the work for a grid of a size that it has seen.
pub(super) struct Sizer<'a> {
    batch: &'a Batch,
    options: &'a Options,
    is_fixed_by_size: bool,
    known: HashMap<Size, u128>,
}

impl<'a> Sizer<'a> {
    pub(super) fn new(batch: &'a Batch, options: &'a Options) -> Self {
        Self {
            batch,
            options,
            is_fixed_by_size: batch.style.is_length_fixed_by_size(),
            known: HashMap::default(),
        }
    }

    pub(super) fn file_len(&mut self, file: u64) -> Result<u128> {
        let jobs = self.batch.files.jobs(file);
        if self.is_fixed_by_size && jobs.end - jobs.start == 1 {
            self.typical_len(self.batch.jobs.problem(jobs.start))
        } else {
            self.batch.output(file)?.byte_len_with(self.options)
        }
    }

    fn typical_len(&mut self, problem: Problem) -> Result<u128> {
        if let Some(&bytes) = self.known.get(&problem.size) {
            return Ok(bytes);
        }
        if self.known.len() == MAX_REMEMBERED_SIZES {
            self.known.clear();
        }
        let [_, variant] = self.batch.extreme_variants();
        let bytes = self
            .batch
            .output_of(vec![self.batch.board(problem, variant)?])
            .byte_len_with(self.options)?;
        self.known.insert(problem.size, bytes);
        Ok(bytes)
    }
}
