//! How many bytes a batch comes to.

use std::path::Path;

use foldhash::HashMap;

use super::Batch;
use super::files::{Files, Role};
use crate::engine::board::Size;
use crate::engine::format::npy;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// Sizing jobs one by one takes seconds at this count.
const MAX_SIZED_SINGLY: u64 = 1 << 20;
const MAX_REMEMBERED_SIZES: usize = 1 << 12;

impl Batch {
    /// The exact size of this shard's boards and `.in` files.
    ///
    /// With a dialect, a list of tiles or an alphabet of uneven lengths the size depends on each
    /// hole, and more than 2^20 jobs are refused. So are more than 2^20 parts.
    pub fn byte_len(&self) -> Result<u128> {
        self.byte_len_with(&Options::new())
    }

    /// As [`Batch::byte_len`], and heeds the cancel flag of `options`.
    pub fn byte_len_with(&self, options: &Options) -> Result<u128> {
        self.check_jobs()?;
        self.naming_table().map_or(Ok(()), |table| table.check_names_differ())?;
        let is_fixed = self.dialect.is_none() && self.style.is_length_fixed_by_size();
        if is_fixed && !self.files.are_parts() {
            return self.estimate(|bytes| bytes, options);
        }
        if self.job_count() > MAX_SIZED_SINGLY {
            return Err(Error::limit(format!(
                "where each file must be sized on its own, up to {MAX_SIZED_SINGLY} jobs can be \
                 sized exactly, not {}: size one shard of them",
                self.job_count()
            )));
        }
        self.sum_over_files(|bytes| bytes, options)
    }

    /// The size of this shard's files that are absent from `folder`, or of the wrong length. Fails
    /// if a run would be refused there.
    pub fn bytes_left_in(&self, folder: impl AsRef<Path>, options: &Options) -> Result<u128> {
        let mut left = self.byte_len_with(options)?;
        self.check_folder(folder.as_ref(), options)?;
        let mut sizer = Sizer::new(self, options);
        self.for_each_present(folder.as_ref(), self.own_files(), options, |present| {
            let len = sizer.file_len(present.file, present.role)?;
            left -= if len == present.len.into() { len } else { 0 };
            Ok(())
        })?;
        Ok(left)
    }

    fn sum_over_files(&self, cost: impl Fn(u128) -> u128, options: &Options) -> Result<u128> {
        let mut sizer = Sizer::new(self, options);
        let mut total = 0;
        for file in self.own_files() {
            options.check_cancelled()?;
            for &role in self.roles() {
                total += cost(sizer.file_len(file, role)?);
            }
        }
        Ok(total)
    }

    /// The sum of `cost` over the bytes of each file, taking one board of a size for them all.
    pub(super) fn estimate(&self, cost: impl Fn(u128) -> u128, options: &Options) -> Result<u128> {
        if self.files.are_parts() {
            return self.sum_over_files(cost, options);
        }
        let mut sizer = Sizer::new(self, options);
        let mut boards = 0;
        let mut costs = 0;
        for jobs in self.own_stretches() {
            options.check_cancelled()?;
            let len = sizer.typical_len(jobs.start)?;
            boards += len * u128::from(jobs.end - jobs.start);
            costs += cost(len) * u128::from(jobs.end - jobs.start);
        }
        let files = u128::from(self.own_files().end - self.own_files().start);
        let jobs = u128::from(self.job_count());
        let inputs = if self.dialect.is_some() { cost(1) * files } else { 0 };
        Ok(match self.files {
            // The boards of an array share one header.
            Files::Arrays(_) => boards - (jobs - files) * npy::HEADER_LEN as u128,
            _ if jobs > files => boards + inputs,
            _ => costs + inputs,
        })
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
        let is_fixed_by_size = batch.style.is_length_fixed_by_size() && !batch.files.are_parts();
        Self { batch, options, is_fixed_by_size, known: HashMap::default() }
    }

    pub(super) fn file_len(&mut self, file: u64, role: Role) -> Result<u128> {
        let jobs = self.batch.files.jobs(file);
        if self.is_fixed_by_size && role == Role::Answer && jobs.end - jobs.start == 1 {
            self.typical_len(jobs.start)
        } else {
            self.batch.output(file, role)?.byte_len_with(self.options)
        }
    }

    /// The size of a file that has only this board.
    fn typical_len(&mut self, job: u64) -> Result<u128> {
        let problem = self.batch.jobs.problem(job);
        if let Some(&bytes) = self.known.get(&problem.size) {
            return Ok(bytes);
        }
        if self.known.len() == MAX_REMEMBERED_SIZES {
            self.known.clear();
        }
        let board = self.batch.board_of(job)?;
        let bytes = self.batch.output_of(vec![board]).byte_len_with(self.options)?;
        self.known.insert(problem.size, bytes);
        Ok(bytes)
    }
}
