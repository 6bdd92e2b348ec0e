//! Naming a run of quadrants, and cutting it into shorter ones.

use std::ops::Range;

use super::Plan;
use crate::board::Rect;

/// The quadrants that a traversal is about. The work stack never pushes the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clip {
    /// Those that meet these cells, in reading order.
    Cells(Rect),
    /// Those that hold these IDs, in the order they are numbered.
    Ids(Range<u64>),
}

impl Clip {
    /// The number of cells, or of tiles.
    pub(crate) fn item_count(&self) -> u128 {
        match self {
            Self::Cells(cells) => cells.cell_count(),
            Self::Ids(ids) => (ids.end - ids.start).into(),
        }
    }

    /// Whether this part of `whole` has its first item, and whether it has its last.
    pub(crate) fn ends_shared_with(&self, whole: &Self) -> [bool; 2] {
        let shared = |a: &Range<u64>, b: &Range<u64>| [a.start == b.start, a.end == b.end];
        match (self, whole) {
            (Self::Cells(a), Self::Cells(b)) => {
                let (rows, cols) = (shared(&a.rows, &b.rows), shared(&a.cols, &b.cols));
                [rows[0] && cols[0], rows[1] && cols[1]]
            }
            (Self::Ids(a), Self::Ids(b)) => shared(a, b),
            _ => [false; 2],
        }
    }
}

/// What is left of a clip that is being handed out from its front.
pub(crate) struct Pieces {
    plan: Plan,
    rest: Clip,
    /// How many cells of the first row of `rest` are gone.
    gone: u64,
}

impl Pieces {
    pub(crate) fn new(plan: &Plan, clip: Clip) -> Self {
        Self { plan: *plan, rest: clip, gone: 0 }
    }

    /// The next piece, of at most `most` items: whole rows of leaves if any fit, else whole rows
    /// of cells, else part of one row. `None` at the end, or if `most` is 0.
    pub(crate) fn take(&mut self, most: u64) -> Option<Clip> {
        let piece = match &mut self.rest {
            Clip::Ids(ids) => {
                let start = ids.start;
                ids.start += most.min(ids.end - start);
                Clip::Ids(start..ids.start)
            }
            Clip::Cells(cells) if cells.is_empty() => return None,
            Clip::Cells(cells) if self.gone == 0 && most >= cells.width() => {
                let top = cells.rows.start;
                let mut end = top + (most / cells.width()).min(cells.height());
                if end < cells.rows.end && self.plan.top_of_leaves(end) > top {
                    end = self.plan.top_of_leaves(end);
                }
                cells.rows.start = end;
                Clip::Cells(Rect::new(top..end, cells.cols.clone()))
            }
            Clip::Cells(cells) => {
                let (row, left) = (cells.rows.start, cells.cols.start + self.gone);
                let count = most.min(cells.cols.end - left);
                self.gone += count;
                if self.gone == cells.width() {
                    (cells.rows.start, self.gone) = (row + 1, 0);
                }
                Clip::Cells(Rect::new(row..row + 1, left..left + count))
            }
        };
        (piece.item_count() > 0).then_some(piece)
    }
}
