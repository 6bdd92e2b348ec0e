//! Which boards have a tiling, and why the others have none.
//!
//! The cases are those of Chu and Johnsonbaugh (1986) and of Ash and Golomb (2004).

use super::{Area, Cell, MAX_K, Size};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

/// A size and a hole on it, which may or may not have a tiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
    pub(crate) size: Size,
    /// Half the size of a [`Cell`], because a table or a statement may hold a million.
    hole: Option<[u32; 2]>,
}

/// Why there is no tiling: a stable name, and the reason.
type Obstacle = (&'static str, &'static str);

const CELL_COUNT: Obstacle =
    ("cell-count", "each tile covers 3 cells, and the {cells} to be covered do not divide by 3");
const ONE_WIDE: Obstacle = ("one-wide", "a tile is 2 cells high and 2 wide, so none fits");
const TWO_WIDE: Obstacle = (
    "two-wide",
    "on a board 2 wide, tiles pair up into blocks 3 long, and the last 2x2 cells before this hole \
     take one tile and leave a cell that none can reach",
);
const THREE_WIDE: Obstacle = (
    "three-wide",
    "the end of a board 3 wide can only be covered by two tiles that fill a block 2 long, and so on \
     along it, so its length must be even",
);
const FIVE_BY_FIVE: Obstacle = (
    "five-by-five",
    "9 cells have an even row and an even column, and no tile covers two of them; there are only 8 \
     tiles, so the hole must be one of those cells",
);
const FIVE_WIDE: Obstacle = (
    "five-wide",
    "whichever tile covers the cell between the hole and the end of the board cuts off two cells in \
     a corner",
);

impl Problem {
    pub(crate) fn new(size: Size, hole: Option<Cell>) -> Result<Self> {
        if let Some(hole) = hole {
            size.check_cell(hole)?;
        }
        Ok(Self::unchecked(size, hole))
    }

    /// For a hole that is known to be on the board.
    pub(crate) fn unchecked(size: Size, hole: Option<Cell>) -> Self {
        Self { size, hole: hole.map(|hole| [hole.row as u32, hole.col as u32]) }
    }

    pub(crate) fn hole(self) -> Option<Cell> {
        self.hole.map(|[row, col]| Cell::new(row.into(), col.into()))
    }

    pub(crate) fn has_tiling(self) -> bool {
        self.obstacle().is_none()
    }

    fn obstacle(self) -> Option<Obstacle> {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let width = rows.min(cols);
        let length = rows.max(cols);
        // The hole's place across the short side and along the long one.
        let hole =
            self.hole().map(|Cell { row, col }| if rows <= cols { (row, col) } else { (col, row) });
        match (width, hole) {
            (1, _) if length > 1 => Some(ONE_WIDE),
            _ if rows % 3 * (cols % 3) % 3 != u64::from(hole.is_some()) => Some(CELL_COUNT),
            (2, Some((_, along))) if along % 3 == 2 => Some(TWO_WIDE),
            (3, None) if length % 2 == 1 => Some(THREE_WIDE),
            (5, Some((across, along))) if length == 5 && (across | along) % 2 == 1 => {
                Some(FIVE_BY_FIVE)
            }
            (5, Some((2, along))) if along == 1 || along == length - 2 => Some(FIVE_WIDE),
            _ => None,
        }
    }

    /// Fails with the reason, and with the nearest problems that do have a tiling.
    pub(crate) fn check_tiling(self) -> Result<()> {
        let Some((obstacle, reason)) = self.obstacle() else { return Ok(()) };
        let mut ways = Vec::new();
        let mut remedies = Vec::new();
        if Self::unchecked(self.size, None).has_tiling() {
            ways.push("the whole board, with no hole".to_owned());
            remedies.push(vec![Setting::on("no-hole")]);
        }
        if let Some(hole) = self.nearest_hole() {
            ways.push(format!("a hole at {hole}"));
        } else if let [first, rest @ ..] = &self.nearest_sizes()[..] {
            let second = rest.first().map(|size| format!(" or {size}")).unwrap_or_default();
            ways.push(format!("a board of {first}{second}"));
        }
        let side = self.size.rows();
        if side == self.size.cols() && side <= MAX_K.into() && self.hole.is_some() {
            ways.push(format!("if {side} is k, a side of {}", 1u64 << side));
            remedies.push(vec![Setting::number("k", side)]);
        }
        let hole = self.hole().map_or("no hole".to_owned(), |hole| format!("a hole at {hole}"));
        let ways = if ways.is_empty() {
            String::new()
        } else {
            format!(". What would work: {}", ways.join("; or "))
        };
        let size = self.size;
        let cells = size.area().cell_count() - u128::from(self.hole.is_some());
        let reason = reason.replace("{cells}", &cells.to_string());
        let message = format!("the {size} board with {hole} has no tiling: {reason}{ways}");
        Err(Error::NoTiling { message, obstacle, remedies })
    }

    fn nearest_hole(self) -> Option<Cell> {
        let from = self.hole().unwrap_or_default();
        let near = Area::square(from, 1).grown(1).intersection(&self.size.area());
        near.cells()
            .filter(|&hole| Self::unchecked(self.size, Some(hole)).has_tiling())
            .min_by_key(|hole| hole.row.abs_diff(from.row) + hole.col.abs_diff(from.col))
    }

    /// The nearby sizes that have a tiling around the same hole, nearest first. A square stays square.
    fn nearest_sizes(self) -> Vec<Size> {
        let from = Cell::new(self.size.rows(), self.size.cols());
        let mut sizes: Vec<_> = Area::square(from, 1)
            .grown(3)
            .cells()
            .filter(|sides| from.row != from.col || sides.row == sides.col)
            .filter_map(|sides| Size::new(sides.row, sides.col).ok())
            .filter(|&size| Self::new(size, self.hole()).is_ok_and(Self::has_tiling))
            .collect();
        sizes.sort_by_key(|size| size.rows().abs_diff(from.row) + size.cols().abs_diff(from.col));
        sizes
    }
}
