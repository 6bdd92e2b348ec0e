//! Many boards, written to one folder or stacked in one array.
//!
//! Start with [`Jobs`], which says which boards there are, and then [`Batch`], which says how they
//! are written. [`Batch::run`] fills a folder, and [`verify()`] checks one.
//!
//! ```
//! use tromino::batch::{Batch, Jobs};
//! use tromino::{Format, Options};
//!
//! let folder = tempfile::tempdir()?;
//! let jobs = Jobs::from_table("k,row,col,name\n1,0,1,small\n3,1,2,\n".as_bytes())?;
//! let summary = Batch::new(jobs, Format::Text).run(folder.path(), &Options::new(), |_| {})?;
//! assert_eq!((summary.written(), summary.failed()), (2, 0));
//! assert_eq!(std::fs::read(folder.path().join("small.txt"))?, b"1 0\n1 1\n");
//! assert!(folder.path().join("k3_r1_c2.txt").exists());
//! # Ok::<(), tromino::Error>(())
//! ```

mod check;
mod files;
mod folder;
mod holes;
mod index;
mod jobs;
mod manifest;
mod name;
mod random;
mod resume;
mod run;
mod size;
mod space;
mod stack;
mod summary;
mod table;
mod variants;

pub use check::verify;
pub use holes::Holes;
pub use jobs::Jobs;
pub use summary::Summary;

use std::ops::Range;

use self::files::Files;
use self::variants::Variants;
use crate::answers::judge::Dialect;
use crate::engine::board::{BoardKind, Cell, Numbering, Problem, QuadrantOrder, Rectangle, Shard};
use crate::engine::format::{Format, Layout, Style};
use crate::engine::output::Output;
use crate::support::error::{Error, Result};

/// This many cases stay within the 8 MiB that a statement's input may have.
const MAX_CASES_PER_FILE: u64 = 200_000;

/// Jobs, and the way that their boards are written.
#[derive(Clone, Debug)]
pub struct Batch {
    jobs: Jobs,
    files: Files,
    style: Style,
    dialect: Option<Dialect>,
    quadrants: QuadrantOrder,
    numbering: Numbering,
    shard: Shard,
    resumes: bool,
    is_numbered: bool,
    answer_extension: Option<String>,
}

impl Batch {
    /// A file `NAME.EXT` for each job.
    pub fn new(jobs: Jobs, format: Format) -> Self {
        Self {
            files: Files::new(1, std::iter::once(0..jobs.count())),
            jobs,
            style: Style::new(format),
            dialect: None,
            quadrants: QuadrantOrder::default(),
            numbering: Numbering::default(),
            shard: Shard::default(),
            resumes: false,
            is_numbered: false,
            answer_extension: None,
        }
    }

    /// A judge's input `NAME.in` and its answer `NAME.out` for each job. Jobs that have no variants
    /// of their own take the dialect's.
    pub fn for_dialect(mut jobs: Jobs, dialect: Dialect) -> Self {
        if jobs.variants.is_none() && dialect.variant != 0 {
            jobs.variants = Variants::new([dialect.variant..=dialect.variant].into_iter()).ok();
        }
        Self {
            style: dialect.style.clone(),
            quadrants: dialect.quadrants,
            numbering: dialect.rules.numbering,
            dialect: Some(dialect),
            ..Self::new(jobs, Format::Text)
        }
    }

    /// Overrides whatever `layout` sets.
    pub fn with_layout(self, layout: Layout) -> Result<Self> {
        Ok(Self { style: self.style.with_layout(layout)?, ..self })
    }

    /// Numbers every board's quadrants in this order.
    #[must_use]
    pub fn with_quadrants(self, quadrants: QuadrantOrder) -> Self {
        Self { quadrants, ..self }
    }

    /// Numbers every board's tiles this way.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// Takes only that share of the files. Shares may write to one folder at once.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Keeps the files that are already right, and refuses a folder begun with other settings.
    #[must_use]
    pub fn with_resume(self, resumes: bool) -> Self {
        Self { resumes, ..self }
    }

    /// Names the files `1`, `2`, `3` and so on, in job order. Refused if a table gives names.
    pub fn with_numbered_names(self) -> Result<Self> {
        if self.jobs.table().is_some_and(|table| table.has_names()) {
            return Err(Error::setting(
                "the table names its jobs, so they cannot be numbered: drop one or the other",
            ));
        }
        Ok(Self { is_numbered: true, ..self })
    }

    /// Ends a dialect's answers with this, such as `ans`, in place of `out`.
    pub fn with_answer_extension(self, extension: &str) -> Result<Self> {
        if self.dialect.is_none() {
            return Err(Error::setting("only a dialect has answer files: choose one"));
        }
        Ok(Self { answer_extension: Some(name::parse_extension(extension)?), ..self })
    }

    /// Puts up to `cases` jobs in each of a dialect's files, under the name of the first. Where
    /// the cases of an input share one size, another size starts another file.
    pub fn with_cases_per_file(self, cases: u64) -> Result<Self> {
        let Some(dialect) = self.dialect.as_ref().filter(|dialect| dialect.has_several_cases())
        else {
            return Err(Error::setting(
                "several cases in a file need a dialect that reads several",
            ));
        };
        if !(1..=MAX_CASES_PER_FILE).contains(&cases) {
            return Err(Error::setting(format!(
                "a file has 1 to {MAX_CASES_PER_FILE} cases, not {cases}"
            )));
        }
        let all = 0..self.jobs.count();
        let files = if dialect.rules.shares_size {
            Files::new(cases, self.jobs.stretches(all))
        } else {
            Files::new(cases, std::iter::once(all))
        };
        Ok(Self { files, ..self })
    }

    /// The number of jobs in this shard.
    pub fn job_count(&self) -> u64 {
        self.own_jobs().end - self.own_jobs().start
    }

    /// The text of each `.in` file of this shard, in order. There are none without a dialect.
    pub fn inputs(&self) -> Result<impl Iterator<Item = String>> {
        self.check_jobs()?;
        let input = |file| Some(self.dialect.as_ref()?.input_text(&self.problems(file)));
        Ok(self.own_files().map_while(input))
    }

    /// The number of tiles on all this shard's boards.
    pub fn tile_count(&self) -> u128 {
        let tiles = |(problem, count): (Problem, u64)| {
            if problem.has_tiling() {
                u128::from(problem.size.tile_count()) * u128::from(count)
            } else {
                0
            }
        };
        self.own_sizes().map(tiles).sum()
    }

    /// Whether the layout leaves nothing between some labels.
    pub fn labels_touch(&self) -> bool {
        self.own_sizes().any(|(problem, _)| {
            // A hole on the board's edge has a neighbour on one side only, so two are tried.
            let holes =
                [0, problem.size.cols() - 1].map(|col| problem.hole().map(|_| Cell::new(0, col)));
            self.extreme_variants().into_iter().any(|variant| {
                let kind = BoardKind::new(problem.size, variant);
                holes.into_iter().any(|hole| self.style.labels_touch(kind, hole))
            })
        })
    }

    fn extreme_variants(&self) -> [u64; 2] {
        self.jobs.variants.as_ref().map_or([0; 2], Variants::extremes)
    }

    fn own_files(&self) -> Range<u64> {
        self.shard.share_of(0..self.files.count())
    }

    fn own_jobs(&self) -> Range<u64> {
        let files = self.own_files();
        self.files.first_job(files.start)..self.files.first_job(files.end)
    }

    /// The first of each stretch of this shard's jobs that have one size, and their number.
    fn own_sizes(&self) -> impl Iterator<Item = (Problem, u64)> {
        let stretches = self.jobs.stretches(self.own_jobs());
        stretches.map(|jobs| (self.jobs.problem(jobs.start), jobs.end - jobs.start))
    }

    /// Fails if any job, of any shard, cannot be written.
    fn check_jobs(&self) -> Result<()> {
        let [lowest, highest] = self.extreme_variants();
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
                for variant in [highest, lowest] {
                    self.board(problem, variant)?;
                    self.style.check_for(BoardKind::new(problem.size, variant))?;
                }
                Ok(())
            };
            check().map_err(|error| self.jobs.blame(jobs.start, error))?;
        }
        Ok(())
    }

    fn check_names_differ(&self) -> Result<()> {
        match self.jobs.table() {
            Some(table) if !self.is_numbered => table.check_names_differ(),
            _ => Ok(()),
        }
    }

    /// `None` where the dialect's answer is that there is no tiling.
    fn board(&self, problem: Problem, variant: u64) -> Result<Option<Rectangle>> {
        if !problem.has_tiling() && self.dialect.as_ref().is_some_and(Dialect::may_say_no) {
            return Ok(None);
        }
        Rectangle::of(problem)?
            .with_quadrants(self.quadrants)
            .with_numbering(self.numbering)?
            .with_variant(variant)
            .map(Some)
    }

    fn board_of(&self, job: u64) -> Result<Option<Rectangle>> {
        self.board(self.jobs.problem(job), self.jobs.variant(job).unwrap_or(0))
    }

    fn problems(&self, file: u64) -> Vec<Problem> {
        self.files.jobs(file).map(|job| self.jobs.problem(job)).collect()
    }

    fn output(&self, file: u64) -> Result<Output> {
        let boards = self.files.jobs(file).map(|job| self.board_of(job)).collect::<Result<_>>()?;
        Ok(self.output_of(boards))
    }

    /// The file that has these boards, which must be one unless there is a dialect.
    fn output_of(&self, boards: Vec<Option<Rectangle>>) -> Output {
        match (&self.dialect, &boards[..]) {
            (Some(dialect), _) => dialect.answer_cases(boards, &self.style),
            (None, &[Some(board)]) => Output::styled(board, self.style.clone()),
            (None, _) => unreachable!("only a dialect has several cases, or none"),
        }
    }

    fn file_stem(&self, file: u64) -> String {
        if self.is_numbered {
            (file + 1).to_string()
        } else {
            self.jobs.name(self.files.first_job(file))
        }
    }

    /// The extension of a board's file.
    fn extension(&self) -> &str {
        match &self.answer_extension {
            Some(extension) => extension,
            None if self.dialect.is_some() => "out",
            None => self.style.format.extension(),
        }
    }
}
