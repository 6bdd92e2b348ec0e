//! A board in row-major order: each row is a run through leaves that lie side by side.

use std::ops::Range;

use super::row_major::Renumbering;
use super::template::grid_template;
use super::{Clip, LocalId, Square, Templates, WorkStack, leaf_level};
use crate::board::{Board, Cell, Numbering, Rect};

/// Rows up to this wide keep all their leaves for the next row. Wider ones would not fit the cache.
const MAX_KEPT_COLUMNS: u64 = 1 << 20;

/// Turns IDs into output. Each method writes at the start of `out` and returns how far it got.
pub(crate) trait Stamp {
    type Local: LocalId;
    /// Whatever can be worked out once for a whole leaf.
    type Base;
    type Out;

    /// Prepares for the IDs `base + 1 ..= last_id`.
    fn prepare(&self, base: u64, last_id: u64) -> Self::Base;

    /// Writes the first `count` of `template`, which has at least `RUN_OVERREAD` more.
    fn run(
        &self,
        base: &Self::Base,
        template: &[Self::Local],
        count: usize,
        out: &mut [Self::Out],
    ) -> usize;

    fn single(&self, id: u64, out: &mut [Self::Out]) -> usize;
}

struct Leaf<B> {
    square: Square,
    template: usize,
    base: B,
}

/// Writes any run of any row, keeping the leaves that it found for the rows that follow.
pub(crate) struct RowScanner<S: Stamp> {
    board: Board,
    pub(crate) stamp: S,
    level: u32,
    /// The columns that the caller will come back for.
    columns: Range<u64>,
    templates: Templates<S::Local>,
    /// The cells for which `leaves` holds, from left to right.
    band: Rect,
    leaves: Vec<Leaf<S::Base>>,
}

impl<S: Stamp> RowScanner<S> {
    pub(crate) fn new(board: &Board, columns: Range<u64>, stamp: S) -> Self {
        Self {
            board: *board,
            stamp,
            level: leaf_level(board),
            columns,
            templates: Templates::new(),
            band: Rect::default(),
            leaves: Vec::new(),
        }
    }

    /// Writes the cells `cols` of `row`, of which there must be some.
    pub(crate) fn scan(&mut self, row: u64, cols: Range<u64>, out: &mut [S::Out]) -> usize {
        if !(self.band.contains(Cell::new(row, cols.start)) && cols.end <= self.band.cols.end) {
            self.find_leaves(row, &cols);
        }
        let index_of =
            |col: u64| ((col >> self.level) - (self.band.cols.start >> self.level)) as usize;
        let mut written = 0;
        for leaf in &self.leaves[index_of(cols.start)..=index_of(cols.end - 1)] {
            let Square { origin, covered, covered_id, .. } = leaf.square;
            let mut start = cols.start.max(origin.col);
            let end = cols.end.min(origin.col + leaf.square.side());
            if covered.row == row && (start..end).contains(&covered.col) {
                written += self.stamp_run(leaf, row, start..covered.col, &mut out[written..]);
                written += self.stamp.single(covered_id, &mut out[written..]);
                start = covered.col + 1;
            }
            written += self.stamp_run(leaf, row, start..end, &mut out[written..]);
        }
        written
    }

    #[inline(always)]
    fn stamp_run(
        &self,
        leaf: &Leaf<S::Base>,
        row: u64,
        cols: Range<u64>,
        out: &mut [S::Out],
    ) -> usize {
        let origin = leaf.square.origin;
        let first = ((row - origin.row) << self.level) + (cols.start - origin.col);
        let template = &self.templates.get(leaf.template)[first as usize..];
        let count = (cols.end - cols.start) as usize;
        if self.board.numbering() != Numbering::RowMajor {
            return self.stamp.run(&leaf.base, template, count, out);
        }
        // Row-major IDs are not one range for each leaf, so no single base serves.
        let ids = Renumbering::new(self.board.k(), self.level, origin, row - origin.row);
        template[..count].iter().fold(0, |written, local| {
            written + self.stamp.single(ids.apply(local.get().into()), &mut out[written..])
        })
    }

    fn find_leaves(&mut self, row: u64, cols: &Range<u64>) {
        let keeps_all = self.columns.end - self.columns.start <= MAX_KEPT_COLUMNS;
        let top = row >> self.level << self.level;
        let cols = if keeps_all { &self.columns } else { cols };
        self.band = Rect::new(top..top + (1 << self.level), cols.clone());
        self.leaves.clear();
        let mut stack = WorkStack::new(&self.board, Clip::Cells(self.band.clone()));
        while let Some(square) = stack.next_square(|square| square.level == self.level) {
            self.leaves.push(Leaf {
                square,
                template: self.templates.slot_for(&self.board, &square, grid_template),
                base: self.stamp.prepare(square.first_id - 1, square.last_id(&self.board)),
            });
        }
    }
}
