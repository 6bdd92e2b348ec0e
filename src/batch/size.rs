//! How many bytes a batch comes to.

use std::path::Path;

use foldhash::HashMap;

use super::files::{Files, Role};
use super::{Batch, claim, listing};
use crate::engine::board::Size;
use crate::engine::format::npy;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// Sizing jobs one by one takes seconds at this count.
const MAX_SIZED_SINGLY: u64 = 1 << 20;
const MAX_REMEMBERED_SIZES: usize = 1 << 12;

pub(super) fn byte_len(batch: &Batch, options: &Options) -> Result<u128> {
    batch.check_jobs()?;
    batch.naming_table().map_or(Ok(()), |table| table.check_names_differ())?;
    let is_fixed = batch.dialect.is_none() && batch.style.is_length_fixed_by_size();
    if is_fixed && !batch.files.are_parts() {
        return estimate(batch, |bytes| bytes, options);
    }
    if batch.job_count() > MAX_SIZED_SINGLY {
        return Err(Error::limit(format!(
            "where each file must be sized on its own, up to {MAX_SIZED_SINGLY} jobs can be \
             sized exactly, not {}: size one shard of them",
            batch.job_count()
        )));
    }
    sum_over_files(batch, |bytes| bytes, options)
}

/// The files that are absent or of the wrong length, and their bytes.
pub(super) fn left_in(batch: &Batch, folder: &Path, options: &Options) -> Result<(u64, u128)> {
    let (mut files, mut bytes) = (batch.file_count(), byte_len(batch, options)?);
    claim::check_folder(batch, folder, options)?;
    let mut sizer = Sizer::new(batch, options);
    listing::for_each_present(batch, folder, batch.own_files(), options, |present| {
        let len = sizer.file_len(present.file, present.role)?;
        if len == present.len.into() {
            files -= 1;
            bytes -= len;
        }
        Ok(())
    })?;
    Ok((files, bytes))
}

fn sum_over_files(batch: &Batch, cost: impl Fn(u128) -> u128, options: &Options) -> Result<u128> {
    let mut sizer = Sizer::new(batch, options);
    let mut total = 0;
    for file in batch.own_files() {
        options.check_cancelled()?;
        for &role in batch.roles() {
            total += cost(sizer.file_len(file, role)?);
        }
    }
    Ok(total)
}

/// The sum of `cost` over the bytes of each file, taking one board of a size for them all.
pub(super) fn estimate(
    batch: &Batch,
    cost: impl Fn(u128) -> u128,
    options: &Options,
) -> Result<u128> {
    if batch.files.are_parts() {
        return sum_over_files(batch, cost, options);
    }
    let mut sizer = Sizer::new(batch, options);
    let mut boards = 0;
    let mut costs = 0;
    for jobs in batch.own_stretches() {
        options.check_cancelled()?;
        let len = sizer.typical_len(jobs.start)?;
        boards += len * u128::from(jobs.end - jobs.start);
        costs += cost(len) * u128::from(jobs.end - jobs.start);
    }
    let files = u128::from(batch.own_files().end - batch.own_files().start);
    let jobs = u128::from(batch.job_count());
    let inputs = if batch.dialect.is_some() { cost(1) * files } else { 0 };
    Ok(match batch.files {
        // The boards of an array share one header.
        Files::Arrays(_) => boards - (jobs - files) * npy::HEADER_LEN as u128,
        _ if jobs > files => boards + inputs,
        _ => costs + inputs,
    })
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
