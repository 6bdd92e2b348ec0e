//! Areas of a board.

use std::ops::Range;

use super::Cell;

/// A rectangle of cells, possibly empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) rows: Range<u64>,
    pub(crate) cols: Range<u64>,
}

impl Area {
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

    pub(in crate::engine) fn is_empty(&self) -> bool {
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

    /// The place of `cell` among [`Area::cells`], for a rectangle that fits in memory.
    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        let index = || (cell.row - self.rows.start) * self.width() + (cell.col - self.cols.start);
        self.contains(cell).then(|| index() as usize)
    }

    /// This area with `margin` more cells on every side, but none above row 0 or left of column 0.
    pub(crate) fn grown(&self, margin: u64) -> Self {
        let grow = |span: &Range<u64>| span.start.saturating_sub(margin)..span.end + margin;
        Self::new(grow(&self.rows), grow(&self.cols))
    }

    /// Those of its cells that share an edge with `cell`.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let near = Self::square(cell, 1).grown(1).intersection(self);
        near.cells().filter(move |near| (near.row == cell.row) != (near.col == cell.col))
    }

    pub(in crate::engine) fn intersection(&self, other: &Self) -> Self {
        let overlap = |a: &Range<u64>, b: &Range<u64>| a.start.max(b.start)..a.end.min(b.end);
        Self::new(overlap(&self.rows, &other.rows), overlap(&self.cols, &other.cols))
    }
}
