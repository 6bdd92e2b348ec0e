//! One L-shaped tile.

use std::fmt;

use super::{Cell, Corner};

/// A numbered tile: three cells of a 2x2 box. Prints as `id r1 c1 r2 c2 r3 c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) cover: Cover,
    /// The top left cell of the box.
    pub(crate) origin: Cell,
}

/// All that a cell can show of the tile that covers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cover {
    /// 0 for the hole, whose other fields mean nothing.
    pub(in crate::engine) id: u64,
    /// From 0. Tiles that share an edge differ.
    pub(in crate::engine) colour: u8,
    /// The cell of the box that the tile leaves out.
    pub(in crate::engine) missing: Corner,
}

impl Cover {
    pub(in crate::engine) const HOLE: Self = Self { id: 0, colour: 0, missing: Corner::TopLeft };
}

impl Tile {
    /// The tile's number, from 1.
    pub fn id(&self) -> u64 {
        self.cover.id
    }

    /// The tile's orientation: the corner of its 2x2 box that it leaves out.
    pub fn missing_corner(&self) -> Corner {
        self.cover.missing
    }

    /// Its [colour](crate::TileMark::Colour), from 1. Tiles that share an edge differ.
    pub fn colour(&self) -> u8 {
        self.cover.colour + 1
    }

    /// The three cells, in row-major order.
    pub fn cells(&self) -> [Cell; 3] {
        [0, 1, 2].map(|index| {
            // From the missing corner on, each cell is one corner later.
            let skipped = usize::from(index >= self.cover.missing as usize);
            self.origin.toward(Corner::ALL[index + skipped], 1)
        })
    }

    /// The cell that touches both others.
    pub(in crate::engine) fn elbow(&self) -> Cell {
        self.origin.toward(self.cover.missing.opposite(), 1)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id())?;
        self.cells().iter().try_for_each(|cell| write!(f, " {} {}", cell.row, cell.col))
    }
}

/// Whether these are three different cells of one 2x2 box.
pub(crate) fn is_l([a, b, c]: [Cell; 3]) -> bool {
    let are_near =
        |p: Cell, q: Cell| p != q && p.row.abs_diff(q.row) <= 1 && p.col.abs_diff(q.col) <= 1;
    are_near(a, b) && are_near(b, c) && are_near(a, c)
}
