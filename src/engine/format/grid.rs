//! What the grid formats share: the items are cells, in row-major order.

use std::ops::Range;

use super::pattern::STORE;
use super::spacing::RowEnd;
use super::{Encoder, Room};
use crate::engine::board::Area;
use crate::engine::solver::{Clip, Plan, RowScanner, Stamp};

pub(super) struct GridEncoder<F: Stamp> {
    scanner: RowScanner<F>,
    row_end: RowEnd,
}

impl<F: Stamp + 'static> GridEncoder<F> {
    /// For the columns `cols` of any rows.
    pub(super) fn boxed(plan: &Plan, cols: Range<u64>, stamp: F, end: RowEnd) -> Box<dyn Encoder> {
        Box::new(Self { scanner: RowScanner::new(plan, cols, stamp), row_end: end })
    }

    /// The cells of a clip, and what ends each of their rows.
    fn cells_of<'a>(&self, clip: &'a Clip) -> (&'a Area, RowEnd) {
        let Clip::Cells(cells) = clip else { unreachable!("a grid is clipped to cells") };
        let ends_rows = cells.cols.end == self.scanner.columns.end;
        (cells, if ends_rows { self.row_end } else { RowEnd::Unmarked })
    }
}

impl<F: Stamp + 'static> Encoder for GridEncoder<F> {
    fn move_to(&mut self, plan: &Plan) {
        self.scanner.move_to(plan);
    }

    fn room(&self) -> Room {
        let [longest, hole] = self.scanner.stamp.cell_lens();
        let line_break = matches!(self.row_end, RowEnd::Line { replaces: 0 });
        Room { per_item: longest + usize::from(line_break), spare: hole + 2 * STORE }
    }

    fn byte_len(&self, clip: &Clip) -> u128 {
        let RowScanner { plan, stamp, .. } = &self.scanner;
        let (cells, row_end) = self.cells_of(clip);
        let holes = cells.cell_count() - plan.tiled_cells(cells);
        let [_, hole_len] = stamp.cell_lens();
        let total = stamp.tiled_len(plan, cells) + holes * hole_len as u128;
        let rows = u128::from(cells.height());
        match row_end {
            RowEnd::Unmarked => total,
            RowEnd::Line { replaces } => total + rows - rows * replaces as u128,
        }
    }

    fn encode(&mut self, clip: &Clip, out: &mut [u8]) -> usize {
        let (cells, row_end) = self.cells_of(clip);
        self.scanner.scan(cells, out, |out, rows, len| match row_end {
            RowEnd::Unmarked => len,
            RowEnd::Line { replaces } => break_lines(out, rows, len, replaces),
        })
    }
}

/// Ends each of the equally long rows in `text[..len]`, and returns their new length.
#[inline]
fn break_lines(text: &mut [u8], rows: usize, len: usize, replaces: usize) -> usize {
    let row_len = len / rows;
    let line_len = row_len - replaces + 1;
    let move_row = |row| text.copy_within(row * row_len..(row + 1) * row_len, row * line_len);
    match replaces {
        0 => (1..rows).rev().for_each(move_row),
        1 => {}
        _ => (1..rows).for_each(move_row),
    }
    (1..=rows).for_each(|line| text[line * line_len - 1] = b'\n');
    rows * line_len
}
