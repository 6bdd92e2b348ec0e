//! A frame of the work stack: a square, its ID range and its one covered cell.

use super::row_major;
use crate::board::{Board, Cell, Corner, Numbering, Rect, Tile, tiles_in_square};

/// A square of side 2^level with everything needed to tile it, whatever happens to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) origin: Cell,
    pub(crate) level: u32,
    /// The lowest ID among the square's own tiles.
    pub(crate) first_id: u64,
    /// The one cell that is already taken: by the hole, or by a larger square's centre tile.
    pub(crate) covered: Cell,
    pub(crate) covered_id: u64,
}

impl Square {
    pub(crate) fn whole(board: &Board) -> Self {
        Self {
            origin: Cell::default(),
            level: board.k(),
            first_id: 1,
            covered: board.hole(),
            covered_id: 0,
        }
    }

    pub(crate) fn side(&self) -> u64 {
        1 << self.level
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::square(self.origin, self.side())
    }

    /// The highest ID among the square's own tiles.
    pub(crate) fn last_id(&self, board: &Board) -> u64 {
        if board.numbering() == Numbering::RowMajor && self.level > 0 {
            return row_major::id(
                board.k(),
                self.origin.toward(Corner::BottomRight, self.side() - 2),
            );
        }
        self.first_id + tiles_in_square(self.level) - 1
    }

    /// The tile that covers one cell of each quadrant that has no covered cell yet.
    /// The level must be 1 or more.
    #[inline]
    pub(crate) fn centre_tile(&self, board: &Board) -> Tile {
        let half = self.side() / 2;
        let origin = self.origin.toward(Corner::BottomRight, half - 1);
        let id = match board.numbering() {
            Numbering::Preorder => self.first_id,
            Numbering::Postorder => self.last_id(board),
            Numbering::RowMajor => row_major::id(board.k(), origin),
        };
        let missing = Corner::new(self.covered.row > origin.row, self.covered.col > origin.col);
        Tile { id, origin, missing }
    }

    /// The quadrant in `corner`, once `centre` is laid.
    #[inline]
    pub(crate) fn quadrant(&self, board: &Board, centre: &Tile, corner: Corner) -> Self {
        let level = self.level - 1;
        let origin = self.origin.toward(corner, 1 << level);
        let in_earlier_quadrants = board.quadrants().rank(corner) * tiles_in_square(level);
        let first_id = match board.numbering() {
            Numbering::Preorder => self.first_id + 1 + in_earlier_quadrants,
            Numbering::Postorder => self.first_id + in_earlier_quadrants,
            Numbering::RowMajor => row_major::id(board.k(), origin),
        };
        let (covered, covered_id) = if corner == centre.missing {
            (self.covered, self.covered_id)
        } else {
            (centre.origin.toward(corner, 1), centre.id)
        };
        Self { origin, level, first_id, covered, covered_id }
    }
}
