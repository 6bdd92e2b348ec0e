//! One L-shaped tile.

use std::fmt;

use super::{Cell, Corner};

/// A numbered tile: three cells of a 2x2 box. Prints as `id r1 c1 r2 c2 r3 c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) id: u64,
    /// The top left cell of the box.
    pub(crate) origin: Cell,
    /// The cell of the box that the tile leaves out.
    pub(crate) missing: Corner,
}

impl Tile {
    /// The tile's number, from 1.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The three cells, in row-major order.
    pub fn cells(&self) -> [Cell; 3] {
        [0, 1, 2].map(|index| {
            let corner = Corner::ALL[index + usize::from(index >= self.missing as usize)];
            self.origin.toward(corner, 1)
        })
    }

    /// The cell that touches both others.
    pub(crate) fn elbow(&self) -> Cell {
        self.origin.toward(self.missing.opposite(), 1)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id)?;
        self.cells().iter().try_for_each(|cell| write!(f, " {} {}", cell.row, cell.col))
    }
}
