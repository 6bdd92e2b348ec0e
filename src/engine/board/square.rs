//! The classic board.

use std::ops::Deref;

use super::{Cell, Numbering, Problem, QuadrantOrder, Rectangle, Size};
use crate::support::error::Result;

/// A 2^k by 2^k board that lacks one cell, and the way its tiles are numbered.
///
/// A board is a few words of description. Its cells are computed when they are asked for. It
/// has all the methods of a [`Rectangle`], which is for other sizes too.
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
pub struct Board(pub(crate) Rectangle);

impl Board {
    /// A board of side 2^k, for k from 0 to 32, with the default numbering.
    pub fn new(k: u32, hole: Cell) -> Result<Self> {
        Rectangle::new(Size::from_k(k)?, Some(hole)).map(Self)
    }

    /// A board of the given side, which must be a power of two.
    pub fn from_side(side: u64, hole: Cell) -> Result<Self> {
        Rectangle::new(Size::from_side(side)?, Some(hole)).map(Self)
    }

    /// The same board with another hole.
    pub fn with_hole(self, hole: Cell) -> Result<Self> {
        let mut board = self.0;
        board.problem = Problem::new(board.size(), Some(hole))?;
        Ok(Self(board))
    }

    /// Numbers the quadrants in another order. [`Numbering::RowMajor`] takes no notice of it.
    #[must_use]
    pub fn with_quadrants(self, quadrants: QuadrantOrder) -> Self {
        Self(self.0.with_quadrants(quadrants))
    }

    /// Numbers the tiles another way. [`Numbering::RowMajor`] is refused above k = 16.
    pub fn with_numbering(self, numbering: Numbering) -> Result<Self> {
        self.0.with_numbering(numbering).map(Self)
    }

    /// As [`Rectangle::with_variant`].
    pub fn with_variant(self, variant: u64) -> Result<Self> {
        self.0.with_variant(variant).map(Self)
    }

    /// The exponent of the side.
    pub fn k(&self) -> u32 {
        self.side().ilog2()
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> u64 {
        self.0.size().rows()
    }

    /// The cell that no tile covers.
    pub fn hole(&self) -> Cell {
        self.0.hole().expect("a 2^k square has a tiling only with a hole")
    }
}

impl Deref for Board {
    type Target = Rectangle;

    fn deref(&self) -> &Rectangle {
        &self.0
    }
}
