//! The explicit work stack that takes the place of recursion.

use std::ops::Range;

use super::Square;
use crate::board::{Board, Corner, Numbering, Rect, Tile};

/// The part of the board that a traversal is about. The rest is never pushed.
#[derive(Clone, Debug)]
pub(crate) enum Clip {
    /// Squares that meet these cells, with each square's quadrants in reading order. A centre
    /// tile shows as its quadrants' covered cells.
    Cells(Rect),
    /// Squares and centre tiles that may hold these IDs, in the order they are numbered.
    Ids(Range<u64>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    Square(Square),
    /// The centre tile of a square that was split. Only under [`Clip::Ids`].
    Tile(Tile),
}

/// Pending work, depth first.
///
/// The consumer decides how deep to go: it pops a square and either uses it whole or splits it.
#[derive(Clone, Debug)]
pub(crate) struct WorkStack {
    board: Board,
    clip: Clip,
    pending: Vec<Work>,
}

impl WorkStack {
    pub(crate) fn new(board: &Board, clip: Clip) -> Self {
        let mut stack = Self { board: *board, clip, pending: Vec::with_capacity(16) };
        stack.push_square(Square::whole(board));
        stack
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Work> {
        self.pending.pop()
    }

    /// Lays the square's centre tile and pushes its four quadrants.
    #[inline]
    pub(crate) fn split(&mut self, square: &Square) {
        let centre = square.centre_tile(&self.board);
        let centre_is_last = self.board.numbering() == Numbering::Postorder;
        if centre_is_last {
            self.push_tile(centre);
        }
        let order = match self.clip {
            Clip::Cells(_) => Corner::ALL,
            Clip::Ids(_) => self.board.quadrants().corners,
        };
        for corner in order.into_iter().rev() {
            self.push_square(square.quadrant(&self.board, &centre, corner));
        }
        if !centre_is_last {
            self.push_tile(centre);
        }
    }

    /// Splits until a square satisfies `is_simple`, as every square of level 0 must.
    #[inline]
    pub(crate) fn next_square(&mut self, is_simple: impl Fn(&Square) -> bool) -> Option<Square> {
        loop {
            match self.pop()? {
                Work::Square(square) if is_simple(&square) => return Some(square),
                Work::Square(square) => self.split(&square),
                Work::Tile(_) => {}
            }
        }
    }

    #[inline]
    fn push_square(&mut self, square: Square) {
        let is_wanted = match &self.clip {
            Clip::Cells(cells) => !cells.intersection(&square.area()).is_empty(),
            Clip::Ids(ids) => {
                square.level > 0
                    && square.first_id < ids.end
                    && square.last_id(&self.board) >= ids.start
            }
        };
        if is_wanted {
            self.pending.push(Work::Square(square));
        }
    }

    #[inline]
    fn push_tile(&mut self, tile: Tile) {
        if matches!(&self.clip, Clip::Ids(ids) if ids.contains(&tile.id)) {
            self.pending.push(Work::Tile(tile));
        }
    }
}
