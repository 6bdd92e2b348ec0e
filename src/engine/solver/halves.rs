//! Splitting a 2^k square: a tile at the centre, and four squares that each lack one cell.

use super::{Plan, Quadrant, row_major};
use crate::engine::board::{Cell, Corner, Cover, Numbering, Tile};

pub(super) const COLOURS: usize = 3;
/// The tiles of 2x2 squares take two colours, like the squares of a chessboard. All the others
/// never share an edge, so one more colour does for them.
const COLOUR_OF_LARGER_SQUARES: u8 = 2;

/// T(level) = (4^level - 1) / 3, which in binary is `01` repeated `level` times.
fn tiles_in_square(level: u32) -> u64 {
    0x5555_5555_5555_5555_u64.unbounded_shr(64 - 2 * level)
}

/// The tile that covers one cell of each quadrant that has no taken cell yet.
/// The level must be 1 or more.
#[inline]
pub(super) fn centre_tile(plan: &Plan, square: &Quadrant) -> Tile {
    let origin = square.origin.toward(Corner::BottomRight, square.rows / 2 - 1);
    let id = match plan.numbering {
        Numbering::Preorder => square.first_id,
        Numbering::Postorder => square.first_id + tiles_in_square(square.level) - 1,
        Numbering::RowMajor => row_major::id(plan.level(), origin),
    };
    let taken = square.taken.unwrap_or_default();
    let missing = Corner::new(taken.row > origin.row, taken.col > origin.col);
    let colour = match square.level {
        1 => u8::from(is_dark(origin)),
        _ => COLOUR_OF_LARGER_SQUARES,
    };
    Tile { origin, cover: Cover { id, colour, missing } }
}

/// The quadrant in `corner`, once `centre` is laid.
#[inline]
pub(super) fn quadrant(plan: &Plan, square: &Quadrant, centre: &Tile, corner: Corner) -> Quadrant {
    let level = square.level - 1;
    let side = square.rows / 2;
    let origin = square.origin.toward(corner, side);
    let in_earlier_quadrants = plan.quadrants.rank(corner) * tiles_in_square(level);
    let first_id = match plan.numbering {
        Numbering::Preorder => square.first_id + 1 + in_earlier_quadrants,
        Numbering::Postorder => square.first_id + in_earlier_quadrants,
        Numbering::RowMajor => row_major::id(plan.level(), origin),
    };
    let (taken, taken_by) = if corner == centre.cover.missing {
        (square.taken, square.taken_by)
    } else {
        (Some(centre.origin.toward(corner, 1)), centre.cover)
    };
    Quadrant { origin, rows: side, cols: side, level, first_id, taken, taken_by }
}

/// Whether the 2x2 square at `cell` is a dark one, on a chessboard of such squares.
pub(super) fn is_dark(cell: Cell) -> bool {
    (cell.row ^ cell.col) & 2 != 0
}

/// The level of the square whose centre tile covers `cell` and has `colour`.
pub(super) fn level_of_tile(cell: Cell, colour: u8) -> u32 {
    match colour {
        // The tile straddles the middle of its square.
        COLOUR_OF_LARGER_SQUARES => cell.row.next_multiple_of(2).trailing_zeros() + 1,
        _ => 1,
    }
}
