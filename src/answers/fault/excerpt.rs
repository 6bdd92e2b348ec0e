//! A piece of a checked grid, kept to show or to draw.

use std::fmt::Write;
use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;

use crate::engine::board::{Area, Cell, Corner, TileMark};
use crate::engine::format::{MAX_DIGITS, digit_count};
use crate::support::input;
use crate::support::quoting;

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
    pub(crate) mark: TileMark,
    /// Under [`TileMark::Shape`], the label of each shape.
    pub(crate) shapes: Vec<String>,
    /// The part of `area` that is far enough from any cut edge for its tiles to be seen whole.
    pub(crate) settled: Area,
    /// The number that a table gives the first row and column.
    pub(crate) base: u64,
}

impl Excerpt {
    /// IDs around `focus`, with no cut edge.
    pub(crate) fn new(area: Area, labels: Vec<String>, focus: Cell) -> Self {
        let (settled, mark) = (area.clone(), TileMark::Id);
        Self { area, labels, focus, hole: None, mark, shapes: Vec::new(), settled, base: 0 }
    }

    /// The cells that are in no right tile, in row-major order. The hole is left out if it is clear
    /// which cell that is.
    pub(crate) fn cells_in_no_tile(&self) -> Vec<Cell> {
        let is_covered = in_right_tiles(&self.area, &self.labels, self.mark, &self.shapes);
        let cells = self.area.cells().zip(is_covered).filter(|&(_, is_covered)| !is_covered);
        let mut bare: Vec<_> =
            cells.map(|(cell, _)| cell).filter(|&cell| self.settled.contains(cell)).collect();
        let is_marked = |cell: &Cell| self.label(*cell).is_some_and(input::is_hole_mark);
        let hole = match bare.iter().copied().filter(is_marked).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => self.hole.filter(|hole| is_marked(hole) || bare.len() == 1),
        };
        bare.retain(|&cell| Some(cell) != hole);
        bare
    }

    pub(crate) fn label(&self, cell: Cell) -> Option<&str> {
        Some(&self.labels[self.area.index_of(cell)?])
    }

    /// A label as it is shown: all of any 64-bit number, and as much of anything else.
    pub(crate) fn shown(label: &str) -> String {
        quoting::printable(label, MAX_DIGITS)
    }

    /// The cells near the focus under their column numbers, with those `marked` in brackets. They
    /// must be in order.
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
                let (open, close) =
                    if marked.binary_search(&cell).is_ok() { ("[", "]") } else { ("", " ") };
                write!(table, "{:>width$}", format!("{open}{}{close}", text(cell))).ok();
            }
        }
        table.trim_end().to_owned()
    }
}

/// For each of the `labels` of `area`, whether its cell is in a tile that is right under `mark`.
pub(in crate::answers) fn in_right_tiles<Label: Hash + Eq>(
    area: &Area,
    labels: &[Label],
    mark: TileMark,
    shapes: &[Label],
) -> Vec<bool> {
    let label = |cell| area.index_of(cell).map(|index| &labels[index]);
    let mut uses = HashMap::<&Label, usize>::default();
    labels.iter().for_each(|label| *uses.entry(label).or_default() += 1);
    let mut is_covered = vec![false; labels.len()];
    for (origin, missing) in area.cells().flat_map(|at| Corner::ALL.map(|it| (at, it))) {
        let corners = Corner::ALL.into_iter().filter(move |&corner| corner != missing);
        let cells = corners.map(move |corner| origin.toward(corner, 1));
        let Some(own) = label(origin.toward(missing.opposite(), 1)) else { continue };
        let has_own = |cell: &Cell| label(*cell) == Some(own);
        let is_tile = cells.clone().all(|cell| has_own(&cell))
            && match mark {
                TileMark::Id => uses[own] == 3,
                TileMark::Shape => shapes[missing as usize] == *own,
                // Within an L, the elbow has two equal neighbours and each arm has one.
                _ => cells.clone().flat_map(|at| area.neighbours(at)).filter(has_own).count() == 4,
            };
        for index in cells.filter(|_| is_tile).filter_map(|cell| area.index_of(cell)) {
            is_covered[index] = true;
        }
    }
    is_covered
}

/// The `length` numbers of `within` that are nearest `centre`, or all of them.
pub(crate) fn around(centre: u64, length: u64, within: &Range<u64>) -> Range<u64> {
    let start = centre.saturating_sub(length / 2).min(within.end.saturating_sub(length));
    let start = start.max(within.start);
    start..within.end.min(start + length)
}
