//! Sums over all of a board's cells or tiles, found without visiting most of them. The exact size
//! of an output is such a sum.

use std::ops::Range;

use foldhash::HashMap;

use super::stack::WorkStack;
use super::{Clip, Plan, Quadrant, Work, row_major};
use crate::engine::board::{Area, Cell, Cover, Tile};

impl Plan {
    /// How many of `cells` are not the hole.
    pub(in crate::engine) fn tiled_cells(&self, cells: &Area) -> u128 {
        cells.cell_count() - u128::from(self.hole.is_some_and(|hole| cells.contains(hole)))
    }

    /// The sum of `weight` over the IDs in `cells`, the hole aside. Weights must not fall as IDs
    /// rise.
    ///
    /// A quadrant whose IDs all weigh the same counts by its area. Only those that hold a step in
    /// the weights are split, which is one on each level for each step.
    pub(in crate::engine) fn weigh_ids(&self, cells: &Area, weight: impl Fn(u64) -> usize) -> u128 {
        let mut stack = WorkStack::new(self, Clip::Cells(cells.clone()));
        let mut total = 0;
        while let Some(Work::Quadrant(quadrant)) = stack.pop() {
            let each = weight(quadrant.first_id);
            if quadrant.tile_count() == 0 || each == weight(self.last_id(&quadrant)) {
                let taken = quadrant.taken.is_some_and(|cell| cells.contains(cell));
                let own = cells.intersection(&quadrant.area()).cell_count() - u128::from(taken);
                total += own * each as u128;
            } else {
                for tile in self.own_tiles(&quadrant) {
                    total += cells_inside(&tile, cells) * weight(tile.id()) as u128;
                }
                stack.split(&quadrant);
            }
        }
        total
    }

    /// The sum of `weight` over `cells`, the hole aside. Weights must not depend on IDs.
    ///
    /// Each level has only a few different quadrants, each cut by `cells` in only a few ways. So
    /// one of each is split, on behalf of all that are like it. But a variant has no two alike.
    pub(in crate::engine) fn weigh_marks(
        &self,
        cells: &Area,
        weight: impl Fn(Cover) -> usize,
    ) -> u128 {
        let weigh_own = |quadrant: &Quadrant| -> u128 {
            let weigh = |tile: Tile| cells_inside(&tile, cells) * weight(tile.cover) as u128;
            self.own_tiles(quadrant).map(weigh).sum()
        };
        if self.is_variant() {
            let mut stack = WorkStack::new(self, Clip::Cells(cells.clone()));
            return std::iter::from_fn(|| stack.next_at(0)).map(|block| weigh_own(&block)).sum();
        }
        let mut total = 0;
        let mut level = vec![(self.whole(), 1)];
        while !level.is_empty() {
            let mut below = HashMap::default();
            for (quadrant, copies) in level {
                total += copies * weigh_own(&quadrant);
                let mut parts = WorkStack::empty(self, Clip::Cells(cells.clone()));
                parts.split(&quadrant);
                while let Some(Work::Quadrant(part)) = parts.pop() {
                    let Area { rows, cols } = cells.intersection(&part.area());
                    let Cell { row, col } = part.origin;
                    let cut = [rows.start - row, rows.end - row, cols.start - col, cols.end - col];
                    let kind = (self.of_quadrant(&part), cut, self.is_dark(&part));
                    below.entry(kind).or_insert((part, 0)).1 += copies;
                }
            }
            level = below.into_values().collect();
        }
        total
    }

    /// The sum of `of_tile` over the tiles `ids`. `of_quadrant` gives it for a whole quadrant, or
    /// declines, and that quadrant is split.
    pub(in crate::engine) fn weigh_tiles(
        &self,
        ids: &Range<u64>,
        of_tile: impl Fn(&Tile) -> u128,
        of_quadrant: impl Fn(&Quadrant) -> Option<u128>,
    ) -> u128 {
        let mut stack = WorkStack::new(self, Clip::Ids(ids.clone()));
        let mut total = 0;
        while let Some(work) = stack.pop() {
            match work {
                Work::Tile(tile) => total += of_tile(&tile),
                Work::Quadrant(quadrant) => {
                    let is_inside =
                        ids.start <= quadrant.first_id && self.last_id(&quadrant) < ids.end;
                    let whole_sum = if is_inside { of_quadrant(&quadrant) } else { None };
                    match whole_sum {
                        Some(sum) => total += sum,
                        None => stack.split(&quadrant),
                    }
                }
            }
        }
        total
    }

    /// How many of a quadrant's tiles have their elbow before row `line.row`, and how many before
    /// column `line.col`. `None` where there is no closed form.
    ///
    /// A tile that straddles the line has two cells before it if its elbow is there, and one if
    /// not. The cells before the line and the tiles that straddle it are both easy to count.
    pub(in crate::engine) fn elbows_before(
        &self,
        square: &Quadrant,
        line: Cell,
    ) -> Option<[u64; 2]> {
        let count = |line: u64, start: u64, len: u64, taken: Option<u64>| {
            let depth = line.saturating_sub(start);
            if depth == 0 || depth >= len {
                return Some(if depth == 0 { 0 } else { square.tile_count() });
            }
            if self.units.is_some() {
                return None;
            }
            let taken = taken?;
            let cells = depth * len - u64::from(taken < line);
            let wholly_before = row_major::tiles_above(square.level, depth - 1);
            let straddling = len >> row_major::level_in_row(depth - 1);
            Some(wholly_before + (cells - 3 * wholly_before - straddling))
        };
        let Quadrant { origin, rows, cols, taken, .. } = *square;
        Some([
            count(line.row, origin.row, rows, taken.map(|cell| cell.row))?,
            count(line.col, origin.col, cols, taken.map(|cell| cell.col))?,
        ])
    }
}

fn cells_inside(tile: &Tile, cells: &Area) -> u128 {
    tile.cells().iter().filter(|&&cell| cells.contains(cell)).count() as u128
}
