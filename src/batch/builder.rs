//! Making a [`Batch`]: its files, their bytes, and how a run treats its folder.

use std::path::Path;

use super::files::{Files, Groups};
use super::variants::Variants;
use super::{Batch, Holes, Jobs, manifest, name};
use crate::answers::judge::Dialect;
use crate::engine::board::{Numbering, QuadrantOrder, Rectangle, Shard, Window};
use crate::engine::format::{Format, Layout, Style};
use crate::engine::output::Output;
use crate::support::error::{Error, Result};

/// As many as the largest board has rows.
const MAX_PARTS: u64 = 1 << 32;
/// This many cases stay within the 8 MiB that a statement's input may have.
const MAX_CASES_PER_FILE: u64 = 200_000;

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

    pub(super) fn with_parts(self, count: u64, window: Window) -> Result<Self> {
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

    /// A shard of the batch that was begun in `folder`, by this release or an earlier one.
    pub fn of_folder(folder: impl AsRef<Path>, shard: Shard) -> Result<Self> {
        manifest::to_batch(folder.as_ref(), shard)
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
}
