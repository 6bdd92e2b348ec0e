//! Many boards, or the parts of a large one, written to one folder or stacked in one array.
//!
//! Start with [`Jobs`], which says which boards there are, and then [`Batch`], which says how they
//! are written. Together they decide a list of files and the bytes of each, and a folder's manifest
//! records them. [`Batch::run`] fills a folder from that list, and [`verify()`] holds one to it.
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

mod array;
mod check;
mod claim;
mod compare;
mod files;
mod folder;
mod holes;
mod index;
mod jobs;
mod listing;
mod manifest;
mod name;
mod random;
mod run;
mod schedule;
mod size;
mod space;
mod summary;
mod table;
mod tilings;
mod variants;

pub use check::verify;
pub use holes::Holes;
pub use jobs::Jobs;
pub use summary::Summary;

use std::ops::Range;
use std::path::{Path, PathBuf};

use self::files::{Files, Groups};
use self::variants::Variants;
use crate::answers::judge::Dialect;
use crate::engine::board::{BoardKind, Cell, Numbering, QuadrantOrder, Rectangle, Shard, Window};
use crate::engine::format::{Format, Layout, Style};
use crate::engine::output::Output;
use crate::support::error::{Error, Result};

/// As many as the largest board has rows.
const MAX_PARTS: u64 = 1 << 32;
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
    overwrites: bool,
    is_numbered: bool,
    answer_extension: Option<String>,
    /// A file that is never written over.
    input_file: Option<PathBuf>,
    /// Set where the jobs were read back from indexes: how many more the manifest counts.
    unlisted_jobs: Option<u64>,
}

impl Batch {
    /// A file `NAME.EXT` for each job.
    pub fn new(jobs: Jobs, format: Format) -> Self {
        Self {
            files: Files::Boards(Groups::new(1, std::iter::once(0..jobs.count()))),
            jobs,
            style: Style::new(format),
            dialect: None,
            quadrants: QuadrantOrder::default(),
            numbering: Numbering::default(),
            shard: Shard::default(),
            resumes: false,
            overwrites: false,
            is_numbered: false,
            answer_extension: None,
            input_file: None,
            unlisted_jobs: None,
        }
    }

    /// One board, or a window of it, as the files `part-1-of-N.EXT` to `part-N-of-N.EXT`. Each is a
    /// [shard](Output::with_shard) of its output.
    ///
    /// ```
    /// use tromino::batch::{self, Batch};
    /// use tromino::{Board, Cell, Format, Options, Window};
    ///
    /// let (folder, options) = (tempfile::tempdir()?, Options::new());
    /// let board = Board::new(2, Cell::new(1, 1))?.into();
    /// Batch::in_parts(board, Format::Text, Window::default(), 4)?.run(&folder, &options, |_| {})?;
    /// assert_eq!(std::fs::read(folder.path().join("part-2-of-4.txt"))?, b"2 0 1 3\n");
    /// assert_eq!(batch::verify(&folder, &options)?.to_string(), "valid: 4 of 4 parts");
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn in_parts(board: Rectangle, format: Format, window: Window, parts: u64) -> Result<Self> {
        let mut jobs =
            Jobs::generate(&[board.size()], board.hole().map_or_else(Holes::none, Holes::one))?;
        if board.variant() != 0 {
            jobs = jobs.with_variants([board.variant()..=board.variant()])?;
        }
        let batch = Self::new(jobs, format).with_quadrants(board.quadrants());
        batch.with_numbering(board.numbering()).with_parts(parts, window)
    }

    fn with_parts(self, count: u64, window: Window) -> Result<Self> {
        if !(1..=MAX_PARTS).contains(&count) {
            return Err(Error::setting(format!("a board has 1 to 2^32 parts, not {count}")));
        }
        let board = Rectangle::of(self.jobs.problem(0))?;
        Output::new(board, self.style.format).with_window(window)?;
        let window = Some(window.on(board.size())?).filter(|area| *area != board.size().area());
        Ok(Self { files: Files::Parts { count, window }, ..self })
    }

    /// A judge's input `NAME.in` and its answer `NAME.out` for each job. Jobs that have no variants
    /// of their own take the dialect's.
    pub fn for_dialect(mut jobs: Jobs, dialect: Dialect) -> Self {
        if !jobs.have_variants() && dialect.variant != 0 {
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

    /// Keeps the files that are already right.
    #[must_use]
    pub fn with_resume(self, resumes: bool) -> Self {
        Self { resumes, ..self }
    }

    /// Lets a run replace files that are not its own. Otherwise it is refused if the folder holds
    /// another batch, or some other file under a name that it needs.
    #[must_use]
    pub fn with_overwrite(self, overwrites: bool) -> Self {
        Self { overwrites, ..self }
    }

    /// Refuses any run that would write over this file, which the jobs were read from.
    #[must_use]
    pub fn with_input_file(self, path: impl AsRef<Path>) -> Self {
        Self { input_file: path.as_ref().canonicalize().ok(), ..self }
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
        let groups = if dialect.rules.shares_size {
            Groups::new(cases, self.jobs.stretches(all))
        } else {
            Groups::new(cases, std::iter::once(all))
        };
        Ok(Self { files: Files::Boards(groups), ..self })
    }

    /// Makes each file an `npy` array of up to `boards` boards, named like `boards-03-of-12.npy`.
    /// Another size starts another file.
    pub fn with_boards_per_file(self, boards: u64) -> Result<Self> {
        if self.style.format != Format::Npy || self.files.are_parts() {
            return Err(Error::setting("several boards in a file need the format npy"));
        }
        if boards == 0 {
            return Err(Error::setting("a file has at least 1 board"));
        }
        let groups = Groups::new(boards, self.jobs.stretches(0..self.jobs.count()));
        Ok(Self { files: Files::Arrays(groups), ..self })
    }

    /// The number of jobs in this shard. Of a board in parts, it is the number of parts.
    pub fn job_count(&self) -> u64 {
        self.files.items_in(self.own_files())
    }

    /// The number of tiles on all this shard's boards.
    pub fn tile_count(&self) -> u128 {
        let tiles = |jobs: Range<u64>| {
            let problem = self.jobs.problem(jobs.start);
            let each = if problem.has_tiling() { problem.size.tile_count() } else { 0 };
            u128::from(each) * u128::from(jobs.end - jobs.start)
        };
        self.own_stretches().map(tiles).sum()
    }

    /// Whether the layout leaves nothing between some labels.
    pub fn labels_touch(&self) -> bool {
        self.own_stretches().any(|jobs| {
            let problem = self.jobs.problem(jobs.start);
            // A hole on the board's edge has a neighbour on one side only, so two are tried.
            let holes =
                [0, problem.size.cols() - 1].map(|col| problem.hole().map(|_| Cell::new(0, col)));
            self.jobs.extreme_variants(jobs).into_iter().any(|variant| {
                let kind = BoardKind::new(problem.size, variant);
                holes.into_iter().any(|hole| self.style.labels_touch(kind, hole))
            })
        })
    }

    /// This shard's jobs, in [stretches](Jobs::stretches) of one size.
    fn own_stretches(&self) -> impl Iterator<Item = Range<u64>> {
        self.jobs.stretches(self.files.jobs_in(self.own_files()))
    }

    /// Fails if any job, of any shard, cannot be written.
    fn check_jobs(&self) -> Result<()> {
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
    fn naming_table(&self) -> Option<&table::JobTable> {
        self.jobs.table().filter(|_| !self.is_numbered && matches!(self.files, Files::Boards(_)))
    }
}
