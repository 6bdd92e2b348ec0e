//! Finding the tiles between two rows where labels may repeat: as colours, or as shapes.

use crate::engine::board::Cell;

/// What is known of one cell.
#[derive(Clone, Copy, Default)]
struct CellCount {
    tiles: u8,
    /// Its neighbours of the same colour, less those that its tiles account for.
    stray_neighbours: i8,
}

pub(super) struct Patches {
    /// The labels of the four shapes. `None` for colours.
    pub(super) shapes: Option<[u64; 4]>,
    above: Vec<CellCount>,
    below: Vec<CellCount>,
}

impl Patches {
    pub(super) fn new(cols: usize, shapes: Option<[u64; 4]>) -> Self {
        Self {
            shapes,
            above: vec![CellCount::default(); cols],
            below: vec![CellCount::default(); cols],
        }
    }

    /// Takes the next row, and returns the cells of the one above that are not in exactly one tile.
    pub(super) fn advance(&mut self, row: u64, above: Option<&[u64]>, below: &[u64]) -> Vec<Cell> {
        let below = &below[..self.below.len()];
        if self.shapes.is_none() {
            for col in (1..below.len()).filter(|&col| below[col - 1] == below[col]) {
                self.below[col - 1].stray_neighbours += 1;
                self.below[col].stray_neighbours += 1;
            }
        }
        let mut odd = Vec::new();
        if let Some(above) = above {
            match self.shapes {
                Some(shapes) => self.lay_shapes(shapes, [&above[..below.len()], below]),
                None => self.lay_colours([above, below]),
            }
            odd.extend(self.odd_cells(row - 1));
        }
        std::mem::swap(&mut self.above, &mut self.below);
        self.below.fill(CellCount::default());
        odd
    }

    /// Of the latest row, once nothing more can come below it.
    pub(super) fn odd_cells(&self, row: u64) -> impl Iterator<Item = Cell> {
        let is_odd =
            |(_, tally): &(u64, &CellCount)| tally.tiles != 1 || tally.stray_neighbours != 0;
        (0..).zip(&self.above).filter(is_odd).map(move |(col, _)| Cell::new(row, col))
    }

    fn tally(&mut self, (down, col): (usize, usize)) -> &mut CellCount {
        if down == 0 { &mut self.above[col] } else { &mut self.below[col] }
    }

    /// A tile is a box with exactly three equal labels, and no other equal label beside them.
    fn lay_colours(&mut self, labels: [&[u64]; 2]) {
        for col in 0..self.above.len() {
            if labels[0][col] != labels[1][col] {
                continue;
            }
            self.above[col].stray_neighbours += 1;
            self.below[col].stray_neighbours += 1;
            // Each tile has one such upright pair, and its third cell is to one side.
            for side in [col.wrapping_sub(1), col + 1] {
                let is_same =
                    |down: usize| side < self.above.len() && labels[down][side] == labels[0][col];
                if is_same(0) != is_same(1) {
                    let down = usize::from(is_same(1));
                    for (cell, neighbours) in
                        [((down, col), 2), ((1 - down, col), 1), ((down, side), 1)]
                    {
                        let tally = self.tally(cell);
                        tally.tiles += 1;
                        tally.stray_neighbours -= neighbours;
                    }
                }
            }
        }
    }

    /// A cell that no earlier tile covers can only be the first cell of a tile of its shape.
    fn lay_shapes(&mut self, shapes: [u64; 4], labels: [&[u64]; 2]) {
        for (col, &label) in labels[0].iter().enumerate() {
            let Some(missing) = shapes.iter().position(|&shape| shape == label) else { continue };
            let cells = shape_from(missing, col);
            let fits = |&(down, col): &(usize, usize)| labels[down].get(col) == Some(&label);
            if cells.iter().all(|cell| fits(cell) && self.tally(*cell).tiles == 0) {
                cells.into_iter().for_each(|cell| self.tally(cell).tiles = 1);
            }
        }
    }
}

/// The cells, as rows down and columns, of a tile that lacks that corner and starts at `col`.
fn shape_from(missing: usize, col: usize) -> [(usize, usize); 3] {
    let right = (0, col + 1);
    let below = (1, col);
    match missing {
        0 => [(0, col), (1, col.wrapping_sub(1)), below],
        1 => [(0, col), below, (1, col + 1)],
        2 => [(0, col), right, (1, col + 1)],
        _ => [(0, col), right, below],
    }
}
