//! Naming a run of quadrants, and cutting it into shorter ones.

use std::ops::Range;

use super::Plan;
use crate::engine::board::Area;

/// The quadrants that a traversal is about. The work stack never pushes the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clip {
    /// Those that meet these cells, in reading order.
    Cells(Area),
    /// Those that hold these IDs, in the order they are numbered.
    Ids(Range<u64>),
}

impl Clip {
    /// The number of cells, or of tiles.
    pub(in crate::engine) fn item_count(&self) -> u128 {
        match self {
            Self::Cells(cells) => cells.cell_count(),
            Self::Ids(ids) => (ids.end - ids.start).into(),
        }
    }

    /// Whether this part of `whole` has its first item, and whether it has its last.
    pub(in crate::engine) fn ends_shared_with(&self, whole: &Self) -> [bool; 2] {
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
    pub(in crate::engine) fn new(plan: &Plan, clip: Clip) -> Self {
        Self { plan: *plan, rest: clip, gone: 0 }
    }

    /// The next piece, of at most `most` items. `None` at the end, or if `most` is 0.
    ///
    /// Cells come as whole rows of leaves if any fit, else whole rows of cells, else part of one row.
    pub(in crate::engine) fn take(&mut self, most: u64) -> Option<Clip> {
        let rest = match &mut self.rest {
            Clip::Cells(cells) => cells,
            Clip::Ids(ids) => {
                let start = ids.start;
                ids.start += most.min(ids.end - start);
                return (start < ids.start).then_some(Clip::Ids(start..ids.start));
            }
        };
        let top = rest.rows.start;
        if rest.is_empty() || most == 0 {
            return None;
        }
        if self.gone == 0 && most >= rest.width() {
            let mut end = top + (most / rest.width()).min(rest.height());
            if end < rest.rows.end {
                end = self.plan.round_end(top..end);
            }
            rest.rows.start = end;
            return Some(Clip::Cells(Area::new(top..end, rest.cols.clone())));
        }
        let left = rest.cols.start + self.gone;
        let count = most.min(rest.cols.end - left);
        self.gone += count;
        if self.gone == rest.width() {
            rest.rows.start = top + 1;
            self.gone = 0;
        }
        Some(Clip::Cells(Area::new(top..top + 1, left..left + count)))
    }
}
