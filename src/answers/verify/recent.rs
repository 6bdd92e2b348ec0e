//! The latest rows of a grid: all of a small one, and a few of a large one.

use std::ops::Range;

use super::boxes::padded_len;
use crate::answers::fault::{Excerpt, around};
use crate::answers::read::Labels;
use crate::engine::board::{Area, Cell};

/// Up to this side, a fault can name a label's cells wherever they are.
const MAX_WHOLE_SIDE: usize = 512;
const CONTEXT_ROWS: u64 = 4;
const MAX_PATCH: usize = 64;
const EXCERPT_SIDE: u64 = 64;

pub(super) struct RecentRows {
    pub(super) cols: usize,
    /// How many rows there are to see on either side of a cell when it is examined.
    pub(super) context: u64,
    is_transposed: bool,
    /// Whether the last row has come.
    pub(super) is_ended: bool,
    /// Rows are allocated as they come, so a side that is only claimed costs nothing.
    ring: Vec<Vec<u64>>,
    capacity: u64,
    rows_read: u64,
}

impl RecentRows {
    pub(super) fn new(cols: usize, is_transposed: bool) -> Self {
        let context = if cols <= MAX_WHOLE_SIDE { MAX_WHOLE_SIDE as u64 } else { CONTEXT_ROWS };
        let capacity = 2 * context + 2;
        Self {
            cols,
            context,
            is_transposed,
            is_ended: false,
            ring: Vec::new(),
            capacity,
            rows_read: 0,
        }
    }

    pub(super) fn rows(&self) -> Range<u64> {
        self.rows_read.saturating_sub(self.capacity)..self.rows_read
    }

    /// A row's labels, and some padding.
    pub(super) fn row(&self, row: u64) -> &[u64] {
        &self.ring[(row % self.capacity) as usize]
    }

    pub(super) fn push(&mut self, labels: &[u64]) {
        if self.rows_read < self.capacity {
            self.ring.push(vec![0; padded_len(self.cols)]);
        }
        self.ring[(self.rows_read % self.capacity) as usize][..self.cols].copy_from_slice(labels);
        self.rows_read += 1;
    }

    /// Where a cell as it was read lies in the grid. It works the other way too.
    pub(super) fn true_place(&self, cell: Cell) -> Cell {
        if self.is_transposed { Cell::new(cell.col, cell.row) } else { cell }
    }

    pub(super) fn label(&self, cell: Cell) -> u64 {
        self.row(cell.row)[cell.col as usize]
    }

    pub(super) fn has(&self, is_wanted: impl Fn(u64) -> bool) -> bool {
        self.rows().any(|row| self.row(row)[..self.cols].iter().any(|&label| is_wanted(label)))
    }

    /// The cells with this label, less any that may be part of a tile which is not wholly kept.
    pub(super) fn cells_labelled(&self, label: u64, focus: Cell) -> Vec<Cell> {
        let rows = self.rows();
        let mut cells = Vec::new();
        for row in rows.clone().filter(|&row| self.row(row)[..self.cols].contains(&label)) {
            let in_row = Area::new(row..row + 1, 0..self.cols as u64).cells();
            cells.extend(in_row.filter(|&cell| self.label(cell) == label));
        }
        let is_cut =
            |row: u64| (row == rows.start && row > 0) || (row + 1 == rows.end && !self.is_ended);
        let on_edge: Vec<_> = cells.iter().copied().filter(|cell| is_cut(cell.row)).collect();
        cells.retain(|&cell| {
            let nearby = Area::square(cell, 1).grown(1);
            cell.row.abs_diff(focus.row) < CONTEXT_ROWS
                || !nearby.cells().any(|near| on_edge.binary_search(&near).is_ok())
        });
        cells
    }

    /// The first few cells that are joined to `start` by edges and have its label, in their places.
    pub(super) fn patch_around(&self, start: Cell) -> Vec<Cell> {
        let kept = Area::new(self.rows(), 0..self.cols as u64);
        let mut patch = vec![start];
        let mut next = 0;
        while patch.len() < MAX_PATCH
            && let Some(&cell) = patch.get(next)
        {
            for near in kept.neighbours(cell) {
                if self.label(near) == self.label(start) && !patch.contains(&near) {
                    patch.push(near);
                }
            }
            next += 1;
        }
        for cell in &mut patch {
            *cell = self.true_place(*cell);
        }
        patch.sort_unstable();
        patch
    }

    pub(super) fn excerpt(&self, focus: Cell, names: &Labels) -> Excerpt {
        let rows = around(focus.row, EXCERPT_SIDE, &self.rows());
        let cols = around(
            focus.col,
            EXCERPT_SIDE.min(2 * (rows.end - rows.start)).max(8),
            &(0..self.cols as u64),
        );
        // A tile that reaches past a cut edge cannot be judged, nor can its neighbours of one colour.
        let within = |part: &Range<u64>, end: Option<u64>| {
            let start = if part.start == 0 { 0 } else { part.start + 2 };
            start
                ..(if Some(part.end) == end { part.end } else { part.end.saturating_sub(2) })
                    .max(start)
        };
        let in_place = |rows, cols| {
            if self.is_transposed { Area::new(cols, rows) } else { Area::new(rows, cols) }
        };
        let settled = in_place(
            within(&rows, self.is_ended.then_some(self.rows_read)),
            within(&cols, Some(self.cols as u64)),
        );
        let area = in_place(rows, cols);
        let labels =
            area.cells().map(|cell| names.text(self.label(self.true_place(cell)))).collect();
        Excerpt { settled, ..Excerpt::new(area, labels, self.true_place(focus)) }
    }
}
