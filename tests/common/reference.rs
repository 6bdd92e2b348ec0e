//! The textbook recursion: the oracle for every fast path, with which it shares no code.

/// A problem. Quadrants are 0 top left, 1 top right, 2 bottom left and 3 bottom right.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    pub k: u32,
    pub hole: (u64, u64),
    pub order: [u64; 4],
    pub numbering: &'static str,
}

pub type Grid = Vec<Vec<u64>>;

impl Problem {
    pub fn new(k: u32, hole: (u64, u64)) -> Self {
        Self { k, hole, order: [0, 1, 2, 3], numbering: "preorder" }
    }

    pub fn quadrants(&self) -> String {
        self.order.map(|quadrant| ["tl", "tr", "bl", "br"][quadrant as usize]).join(",")
    }

    pub fn grid(&self) -> Grid {
        let side = 1 << self.k;
        let mut grid = self.window((0, 0), side, side);
        if self.numbering == "row-major" {
            let mut new_ids = vec![0; side * side];
            let mut count = 0;
            for id in grid.iter_mut().flatten().filter(|id| **id != 0) {
                if new_ids[*id as usize] == 0 {
                    count += 1;
                    new_ids[*id as usize] = count;
                }
                *id = new_ids[*id as usize];
            }
        }
        grid
    }

    /// Part of a preorder or postorder grid.
    pub fn window(&self, origin: (u64, u64), height: usize, width: usize) -> Grid {
        let mut painter =
            Painter { problem: *self, origin, grid: vec![vec![0; width]; height], count: 0 };
        painter.cover(0, 0, 1 << self.k, self.hole);
        painter.grid
    }
}

struct Painter {
    problem: Problem,
    origin: (u64, u64),
    grid: Grid,
    count: u64,
}

impl Painter {
    fn cover(&mut self, top: u64, left: u64, side: u64, taken: (u64, u64)) {
        let (row, col) = self.origin;
        let (height, width) = (self.grid.len() as u64, self.grid[0].len() as u64);
        if side == 1
            || top >= row + height
            || top + side <= row
            || left >= col + width
            || left + side <= col
        {
            // Nothing here is wanted, but its cells use up an ID for every three.
            self.count += (u128::from(side).pow(2) / 3) as u64;
            return;
        }
        let half = side / 2;
        let taken_quadrant = (taken.0 - top) / half * 2 + (taken.1 - left) / half;
        let by_centre =
            |quadrant: u64| (top + half - 1 + quadrant / 2, left + half - 1 + quadrant % 2);
        let centre: Vec<_> =
            (0..4).filter(|&quadrant| quadrant != taken_quadrant).map(by_centre).collect();
        if self.problem.numbering != "postorder" {
            self.lay(&centre);
        }
        for quadrant in self.problem.order {
            let taken = if quadrant == taken_quadrant { taken } else { by_centre(quadrant) };
            self.cover(top + quadrant / 2 * half, left + quadrant % 2 * half, half, taken);
        }
        if self.problem.numbering == "postorder" {
            self.lay(&centre);
        }
    }

    fn lay(&mut self, cells: &[(u64, u64)]) {
        self.count += 1;
        for (row, col) in cells {
            let row = self.grid.get_mut(row.wrapping_sub(self.origin.0) as usize);
            if let Some(cell) =
                row.and_then(|row| row.get_mut(col.wrapping_sub(self.origin.1) as usize))
            {
                *cell = self.count;
            }
        }
    }
}

/// The cells of tile 1, tile 2 and so on.
pub fn tiles(grid: &Grid) -> Vec<Vec<(u64, u64)>> {
    let mut tiles = vec![Vec::new(); grid.len() * grid[0].len() / 3 + 1];
    for (row, ids) in (0..).zip(grid) {
        for (col, &id) in (0..).zip(ids) {
            tiles[id as usize].push((row, col));
        }
    }
    tiles.split_off(1)
}

pub fn text(grid: &Grid, separator: &str, label: impl Fn(u64) -> String) -> String {
    let line =
        |row: &Vec<u64>| row.iter().map(|&id| label(id)).collect::<Vec<_>>().join(separator) + "\n";
    grid.iter().map(line).collect()
}

pub fn plain_text(grid: &Grid) -> String {
    text(grid, " ", |id| id.to_string())
}

pub fn tile_list(grid: &Grid) -> String {
    let line = |(id, cells): (u64, Vec<(u64, u64)>)| {
        format!(
            "{id}{}\n",
            cells.iter().map(|(row, col)| format!(" {row} {col}")).collect::<String>()
        )
    };
    (1..).zip(tiles(grid)).map(line).collect()
}

pub fn raw(grid: &Grid, id_bytes: usize) -> Vec<u8> {
    grid.iter().flatten().flat_map(|id| id.to_le_bytes().into_iter().take(id_bytes)).collect()
}
