//! A board in ID order, and single tiles.

use std::iter::FusedIterator;
use std::ops::Range;

use super::stack::WorkStack;
use super::{Clip, Plan, Work, halves, row_major};
use crate::engine::board::{Area, Cell, Numbering, Rectangle, Tile};
use crate::support::error::{Error, Result};

/// A range of IDs in order, as single tiles and, where the numbering allows, whole leaves.
#[derive(Clone, Debug)]
pub(crate) struct InIdOrder {
    plan: Plan,
    ids: Range<u64>,
    /// `None` to give single tiles only.
    leaf_level: Option<u32>,
    stack: WorkStack,
    /// For row-major numbering: the level of the tiles in the row that the stack is clipped to.
    row_level: Option<u32>,
}

impl InIdOrder {
    /// Leaves come whole, even if only some of their IDs are wanted.
    pub(in crate::engine) fn with_leaves(plan: &Plan, ids: Range<u64>) -> Self {
        Self { leaf_level: Some(plan.leaf_level()), ..Self::new(plan, ids) }
    }

    fn new(plan: &Plan, ids: Range<u64>) -> Self {
        let is_row_major = plan.numbering == Numbering::RowMajor;
        let clip = if is_row_major { Clip::Cells(Area::default()) } else { Clip::Ids(ids.clone()) };
        let stack = WorkStack::new(plan, clip);
        Self { plan: *plan, ids, leaf_level: None, stack, row_level: is_row_major.then_some(0) }
    }

    fn next_row_major(&mut self, mut level: u32) -> Option<Tile> {
        let id = self.ids.next()?;
        loop {
            if let Some(square) = self.stack.next_at(level) {
                return Some(halves::centre_tile(&self.plan, &square));
            }
            let start = row_major::locate(self.plan.level(), id);
            let rest_of_row = Area::new(start.row..start.row + 1, start.col..self.plan.cols);
            self.stack = WorkStack::new(&self.plan, Clip::Cells(rest_of_row));
            level = row_major::level_in_row(start.row);
            self.row_level = Some(level);
        }
    }
}

impl Iterator for InIdOrder {
    type Item = Work;

    #[inline]
    fn next(&mut self) -> Option<Work> {
        if let Some(level) = self.row_level {
            return self.next_row_major(level).map(Work::Tile);
        }
        loop {
            match self.stack.pop()? {
                Work::Quadrant(leaf) if Some(leaf.level) == self.leaf_level => {
                    return Some(Work::Quadrant(leaf));
                }
                // Three tiles in four are the only tile of their square, which needs no split.
                Work::Quadrant(square) if square.level == 1 && self.plan.units.is_none() => {
                    return Some(Work::Tile(halves::centre_tile(&self.plan, &square)));
                }
                Work::Quadrant(quadrant) => self.stack.split(&quadrant),
                tile => return Some(tile),
            }
        }
    }
}

/// The tiles of a board in ID order, from [`Rectangle::tiles`].
#[derive(Clone, Debug)]
pub struct Tiles {
    work: InIdOrder,
    /// The IDs that are still to come.
    ids: Range<u64>,
}

impl Iterator for Tiles {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        self.ids.next()?;
        self.work.find_map(|work| match work {
            Work::Tile(tile) => Some(tile),
            Work::Quadrant(_) => None,
        })
    }

    /// Takes O(k) steps, however many tiles it skips.
    fn nth(&mut self, skipped: usize) -> Option<Tile> {
        if skipped > 0 {
            let first = self.ids.start.saturating_add(skipped as u64).min(self.ids.end);
            *self = self.work.plan.tiles_in(first..self.ids.end);
        }
        self.next()
    }

    /// Exact, wherever the count fits `usize`.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.ids.end - self.ids.start).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl FusedIterator for Tiles {}

impl Plan {
    pub(super) fn tiles(&self) -> Tiles {
        self.tiles_in(1..self.tile_count() + 1)
    }

    /// As [`Plan::tiles`], but a block's tiles do not pass through the stack.
    #[inline]
    pub(in crate::engine) fn for_each_tile(&self, mut take: impl FnMut(Tile)) {
        if self.units.is_none() {
            return self.tiles().for_each(take);
        }
        let mut stack = WorkStack::new(self, Clip::Ids(1..self.tile_count() + 1));
        while let Some(block) = stack.next_at(0) {
            self.own_tiles(&block).for_each(&mut take);
        }
    }

    fn tiles_in(&self, ids: Range<u64>) -> Tiles {
        Tiles { work: InIdOrder::new(self, ids.clone()), ids }
    }
}

impl Rectangle {
    /// Every tile, in ID order, in O(k) memory.
    ///
    /// ```
    /// use tromino::{Board, Cell};
    ///
    /// let centre = Board::new(2, Cell::new(0, 0))?.tiles().next().unwrap();
    /// assert_eq!(centre.id(), 1);
    /// assert_eq!(centre.cells(), [Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 2)]);
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn tiles(&self) -> Tiles {
        Plan::new(self).tiles()
    }

    /// The tile with this ID, in O(k) steps.
    pub fn tile(&self, id: u64) -> Result<Tile> {
        let count = self.tile_count();
        if !(1..=count).contains(&id) {
            let reason = match count {
                0 => "a 1x1 board is only its hole".to_owned(),
                _ => format!("this board's IDs go from 1 to {count}"),
            };
            return Err(Error::setting(format!("there is no tile {id}: {reason}")));
        }
        Ok(Plan::new(self).tiles_in(id..id + 1).next().expect("every ID in the range has a tile"))
    }

    /// The tile that covers `cell`, or `None` for the hole, in O(k) steps.
    ///
    /// ```
    /// use tromino::{Board, Cell};
    ///
    /// let board = Board::new(32, Cell::new(7, 9))?;
    /// assert_eq!(board.tile_at(Cell::new(1 << 31, 1 << 31))?.unwrap().id(), 1);
    /// assert_eq!(board.tile_at(board.hole())?, None);
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn tile_at(&self, cell: Cell) -> Result<Option<Tile>> {
        self.size().check_cell(cell)?;
        let plan = Plan::new(self);
        let mut stack = WorkStack::new(&plan, Clip::Cells(Area::square(cell, 1)));
        while let Some(Work::Quadrant(quadrant)) = stack.pop() {
            if let Some(tile) = plan.own_tiles(&quadrant).find(|tile| tile.cells().contains(&cell))
            {
                return Ok(Some(tile));
            }
            stack.split(&quadrant);
        }
        Ok(None)
    }
}
