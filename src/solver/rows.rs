//! A board in row-major order: each row is a run through leaves that lie side by side.

use std::ops::Range;

use super::row_major::RowIds;
use super::stack::WorkStack;
use super::{Clip, Plan, Templates, TwoRanges};
use crate::board::{Cell, Cover, Numbering, Rect};

/// Rows up to this wide keep all their leaves for the next row. Wider ones would not fit the cache.
const MAX_KEPT_COLUMNS: u64 = 1 << 20;

/// Turns leaves into output. Each method writes at the start of `out` and returns how far it got.
pub(crate) trait Stamp {
    /// What a template is made of.
    type Local;
    /// Whatever can be worked out once for a whole leaf.
    type Base;
    type Out;

    /// The template for a leaf, which is given as a board of its own.
    fn template(&self, leaf: &Plan) -> Vec<Self::Local>;

    /// Prepares for the IDs `base + 1 ..= last_id`.
    fn prepare(&self, base: u64, last_id: u64) -> Self::Base;

    /// Whether all of that leaf's own cells take the same room.
    fn is_even(&self, base: &Self::Base) -> bool;

    /// Writes those cells of a leaf, which are counted in row-major order.
    fn run(
        &self,
        base: &Self::Base,
        template: &[Self::Local],
        cells: Range<usize>,
        out: &mut [Self::Out],
    ) -> usize;

    /// As [`Stamp::run`] under row-major numbering, where a leaf's IDs have no single base.
    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[Self::Local],
        cells: Range<usize>,
        out: &mut [Self::Out],
    ) -> usize;

    /// Writes a cell that is not the leaf's own.
    fn single(&self, cover: Cover, out: &mut [Self::Out]) -> usize;
}

struct Leaf<B> {
    cols: Range<u64>,
    /// Off the board if there is none.
    taken: Cell,
    taken_by: Cover,
    template: usize,
    base: B,
}

/// Writes any run of any row, keeping the leaves that it found for the rows that follow.
pub(crate) struct RowScanner<S: Stamp> {
    pub(crate) plan: Plan,
    pub(crate) stamp: S,
    /// The columns that the caller will come back for.
    pub(crate) columns: Range<u64>,
    templates: Templates<S::Local>,
    /// The cells for which `leaves` holds, from left to right.
    band: Rect,
    leaves: Vec<Leaf<S::Base>>,
}

impl<S: Stamp> RowScanner<S> {
    pub(crate) fn new(plan: &Plan, columns: Range<u64>, stamp: S) -> Self {
        let (templates, band) = (Templates::new(), Rect::default());
        Self { plan: *plan, stamp, columns, templates, band, leaves: Vec::new() }
    }

    /// Goes on with another board of the same size, and the templates that are already built.
    pub(crate) fn move_to(&mut self, plan: &Plan) {
        if self.plan != *plan {
            (self.plan, self.band) = (*plan, Rect::default());
            self.templates.trim();
        }
    }

    /// Writes `cells` and returns their length. `end_rows` gets each stretch of equally long rows
    /// as it is written: where it starts, its rows and its length. It returns the new length.
    #[inline]
    pub(crate) fn scan(
        &mut self,
        cells: &Rect,
        out: &mut [S::Out],
        end_rows: impl Fn(&mut [S::Out], usize, usize) -> usize,
    ) -> usize {
        let (Rect { mut rows, cols }, mut written) = (cells.clone(), 0);
        while !rows.is_empty() {
            let first = Cell::new(rows.start, cols.start);
            if !(self.band.contains(first) && cols.end <= self.band.cols.end) {
                self.find_leaves(rows.start, &cols);
            }
            let out = &mut out[written..];
            let (count, len) = (self.scan_narrow(&rows, &cols, out))
                .unwrap_or_else(|| (1, self.scan_row(rows.start, cols.clone(), out)));
            written += end_rows(out, count as usize, len);
            rows.start += count;
        }
        written
    }

    /// On a board one leaf wide the rows follow one another in the template, so one run writes
    /// many. Returns how many, and their length.
    #[inline]
    fn scan_narrow(
        &self,
        rows: &Range<u64>,
        cols: &Range<u64>,
        out: &mut [S::Out],
    ) -> Option<(u64, usize)> {
        let [leaf] = &self.leaves[..] else { return None };
        let taken_row = if leaf.taken.row >= rows.start { leaf.taken.row } else { u64::MAX };
        let end = rows.end.min(self.band.rows.end).min(taken_row);
        let has_one_base = self.plan.numbering != Numbering::RowMajor;
        let is_one_run = leaf.cols == *cols && has_one_base && self.stamp.is_even(&leaf.base);
        (is_one_run && rows.start < end).then(|| {
            let index = |row| ((row - self.band.rows.start) * (cols.end - cols.start)) as usize;
            let (template, cells) =
                (self.templates.get(leaf.template), index(rows.start)..index(end));
            (end - rows.start, self.stamp.run(&leaf.base, template, cells, out))
        })
    }

    #[inline]
    fn scan_row(&self, row: u64, cols: Range<u64>, out: &mut [S::Out]) -> usize {
        let stamp = &self.stamp;
        if self.plan.numbering == Numbering::RowMajor {
            let ids = RowIds::new(self.plan.level(), self.plan.leaf_level(), row);
            return self.scan_with(row, cols, out, |leaf, template, cells, out| {
                stamp.run_row_major(&ids.at(leaf.cols.start), template, cells, out)
            });
        }
        self.scan_with(row, cols, out, |leaf, template, cells, out| {
            stamp.run(&leaf.base, template, cells, out)
        })
    }

    #[inline(always)]
    fn scan_with(
        &self,
        row: u64,
        cols: Range<u64>,
        out: &mut [S::Out],
        run: impl Fn(&Leaf<S::Base>, &[S::Local], Range<usize>, &mut [S::Out]) -> usize,
    ) -> usize {
        let first = match cols.start == self.band.cols.start {
            true => 0,
            false => self.leaves.partition_point(|leaf| leaf.cols.end <= cols.start),
        };
        let (mut col, mut written) = (cols.start, 0);
        for leaf in &self.leaves[first..] {
            let template = self.templates.get(leaf.template);
            let row_start = (row - self.band.rows.start) * (leaf.cols.end - leaf.cols.start);
            let index = |col: u64| (row_start + col - leaf.cols.start) as usize;
            let end = cols.end.min(leaf.cols.end);
            if leaf.taken.row == row && (col..end).contains(&leaf.taken.col) {
                written +=
                    run(leaf, template, index(col)..index(leaf.taken.col), &mut out[written..]);
                written += self.stamp.single(leaf.taken_by, &mut out[written..]);
                col = leaf.taken.col + 1;
            }
            written += run(leaf, template, index(col)..index(end), &mut out[written..]);
            if end == cols.end {
                break;
            }
            col = end;
        }
        written
    }

    #[inline(never)]
    fn find_leaves(&mut self, row: u64, cols: &Range<u64>) {
        let keeps_all = self.columns.end - self.columns.start <= MAX_KEPT_COLUMNS;
        let cols = if keeps_all { &self.columns } else { cols };
        self.band = Rect::new(row..row + 1, cols.clone());
        self.leaves.clear();
        let (plan, level) = (&self.plan, self.plan.grid_leaf_level());
        let mut stack = WorkStack::new(plan, Clip::Cells(self.band.clone()));
        while let Some(leaf) = stack.next_at(level) {
            let Rect { rows, cols } = leaf.area();
            self.band.rows = rows;
            self.leaves.push(Leaf {
                cols,
                taken: leaf.taken.unwrap_or(Cell::new(u64::MAX, u64::MAX)),
                taken_by: leaf.taken_by,
                template: self.templates.slot_for(plan, &leaf, |leaf| self.stamp.template(leaf)),
                base: self.stamp.prepare(leaf.first_id - 1, plan.last_id(&leaf)),
            });
        }
    }
}
