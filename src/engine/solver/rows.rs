//! A board in row-major order: each row is a run through leaves that lie side by side.

use std::ops::Range;

use super::blocks::mosaic::Mosaic;
use super::row_major::RowIds;
use super::stack::WorkStack;
use super::template::template_of;
use super::{Clip, Plan, Stamp, Templates};
use crate::engine::board::{Area, Cell, Cover, Numbering};

/// Rows up to this wide keep all their leaves for the next row. Wider ones would not fit the cache.
const MAX_KEPT_COLUMNS: u64 = 1 << 20;

struct Leaf<B> {
    cols: Range<u64>,
    /// The cell that is not the leaf's own. It lies off the board if there is none.
    taken: Cell,
    taken_by: Cover,
    /// Its slot among the templates, or in a variant its number in the mosaic.
    slot: usize,
    base: B,
}

impl<B> Leaf<B> {
    /// Where those columns of one of its rows lie in its template.
    #[inline(always)]
    fn cells(&self, row: u64, cols: Range<u64>) -> Range<usize> {
        let row_start = row * (self.cols.end - self.cols.start);
        let index = |col: u64| (row_start + col - self.cols.start) as usize;
        index(cols.start)..index(cols.end)
    }
}

/// Writes any run of any row, keeping the leaves that it found for the rows that follow.
pub(crate) struct RowScanner<S: Stamp> {
    pub(in crate::engine) plan: Plan,
    pub(in crate::engine) stamp: S,
    /// The columns that the caller will come back for.
    pub(in crate::engine) columns: Range<u64>,
    templates: Templates<S::Local>,
    /// Only for a variant.
    mosaic: Option<Box<Mosaic<S::Local>>>,
    /// The cells for which `leaves` holds, from left to right.
    band: Area,
    leaves: Vec<Leaf<S::Base>>,
}

impl<S: Stamp> RowScanner<S> {
    pub(in crate::engine) fn new(plan: &Plan, columns: Range<u64>, stamp: S) -> Self {
        let templates = Templates::new();
        let band = Area::default();
        Self { plan: *plan, stamp, columns, templates, mosaic: None, band, leaves: Vec::new() }
    }

    /// Goes on with another board of the same size, and the templates that are already built.
    pub(in crate::engine) fn move_to(&mut self, plan: &Plan) {
        if self.plan != *plan {
            self.plan = *plan;
            self.band = Area::default();
            self.templates.trim();
        }
    }

    /// Writes `cells` and returns their length. `end_rows` gets each stretch of equally long rows
    /// as it is written: where it starts, its rows and its length. It returns the new length.
    #[inline]
    pub(in crate::engine) fn scan(
        &mut self,
        cells: &Area,
        out: &mut [u8],
        end_rows: impl Fn(&mut [u8], usize, usize) -> usize,
    ) -> usize {
        let Area { mut rows, cols } = cells.clone();
        let mut written = 0;
        while !rows.is_empty() {
            let first = Cell::new(rows.start, cols.start);
            if !(self.band.contains(first) && cols.end <= self.band.cols.end) {
                self.find_leaves(rows.start, &cols);
            }
            let out = &mut out[written..];
            let (count, len) = match self.scan_narrow(&rows, &cols, out) {
                Some(stretch) => stretch,
                None => (1, self.scan_row(&rows, cols.clone(), out)),
            };
            written += end_rows(out, count as usize, len);
            rows.start += count;
        }
        written
    }

    /// On a board one leaf wide the rows follow one another in the template, so one run writes
    /// many. Returns how many, and their length.
    #[inline]
    fn scan_narrow(
        &mut self,
        rows: &Range<u64>,
        cols: &Range<u64>,
        out: &mut [u8],
    ) -> Option<(u64, usize)> {
        let [leaf] = &self.leaves[..] else { return None };
        let taken_row = if leaf.taken.row >= rows.start { leaf.taken.row } else { u64::MAX };
        let end = rows.end.min(self.band.rows.end).min(taken_row);
        let has_one_base = self.plan.numbering != Numbering::RowMajor;
        let is_one_run = leaf.cols == *cols && has_one_base && self.stamp.is_even(&leaf.base);
        if !is_one_run || rows.start >= end {
            return None;
        }
        let (top, template) = match &mut self.mosaic {
            Some(mosaic) => {
                let piece =
                    mosaic.piece(&self.stamp, leaf.slot, &Area::new(rows.start..end, cols.clone()));
                (piece.area.rows.start, &piece.template[..])
            }
            None => (self.band.rows.start, self.templates.get(leaf.slot)),
        };
        let index = |row| ((row - top) * (cols.end - cols.start)) as usize;
        let len = self.stamp.run(&leaf.base, template, index(rows.start)..index(end), out);
        Some((end - rows.start, len))
    }

    /// Writes the first of `rows`.
    #[inline]
    fn scan_row(&mut self, rows: &Range<u64>, cols: Range<u64>, out: &mut [u8]) -> usize {
        let row = rows.start;
        let Self { plan, stamp, templates, mosaic, band, leaves, .. } = self;
        let first = if cols.start == band.cols.start {
            0
        } else {
            leaves.partition_point(|leaf| leaf.cols.end <= cols.start)
        };
        let line = RowPart { stamp, leaves: &leaves[first..], row, cols };
        let row_in_band = row - band.rows.start;
        if let Some(mosaic) = mosaic {
            mosaic.start_row(rows);
            line.write(
                out,
                #[inline(always)]
                |leaf, cols, out| mosaic.run(stamp, leaf.slot, &leaf.base, cols, out),
            )
        } else if plan.numbering == Numbering::RowMajor {
            let ids = RowIds::new(plan.level(), plan.leaf_level(), row);
            line.write(
                out,
                #[inline(always)]
                |leaf, cols, out| {
                    let ids = ids.at(leaf.cols.start);
                    let template = templates.get(leaf.slot);
                    stamp.run_row_major(&ids, template, leaf.cells(row_in_band, cols), out)
                },
            )
        } else {
            stamp.run_row(&TemplateRow { line, templates, row_in_band }, out)
        }
    }

    #[inline(never)]
    fn find_leaves(&mut self, row: u64, cols: &Range<u64>) {
        let keeps_all = self.columns.end - self.columns.start <= MAX_KEPT_COLUMNS;
        let cols = if keeps_all { &self.columns } else { cols };
        self.band = Area::new(row..row + 1, cols.clone());
        self.leaves.clear();
        let plan = &self.plan;
        let level = self.plan.grid_leaf_level();
        match plan.units {
            Some(units) if plan.is_variant() => {
                let mosaic = self.mosaic.get_or_insert_with(|| Mosaic::new(plan, units).into());
                mosaic.start_band(plan, units);
            }
            _ => self.mosaic = None,
        }
        let mut stack = WorkStack::new(plan, Clip::Cells(self.band.clone()));
        while let Some(leaf) = stack.next_at(level) {
            let Area { rows, cols } = leaf.area();
            self.band.rows = rows;
            let base = self.stamp.prepare(leaf.first_id - 1, plan.last_id(&leaf));
            self.leaves.push(Leaf {
                cols,
                taken: leaf.taken.unwrap_or(Cell::new(u64::MAX, u64::MAX)),
                taken_by: leaf.taken_by,
                slot: match &mut self.mosaic {
                    Some(mosaic) => mosaic.add_leaf(&leaf, self.stamp.can_run_blocks(&base)),
                    None => {
                        self.templates.slot_for(plan, &leaf, |leaf| template_of(leaf, &self.stamp))
                    }
                },
                base,
            });
        }
    }
}

/// A row through leaves that each have a template and one base.
pub(crate) struct TemplateRow<'a, S: Stamp> {
    line: RowPart<'a, S>,
    templates: &'a Templates<S::Local>,
    row_in_band: u64,
}

impl<S: Stamp> TemplateRow<'_, S> {
    /// `run` is called as [`Stamp::run`] is, for each leaf in turn.
    #[inline(always)]
    pub(in crate::engine) fn write(
        &self,
        out: &mut [u8],
        run: impl Fn(&S::Base, &[S::Local], Range<usize>, &mut [u8]) -> usize,
    ) -> usize {
        self.line.write(
            out,
            #[inline(always)]
            |leaf, cols, out| {
                let cells = leaf.cells(self.row_in_band, cols);
                run(&leaf.base, self.templates.get(leaf.slot), cells, out)
            },
        )
    }
}

/// The columns `cols` of one row, and the leaves from its start on.
struct RowPart<'a, S: Stamp> {
    stamp: &'a S,
    leaves: &'a [Leaf<S::Base>],
    row: u64,
    cols: Range<u64>,
}

impl<S: Stamp> RowPart<'_, S> {
    /// `run` writes some columns of a leaf, none of which is taken.
    #[inline(always)]
    fn write(
        &self,
        out: &mut [u8],
        mut run: impl FnMut(&Leaf<S::Base>, Range<u64>, &mut [u8]) -> usize,
    ) -> usize {
        let mut col = self.cols.start;
        let mut written = 0;
        for leaf in self.leaves {
            let end = self.cols.end.min(leaf.cols.end);
            if leaf.taken.row == self.row && (col..end).contains(&leaf.taken.col) {
                written += run(leaf, col..leaf.taken.col, &mut out[written..]);
                written += self.stamp.single(leaf.taken_by, &mut out[written..]);
                col = leaf.taken.col + 1;
            }
            written += run(leaf, col..end, &mut out[written..]);
            if end == self.cols.end {
                break;
            }
            col = end;
        }
        written
    }
}
