//! The construction for any rectangle, by plain recursion, and the marks of any grid: the oracles
//! for those fast paths, with which they share no code.

use std::collections::HashMap;

use super::reference::Grid;

type Place = (u64, u64);
/// The number of tilings of some free cells.
type Counts = HashMap<Vec<Place>, u64>;

/// A variant, or a board that is no 2^k square. Quadrants are numbered as in [`super::reference::Problem`].
#[derive(Clone, Copy, Debug)]
pub struct Oblong {
    pub rows: u64,
    pub cols: u64,
    pub hole: Option<Place>,
    pub order: [u64; 4],
    pub variant: u64,
}

/// The IDs and the colours, both from 1, of some cells.
pub struct Painted {
    origin: Place,
    pub ids: Grid,
    pub colours: Grid,
    count: u64,
    /// The tiles and their colours for the free cells and the rank of each block met so far.
    solved: HashMap<(Vec<Place>, u64), Vec<ColouredTile>>,
    counts: Counts,
}

type ColouredTile = ([Place; 3], u64);

impl Oblong {
    pub fn new(rows: u64, cols: u64, hole: Option<Place>) -> Self {
        Self { rows, cols, hole, order: [0, 1, 2, 3], variant: 0 }
    }

    pub fn whole(&self) -> Painted {
        self.window((0, 0), self.rows as usize, self.cols as usize)
    }

    pub fn window(&self, origin: Place, height: usize, width: usize) -> Painted {
        let blank = vec![vec![0; width]; height];
        let mut painted = Painted {
            origin,
            ids: blank.clone(),
            colours: blank,
            count: 0,
            solved: HashMap::new(),
            counts: Counts::new(),
        };
        self.cover((0, 0), 1 << 30, &mut painted);
        painted
    }

    /// The cell at which a unit starts, or the board's edge.
    fn corner(&self, unit: Place) -> Place {
        let (row, col) = self.hole.unwrap_or((self.rows - 1, self.cols - 1));
        let start = |unit: u64, length: u64, at: u64, is_middle_of_five: bool| {
            let size = if length < 12 { length } else { 6 + length % 6 };
            let mut offset = (at - at % 6).min(length - size);
            if is_middle_of_five && at == offset + 1 && offset > 0 {
                offset -= 6;
            }
            (if 6 * unit <= offset { 6 * unit } else { 6 * unit + size - 6 }).min(length)
        };
        (
            start(unit.0, self.rows, row, (self.cols, col) == (5, 2)),
            start(unit.1, self.cols, col, (self.rows, row) == (5, 2)),
        )
    }

    /// Which of its `count` tilings the block at that place takes, as docs/algorithm.md has it.
    fn rank(&self, (top, left): Place, count: u64) -> u64 {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |mut z: u64| {
            z = z.wrapping_add(GOLDEN);
            z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            z ^ z >> 31
        };
        let hole = self.hole.map_or(0, |(row, col)| (row << 32) + col);
        let seed = mix(mix(mix(mix(self.rows) ^ self.cols) ^ hole) ^ self.variant);
        let drawn = mix(seed ^ ((top << 32) + left).wrapping_mul(GOLDEN));
        if self.variant == 0 { 0 } else { ((u128::from(drawn) * u128::from(count)) >> 64) as u64 }
    }

    fn cover(&self, unit: Place, units: u64, painted: &mut Painted) {
        let ((top, left), (bottom, right)) =
            (self.corner(unit), self.corner((unit.0 + units, unit.1 + units)));
        let (row, col) = painted.origin;
        let (height, width) = (painted.ids.len() as u64, painted.ids[0].len() as u64);
        if top.max(row) >= bottom.min(row + height) || left.max(col) >= right.min(col + width) {
            painted.count += (u128::from(bottom - top) * u128::from(right - left) / 3) as u64;
        } else if units > 1 {
            let half = units / 2;
            for quadrant in self.order {
                self.cover(
                    (unit.0 + quadrant / 2 * half, unit.1 + quadrant % 2 * half),
                    half,
                    painted,
                );
            }
        } else {
            let free = (0..bottom - top).flat_map(|r| (0..right - left).map(move |c| (r, c)));
            let free: Vec<_> =
                free.filter(|&(r, c)| Some((top + r, left + c)) != self.hole).collect();
            let rank = self.rank((top, left), count(&free, &mut painted.counts));
            let tiles = painted.solved.entry((free, rank)).or_insert_with_key(|(free, _)| {
                let tiles = nth(free, rank, &mut painted.counts);
                let colours = colour(&tiles, Vec::new()).expect("four colours are enough");
                tiles.into_iter().zip(colours).collect()
            });
            for (tile, colour) in tiles.iter() {
                painted.count += 1;
                for (r, c) in tile.iter().map(|(r, c)| (top + r, left + c)).filter(|(r, c)| {
                    (row..row + height).contains(r) && (col..col + width).contains(c)
                }) {
                    let (r, c) = ((r - row) as usize, (c - col) as usize);
                    painted.ids[r][c] = painted.count;
                    painted.colours[r][c] = colour + (unit.0 + unit.1) % 2 * 4;
                }
            }
        }
    }
}

/// The tiles that can cover the first free cell, by the corner that they lack in reading order, and
/// the cells that each leaves.
fn first_tiles(free: &[Place]) -> impl Iterator<Item = ([Place; 3], Vec<Place>)> {
    let (r, c) = free[0];
    let (right, below, across) = ((r, c + 1), (r + 1, c), (r + 1, c + 1));
    let back = (r + 1, c.wrapping_sub(1));
    [[back, below], [below, across], [right, across], [right, below]].into_iter().filter_map(
        move |[a, b]| {
            let tile = [(r, c), a, b];
            let rest: Vec<_> = free.iter().copied().filter(|cell| !tile.contains(cell)).collect();
            (rest.len() + 3 == free.len()).then_some((tile, rest))
        },
    )
}

fn count(free: &[Place], counts: &mut Counts) -> u64 {
    if free.is_empty() {
        return 1;
    }
    if !counts.contains_key(free) {
        let sum = first_tiles(free).map(|(_, rest)| count(&rest, counts)).sum();
        counts.insert(free.to_vec(), sum);
    }
    counts[free]
}

/// The tiling of the `free` cells that comes after `rank` others.
fn nth(free: &[Place], mut rank: u64, counts: &mut Counts) -> Vec<[Place; 3]> {
    if free.is_empty() {
        return Vec::new();
    }
    for (tile, rest) in first_tiles(free) {
        match rank.checked_sub(count(&rest, counts)) {
            Some(later) => rank = later,
            None => return [vec![tile], nth(&rest, rank, counts)].concat(),
        }
    }
    panic!("the block has no such tiling");
}

/// The first way to give the rest of the tiles one of four colours.
fn colour(tiles: &[[Place; 3]], chosen: Vec<u64>) -> Option<Vec<u64>> {
    let Some(tile) = tiles.get(chosen.len()) else { return Some(chosen) };
    let touches = |other: &[Place; 3]| {
        tile.iter().any(|a| other.iter().any(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1))
    };
    (1..=4)
        .filter(|next| {
            !tiles.iter().zip(&chosen).any(|(other, used)| used == next && touches(other))
        })
        .find_map(|next| colour(tiles, [&chosen[..], &[next]].concat()))
}

/// The top left cell of each tile's box, and which corner of it is missing, from 1.
fn boxes(ids: &Grid) -> HashMap<u64, (usize, usize, u64)> {
    let mut boxes = HashMap::new();
    for (row, pair) in ids.windows(2).enumerate() {
        for col in 1..pair[0].len() {
            let corners = [pair[0][col - 1], pair[0][col], pair[1][col - 1], pair[1][col]];
            for id in corners
                .into_iter()
                .filter(|id| corners.iter().filter(|other| *other == id).count() == 3)
            {
                let missing = corners.iter().position(|&other| other != id).unwrap();
                boxes.insert(id, (row, col - 1, missing as u64 + 1));
            }
        }
    }
    boxes
}

fn relabelled(ids: &Grid, label: impl Fn((usize, usize, u64)) -> u64) -> Grid {
    let boxes = boxes(ids);
    ids.iter()
        .map(|row| row.iter().map(|id| boxes.get(id).copied().map_or(0, &label)).collect())
        .collect()
}

/// Of a whole board.
pub fn shapes(ids: &Grid) -> Grid {
    relabelled(ids, |(_, _, missing)| missing)
}

/// Of a whole 2^k square, from 1.
pub fn three_colours(ids: &Grid) -> Grid {
    relabelled(
        ids,
        |(row, col, _)| if row % 2 == 1 { 3 } else { 1 + (row / 2 + col / 2) as u64 % 2 },
    )
}
