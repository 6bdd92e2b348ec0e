//! What the grid formats share: the items are a rectangle's cells, in row-major order.

use std::ops::Range;

use super::{Encoder, Room};
use crate::board::{Board, Rect};
use crate::solver::{RowScanner, Stamp};

/// A way to write cells as bytes.
pub(super) trait GridFormat: Stamp<Out = u8> {
    fn room(&self) -> Room;

    /// The size of these cells, of which `row_ends` end a row.
    fn byte_len(&self, board: &Board, cells: &Rect, row_ends: u64) -> u128;

    /// Ends the row whose last cell stops at `written`, and returns the new end.
    fn end_row(&self, out: &mut [u8], written: usize) -> usize;
}

pub(super) struct Grid<F: GridFormat> {
    board: Board,
    window: Rect,
    scanner: RowScanner<F>,
}

impl<F: GridFormat> Grid<F> {
    pub(super) fn new(board: &Board, window: Rect, format: F) -> Self {
        Self { board: *board, scanner: RowScanner::new(board, window.cols.clone(), format), window }
    }

    fn ends_rows(&self, part: &Rect) -> bool {
        part.cols.end == self.window.cols.end
    }
}

impl<F: GridFormat> Encoder for Grid<F> {
    fn item_count(&self) -> u128 {
        self.window.cell_count()
    }

    fn byte_len(&self, items: Range<u128>) -> u128 {
        let part_len = |part: Rect| {
            let row_ends = if self.ends_rows(&part) { part.height() } else { 0 };
            self.scanner.stamp.byte_len(&self.board, &part, row_ends)
        };
        self.window.run(items).map(part_len).sum()
    }

    fn room(&self) -> Room {
        self.scanner.stamp.room()
    }

    fn encode(&mut self, items: Range<u128>, out: &mut [u8]) -> usize {
        let mut written = 0;
        for part in self.window.run(items) {
            for row in part.rows.clone() {
                written += self.scanner.scan(row, part.cols.clone(), &mut out[written..]);
                if self.ends_rows(&part) {
                    written = self.scanner.stamp.end_row(out, written);
                }
            }
        }
        written
    }
}
