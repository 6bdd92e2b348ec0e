//! Finding the tiles between two rows whose labels are shapes.

use super::boxes::Oddity;
use crate::engine::board::Cell;

pub(super) struct Shapes {
    /// The label of each shape.
    pub(super) labels: [u64; 4],
    /// Which cells of the latest two rows are in a tile.
    covered: [Vec<bool>; 2],
}

impl Shapes {
    pub(super) fn new(cols: usize, labels: [u64; 4]) -> Self {
        Self { labels, covered: [vec![false; cols], vec![false; cols]] }
    }

    /// Takes the row below `row`, and adds the cells that this leaves bare.
    pub(super) fn advance(&mut self, row: u64, rows: [&[u64]; 2], oddities: &mut Vec<Oddity>) {
        self.lay(rows.map(|labels| &labels[..self.covered[0].len()]));
        oddities.extend(self.last_row(row));
        self.covered.swap(0, 1);
        self.covered[1].fill(false);
    }

    /// The cells of the latest row that are in no tile, once nothing more can come below it.
    pub(super) fn last_row(&self, row: u64) -> Vec<Oddity> {
        let bare = (0..).zip(&self.covered[0]).filter(|(_, is_covered)| !**is_covered);
        bare.map(|(col, _)| Oddity::bare(Cell::new(row, col))).collect()
    }

    /// A cell that no earlier tile covers can only be the first cell of a tile of its shape.
    fn lay(&mut self, rows: [&[u64]; 2]) {
        for (col, &label) in rows[0].iter().enumerate() {
            if self.covered[0][col] {
                continue;
            }
            let Some(missing) = self.labels.iter().position(|&shape| shape == label) else {
                continue;
            };
            let cells = shape_from(missing, col);
            let is_free = |&(down, col): &(usize, usize)| {
                rows[down].get(col) == Some(&label) && !self.covered[down][col]
            };
            if cells.iter().all(is_free) {
                for (down, col) in cells {
                    self.covered[down][col] = true;
                }
            }
        }
    }
}

/// The cells, as rows down and columns, of a tile that lacks that corner and starts at `col`.
fn shape_from(missing: usize, col: usize) -> [(usize, usize); 3] {
    let right = (0, col + 1);
    let below = (1, col);
    match missing {
        0 => [(0, col), (1, col.wrapping_sub(1)), below],
        1 => [(0, col), below, (1, col + 1)],
        2 => [(0, col), right, (1, col + 1)],
        _ => [(0, col), right, below],
    }
}
