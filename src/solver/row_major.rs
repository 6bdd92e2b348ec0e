//! Row-major IDs in closed form.
//!
//! A tile first appears in the top row of its 2x2 box, and where the boxes are does not depend on
//! the hole. The boxes that start in one row are the centres of all the squares of one level that
//! the row crosses, so counting the boxes before a tile takes one term for each level.

use crate::board::Cell;

/// The level of the squares whose centre boxes start in `row`.
pub(super) fn level_in_row(row: u64) -> u32 {
    row.trailing_ones() + 1
}

fn tiles_above(k: u32, row: u64) -> u64 {
    (1..=k).map(|level| ((row + (1 << (level - 1))) >> level) << (k - level)).sum()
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

/// Turns the IDs in one row of a leaf's template into the board's.
pub(super) struct Renumbering {
    /// Lower local IDs belong to boxes that start in the row above.
    first_own: u64,
    own_shift: u64,
    above_shift: u64,
}

impl Renumbering {
    pub(super) fn new(k: u32, leaf_level: u32, leaf_origin: Cell, local_row: u64) -> Self {
        let first_local = |row| id(leaf_level, Cell::new(row, 0));
        let shift =
            |row| id(k, Cell::new(leaf_origin.row + row, leaf_origin.col)) - first_local(row);
        Self {
            first_own: first_local(local_row),
            own_shift: shift(local_row),
            above_shift: shift(local_row.saturating_sub(1)),
        }
    }

    pub(super) fn apply(&self, local_id: u64) -> u64 {
        local_id + if local_id >= self.first_own { self.own_shift } else { self.above_shift }
    }
}
