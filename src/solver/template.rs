//! Leaf templates.
//!
//! Every square that does not hold the hole has its covered cell in a corner. So all the leaves
//! of a board are copies of five small boards, with a base added to each ID.

use super::Square;
use crate::board::{Board, Cell, Corner, tiles_in_square};

/// 128x128 is the largest leaf whose IDs, 5,461 of them, fit four decimal digits.
pub(crate) const MAX_LEAF_LEVEL: u32 = 7;
/// How many entries past the end of a run a vector kernel may read.
pub(crate) const RUN_OVERREAD: usize = 4;

/// Large leaves spread the cost of each run; small ones are quicker to build.
pub(crate) fn leaf_level(board: &Board) -> u32 {
    match board.k() {
        k @ 0..=5 => k,
        6..=9 => 5,
        10..=11 => 6,
        _ => MAX_LEAF_LEVEL,
    }
}

/// An ID within a leaf, in whichever form its consumer adds to fastest.
pub(crate) trait LocalId: Copy {
    fn new(id: u16) -> Self;
    fn get(self) -> u16;
}

impl LocalId for u16 {
    fn new(id: u16) -> Self {
        id
    }

    fn get(self) -> u16 {
        self
    }
}

/// The five templates of one board, each built when first needed.
pub(crate) struct Templates<T> {
    /// One for each corner, then the hole's.
    slots: [Vec<T>; 5],
}

impl<T> Templates<T> {
    pub(crate) fn new() -> Self {
        Self { slots: Default::default() }
    }

    /// The slot of the template for `leaf`. `build` gets the leaf as a board of its own.
    pub(crate) fn slot_for(
        &mut self,
        board: &Board,
        leaf: &Square,
        build: impl FnOnce(&Board) -> Vec<T>,
    ) -> usize {
        let covered =
            Cell::new(leaf.covered.row - leaf.origin.row, leaf.covered.col - leaf.origin.col);
        let slot = match leaf.covered_id {
            0 => Corner::ALL.len(),
            _ => Corner::new(covered.row > 0, covered.col > 0) as usize,
        };
        if self.slots[slot].is_empty() {
            self.slots[slot] = build(&board.miniature(leaf.level, covered));
        }
        slot
    }

    pub(crate) fn get(&self, slot: usize) -> &[T] {
        &self.slots[slot]
    }
}

/// A small board's IDs in row-major order.
pub(super) fn grid_template<T: LocalId>(leaf: &Board) -> Vec<T> {
    debug_assert!(leaf.tile_count() <= tiles_in_square(MAX_LEAF_LEVEL));
    let side = leaf.side() as usize;
    let mut grid = vec![T::new(0); side * side + RUN_OVERREAD];
    for tile in leaf.tiles() {
        let id = T::new(tile.id as u16);
        for cell in tile.cells() {
            grid[cell.row as usize * side + cell.col as usize] = id;
        }
    }
    grid
}
