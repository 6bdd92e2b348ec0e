//! The validated problem: size, hole and numbering, and ways to name a part of it.

mod cell;
mod numbering;
mod shard;
mod tile;
mod window;

pub use cell::Cell;
pub(crate) use cell::Corner;
pub use numbering::{Numbering, QuadrantOrder};
pub use shard::Shard;
pub use tile::Tile;
pub(crate) use window::Rect;
pub use window::Window;

use crate::error::{Error, Result};

/// The largest board whose IDs fit 64 bits.
const MAX_K: u32 = 32;
/// Sizing row-major output takes time in proportion to the side, not to k.
const MAX_ROW_MAJOR_K: u32 = 16;

/// A 2^k by 2^k board that lacks one cell, and the way its tiles are numbered.
///
/// A board is a few words of description. Its cells are computed when they are asked for.
///
/// ```
/// use tromino::{Board, Cell};
///
/// let board = Board::new(3, Cell::new(1, 2))?;
/// assert_eq!((board.side(), board.tile_count()), (8, 21));
/// assert!(Board::new(3, Cell::new(8, 0)).is_err());
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    k: u32,
    hole: Cell,
    quadrants: QuadrantOrder,
    numbering: Numbering,
}

impl Board {
    /// A board of side 2^k, for k from 0 to 32, with the default numbering.
    pub fn new(k: u32, hole: Cell) -> Result<Self> {
        Self::from_typed_k(k.into(), hole)
    }

    /// A board of the given side, which must be a power of two.
    pub fn from_side(side: u64, hole: Cell) -> Result<Self> {
        if !side.is_power_of_two() || side.ilog2() > MAX_K {
            return Err(Error::BadSide { side });
        }
        Self::new(side.ilog2(), hole)
    }

    /// As [`Board::new`], for a k read from text, which may be any number.
    pub(crate) fn from_typed_k(k: u64, hole: Cell) -> Result<Self> {
        if k > MAX_K.into() {
            return Err(Error::KTooLarge { k });
        }
        let (quadrants, numbering) = Default::default();
        Self { k: k as u32, hole, quadrants, numbering }.with_hole(hole)
    }

    /// The same board with another hole.
    pub fn with_hole(self, hole: Cell) -> Result<Self> {
        self.check_cell(hole)?;
        Ok(Self { hole, ..self })
    }

    /// Numbers the quadrants in another order. [`Numbering::RowMajor`] takes no notice of it.
    #[must_use]
    pub fn with_quadrants(self, quadrants: QuadrantOrder) -> Self {
        Self { quadrants, ..self }
    }

    /// Numbers the tiles another way. [`Numbering::RowMajor`] is refused above k = 16.
    pub fn with_numbering(self, numbering: Numbering) -> Result<Self> {
        if numbering == Numbering::RowMajor && self.k > MAX_ROW_MAJOR_K {
            return Err(Error::limit(format!(
                "row-major numbering goes up to k = {MAX_ROW_MAJOR_K}, not {}; \
                 preorder and postorder go up to {MAX_K}",
                self.k
            )));
        }
        Ok(Self { numbering, ..self })
    }

    /// The exponent of the side.
    pub fn k(&self) -> u32 {
        self.k
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> u64 {
        1 << self.k
    }

    /// The cell that no tile covers.
    pub fn hole(&self) -> Cell {
        self.hole
    }

    /// The number of tiles, which is also the largest ID.
    pub fn tile_count(&self) -> u64 {
        tiles_in_square(self.k)
    }

    pub(crate) fn quadrants(&self) -> &QuadrantOrder {
        &self.quadrants
    }

    pub(crate) fn numbering(&self) -> Numbering {
        self.numbering
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(0..self.side(), 0..self.side())
    }

    /// A square of this board as a board of its own, numbered alike.
    pub(crate) fn miniature(&self, k: u32, hole: Cell) -> Self {
        Self { k, hole, ..*self }
    }

    /// The same board with its hole at the top left, and with it at the bottom right.
    pub(crate) fn with_extreme_holes(&self) -> [Self; 2] {
        [0, self.side() - 1].map(|end| self.miniature(self.k, Cell::new(end, end)))
    }

    pub(crate) fn check_cell(&self, cell: Cell) -> Result<()> {
        if self.area().contains(cell) {
            return Ok(());
        }
        Err(Error::OffBoard { row: cell.row, col: cell.col, side: self.side() })
    }
}

/// T(level) = (4^level - 1) / 3, which in binary is `01` repeated `level` times.
pub(crate) fn tiles_in_square(level: u32) -> u64 {
    0x5555_5555_5555_5555_u64.unbounded_shr(64 - 2 * level)
}
