//! Everything that decides a batch's bytes, and the files that follow from it.

use std::ops::Range;

use super::Jobs;
use crate::board::{Board, Numbering, QuadrantOrder, Shard};
use crate::error::{Error, Result};
use crate::format::{Format, Layout, Style};
use crate::judge::Dialect;
use crate::output::Output;

/// Sizing jobs one by one takes seconds at this count.
const MAX_SIZED_SINGLY: u64 = 1 << 20;

/// Jobs, and the way that their boards are written.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) jobs: Jobs,
    pub(super) style: Style,
    pub(super) dialect: Option<Dialect>,
    pub(super) quadrants: QuadrantOrder,
    pub(super) numbering: Numbering,
    pub(super) shard: Shard,
    pub(super) resumes: bool,
}

impl Batch {
    /// A file `NAME.EXT` for each job.
    pub fn new(jobs: Jobs, format: Format) -> Self {
        let (quadrants, numbering, shard) = Default::default();
        let style = Style::new(format);
        Self { jobs, style, dialect: None, quadrants, numbering, shard, resumes: false }
    }

    /// A judge's input `NAME.in` and its answer `NAME.out` for each job.
    pub fn for_dialect(jobs: Jobs, dialect: Dialect) -> Self {
        Self {
            style: dialect.style.clone(),
            quadrants: dialect.quadrants,
            numbering: dialect.numbering(),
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

    /// Takes only that share of the jobs. Shares may write to one folder at once.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Keeps the files that are already right, and refuses a folder begun with other settings.
    #[must_use]
    pub fn with_resume(self, resumes: bool) -> Self {
        Self { resumes, ..self }
    }

    /// The number of jobs in this shard.
    pub fn job_count(&self) -> u64 {
        self.share().end - self.share().start
    }

    /// The number of tiles on all this shard's boards.
    pub fn tile_count(&self) -> u128 {
        let tiles =
            |(board, count): (Board, u64)| u128::from(board.tile_count()) * u128::from(count);
        self.jobs.sizes(self.share()).into_iter().map(tiles).sum()
    }

    /// Whether the layout leaves nothing between some labels.
    pub fn labels_touch(&self) -> bool {
        // A hole on the board's edge has a neighbour on one side only, so two are tried.
        self.jobs.sizes(self.share()).iter().any(|(board, _)| {
            board.with_extreme_holes().iter().any(|board| self.style.labels_touch(board))
        })
    }

    /// The exact size of this shard's boards and `.in` files.
    ///
    /// With a dialect or a list of tiles the size depends on each hole, and more than 2^20 jobs
    /// are refused.
    pub fn byte_len(&self) -> Result<u128> {
        let sizes = self.sizes()?;
        if self.dialect.is_none() && self.style.format != Format::Tiles {
            return Ok(sizes.iter().map(Size::total).sum());
        }
        if self.job_count() > MAX_SIZED_SINGLY {
            return Err(Error::limit(format!(
                "with a dialect or a list of tiles, up to {MAX_SIZED_SINGLY} jobs can be sized \
                 exactly, not {}: size one shard of them",
                self.job_count()
            )));
        }
        let mut board_len = self.size_cache();
        let job_len = |job| {
            let board = self.jobs.board(job);
            let statement = self.dialect.as_ref().map_or(0, |judge| judge.statement(&board).len());
            Ok(board_len(board)? + statement as u128)
        };
        self.share().map(job_len).sum()
    }

    pub(super) fn share(&self) -> Range<u64> {
        self.shard.share_of(0..self.jobs.count())
    }

    pub(super) fn output(&self, board: Board) -> Result<Output> {
        let board = board.with_quadrants(self.quadrants).with_numbering(self.numbering)?;
        Ok(Output::styled(vec![board], self.style.clone()))
    }

    /// Sizes boards, and skips the work for a grid like the last: its size ignores the hole.
    pub(super) fn size_cache(&self) -> impl FnMut(Board) -> Result<u128> {
        let mut last = None;
        move |board| match last {
            Some((k, bytes)) if k == board.k() && self.style.format != Format::Tiles => Ok(bytes),
            _ => Ok(last.insert((board.k(), self.output(board)?.byte_len()?)).1),
        }
    }

    /// The extension of a board's file.
    pub(super) fn extension(&self) -> &'static str {
        if self.dialect.is_some() { "out" } else { self.style.format.extension() }
    }

    /// This shard's boards by size. Fails if any job, of any shard, is past a limit.
    pub(super) fn sizes(&self) -> Result<Vec<Size>> {
        if let Some(table) = self.jobs.table() {
            for job in 0..table.len() {
                let numbered = table.board(job).with_numbering(self.numbering);
                numbered.map_err(|error| Error::input(table.line(job), error.to_string()))?;
            }
        }
        let size = |(board, count): (Board, u64)| {
            // The hole's coordinates are the one thing that a tile list leaves out.
            let [_, shortest] = board.with_extreme_holes();
            let bytes = self.output(shortest)?.byte_len()?;
            Ok(Size { k: board.k(), count, bytes })
        };
        self.jobs.sizes(self.share()).into_iter().map(size).collect()
    }
}

/// All the boards of one k.
pub(super) struct Size {
    pub(super) k: u32,
    pub(super) count: u64,
    /// Of each: exact for grids, and within a few bytes for lists of tiles.
    pub(super) bytes: u128,
}

impl Size {
    pub(super) fn total(&self) -> u128 {
        self.bytes * u128::from(self.count)
    }
}
