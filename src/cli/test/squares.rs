//! Where a wrong 2^k board first departs from the divide-and-conquer tiling.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use tromino::explain::Sample;
use tromino::{Cell, Rectangle, Tile, TileMark, Work, WorkStack};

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
    /// Whether it is this square, or one inside it, that must cover `cell`.
    fn must_cover(self, cell: Cell) -> bool {
        let is_within = |at: u64, start: u64| (start..start + self.side).contains(&at);
        cell != self.taken
            && is_within(cell.row(), self.top_left.row())
            && is_within(cell.col(), self.top_left.col())
    }

    fn has_at_its_centre(self, cell: Cell) -> bool {
        let is_central = |at: u64, start: u64| (at + 1).wrapping_sub(start + self.side / 2) <= 1;
        is_central(cell.row(), self.top_left.row()) && is_central(cell.col(), self.top_left.col())
    }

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
    /// Whether 0 is one of a few labels that come round again, and not a cell that was never set.
    is_zero_a_colour: bool,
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
        let mut all = Self { board, hole, base, squares, is_zero_a_colour: false };
        all.is_zero_a_colour = all.repeats_its_labels()
            && !all.squares.iter().any(|&square| square.side > 2 && all.is_empty(square));
        Some(all)
    }

    /// Whether the tiles that are in place have two for each label, or more.
    fn repeats_its_labels(&self) -> bool {
        let laid = self.squares.iter().filter(|&&square| self.has_its_tile(square));
        let labels = laid.map(|square| self.label(square.centre.cells()[0]));
        let labels: Vec<_> = labels.filter(|label| label != "0").collect();
        labels.len() >= 2 * HashSet::<_>::from_iter(&labels).len().max(1)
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

    pub fn first_goes_wrong_at_the_hole(&self) -> bool {
        self.first_wrong().is_some_and(|square| self.covers_the_hole(square))
    }

    /// What the board shows to be wrong, and the cause if it shows that too.
    pub fn diagnosis(&self, mark: TileMark) -> Option<String> {
        let Some(square) = self.first_wrong() else { return self.label_used_twice(mark) };
        let name = self.name(square);
        if self.is_empty(square) {
            return Some(format!("No tile was laid in {name}."));
        }
        let tile = square.centre.cells();
        let cells: Vec<_> = tile.iter().map(|&cell| self.cell_name(cell)).collect();
        let labels: Vec<_> = tile.iter().map(|&cell| self.label(cell)).collect();
        let mut finding = format!(
            "The centre tile of {name} is wrong. That square lacks {}, in its {} quadrant, so one \
             tile should cover {}. Those cells have {}.",
            self.cell_name(square.taken),
            QUADRANT_NAMES[square.centre.missing_corner() as usize],
            cells.join(" "),
            labels.join(", "),
        );
        let uncovered = self.uncovered().into_iter().filter(|&cell| square.must_cover(cell));
        let uncovered: Vec<_> = uncovered.map(|cell| self.cell_name(cell)).collect();
        if self.covers_the_hole(square) {
            finding += " Its tile covers the hole.";
        } else if mark == TileMark::Id && self.shows_a_moving_counter() {
            finding += "\nEach has the number of a tile that was laid later. Each recursive call moves \
                        the counter on, so keep a copy of the tile's number in a local variable.";
        } else if let [first, ..] = &uncovered[..] {
            finding += &format!(" Some of that square is left uncovered, such as {first}.");
        }
        Some(finding)
    }

    /// The largest wrong square. A call that goes astray also overwrites right squares, so if cells
    /// are left uncovered, it is looked for where they are.
    fn first_wrong(&self) -> Option<Square> {
        let uncovered = self.uncovered();
        let has_all = |square: &&Square| uncovered.iter().all(|&cell| square.must_cover(cell));
        let has_any = |square: &Square| uncovered.iter().any(|&cell| square.must_cover(cell));
        let around = self.squares.iter().rfind(has_all)?;
        let mut wrong = self.squares.iter().copied().filter(|&square| self.is_wrong(square));
        wrong.find(|square| uncovered.is_empty() || square.side <= around.side && has_any(square))
    }

    fn is_wrong(&self, square: Square) -> bool {
        !self.has_its_tile(square) || self.is_empty(square) || self.covers_the_hole(square)
    }

    fn uncovered(&self) -> Vec<Cell> {
        let wrong = self.squares.iter().filter(|&&square| self.is_wrong(square));
        wrong.flat_map(|square| square.centre.cells()).filter(|&it| self.is_blank(it)).collect()
    }

    /// Whether the hole is one of the square's four middle cells, and has the label of two others.
    fn covers_the_hole(&self, square: Square) -> bool {
        let is_alike = |cell: &&Cell| self.label(**cell) == self.label(self.hole);
        square.has_at_its_centre(self.hole)
            && !["0", "-1"].contains(&self.label(self.hole).as_str())
            && square.centre.cells().iter().filter(is_alike).count() >= 2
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

    /// For a board whose tiles are all in place.
    fn label_used_twice(&self, mark: TileMark) -> Option<String> {
        match mark {
            TileMark::Id if !self.repeats_its_labels() => self.number_used_twice(),
            TileMark::Id => self.colour_that_touches().or_else(|| {
                let advice = "Every tile is in its place, but the labels come round again. Print \
                              each tile's whole number.";
                Some(advice.to_owned())
            }),
            TileMark::Colour => self.colour_that_touches(),
            _ => None,
        }
    }

    fn colour_that_touches(&self) -> Option<String> {
        let mut owners = HashMap::new();
        for (index, square) in self.squares.iter().enumerate() {
            owners.extend(square.centre.cells().map(|cell| (cell, index)));
        }
        let mut pairs = self.squares[0].cells().flat_map(|cell| {
            [(0, 1), (1, 0)]
                .map(|(down, right)| [cell, Cell::new(cell.row() + down, cell.col() + right)])
        });
        let [first, second] = pairs.find(|[first, second]| {
            owners.get(first).zip(owners.get(second)).is_some_and(|(a, b)| a != b)
                && self.label(*first) == self.label(*second)
        })?;
        Some(format!(
            "Every tile is in its place, but two that touch share the colour {}, at {} and {}. Give \
             them other colours, or print each tile's whole number.",
            self.label(first),
            self.cell_name(first),
            self.cell_name(second)
        ))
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
        match label.as_str() {
            "0" => !self.is_zero_a_colour,
            _ => is_marked && label == self.label(self.hole),
        }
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
