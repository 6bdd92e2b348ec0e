//! A frame of the work stack.

use crate::board::{Cell, Cover, Rect, tiles_in};

/// A part of the board with everything needed to tile it, whatever happens to the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quadrant {
    pub(crate) origin: Cell,
    pub(crate) rows: u64,
    pub(crate) cols: u64,
    /// How many more times it can be split.
    pub(super) level: u32,
    /// The lowest ID among its tiles.
    pub(crate) first_id: u64,
    /// The one cell that its tiles leave out: the hole, or part of a larger square's centre tile.
    pub(crate) taken: Option<Cell>,
    pub(super) taken_by: Cover,
}

impl Quadrant {
    #[inline]
    pub(crate) fn area(&self) -> Rect {
        let Cell { row, col } = self.origin;
        Rect::new(row..row + self.rows, col..col + self.cols)
    }

    #[inline]
    pub(crate) fn tile_count(&self) -> u64 {
        tiles_in(self.rows, self.cols)
    }
}
