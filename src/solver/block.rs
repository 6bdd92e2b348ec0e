//! The tiling of one block of at most 11x11 cells, by search, and its colours.
//!
//! Each is the first that its search finds. They are released bytes, so neither order may change.

use std::sync::OnceLock;

use foldhash::HashSet;

use crate::board::{Cell, Corner, Cover, Tile};

pub(super) const COLOURS: u8 = 4;
const MAX_SIDE: usize = 11;

/// A set of cells, in row-major order from the lowest bit.
type Cells = u128;
/// For one size: the tiles with no hole, and then with each hole.
type Tilings = Box<[OnceLock<Vec<Tile>>]>;

/// The tiles in order of first appearance, numbered from 1. The block must have a tiling.
pub(super) fn tiles(rows: u64, cols: u64, hole: Option<Cell>) -> &'static [Tile] {
    static FOUND: [[OnceLock<Tilings>; MAX_SIDE]; MAX_SIDE] =
        [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE];
    let of_this_size = FOUND[rows as usize - 1][cols as usize - 1]
        .get_or_init(|| (0..=rows * cols).map(|_| OnceLock::new()).collect());
    let slot = hole.map_or(0, |hole| 1 + hole.row * cols + hole.col);
    of_this_size[slot as usize].get_or_init(|| {
        let mut tiles = Block { rows, cols }.search(hole);
        colour(&mut tiles);
        tiles
    })
}

struct Block {
    rows: u64,
    cols: u64,
}

impl Block {
    /// Covers the first free cell with each orientation in turn, and backs up from a dead end.
    fn search(&self, hole: Option<Cell>) -> Vec<Tile> {
        let mut covered = hole.map_or(0, |hole| self.bit(hole));
        let mut dead_ends = HashSet::default();
        let (mut laid, mut first_to_try) = (Vec::<Tile>::new(), 0);
        while u64::from(covered.count_ones()) < self.rows * self.cols {
            let id = laid.len() as u64 + 1;
            let mut candidates = Corner::ALL[first_to_try..]
                .iter()
                .filter_map(|&missing| self.on_first_free_cell(covered, id, missing));
            if let Some(tile) =
                candidates.find(|tile| !dead_ends.contains(&(covered | self.cells(tile))))
            {
                covered |= self.cells(&tile);
                laid.push(tile);
                first_to_try = 0;
            } else {
                dead_ends.insert(covered);
                let last = laid.pop().expect("the board was checked to have a tiling");
                covered ^= self.cells(&last);
                first_to_try = last.cover.missing as usize + 1;
            }
        }
        laid
    }

    fn on_first_free_cell(&self, covered: Cells, id: u64, missing: Corner) -> Option<Tile> {
        let first = u64::from(covered.trailing_ones());
        let left = (first % self.cols).checked_sub((missing == Corner::TopLeft).into())?;
        let origin = Cell::new(first / self.cols, left);
        let tile = Tile { origin, cover: Cover { id, colour: 0, missing } };
        let is_inside = origin.row + 1 < self.rows && origin.col + 1 < self.cols;
        (is_inside && covered & self.cells(&tile) == 0).then_some(tile)
    }

    fn bit(&self, cell: Cell) -> Cells {
        1 << (cell.row * self.cols + cell.col)
    }

    fn cells(&self, tile: &Tile) -> Cells {
        tile.cells().into_iter().map(|cell| self.bit(cell)).sum()
    }
}

/// Gives each tile the lowest colour that no earlier neighbour has, and backs up where there is
/// none. Four colours are enough for any map.
fn colour(tiles: &mut [Tile]) {
    let (mut next, mut first_to_try) = (0, 0);
    while next < tiles.len() {
        let (earlier, tile) = (&tiles[..next], &tiles[next]);
        let is_free = |&colour: &u8| {
            !earlier.iter().any(|other| other.cover.colour == colour && share_an_edge(tile, other))
        };
        if let Some(colour) = (first_to_try..COLOURS).find(is_free) {
            tiles[next].cover.colour = colour;
            (next, first_to_try) = (next + 1, 0);
        } else {
            next -= 1;
            first_to_try = tiles[next].cover.colour + 1;
        }
    }
}

fn share_an_edge(a: &Tile, b: &Tile) -> bool {
    let are_next = |p: &Cell, q: &Cell| p.row.abs_diff(q.row) + p.col.abs_diff(q.col) == 1;
    a.cells().iter().any(|p| b.cells().iter().any(|q| are_next(p, q)))
}
