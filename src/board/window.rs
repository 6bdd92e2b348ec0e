//! Rectangles of cells: as a caller asks for them, and as checked against a board.

use std::ops::{Bound, Range, RangeBounds};

use super::{Board, Cell};
use crate::error::{Error, Result};

/// Some rows and columns of a board. The default is all of them.
///
/// ```
/// let top_right = tromino::Window::new(..4, 4..);
/// assert_ne!(top_right, tromino::Window::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    rows: Span,
    cols: Span,
}

impl Window {
    /// The cells in those rows and columns. An open end is the board's edge.
    pub fn new(rows: impl RangeBounds<u64>, cols: impl RangeBounds<u64>) -> Self {
        Self { rows: Span::new(rows), cols: Span::new(cols) }
    }

    /// The window's cells, if it has some and they are all on the board.
    pub(crate) fn on(&self, board: &Board) -> Result<Rect> {
        Ok(Rect::new(
            self.rows.within(board.side(), "rows")?,
            self.cols.within(board.side(), "columns")?,
        ))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Span {
    start: u64,
    end: Option<u64>,
}

impl Span {
    fn new(bounds: impl RangeBounds<u64>) -> Self {
        let start = match bounds.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match bounds.end_bound() {
            Bound::Included(&last) => Some(last.saturating_add(1)),
            Bound::Excluded(&end) => Some(end),
            Bound::Unbounded => None,
        };
        Self { start, end }
    }

    fn within(self, side: u64, what: &str) -> Result<Range<u64>> {
        let (start, end) = (self.start, self.end.unwrap_or(side));
        let problem = if start >= side || end > side {
            format!("go off the board, which has {what} 0..{side}")
        } else if start >= end {
            format!("are empty: the end is left out, so {start} alone is {start}..{}", start + 1)
        } else {
            return Ok(start..end);
        };
        let typed_end = self.end.map(|end| end.to_string()).unwrap_or_default();
        Err(Error::setting(format!("{what} {start}..{typed_end} {problem}")))
    }
}

/// A rectangle of cells, possibly empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) rows: Range<u64>,
    pub(crate) cols: Range<u64>,
}

impl Rect {
    pub(crate) fn new(rows: Range<u64>, cols: Range<u64>) -> Self {
        Self { rows, cols }
    }

    pub(crate) fn square(origin: Cell, side: u64) -> Self {
        Self::new(origin.row..origin.row + side, origin.col..origin.col + side)
    }

    pub(crate) fn height(&self) -> u64 {
        self.rows.end.saturating_sub(self.rows.start)
    }

    pub(crate) fn width(&self) -> u64 {
        self.cols.end.saturating_sub(self.cols.start)
    }

    /// Wider than `u64` because the k = 32 board has 2^64 cells.
    pub(crate) fn cell_count(&self) -> u128 {
        u128::from(self.height()) * u128::from(self.width())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// Every cell, in row-major order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// The place of `cell` among [`Rect::cells`], for a rectangle that fits in memory.
    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        let index = || (cell.row - self.rows.start) * self.width() + (cell.col - self.cols.start);
        self.contains(cell).then(|| index() as usize)
    }

    /// With a margin on every side that has room for one.
    pub(crate) fn grown(&self, margin: u64) -> Self {
        let grow = |span: &Range<u64>| span.start.saturating_sub(margin)..span.end + margin;
        Self::new(grow(&self.rows), grow(&self.cols))
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let overlap = |a: &Range<u64>, b: &Range<u64>| a.start.max(b.start)..a.end.min(b.end);
        Self::new(overlap(&self.rows, &other.rows), overlap(&self.cols, &other.cols))
    }

    /// A run of this rectangle's cells, counted in row-major order, as rectangles: the rest of
    /// one row, some whole rows, and the start of another.
    pub(crate) fn run(&self, cells: Range<u128>) -> impl Iterator<Item = Self> + use<> {
        let width = u128::from(self.width().max(1));
        let cell_at = |index: u128| {
            Cell::new(
                self.rows.start + (index / width) as u64,
                self.cols.start + (index % width) as u64,
            )
        };
        let (start, end) = (cell_at(cells.start), cell_at(cells.end));
        let in_row = |row: u64, cols| Self::new(row..row + 1, cols);
        let parts = if start.row == end.row {
            [in_row(start.row, start.col..end.col), Self::default(), Self::default()]
        } else {
            [
                in_row(start.row, start.col..self.cols.end),
                Self::new(start.row + 1..end.row, self.cols.clone()),
                in_row(end.row, self.cols.start..end.col),
            ]
        };
        parts.into_iter().filter(|part| !part.is_empty())
    }
}
