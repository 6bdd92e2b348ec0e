//! A frame of the work stack.

use crate::engine::board::{Area, Cell, Cover, Size, tiles_in};

/// A part of the board with everything needed to tile it, whatever happens to the others.
#[derive(Clone, Copy, Debug)]
pub struct Quadrant {
    pub(in crate::engine) origin: Cell,
    pub(in crate::engine) rows: u64,
    pub(in crate::engine) cols: u64,
    /// How many more times it can be split.
    pub(super) level: u32,
    /// The lowest ID among its tiles.
    pub(in crate::engine) first_id: u64,
    /// The one cell that is the hole, or part of a larger square's centre tile; and which of those.
    pub(in crate::engine) taken: Option<Cell>,
    pub(super) taken_by: Cover,
}

impl Quadrant {
    /// Its top left cell.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols).expect("no empty quadrant is pushed")
    }

    /// The cell that its tiles leave out, if any: the hole, or part of a larger square's tile.
    pub fn taken(&self) -> Option<Cell> {
        self.taken
    }

    #[inline]
    pub(in crate::engine) fn area(&self) -> Area {
        let Cell { row, col } = self.origin;
        Area::new(row..row + self.rows, col..col + self.cols)
    }

    #[inline]
    pub(in crate::engine) fn tile_count(&self) -> u64 {
        tiles_in(self.rows, self.cols)
    }
}
