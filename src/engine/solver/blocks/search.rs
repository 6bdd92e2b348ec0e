//! The tilings of one block of at most 11x11 cells, in a fixed order, and their colours.
//!
//! They are released bytes, so neither the order nor the colouring may change.

use foldhash::HashMap;

use crate::engine::board::{Cell, Corner};

pub(crate) const COLOURS: u8 = 4;
pub(crate) const MAX_SIDE: u64 = 11;

/// A set of cells, in row-major order from the lowest bit.
type Cells = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    pub(crate) rows: u64,
    pub(crate) cols: u64,
    pub(crate) hole: Option<Cell>,
}

/// A tile in a block. It is small because many tilings are kept.
#[derive(Clone, Copy)]
pub(crate) struct Laid {
    /// The top left cell of its box.
    pub(crate) row: u8,
    pub(crate) col: u8,
    pub(crate) missing: Corner,
    pub(crate) colour: u8,
}

/// Covers the first free cell with each shape in turn, and backs up when it has tried them all.
pub(crate) struct Search {
    block: Block,
    /// The ways to finish from each state that it has backed out of, so that it can skip them.
    ways: HashMap<u32, u64>,
    /// The number of tilings, once it has been through them all. It then keeps no dead ends.
    count: Option<u64>,
}

impl Search {
    pub(crate) fn new(block: Block) -> Self {
        Self { block, ways: HashMap::default(), count: None }
    }

    pub(crate) fn count(&mut self) -> u64 {
        self.count.unwrap_or_else(|| {
            let count = self.find(u64::MAX).err().expect("no block has 2^64 tilings");
            self.ways.retain(|_, ways| *ways > 0);
            self.ways.shrink_to_fit();
            *self.count.insert(count)
        })
    }

    /// The tiling that comes after `rank` others, with its tiles in order of first appearance.
    pub(crate) fn tiling(&mut self, rank: u64) -> Vec<Laid> {
        let mut tiles = self.find(rank).expect("the board was checked to have a tiling");
        self.block.colour(&mut tiles);
        tiles
    }

    pub(crate) fn state_count(&self) -> usize {
        self.ways.len()
    }

    /// If there are not so many tilings, their number.
    fn find(&mut self, rank: u64) -> Result<Vec<Laid>, u64> {
        let block = self.block;
        let whole: Cells = (1 << (block.rows * block.cols)) - 1;
        let mut covered = block.hole.map_or(0, |hole| 1 << (hole.row * block.cols + hole.col));
        // Each tile that is laid, and how many tilings were passed before it.
        let mut laid = Vec::<(Laid, u64)>::with_capacity((block.rows * block.cols / 3) as usize);
        let mut passed = 0;
        let mut first_to_try = 0;
        loop {
            if covered == whole {
                if passed == rank {
                    return Ok(laid.iter().map(|&(tile, _)| tile).collect());
                }
                passed += 1;
            }
            let mut candidates = Corner::ALL[first_to_try..]
                .iter()
                .filter_map(|&missing| block.on_first_free_cell(covered, missing));
            let holds_the_tiling = |&tile: &Laid| {
                let known = self.ways.get(&state(covered | block.cells(tile))).copied();
                let skipped = known.or(self.count.map(|_| 0)).filter(|&ways| ways <= rank - passed);
                passed += skipped.unwrap_or(0);
                skipped.is_none()
            };
            if let Some(tile) = candidates.find(holds_the_tiling) {
                covered |= block.cells(tile);
                laid.push((tile, passed));
                first_to_try = 0;
            } else {
                let (last, passed_before) = laid.pop().ok_or(passed)?;
                self.ways.insert(state(covered), passed - passed_before);
                covered ^= block.cells(last);
                first_to_try = last.missing as usize + 1;
            }
        }
    }
}

/// The first free cell, and which of the next are covered. No tile reaches beyond those.
fn state(covered: Cells) -> u32 {
    let first = covered.trailing_ones();
    first << 16 | u32::from((covered >> first) as u16)
}

impl Block {
    fn on_first_free_cell(self, covered: Cells, missing: Corner) -> Option<Laid> {
        let first = covered.trailing_ones() as u8;
        let cols = self.cols as u8;
        let col = (first % cols).checked_sub((missing == Corner::TopLeft).into())?;
        let tile = Laid { row: first / cols, col, missing, colour: 0 };
        let is_inside = tile.row + 1 < self.rows as u8 && col + 1 < cols;
        (is_inside && covered & self.cells(tile) == 0).then_some(tile)
    }

    fn cells(self, tile: Laid) -> Cells {
        let missing = Cell::default().toward(tile.missing, 1);
        let shape: Cells =
            (0b11 | 0b11 << self.cols) ^ 1 << (missing.row * self.cols + missing.col);
        shape << (u64::from(tile.row) * self.cols + u64::from(tile.col))
    }

    /// Gives each tile the lowest colour that no earlier neighbour has, and backs up where there is
    /// none. Four colours are enough for any map.
    fn colour(self, tiles: &mut [Laid]) {
        let left_edge: Cells = (0..self.rows).map(|row| 1 << (row * self.cols)).sum();
        let mut painted: [Cells; COLOURS as usize] = [0; _];
        let mut next = 0;
        let mut first_to_try = 0;
        while let Some(&tile) = tiles.get(next) {
            let cells = self.cells(tile);
            let beside = cells << 1 & !left_edge | (cells & !left_edge) >> 1;
            let around = beside | cells << self.cols | cells >> self.cols;
            let is_free = |&colour: &u8| painted[usize::from(colour)] & around == 0;
            if let Some(colour) = (first_to_try..COLOURS).find(is_free) {
                painted[usize::from(colour)] |= cells;
                tiles[next].colour = colour;
                next += 1;
                first_to_try = 0;
            } else {
                next -= 1;
                painted[usize::from(tiles[next].colour)] ^= self.cells(tiles[next]);
                first_to_try = tiles[next].colour + 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Too many for the exhaustive search in `tests/engine/variants.rs`, which has the smaller blocks.
    #[test]
    fn large_blocks_have_their_known_counts() {
        let count = |rows, cols, hole| Search::new(Block { rows, cols, hole }).count();
        assert_eq!(count(6, 11, None), 39_088);
        assert_eq!(count(8, 8, Some(Cell::new(0, 0))), 30_355);
        assert_eq!(count(11, 11, Some(Cell::new(5, 5))), 3_508_242_944);
    }
}
