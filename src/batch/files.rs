//! The list of a batch's files: which jobs each holds, its name and its bytes.
//!
//! Writing, resuming, sizing, sharding and checking a folder are all walks over this list. Any file
//! is found from its number, without the others.

use std::ops::Range;
use std::sync::Arc;

use super::table::JobTable;
use super::{Batch, array};
use crate::answers::judge::{Dialect, Statement};
use crate::engine::board::{Area, BoardKind, Problem, Rectangle, Shard, Window};
use crate::engine::format::{Style, digit_count};
use crate::engine::output::Output;
use crate::support::error::Result;

/// How jobs are put into files.
#[derive(Clone, Debug)]
pub(super) enum Files {
    /// Each file has one board, or a judge's cases.
    Boards(Groups),
    /// Each file is an array of boards of one size.
    Arrays(Groups),
    /// The only job, or a window of it, is cut into `count` files.
    Parts { count: u64, window: Option<Area> },
}

/// Jobs in order, up to `jobs_per_file` in each file.
#[derive(Clone, Debug)]
pub(super) struct Groups {
    pub(super) jobs_per_file: u64,
    /// The first file and the first job of each stretch, and then of what would come next.
    starts: Arc<[(u64, u64)]>,
}

impl Groups {
    /// No file has jobs of two `stretches`, which follow one another from job 0.
    pub(super) fn new(jobs_per_file: u64, stretches: impl Iterator<Item = Range<u64>>) -> Self {
        let mut files = 0;
        let ends = stretches.map(|jobs| {
            files += (jobs.end - jobs.start).div_ceil(jobs_per_file);
            (files, jobs.end)
        });
        Self { jobs_per_file, starts: [(0, 0)].into_iter().chain(ends).collect() }
    }

    /// For the file after the last, the number of jobs.
    fn first_job(&self, file: u64) -> u64 {
        let (first_file, first_job) =
            self.starts[self.starts.partition_point(|&(first, _)| first <= file) - 1];
        first_job + (file - first_file) * self.jobs_per_file
    }
}

impl Files {
    pub(super) fn count(&self) -> u64 {
        match self {
            Self::Boards(groups) | Self::Arrays(groups) => {
                groups.starts.last().map_or(0, |&(files, _)| files)
            }
            Self::Parts { count, .. } => *count,
        }
    }

    pub(super) fn share(&self, shard: Shard) -> Range<u64> {
        shard.share_of(0..self.count())
    }

    pub(super) fn jobs_in(&self, files: Range<u64>) -> Range<u64> {
        match self {
            Self::Boards(groups) | Self::Arrays(groups) => {
                groups.first_job(files.start)..groups.first_job(files.end)
            }
            Self::Parts { .. } => 0..1,
        }
    }

    pub(super) fn jobs(&self, file: u64) -> Range<u64> {
        self.jobs_in(file..file + 1)
    }

    /// The boards in these files, or else the parts.
    pub(super) fn items_in(&self, files: Range<u64>) -> u64 {
        let items = if self.are_parts() { files } else { self.jobs_in(files) };
        items.end - items.start
    }

    pub(super) fn are_parts(&self) -> bool {
        matches!(self, Self::Parts { .. })
    }

    /// Whether people would join these files with the `other`s, through `part-*` or `boards-*`.
    pub(super) fn are_joined_with(&self, other: &Self) -> bool {
        matches!(
            (self, other),
            (Self::Parts { .. }, Self::Parts { .. }) | (Self::Arrays(_), Self::Arrays(_))
        )
    }

    /// Whether each file has its boards whole.
    pub(super) fn are_whole(&self) -> bool {
        !matches!(self, Self::Parts { count: 2.., .. } | Self::Parts { window: Some(_), .. })
    }
}

/// Such as `03-of-64`. It is padded, so that a shell lists the names in order.
pub(super) fn numbered(number: u64, count: u64) -> String {
    format!("{number:0width$}-of-{count}", width = digit_count(count))
}

/// What a file of the list is on the disk. Only a dialect has an input beside each answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Answer,
    Input,
}

impl Batch {
    pub(super) fn own_files(&self) -> Range<u64> {
        self.files.share(self.shard)
    }

    /// This shard's jobs, in [stretches](Jobs::stretches) of one size.
    pub(super) fn own_stretches(&self) -> impl Iterator<Item = Range<u64>> {
        self.jobs.stretches(self.files.jobs_in(self.own_files()))
    }

    /// Fails if any job, of any shard, cannot be written.
    pub(super) fn check_jobs(&self) -> Result<()> {
        let [_, highest] = self.jobs.extreme_variants(0..self.jobs.count());
        if highest != 0
            && let Some(dialect) = &self.dialect
        {
            let dialect = Dialect { style: self.style.clone(), ..dialect.clone() };
            dialect.with_numbering(self.numbering).with_variant(highest)?;
        }
        for jobs in self.jobs.stretches(0..self.jobs.count()) {
            let problem = self.jobs.problem(jobs.start);
            let check = || {
                if let Some(dialect) = &self.dialect {
                    dialect.check_can_state(problem)?;
                }
                for variant in self.jobs.extreme_variants(jobs.clone()).into_iter().rev() {
                    self.board(problem, variant)?;
                    self.style.check_for(BoardKind::new(problem.size, variant))?;
                }
                Ok(())
            };
            check().map_err(|error| self.jobs.blame(jobs.start, error))?;
        }
        Ok(())
    }

    /// The table, if it is what names the files.
    pub(super) fn naming_table(&self) -> Option<&JobTable> {
        self.jobs.table().filter(|_| !self.is_numbered && matches!(self.files, Files::Boards(_)))
    }

    pub(super) fn roles(&self) -> &'static [Role] {
        if self.dialect.is_some() { &[Role::Answer, Role::Input] } else { &[Role::Answer] }
    }

    pub(super) fn file_name(&self, file: u64, role: Role) -> String {
        format!("{}.{}", self.file_stem(file), self.extension(role))
    }

    pub(super) fn file_stem(&self, file: u64) -> String {
        match self.files {
            Files::Parts { count, .. } => format!("part-{}", numbered(file + 1, count)),
            _ if self.is_numbered => (file + 1).to_string(),
            Files::Arrays(_) => format!("boards-{}", numbered(file + 1, self.files.count())),
            Files::Boards(_) => self.jobs.name(self.files.jobs(file).start),
        }
    }

    pub(super) fn extension(&self, role: Role) -> &str {
        match (role, &self.answer_extension) {
            (Role::Input, _) => "in",
            (Role::Answer, Some(extension)) => extension,
            (Role::Answer, None) if self.dialect.is_some() => "out",
            (Role::Answer, None) => self.style.format.extension(),
        }
    }

    /// The bytes of a file.
    pub(super) fn output(&self, file: u64, role: Role) -> Result<Output> {
        let jobs = self.files.jobs(file);
        match (&self.files, &self.dialect) {
            (_, Some(dialect)) if role == Role::Input => {
                let problems: Vec<_> = jobs.map(|job| self.jobs.problem(job)).collect();
                Ok(Output::styled(dialect.input_text(&problems), Style::default()))
            }
            (Files::Boards(_), _) => Ok(self.output_of(self.boards(file)?)),
            (Files::Arrays(_), _) => Ok(array::array_of(self, jobs)),
            (Files::Parts { count, window }, _) => {
                let window = window.clone().map(|area| Window::new(area.rows, area.cols));
                self.output_of(self.boards(file)?)
                    .with_window(window.unwrap_or_default())?
                    .with_shard(Shard::new(file + 1, *count)?)
            }
        }
    }

    /// The file that has these boards, which must be one unless there is a dialect.
    pub(super) fn output_of(&self, boards: Vec<Option<Rectangle>>) -> Output {
        match (&self.dialect, &boards[..]) {
            (Some(dialect), _) => {
                let statement = Statement { dialect: dialect.clone(), cases: boards };
                Output::styled(statement, self.style.clone())
            }
            (None, &[Some(board)]) => Output::styled(board, self.style.clone()),
            (None, _) => unreachable!("only a dialect has several cases, or none"),
        }
    }

    pub(super) fn boards(&self, file: u64) -> Result<Vec<Option<Rectangle>>> {
        self.files.jobs(file).map(|job| self.board_of(job)).collect()
    }

    pub(super) fn board_of(&self, job: u64) -> Result<Option<Rectangle>> {
        self.board(self.jobs.problem(job), self.jobs.variant(job).unwrap_or(0))
    }

    /// `None` where the dialect's answer is that there is no tiling.
    pub(super) fn board(&self, problem: Problem, variant: u64) -> Result<Option<Rectangle>> {
        if !problem.has_tiling() && self.dialect.as_ref().is_some_and(|judge| judge.may_say_no()) {
            return Ok(None);
        }
        Rectangle::of(problem)?
            .with_quadrants(self.quadrants)
            .with_numbering(self.numbering)?
            .with_variant(variant)
            .map(Some)
    }
}
