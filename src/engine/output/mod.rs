//! Getting a board's bytes to where they are wanted.
//!
//! An [`Output`] is cut into [`runs`] of quadrants, and a [`producer`] yields the bytes of any run.
//! The [`stream`] writer sends them in order; the [`mapped`] writer puts them straight in their
//! places in a file. [`choice`] picks one of the two, and [`mod@write`] runs it.

mod buffer;
mod choice;
mod destination;
mod file_stream;
mod mapped;
mod producer;
mod runs;
mod source;
mod stream;
mod write;
mod writeback;

pub(crate) use destination::{Destination, TEMPORARY_SUFFIX};
pub use destination::{finish_stdout, write_file};
pub(crate) use source::{Part, Source};
pub(crate) use writeback::Writeback;

use std::sync::Arc;

use self::producer::{Producer, Run};
use self::runs::Runs;
use crate::engine::board::{Area, Rectangle, Shard, Size, Window};
use crate::engine::format::{Format, Layout, Style};
use crate::engine::solver::Clip;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// The most cells that are visited to find an output's size, which takes a few seconds.
const MAX_CELLS_LOOKED_AT: u128 = 1 << 30;

/// Where sizing visits the cells, it looks at the cancel flag after this many bytes.
const BYTES_SIZED_AT_ONCE: u64 = 32 << 20;

/// A board, or part of one, in a format: a fixed sequence of bytes, ready to be sized or written.
///
/// ```
/// use tromino::{Board, Cell, Format, Options, Output, Window};
///
/// let board = Board::new(3, Cell::new(1, 2))?;
/// let corner = Output::new(board, Format::Csv).with_window(Window::new(..2, ..4))?;
/// let mut text = Vec::new();
/// corner.write_to(&mut text, &Options::new())?;
/// assert_eq!(text, b"3,3,4,4\n3,2,0,4\n");
/// assert_eq!(corner.byte_len()?, 16);
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Output {
    source: Arc<dyn Source>,
    style: Style,
    window: Option<Area>,
    shard: Shard,
}

impl Output {
    /// The whole of a [`Board`](crate::Board) or a [`Rectangle`], in the format's default layout.
    pub fn new(board: impl Into<Rectangle>, format: Format) -> Self {
        Self::styled(board.into(), Style::new(format))
    }

    /// `style` must have been checked for every board.
    pub(crate) fn styled(source: impl Source + 'static, style: Style) -> Self {
        Self { source: Arc::new(source), style, window: None, shard: Shard::default() }
    }

    /// Changes what cells show and how they are spaced. Refuses a setting that the format has no
    /// use for, or that cannot show the board.
    pub fn with_layout(mut self, layout: Layout) -> Result<Self> {
        self.style = self.style.with_layout(layout)?;
        self.boards().try_for_each(|board| self.style.check_for(board.kind()))?;
        Ok(self)
    }

    /// Keeps only a window of the grid, at a cost that follows the window and not the board.
    pub fn with_window(self, window: Window) -> Result<Self> {
        if window == Window::default() {
            return Ok(Self { window: None, ..self });
        }
        if self.style.format == Format::Tiles {
            return Err(Error::setting(
                "a list of tiles has no rows or columns to choose: \
                 take a shard of it, or a window of text, csv, raw or npy",
            ));
        }
        let first = self.boards().next();
        match first {
            Some(board) if self.source.count() == 1 => {
                Ok(Self { window: Some(window.on(board.size())?), ..self })
            }
            _ => Err(Error::setting("a window needs an output of exactly one board")),
        }
    }

    /// Keeps only that share of the lines. The shards, joined in order, are the whole output,
    /// except that each `npy` shard is an array of its own.
    pub fn with_shard(self, shard: Shard) -> Result<Self> {
        let only = (self.source.count() == 1).then(|| self.source.part(0));
        let is_bare = only.is_some_and(|part| part.before.is_empty() && part.after.is_empty());
        if shard.parts > 1 && !is_bare {
            return Err(Error::setting(
                "a shard needs an output of exactly one board, with no text around it",
            ));
        }
        Ok(Self { shard, ..self })
    }

    /// Whether the layout leaves nothing between some labels, as `%4d` does from k = 6.
    pub fn labels_touch(&self) -> bool {
        self.boards().any(|board| self.style.labels_touch(board.kind(), board.hole()))
    }

    /// The exact size, computed without writing.
    ///
    /// It fails only for a variant of over 2^30 cells whose size depends on how each tile lies:
    /// under letters of uneven lengths, or in a judge's list of elbows.
    pub fn byte_len(&self) -> Result<u128> {
        self.byte_len_with(&Options::new())
    }

    /// As [`Output::byte_len`], and heeds the cancel flag of `options`.
    pub fn byte_len_with(&self, options: &Options) -> Result<u128> {
        let looked_at = self.cells_looked_at_for_size();
        if looked_at > MAX_CELLS_LOOKED_AT {
            return Err(Error::limit(
                "the size of a variant depends on how each tile lies where letters differ in \
                 length or elbows are listed, and is found for up to 2^30 cells: use letters of \
                 one length, or write to standard output",
            ));
        }
        let mut sizer = Producer::new(self);
        if looked_at == 0 {
            return Ok(sizer.byte_len(&self.everything()));
        }
        let mut total = 0;
        for run in Runs::new(self, BYTES_SIZED_AT_ONCE) {
            options.check_cancelled()?;
            total += sizer.byte_len(&run);
        }
        Ok(total)
    }

    fn cells_looked_at_for_size(&self) -> u128 {
        let looked_at = |board: &Rectangle| self.style.is_length_in_the_tiles(board.kind());
        let cells = |board: Rectangle| match self.clip(board.size()) {
            Clip::Cells(cells) => cells.cell_count(),
            tiles => 3 * tiles.item_count(),
        };
        self.boards().filter(looked_at).map(cells).sum()
    }

    /// The boards to look at. A stack may have billions of one size, so it gives only its first.
    fn boards(&self) -> impl Iterator<Item = Rectangle> {
        let count = if self.source.is_stack() { 1 } else { self.source.count() };
        (0..count).filter_map(|index| self.source.part(index).board)
    }

    fn everything(&self) -> Run {
        Run { boards: 0..self.source.count(), clip: None }
    }

    /// What is written of a board of this size.
    fn clip(&self, size: Size) -> Clip {
        if self.style.format == Format::Tiles {
            return Clip::Ids(self.shard.share_of(1..size.tile_count() + 1));
        }
        // Grids are sharded by whole rows, so that every part is a grid too.
        let Area { rows, cols } = self.window.clone().unwrap_or_else(|| size.area());
        Clip::Cells(Area::new(self.shard.share_of(rows), cols))
    }
}
