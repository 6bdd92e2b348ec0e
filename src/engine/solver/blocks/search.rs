//! A block's first tiling, which takes no counting.

use foldhash::HashSet;

use super::block::{Block, Cells, Laid};
use crate::engine::board::Corner;

/// Covers the first free cell with each shape in turn, and backs up when it has tried them all.
/// The block must have a tiling.
pub(super) fn first_tiling(block: Block) -> Vec<Laid> {
    let mut covered: Cells = block.hole_index().map_or(0, |hole| 1 << hole);
    let mut tiles = Vec::with_capacity(block.tile_count());
    let mut dead_ends = HashSet::default();
    let mut first_to_try = 0;
    while tiles.len() < block.tile_count() {
        let first_free = covered.trailing_ones() as u8;
        let (row, col) = (first_free / block.cols as u8, first_free % block.cols as u8);
        let mut candidates =
            Corner::ALL[first_to_try..].iter().map(|&missing| Laid::starting_at(row, col, missing));
        let may_lead_on = |&tile: &Laid| {
            block.contains(tile)
                && covered & block.cells_of(tile) == 0
                && !dead_ends.contains(&(covered | block.cells_of(tile)))
        };
        if let Some(tile) = candidates.find(may_lead_on) {
            covered |= block.cells_of(tile);
            tiles.push(tile);
            first_to_try = 0;
        } else {
            dead_ends.insert(covered);
            let last = tiles.pop().expect("the board was checked to have a tiling");
            covered ^= block.cells_of(last);
            first_to_try = last.missing as usize + 1;
        }
    }
    tiles
}
