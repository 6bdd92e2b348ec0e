//! Leaf templates.
//!
//! Every square that does not hold the hole has its covered cell in a corner. So all the leaves
//! of a board are copies of five small boards, with a base added to each ID.

use super::{Clip, Square, WorkStack};
use crate::board::{Board, Cell, Corner, Numbering, tiles_in_square};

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

/// A leaf's IDs in row-major order. It is stamped in its turn, from templates that are tiny.
pub(super) fn grid_template<T: LocalId>(leaf: &Board) -> Vec<T> {
    debug_assert!(leaf.tile_count() <= tiles_in_square(MAX_LEAF_LEVEL));
    // Row-major IDs are not one range for each square, so no base would serve.
    let level = if leaf.numbering() == Numbering::RowMajor { leaf.k() } else { leaf.k().min(3) };
    let side = leaf.side() as usize;
    let index_of = |cell: Cell| cell.row as usize * side + cell.col as usize;
    let mut grid = vec![0; side * side + RUN_OVERREAD];
    let (mut stack, mut tiny) = (WorkStack::new(leaf, Clip::Cells(leaf.area())), Templates::new());
    while let Some(square) = stack.next_square(|square| square.level == level) {
        let slot = tiny.slot_for(leaf, &square, laid_tile_by_tile);
        let rows = grid[index_of(square.origin)..].chunks_mut(side);
        for (row, locals) in rows.zip(tiny.get(slot).chunks(1 << level)) {
            for (id, local) in row.iter_mut().zip(locals) {
                *id = square.first_id as u16 - 1 + local;
            }
        }
        grid[index_of(square.covered)] = square.covered_id as u16;
    }
    grid.into_iter().map(T::new).collect()
}

fn laid_tile_by_tile(board: &Board) -> Vec<u16> {
    let side = board.side() as usize;
    let mut grid = vec![0; side * side];
    for tile in board.tiles() {
        for cell in tile.cells() {
            grid[cell.row as usize * side + cell.col as usize] = tile.id as u16;
        }
    }
    grid
}
