//! A piece of a checked grid, kept to show or to draw.

use std::fmt::Write;
use std::ops::Range;

use crate::engine::board::{Area, Cell};
use crate::engine::format::{MAX_DIGITS, digit_count};
use crate::support::input;

/// A table shows a board of up to this side whole, and else these rows and columns of it.
const WHOLE_SIDE: u64 = 16;
const PART: [u64; 2] = [5, 7];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) area: Area,
    /// In row-major order.
    pub(crate) labels: Vec<String>,
    /// The cell that it was taken around.
    pub(crate) focus: Cell,
    pub(crate) hole: Option<Cell>,
    /// Whether labels are colours or shapes, and so do not tell one tile from another.
    pub(crate) do_labels_repeat: bool,
    /// The number that a table gives the first row and column.
    pub(crate) base: u64,
}

impl Excerpt {
    pub(crate) fn label(&self, cell: Cell) -> Option<&str> {
        Some(&self.labels[self.area.index_of(cell)?])
    }

    /// A label as it is shown: all of any 64-bit number, and as much of anything else.
    pub(crate) fn shown(label: &str) -> String {
        input::printable(label, MAX_DIGITS)
    }

    /// The cells near the focus under their column numbers, with those `marked` in brackets.
    pub(super) fn table(&self, marked: &[Cell]) -> String {
        let is_small = self.area.rows.end.max(self.area.cols.end) <= WHOLE_SIDE;
        let [height, width] = if is_small { [WHOLE_SIDE; 2] } else { PART };
        let base = self.base;
        let rows = around(self.focus.row, height, &self.area.rows);
        let cols = around(self.focus.col, width, &self.area.cols);
        let text = |cell| Self::shown(self.label(cell).unwrap_or_default());
        let widths =
            Area::new(rows.clone(), cols.clone()).cells().map(|cell| text(cell).chars().count());
        let width = widths.fold(digit_count(cols.end), usize::max) + 2;
        let margin = format!("row {}", rows.end - 1 + base).len();

        let mut table = format!("{:>margin$}  ", "col");
        cols.clone()
            .for_each(|col| write!(table, "{:>width$}", format!("{} ", col + base)).unwrap_or(()));
        for row in rows {
            table.truncate(table.trim_end().len());
            write!(table, "\n{:<margin$} |", format!("row {}", row + base)).ok();
            for cell in cols.clone().map(|col| Cell::new(row, col)) {
                let (open, close) = if marked.contains(&cell) { ("[", "]") } else { ("", " ") };
                write!(table, "{:>width$}", format!("{open}{}{close}", text(cell))).ok();
            }
        }
        table.trim_end().to_owned()
    }
}

/// The `length` numbers of `within` that are nearest `centre`, or all of them.
pub(crate) fn around(centre: u64, length: u64, within: &Range<u64>) -> Range<u64> {
    let start = centre.saturating_sub(length / 2).min(within.end.saturating_sub(length));
    let start = start.max(within.start);
    start..within.end.min(start + length)
}
