//! A block of at most 11x11 cells, and the order of its tilings.
//!
//! A tiling covers the first free cell, in reading order, again and again. There are four shapes to
//! do that with, and tilings are ordered by those choices, as words are by their letters. The order
//! decides released bytes, so it may not change.

use crate::engine::board::{Cell, Corner, TileMark};

/// The side of every block but the fat ones.
pub(in crate::engine) const UNIT: u64 = 6;
pub(super) const MAX_SIDE: u64 = 11;

/// A set of a block's cells, in row-major order from the lowest bit.
pub(super) type Cells = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) hole: Option<Cell>,
}

/// A tile in a block. It is small because many tilings are kept.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    /// The top left cell of its box.
    pub(super) row: u8,
    pub(super) col: u8,
    pub(super) missing: Corner,
    pub(super) colour: u8,
}

impl Laid {
    /// The tile of that shape whose first cell in reading order is `(row, col)`.
    #[inline]
    pub(super) fn starting_at(row: u8, col: u8, missing: Corner) -> Self {
        let col = col.wrapping_sub((missing == Corner::TopLeft).into());
        Self { row, col, missing, colour: 0 }
    }
}

impl Block {
    pub(super) fn cell_count(self) -> usize {
        (self.rows * self.cols) as usize
    }

    pub(super) fn tile_count(self) -> usize {
        self.cell_count() / 3
    }

    /// The hole's place among the cells, in row-major order.
    pub(super) fn hole_index(self) -> Option<usize> {
        self.hole.map(|hole| (hole.row * self.cols + hole.col) as usize)
    }

    pub(super) fn contains(self, tile: Laid) -> bool {
        u64::from(tile.row) + 1 < self.rows && u64::from(tile.col) + 1 < self.cols
    }

    /// The cells of a tile whose box is at the block's top left.
    #[inline]
    pub(super) fn shape(self, missing: Corner) -> u32 {
        let left_out = Cell::default().toward(missing, 1);
        (0b11 | 0b11 << self.cols) ^ 1 << (left_out.row * self.cols + left_out.col)
    }

    /// The index of the top left cell of a tile's box.
    #[inline]
    fn corner_of(self, tile: Laid) -> usize {
        usize::from(tile.row) * self.cols as usize + usize::from(tile.col)
    }

    #[inline]
    pub(super) fn cells_of(self, tile: Laid) -> Cells {
        Cells::from(self.shape(tile.missing)) << self.corner_of(tile)
    }

    /// Gives the cells of the tiles from `first` on their value: the tile's number from 1, or its
    /// letter from 0.
    pub(super) fn paint(self, tiles: &[Laid], first: usize, mark: TileMark, cells: &mut [u8]) {
        let cols = self.cols as usize;
        let offsets_by_shape =
            [[1, cols, cols + 1], [0, cols, cols + 1], [0, 1, cols + 1], [0, 1, cols]];
        for (number, &tile) in (first as u8 + 1..).zip(&tiles[first..]) {
            let value = match mark {
                TileMark::Id => number,
                TileMark::Colour => tile.colour,
                TileMark::Shape => tile.missing as u8,
            };
            for offset in offsets_by_shape[tile.missing as usize] {
                cells[self.corner_of(tile) + offset] = value;
            }
        }
    }
}
