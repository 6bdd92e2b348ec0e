//! Splitting a board of any size, and any variant.
//!
//! Each side is cut into units of 6 cells, and one fat unit of up to 11 that holds the hole. Every
//! block of that grid but one has a side of 6, and so a tiling of its own. The one that is left has
//! a tiling exactly when the board does. So quadrants split between units and need no centre tile.
//!
//! The tiling and its colours are released bytes. They depend on the units, never on the leaves.

use std::borrow::Cow;
use std::ops::Range;

use super::block::{Block, Laid, UNIT};
use super::colouring::COLOURS;
use super::kept::Tilings;
use super::variant::Variant;
use crate::engine::board::{Area, Cell, Cover, Rectangle, Tile, tiles_in};
use crate::engine::solver::{Plan, Quadrant};

/// The units along one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct Axis {
    fat_start: u64,
    fat_len: u64,
}

impl Axis {
    fn new(length: u64, hole: u64) -> Self {
        let fat_len = if length < 2 * UNIT { length } else { UNIT + length % UNIT };
        Self { fat_start: (hole - hole % UNIT).min(length - fat_len), fat_len }
    }

    /// The number of the unit that holds the cell `at`.
    #[inline]
    pub(super) fn unit_of(self, at: u64) -> u64 {
        match at.checked_sub(self.fat_start + self.fat_len) {
            Some(beyond) => self.fat_start / UNIT + 1 + beyond / UNIT,
            None => at.min(self.fat_start) / UNIT,
        }
    }

    #[inline]
    pub(super) fn start_of(self, unit: u64) -> u64 {
        let start = unit * UNIT;
        if start > self.fat_start { start - UNIT + self.fat_len } else { start }
    }

    /// The cells of all the units that `cells` meets.
    pub(super) fn whole_units(self, cells: &Range<u64>) -> Range<u64> {
        self.start_of(self.unit_of(cells.start))..self.start_of(self.unit_of(cells.end - 1) + 1)
    }

    /// The units that `cells` meets: those before the fat one, that one, and those after it.
    pub(super) fn stretches(self, cells: &Range<u64>) -> impl Iterator<Item = Stretch> + use<> {
        let met = self.unit_of(cells.start)..self.unit_of(cells.end - 1) + 1;
        let fat = self.fat_start / UNIT;
        let all = [(0..fat, UNIT), (fat..fat + 1, self.fat_len), (fat + 1..u64::MAX, UNIT)];
        all.into_iter().filter_map(move |(units, len)| {
            let units = units.start.max(met.start)..units.end.min(met.end);
            (!units.is_empty()).then(|| Stretch { start: self.start_of(units.start), units, len })
        })
    }

    /// Where the quadrant of that level starts which holds the cell `at`.
    pub(in crate::engine) fn round_down(self, at: u64, level: u32) -> u64 {
        self.start_of(self.unit_of(at) >> level << level)
    }

    /// The cells in the first 2^level units from `start`, and the rest of `length`.
    fn halves(self, start: u64, length: u64, level: u32) -> [u64; 2] {
        let first = (self.start_of(self.unit_of(start) + (1 << level)) - start).min(length);
        [first, length - first]
    }

    fn within(self, cells: &Range<u64>) -> Self {
        if cells.contains(&self.fat_start) {
            Self { fat_start: self.fat_start - cells.start, ..self }
        } else {
            Self { fat_start: 0, fat_len: UNIT }
        }
    }
}

/// Units of one length that follow one another.
pub(super) struct Stretch {
    pub(super) units: Range<u64>,
    /// The first cell of the first, and the cells in each.
    pub(super) start: u64,
    pub(super) len: u64,
}

impl Stretch {
    pub(super) fn count(&self) -> u64 {
        self.units.end - self.units.start
    }

    #[inline]
    pub(super) fn units_and_starts(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..self.count()).map(|index| (self.units.start + index, self.start + index * self.len))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct Units {
    pub(in crate::engine) rows: Axis,
    pub(in crate::engine) cols: Axis,
    /// `None` where each block takes its first tiling.
    pub(in crate::engine) variant: Option<Variant>,
}

impl Units {
    pub(in crate::engine) fn new(board: &Rectangle) -> Self {
        let size = board.size();
        let hole = board.hole();
        let at = hole.unwrap_or(Cell::new(size.rows() - 1, size.cols() - 1));
        // A block that is 5 across has no tiling if the hole is on its middle line and second from
        // its start, though the board may have one. So the fat unit then starts a unit sooner,
        // which leaves the hole 7 cells into it.
        let axis = |length, along, width, across| {
            let mut axis = Axis::new(length, along);
            if hole.is_some() && (width, across) == (5, 2) && along == axis.fat_start + 1 {
                axis.fat_start = axis.fat_start.saturating_sub(UNIT);
            }
            axis
        };
        Self {
            rows: axis(size.rows(), at.row, size.cols(), at.col),
            cols: axis(size.cols(), at.col, size.rows(), at.row),
            variant: Variant::of(board),
        }
    }

    /// How many splits bring a board of this size down to single blocks.
    pub(in crate::engine) fn level(&self, rows: u64, cols: u64) -> u32 {
        let last = self.rows.unit_of(rows - 1).max(self.cols.unit_of(cols - 1));
        (last + 1).next_power_of_two().ilog2()
    }

    /// The units of `area`, counted from its own corner.
    pub(in crate::engine) fn within(self, area: &Area) -> Self {
        let origin = Cell::new(area.rows.start, area.cols.start);
        Self {
            rows: self.rows.within(&area.rows),
            cols: self.cols.within(&area.cols),
            variant: self.variant.map(|variant| variant.within(origin)),
        }
    }

    pub(super) fn unvaried(self) -> Self {
        Self { variant: None, ..self }
    }

    /// In reading order. Those that lie beyond the board's edge are empty.
    pub(in crate::engine) fn quadrants(&self, plan: &Plan, parent: &Quadrant) -> [Quadrant; 4] {
        let Quadrant { origin, level, mut first_id, .. } = *parent;
        let heights = self.rows.halves(origin.row, parent.rows, level - 1);
        let widths = self.cols.halves(origin.col, parent.cols, level - 1);
        let mut quadrants = [*parent; 4];
        for corner in plan.quadrants.corners {
            let down = corner as usize / 2;
            let across = corner as usize % 2;
            let origin = Cell::new(
                origin.row + down as u64 * heights[0],
                origin.col + across as u64 * widths[0],
            );
            let (rows, cols) = (heights[down], widths[across]);
            let mut quadrant =
                Quadrant { origin, rows, cols, level: level - 1, first_id, ..*parent };
            quadrant.taken = parent.taken.filter(|&hole| quadrant.area().contains(hole));
            quadrants[corner as usize] = quadrant;
            first_id += tiles_in(rows, cols);
        }
        quadrants
    }

    #[inline]
    pub(super) fn blocks_across(&self, leaf: &Quadrant) -> usize {
        let last = self.cols.unit_of(leaf.origin.col + leaf.cols - 1);
        (last + 1 - self.cols.unit_of(leaf.origin.col)) as usize
    }

    /// The place of a block among those of `leaf`, in row-major order.
    #[inline]
    pub(super) fn index_in(&self, leaf: &Quadrant, unit_row: u64, unit_col: u64) -> usize {
        let down = unit_row - self.rows.unit_of(leaf.origin.row);
        let across = unit_col - self.cols.unit_of(leaf.origin.col);
        down as usize * self.blocks_across(leaf) + across as usize
    }

    /// Whether the block that holds `cell` is a dark square, on a chessboard of blocks. A quadrant of
    /// several blocks always starts with a light one.
    pub(in crate::engine) fn is_dark(&self, cell: Cell) -> bool {
        (self.rows.unit_of(cell.row) + self.cols.unit_of(cell.col)) % 2 == 1
    }

    /// The tiles of a single block. Neighbouring blocks take different sets of colours.
    pub(in crate::engine) fn tiles(
        &self,
        unit: &Quadrant,
    ) -> impl DoubleEndedIterator<Item = Tile> + use<> {
        let Quadrant { origin, first_id, .. } = *unit;
        let block = unit.as_block();
        let tiles = match self.variant {
            None => Cow::Borrowed(block.first_tiling()),
            Some(variant) => {
                let tilings = Tilings::of(block);
                tilings.tiles(variant.rank(origin, tilings.count()))
            }
        };
        let first_colour = u8::from(self.is_dark(origin)) * COLOURS;
        (0..tiles.len()).map(move |index| {
            let Laid { row, col, missing, colour } = tiles[index];
            Tile {
                origin: Cell::new(origin.row + u64::from(row), origin.col + u64::from(col)),
                cover: Cover {
                    id: first_id + index as u64,
                    colour: first_colour + colour,
                    missing,
                },
            }
        })
    }
}

impl Quadrant {
    /// A quadrant of level 0 as a block.
    pub(super) fn as_block(&self) -> Block {
        let Self { origin, rows, cols, taken, .. } = *self;
        let hole = taken.map(|hole| Cell::new(hole.row - origin.row, hole.col - origin.col));
        Block { rows, cols, hole }
    }
}
