//! A board of either kind, in the one form that the work stack takes.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::blocks::block::UNIT;
use super::blocks::colouring::COLOURS;
use super::blocks::units::Units;
use super::{Quadrant, halves};
use crate::engine::board::{
    Area, BoardKind, Cell, Corner, Cover, Numbering, QuadrantOrder, Rectangle, Tile, tiles_in,
};

/// 128x128 is the largest leaf whose IDs, 5,461 of them, fit four decimal digits.
pub(crate) const MAX_LEAF_SIDE: usize = 128;
pub(crate) const MAX_COLOURS: usize = 2 * COLOURS as usize;

/// How many colours the tiles of a board of this kind may have.
pub(crate) fn colour_count(kind: BoardKind) -> usize {
    if kind.is_in_blocks() { MAX_COLOURS } else { halves::COLOURS }
}

/// A whole board, or one quadrant of it as a board of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) rows: u64,
    pub(crate) cols: u64,
    pub(crate) hole: Option<Cell>,
    pub(super) quadrants: QuadrantOrder,
    pub(super) numbering: Numbering,
    /// `None` for the default tiling of a 2^k square, which is cut in halves.
    pub(super) units: Option<Units>,
}

/// A plan is looked up for every leaf, so only the fields that differ most often are hashed.
impl Hash for Plan {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hole = self.hole.unwrap_or_default();
        state.write_u64(self.rows ^ self.cols << 16 ^ hole.row << 32 ^ hole.col << 48);
        if let Some(variant) = self.units.and_then(|units| units.variant) {
            variant.hash(state);
        }
    }
}

impl Plan {
    pub(crate) fn new(board: &Rectangle) -> Self {
        let size = board.size();
        let hole = board.hole();
        Self {
            rows: size.rows(),
            cols: size.cols(),
            hole,
            quadrants: board.quadrants(),
            numbering: board.numbering(),
            units: board.kind().is_in_blocks().then(|| Units::new(board)),
        }
    }

    pub(crate) fn area(&self) -> Area {
        Area::new(0..self.rows, 0..self.cols)
    }

    pub(in crate::engine) fn tile_count(&self) -> u64 {
        tiles_in(self.rows, self.cols)
    }

    /// Whether no two of its leaves are alike.
    pub(super) fn is_variant(&self) -> bool {
        self.units.is_some_and(|units| units.variant.is_some())
    }

    /// The level of the whole board.
    pub(super) fn level(&self) -> u32 {
        match &self.units {
            None => self.rows.ilog2(),
            Some(units) => units.level(self.rows, self.cols),
        }
    }

    pub(super) fn whole(&self) -> Quadrant {
        Quadrant {
            origin: Cell::default(),
            rows: self.rows,
            cols: self.cols,
            level: self.level(),
            first_id: 1,
            taken: self.hole,
            taken_by: Cover::HOLE,
        }
    }

    /// The level at which the stack stops splitting, and a template takes over. Large leaves spread the
    /// cost of each run of cells, and small ones are quicker to build, so it grows with the board.
    pub(super) fn leaf_level(&self) -> u32 {
        let k_of_the_area = self.area().cell_count().ilog2() / 2;
        let fitting = match self.units {
            None => match k_of_the_area {
                ..=6 => 4,
                7..=9 => 5,
                10..=11 => 6,
                _ => MAX_LEAF_SIDE.ilog2(),
            },
            // A variant has no templates of whole leaves to build.
            Some(_) if self.is_variant() => 4,
            Some(_) => match k_of_the_area {
                ..=8 => 2,
                9..=10 => 3,
                // 16 units are 96 to 101 cells.
                _ => 4,
            },
        };
        fitting.min(self.level())
    }

    /// A grid's leaves need not be square. On a narrow board they are as much longer, up to the
    /// same number of cells.
    pub(super) fn grid_leaf_level(&self) -> u32 {
        let level = self.leaf_level();
        let narrowness = self.units.map_or(0, |_| (UNIT << level) / self.rows.min(self.cols));
        (level + narrowness.checked_ilog2().unwrap_or(0)).min(self.level())
    }

    /// Where to end a run that may have some or all of `rows`. It ends between two rows of leaves if it
    /// can, or else of a variant's blocks, so that the next run need not find the same ones again.
    pub(super) fn round_end(&self, rows: Range<u64>) -> u64 {
        let between_leaves = self.round_down(rows.end, self.grid_leaf_level());
        if between_leaves > rows.start {
            return between_leaves;
        }
        let between_blocks = self.round_down(rows.end, 0);
        if self.is_variant() && between_blocks > rows.start { between_blocks } else { rows.end }
    }

    /// The top row of the quadrants of that level which hold `row`.
    fn round_down(&self, row: u64, level: u32) -> u64 {
        match &self.units {
            None => row >> level << level,
            Some(units) => units.rows.round_down(row, level),
        }
    }

    /// `quadrant` as a board of its own, numbered alike, with its taken cell for a hole.
    #[inline]
    pub(super) fn of_quadrant(&self, quadrant: &Quadrant) -> Self {
        let Quadrant { origin, rows, cols, taken, .. } = *quadrant;
        let hole = taken.map(|cell| Cell::new(cell.row - origin.row, cell.col - origin.col));
        let units = self.units.map(|units| units.within(&quadrant.area()));
        Self { rows, cols, hole, units, ..*self }
    }

    /// The highest ID among a quadrant's tiles.
    #[inline]
    pub(in crate::engine) fn last_id(&self, quadrant: &Quadrant) -> u64 {
        match self.numbering {
            Numbering::RowMajor if quadrant.level > 0 => {
                let last_box = quadrant.origin.toward(Corner::BottomRight, quadrant.rows - 2);
                super::row_major::id(self.level(), last_box)
            }
            _ => quadrant.first_id + quadrant.tile_count() - 1,
        }
    }

    /// The tiles of a quadrant that belong to no smaller one, in ID order: the centre tile of a
    /// square, or all those of a single unit.
    pub(super) fn own_tiles(
        &self,
        quadrant: &Quadrant,
    ) -> impl DoubleEndedIterator<Item = Tile> + use<> {
        let (centre, in_block) = match (&self.units, quadrant.level) {
            (None, 1..) => (Some(halves::centre_tile(self, quadrant)), None),
            (Some(units), 0) => (None, Some(units.tiles(quadrant))),
            _ => (None, None),
        };
        centre.into_iter().chain(in_block.into_iter().flatten())
    }

    /// Whether a quadrant is on a dark square of the chessboard that colours alternate on.
    pub(super) fn is_dark(&self, quadrant: &Quadrant) -> bool {
        match &self.units {
            None => halves::is_dark(quadrant.origin),
            Some(units) => units.is_dark(quadrant.origin),
        }
    }

    /// How many splits it takes to lay the tile that covers `cell` and has `colour`.
    pub(crate) fn splits_to_lay(&self, cell: Cell, colour: u8) -> u32 {
        let level = if self.units.is_some() { 0 } else { halves::level_of_tile(cell, colour) };
        self.level() + 1 - level
    }

    /// Whether the first `splits` splits cut above, and to the left of, `cell`.
    pub(crate) fn is_cut_at(&self, cell: Cell, splits: u32) -> [bool; 2] {
        let level = self.level().saturating_sub(splits);
        match &self.units {
            None => [cell.row, cell.col].map(|at| at >> level << level == at),
            Some(units) => [(units.rows, cell.row), (units.cols, cell.col)]
                .map(|(axis, at)| axis.round_down(at, level) == at),
        }
    }
}
