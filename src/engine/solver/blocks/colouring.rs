//! The colours of a block's tiles. They are released bytes, so they may not change.

use super::block::{Block, Cells, Laid, MAX_SIDE};

/// Four colours are enough for any map.
pub(crate) const COLOURS: u8 = 4;

/// The first cell of every row, for each width of block.
const LEFT_EDGES: [Cells; MAX_SIDE as usize + 1] = {
    let mut edges = [0; _];
    let mut cols = 1;
    while cols < edges.len() {
        edges[cols] = ((1 << (MAX_SIDE as usize * cols)) - 1) / ((1 << cols) - 1);
        cols += 1;
    }
    edges
};

/// Gives each tile the lowest colour that no earlier neighbour has, and backs up where there is
/// none.
///
/// Returns how many of the first tiles it never backed up to. Those have the same colours in any
/// tiling that starts with them, unless that backs up to them, and may be passed as `settled`.
pub(super) fn colour(block: Block, tiles: &mut [Laid], settled: usize) -> usize {
    let left_edge = LEFT_EDGES[block.cols as usize];
    let mut painted: [Cells; COLOURS as usize] = [0; _];
    for &tile in &tiles[..settled] {
        painted[usize::from(tile.colour)] |= block.cells_of(tile);
    }
    let mut next = settled;
    let mut untouched = tiles.len();
    let mut first_to_try = 0;
    while let Some(&tile) = tiles.get(next) {
        let cells = block.cells_of(tile);
        let beside = cells << 1 & !left_edge | (cells & !left_edge) >> 1;
        let around = beside | cells << block.cols | cells >> block.cols;
        // A bit for each colour. Testing them all is quicker than a branch that cannot be foreseen.
        let mut free = 0u8;
        for (colour, cells) in painted.iter().enumerate() {
            free |= u8::from(cells & around == 0) << colour;
        }
        let colour = first_to_try + (free >> first_to_try).trailing_zeros() as u8;
        if colour < COLOURS {
            painted[usize::from(colour)] |= cells;
            tiles[next].colour = colour;
            next += 1;
            first_to_try = 0;
        } else {
            next -= 1;
            painted[usize::from(tiles[next].colour)] ^= block.cells_of(tiles[next]);
            first_to_try = tiles[next].colour + 1;
            untouched = untouched.min(next);
        }
    }
    untouched
}
