//! Where a wrong 2^k board first departs from the divide-and-conquer tiling.

use std::cmp::Reverse;
use std::collections::HashMap;

use tromino::explain::Sample;
use tromino::{Cell, Rectangle, Tile, Work, WorkStack};

const QUADRANT_NAMES: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];

/// A square of the recursion.
#[derive(Clone, Copy)]
struct Square {
    top_left: Cell,
    side: u64,
    /// The hole, or the cell that a larger square's centre tile covers.
    taken: Cell,
    centre: Tile,
}

impl Square {
    fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { top_left, side, .. } = self;
        (0..side * side)
            .map(move |at| Cell::new(top_left.row() + at / side, top_left.col() + at % side))
    }
}

/// A program's board, beside the squares that the recursion would make of it.
pub struct Squares<'a> {
    board: &'a Sample,
    hole: Cell,
    /// What rows and columns count from in messages.
    base: u64,
    /// Larger ones first.
    squares: Vec<Square>,
}

impl<'a> Squares<'a> {
    /// `None` unless the board is a 2^k square with room for a tile.
    pub fn of(board: &'a Sample, hole: Cell, base: u64) -> Option<Self> {
        board.size().k().filter(|&k| k > 0)?;
        let mut stack = WorkStack::of(Rectangle::new(board.size(), Some(hole)).ok()?);
        let mut squares = Vec::new();
        // In preorder, each square is followed by its centre tile.
        while let (Some(Work::Quadrant(square)), Some(Work::Tile(centre))) =
            (stack.step(), stack.step())
        {
            let (top_left, side) = (square.origin(), square.size().rows());
            squares.push(Square { top_left, side, taken: square.taken()?, centre });
        }
        squares.sort_by_key(|square| Reverse(square.side));
        Some(Self { board, hole, base, squares })
    }

    pub fn has_equal_rows(&self) -> bool {
        self.squares[0].cells().all(|cell| self.label(cell) == self.label(Cell::new(0, cell.col())))
    }

    /// The hole's mark, if all tiles are in place and just one of them has that mark too.
    pub fn mark_shared_with_a_tile(&self) -> Option<String> {
        let mark = self.label(self.hole);
        let sharing = self.squares[0].cells().filter(|&cell| self.label(cell) == mark).count();
        (sharing == 4 && self.squares.iter().all(|&square| self.has_its_tile(square)))
            .then_some(mark)
    }

    /// Whether the middle tile of the whole board has the hole's mark.
    pub fn starts_with_the_holes_mark(&self) -> bool {
        self.label(self.squares[0].centre.cells()[0]) == self.label(self.hole)
    }

    /// What the board shows to be wrong, and the cause if it shows that too.
    pub fn diagnosis(&self) -> Option<String> {
        let is_wrong = |square: &&Square| !self.has_its_tile(**square) || self.is_empty(**square);
        let Some(&square) = self.squares.iter().find(is_wrong) else {
            return self.number_used_twice();
        };
        let name = self.name(square);
        if self.is_empty(square) {
            return Some(format!("No tile was laid in {name}."));
        }
        let tile = square.centre.cells();
        let cells: Vec<_> = tile.iter().map(|&cell| self.cell_name(cell)).collect();
        let labels: Vec<_> = tile.iter().map(|&cell| self.label(cell)).collect();
        let finding = format!(
            "The centre tile of {name} is wrong. That square lacks {}, in its {} quadrant, so one \
             tile should cover {}. Those cells have {}.",
            self.cell_name(square.taken),
            QUADRANT_NAMES[square.centre.missing_corner() as usize],
            cells.join(" "),
            labels.join(", "),
        );
        let cause = if self.shows_a_moving_counter() {
            "\nEach has the number of a tile that was laid later. Each recursive call moves the \
             counter on, so keep a copy of the tile's number in a local variable."
        } else {
            ""
        };
        Some(finding + cause)
    }

    /// The smallest tiles are right, and the cells of each larger square's tile all have numbers of
    /// tiles from inside that square.
    fn shows_a_moving_counter(&self) -> bool {
        let is_explained = |&square: &Square| {
            if self.has_its_tile(square) {
                return true;
            }
            let tile = square.centre.cells();
            let is_borrowed = |&cell: &Cell| {
                let mut others = square.cells().filter(|other| !tile.contains(other));
                others.any(|other| self.label(other) == self.label(cell))
            };
            square.side > 2
                && !tile.iter().any(|&cell| self.is_blank(cell))
                && tile.iter().any(is_borrowed)
        };
        self.squares.iter().all(is_explained)
    }

    fn number_used_twice(&self) -> Option<String> {
        let mut owners = HashMap::new();
        self.squares.iter().find_map(|&square| {
            let label = self.label(square.centre.cells()[0]);
            let earlier = owners.insert(label.clone(), square)?;
            Some(format!(
                "Every tile is in its place, but two have the number {label}: the centre tile of \
                 {}, and that of {}.",
                self.name(earlier),
                self.name(square)
            ))
        })
    }

    fn has_its_tile(&self, square: Square) -> bool {
        let tile = square.centre.cells();
        tile.iter().all(|&cell| self.label(cell) == self.label(tile[0]))
    }

    fn is_empty(&self, square: Square) -> bool {
        square.cells().all(|cell| cell == square.taken || self.is_blank(cell))
    }

    /// An array starts out as zeros, or filled with the hole's mark.
    fn is_blank(&self, cell: Cell) -> bool {
        let label = self.label(cell);
        let is_marked = self.board.hole() == Some(self.hole) || self.label(self.hole) == "-1";
        label == "0" || (is_marked && label == self.label(self.hole))
    }

    fn label(&self, cell: Cell) -> String {
        crate::cli::text::printable(&self.board.label(cell).unwrap_or_default())
    }

    fn cell_name(&self, cell: Cell) -> String {
        format!("({},{})", cell.row() + self.base, cell.col() + self.base)
    }

    fn name(&self, square: Square) -> String {
        let Square { top_left, side, .. } = square;
        if side == self.board.size().rows() {
            return format!("the whole {side}x{side} board");
        }
        let place = 2 * (top_left.row() / side % 2) + top_left.col() / side % 2;
        let (from, place) = (self.cell_name(top_left), QUADRANT_NAMES[place as usize]);
        format!("the {side}x{side} square from {from} (a {place} quadrant)")
    }
}
