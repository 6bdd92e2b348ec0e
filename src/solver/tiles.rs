//! A board in ID order, and single tiles.

use std::iter::FusedIterator;
use std::ops::Range;

use super::{Clip, Work, WorkStack, row_major};
use crate::board::{Board, Cell, Numbering, Rect, Tile};
use crate::error::{Error, Result};

/// A range of IDs in order, as single tiles and, where the numbering allows, whole leaves.
#[derive(Clone, Debug)]
pub(crate) struct InIdOrder {
    board: Board,
    ids: Range<u64>,
    leaf_level: u32,
    stack: WorkStack,
    /// For row-major numbering: the level of the tiles in the row that the stack is clipped to.
    row_level: Option<u32>,
}

impl InIdOrder {
    /// Squares of `leaf_level` come whole, even if only some of their IDs are wanted.
    pub(crate) fn new(board: &Board, ids: Range<u64>, leaf_level: u32) -> Self {
        let is_row_major = board.numbering() == Numbering::RowMajor;
        let clip = if is_row_major { Clip::Cells(Rect::default()) } else { Clip::Ids(ids.clone()) };
        let stack = WorkStack::new(board, clip);
        Self { board: *board, ids, leaf_level, stack, row_level: is_row_major.then_some(0) }
    }

    fn next_row_major(&mut self, mut level: u32) -> Option<Tile> {
        let id = self.ids.next()?;
        loop {
            if let Some(square) = self.stack.next_square(|square| square.level == level) {
                return Some(square.centre_tile(&self.board));
            }
            let start = row_major::locate(self.board.k(), id);
            let rest_of_row = Rect::new(start.row..start.row + 1, start.col..self.board.side());
            self.stack = WorkStack::new(&self.board, Clip::Cells(rest_of_row));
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
                Work::Square(square) if square.level == self.leaf_level => {
                    return Some(Work::Square(square));
                }
                // Three tiles in four are the only tile of their square, which needs no split.
                Work::Square(square) if square.level == 1 => {
                    return Some(Work::Tile(square.centre_tile(&self.board)));
                }
                Work::Square(square) => self.stack.split(&square),
                tile => return Some(tile),
            }
        }
    }
}

/// The tiles of a board in ID order, from [`Board::tiles`].
#[derive(Clone, Debug)]
pub struct Tiles(InIdOrder);

impl Iterator for Tiles {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        self.0.find_map(|work| match work {
            Work::Tile(tile) => Some(tile),
            Work::Square(_) => None,
        })
    }
}

impl FusedIterator for Tiles {}

impl Board {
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
        self.tiles_in(1..self.tile_count() + 1)
    }

    pub(crate) fn tiles_in(&self, ids: Range<u64>) -> Tiles {
        // Squares of level 0 hold no tile, so none comes out as a leaf.
        Tiles(InIdOrder::new(self, ids, 0))
    }

    /// The tile with this ID, in O(k) steps.
    pub fn tile(&self, id: u64) -> Result<Tile> {
        let count = self.tile_count();
        let tile = (1..=count).contains(&id).then(|| self.tiles_in(id..id + 1).next());
        tile.flatten().ok_or_else(|| {
            Error::setting(match count {
                0 => format!("there is no tile {id}: a 1x1 board is only its hole"),
                _ => format!("there is no tile {id}: this board's IDs go from 1 to {count}"),
            })
        })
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
        self.check_cell(cell)?;
        let mut stack = WorkStack::new(self, Clip::Cells(Rect::square(cell, 1)));
        match stack.next_square(|square| square.covered == cell) {
            Some(square) if square.covered_id != 0 => self.tile(square.covered_id).map(Some),
            _ => Ok(None),
        }
    }
}
