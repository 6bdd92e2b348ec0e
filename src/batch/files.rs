//! Which jobs go in which file.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Files {
    pub(super) cases_each: u64,
    /// The first file and the first job of each group, and then of what would come next.
    starts: Vec<(u64, u64)>,
}

impl Files {
    /// No file has jobs of two `groups`, which follow one another from job 0.
    pub(super) fn new(cases_each: u64, groups: impl Iterator<Item = Range<u64>>) -> Self {
        let mut starts = vec![(0, 0)];
        let mut files = 0;
        for jobs in groups {
            files += (jobs.end - jobs.start).div_ceil(cases_each);
            starts.push((files, jobs.end));
        }
        Self { cases_each, starts }
    }

    pub(super) fn count(&self) -> u64 {
        self.starts.last().map_or(0, |&(files, _)| files)
    }

    /// For the file after the last, the number of jobs.
    pub(super) fn first_job(&self, file: u64) -> u64 {
        let (first_file, first_job) =
            self.starts[self.starts.partition_point(|&(first, _)| first <= file) - 1];
        first_job + (file - first_file) * self.cases_each
    }

    pub(super) fn jobs(&self, file: u64) -> Range<u64> {
        self.first_job(file)..self.first_job(file + 1)
    }
}
