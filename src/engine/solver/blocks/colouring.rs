//! The colours of a block's tiles. They are released bytes, so they may not change.

use super::block::{Block, Cells, Laid, MAX_SIDE};

/// Four colours are enough for any map.
pub(in crate::engine) const COLOURS: u8 = 4;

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

/// Colours one tiling of a block after another, and keeps what they have in common.
pub(super) struct Colouring {
    block: Block,
    /// The cells of each colour.
    painted: [Cells; COLOURS as usize],
    /// The cells and the colour of each tile that has one.
    coloured: Vec<(Cells, u8)>,
    /// How many of the first tiles the search never backed up to. Each has the lowest colour that
    /// those before it allow, so another tiling that starts with them may go on from there.
    settled: usize,
}

impl Colouring {
    pub(super) fn new(block: Block) -> Self {
        Self {
            block,
            painted: [0; _],
            coloured: Vec::with_capacity(block.tile_count()),
            settled: 0,
        }
    }

    /// Gives each tile the lowest colour that no earlier neighbour has, and backs up where there is
    /// none. The first `unchanged` tiles must be as the call before left them. Returns how many of
    /// the first tiles it left alone.
    pub(super) fn colour(&mut self, tiles: &mut [Laid], unchanged: usize) -> usize {
        while self.coloured.len() > self.settled.min(unchanged) {
            self.take_back();
        }
        let left_alone = self.coloured.len();
        self.settled = tiles.len();
        let mut first_to_try = 0;
        while let Some(tile) = tiles.get_mut(self.coloured.len()) {
            let cells = self.block.cells_of(*tile);
            tile.colour =
                first_to_try + (self.free_colours(cells) >> first_to_try).trailing_zeros() as u8;
            if tile.colour < COLOURS {
                self.painted[usize::from(tile.colour)] |= cells;
                self.coloured.push((cells, tile.colour));
                first_to_try = 0;
            } else {
                first_to_try = self.take_back() + 1;
                self.settled = self.settled.min(self.coloured.len());
            }
        }
        left_alone.min(self.settled)
    }

    /// A bit for each colour that no neighbour of `cells` has.
    #[inline]
    fn free_colours(&self, cells: Cells) -> u8 {
        let cols = self.block.cols as usize;
        let left_edge = LEFT_EDGES[cols];
        let beside = cells << 1 & !left_edge | (cells & !left_edge) >> 1;
        let around = beside | cells << cols | cells >> cols;
        // Testing them all is quicker than a branch that cannot be foreseen.
        let mut free = 0;
        for (colour, cells) in self.painted.iter().enumerate() {
            free |= u8::from(cells & around == 0) << colour;
        }
        free
    }

    /// Takes the colour from the last tile that has one, and returns it.
    fn take_back(&mut self) -> u8 {
        let (cells, colour) = self.coloured.pop().expect("four colours are enough");
        self.painted[usize::from(colour)] ^= cells;
        colour
    }
}
