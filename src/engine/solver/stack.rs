//! The explicit work stack that takes the place of recursion.

use std::ops::RangeInclusive;

use super::blocks::units::Units;
use super::{Clip, Plan, Quadrant, halves};
use crate::engine::board::{Corner, Numbering, Rectangle, Tile};

/// An entry of the [`WorkStack`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Work {
    /// A part of the board that is still to be split.
    Quadrant(Quadrant),
    /// A tile that a split laid.
    Tile(Tile),
}

/// Pending work, depth first.
///
/// The consumer decides how deep to go: it pops a quadrant and either uses it whole or splits it.
///
/// ```
/// use tromino::{Board, Cell, Work, WorkStack};
///
/// let mut stack = WorkStack::of(Board::new(2, Cell::new(1, 1))?.into());
/// stack.step();
/// assert!(matches!(stack.pending(), [.., Work::Tile(centre)] if centre.id() == 1));
/// assert_eq!(stack.ids(&stack.pending()[0]), 5..=5);
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WorkStack {
    plan: Plan,
    clip: Clip,
    pending: Vec<Work>,
}

impl WorkStack {
    /// A stack that holds the whole board.
    pub fn of(board: Rectangle) -> Self {
        Self::new(&Plan::new(&board), Clip::Ids(1..board.tile_count() + 1))
    }

    /// The entries, from the bottom of the stack to the top.
    pub fn pending(&self) -> &[Work] {
        &self.pending
    }

    /// Pops the top entry and, if it is a quadrant, pushes its parts.
    pub fn step(&mut self) -> Option<Work> {
        let work = self.pop()?;
        if let Work::Quadrant(quadrant) = &work {
            self.split(quadrant);
        }
        Some(work)
    }

    /// Pops the top entry onto a stack of its own, which needs nothing more from this one.
    pub fn hand_over(&mut self) -> Option<Self> {
        let pending = vec![self.pop()?];
        Some(Self { plan: self.plan, clip: self.clip.clone(), pending })
    }

    /// The lowest and highest ID of one of this board's entries. It has all those between, except
    /// under [`Numbering::RowMajor`].
    pub fn ids(&self, work: &Work) -> RangeInclusive<u64> {
        match work {
            Work::Quadrant(quadrant) => quadrant.first_id..=self.plan.last_id(quadrant),
            Work::Tile(tile) => tile.id()..=tile.id(),
        }
    }

    pub(super) fn new(plan: &Plan, clip: Clip) -> Self {
        let mut stack = Self::empty(plan, clip);
        stack.push_quadrant(plan.whole());
        stack
    }

    pub(super) fn empty(plan: &Plan, clip: Clip) -> Self {
        Self { plan: *plan, clip, pending: Vec::with_capacity(12) }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Work> {
        self.pending.pop()
    }

    /// Pushes the parts of a quadrant: smaller quadrants, and the tiles that belong to none.
    #[inline]
    pub(super) fn split(&mut self, parent: &Quadrant) {
        match self.plan.units {
            None => self.split_square(parent),
            Some(units) => self.split_blocks(&units, parent),
        }
    }

    /// Lays a tile at the centre, which leaves four smaller squares that each lack one cell.
    #[inline]
    fn split_square(&mut self, square: &Quadrant) {
        if square.level == 0 {
            return; // A single cell is already taken.
        }
        let centre = halves::centre_tile(&self.plan, square);
        // What is pushed first is popped last.
        if self.plan.numbering == Numbering::Postorder {
            self.push_tile(centre);
        }
        for corner in self.corners_from_last_to_first() {
            let quadrant = halves::quadrant(&self.plan, square, &centre, corner);
            self.push_quadrant(quadrant);
        }
        if self.plan.numbering != Numbering::Postorder {
            self.push_tile(centre);
        }
    }

    /// Cuts between blocks, with no centre tile. A single block falls apart into its tiles.
    fn split_blocks(&mut self, units: &Units, parent: &Quadrant) {
        if parent.level == 0 {
            for tile in units.tiles(parent).rev() {
                self.push_tile(tile);
            }
            return;
        }
        let quadrants = units.quadrants(&self.plan, parent);
        for corner in self.corners_from_last_to_first() {
            self.push_quadrant(quadrants[corner as usize]);
        }
    }

    /// Cells are wanted in reading order, and IDs in the order that the quadrants are numbered.
    #[inline]
    fn corners_from_last_to_first(&self) -> [Corner; 4] {
        let [first, second, third, fourth] = match self.clip {
            Clip::Cells(_) => Corner::ALL,
            Clip::Ids(_) => self.plan.quadrants.corners,
        };
        [fourth, third, second, first]
    }

    /// Splits until it comes to a quadrant of that level, and returns that. Tiles are dropped.
    #[inline]
    pub(super) fn next_at(&mut self, level: u32) -> Option<Quadrant> {
        loop {
            match self.pop()? {
                Work::Quadrant(quadrant) if quadrant.level == level => return Some(quadrant),
                Work::Quadrant(quadrant) => self.split(&quadrant),
                Work::Tile(_) => {}
            }
        }
    }

    /// Drops a quadrant that has nothing inside the clip, and with it all that it would split into.
    #[inline(always)]
    fn push_quadrant(&mut self, quadrant: Quadrant) {
        let is_wanted = match &self.clip {
            Clip::Cells(cells) => !cells.intersection(&quadrant.area()).is_empty(),
            Clip::Ids(ids) => {
                quadrant.rows.min(quadrant.cols) > 1
                    && quadrant.first_id < ids.end
                    && self.plan.last_id(&quadrant) >= ids.start
            }
        };
        if is_wanted {
            self.pending.push(Work::Quadrant(quadrant));
        }
    }

    /// A stack that is clipped to cells keeps no tiles: a centre tile shows as the taken cells of the
    /// quadrants around it.
    #[inline]
    fn push_tile(&mut self, tile: Tile) {
        if matches!(&self.clip, Clip::Ids(ids) if ids.contains(&tile.id())) {
            self.pending.push(Work::Tile(tile));
        }
    }
}
