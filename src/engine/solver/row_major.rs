//! Row-major IDs in closed form.
//!
//! A tile first appears in the top row of its 2x2 box, and where the boxes are does not depend on
//! the hole. The boxes that start in one row are the centres of all the squares of one level that
//! the row crosses, so the boxes before a tile can be counted without visiting them.

use crate::engine::board::Cell;

/// The level of the squares whose centre boxes start in `row`.
pub(super) fn level_in_row(row: u64) -> u32 {
    row.trailing_ones() + 1
}

/// The tiles whose boxes start above `row`.
///
/// Level l has 2^(k - l) boxes in each of `row / 2^l` rows, rounded to the nearest. Summed for each
/// bit of `row`, those terms come to a third of the cells above it plus its k bits in reverse.
pub(super) fn tiles_above(k: u32, row: u64) -> u64 {
    ((row << k) + row.reverse_bits().unbounded_shr(64 - k)) / 3
}

/// The ID of the tile whose box has `origin` at its top left.
pub(super) fn id(k: u32, origin: Cell) -> u64 {
    1 + tiles_above(k, origin.row) + (origin.col >> level_in_row(origin.row))
}

/// The row in which the box of tile `id` starts, and the left edge of the square around it.
pub(super) fn locate(k: u32, id: u64) -> Cell {
    let row = (0..k).rev().fold(0, |row, bit| {
        let lower = row | 1 << bit;
        if tiles_above(k, lower) < id { lower } else { row }
    });
    Cell::new(row, (id - 1 - tiles_above(k, row)) << level_in_row(row))
}

/// How to turn the IDs in one row of a leaf's template into the board's. They lie in two ranges:
/// of the boxes that start in the row above, and of those that start in this one.
#[derive(Clone, Copy)]
pub(crate) struct TwoRanges {
    /// The lowest local ID of the second range.
    pub(in crate::engine) first_own: u16,
    /// What is added to the local IDs of each range.
    pub(in crate::engine) bases: [u64; 2],
    /// No ID of each range is lower, and none is higher.
    pub(in crate::engine) first_ids: [u64; 2],
    pub(in crate::engine) last_ids: [u64; 2],
}

impl TwoRanges {
    pub(in crate::engine) fn id(&self, local: u16) -> u64 {
        self.bases[usize::from(local >= self.first_own)] + u64::from(local)
    }
}

/// What the [`TwoRanges`] of all the leaves along one row share.
pub(super) struct RowIds {
    /// Those of a leaf at the left edge.
    first: TwoRanges,
    levels: [u32; 2],
}

impl RowIds {
    pub(super) fn new(k: u32, leaf_level: u32, row: u64) -> Self {
        let local = row % (1 << leaf_level);
        // No box of a leaf's own starts above its first row.
        let rows = [row - local.min(1), row];
        let in_leaf = |row: u64| tiles_above(leaf_level, row % (1 << leaf_level));
        let levels = rows.map(level_in_row);
        let first = TwoRanges {
            first_own: in_leaf(row) as u16 + 1,
            bases: rows.map(|row| tiles_above(k, row) - in_leaf(row)),
            first_ids: rows.map(|row| tiles_above(k, row) + 1),
            last_ids: rows.map(|row| tiles_above(k, row) + (1 << leaf_level >> level_in_row(row))),
        };
        Self { first, levels }
    }

    /// For the leaf whose left edge is `col`.
    #[inline]
    pub(super) fn at(&self, col: u64) -> TwoRanges {
        let shifted = |ids: [u64; 2]| [0, 1].map(|range| ids[range] + (col >> self.levels[range]));
        TwoRanges {
            bases: shifted(self.first.bases),
            first_ids: shifted(self.first.first_ids),
            last_ids: shifted(self.first.last_ids),
            ..self.first
        }
    }
}
