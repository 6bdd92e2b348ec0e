//! Which of its tilings each block of a variant takes. This decides released bytes.

use crate::engine::board::{Cell, Rectangle};
use crate::support::mix::{GOLDEN, mix};

/// A variant of a board, or of a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::engine) struct Variant {
    seed: u64,
    /// The [`place`] on the whole board of the part's first cell.
    origin: u64,
}

fn place(cell: Cell) -> u64 {
    cell.row << 32 | cell.col
}

impl Variant {
    /// `None` for the default tiling.
    pub(super) fn of(board: &Rectangle) -> Option<Self> {
        (board.variant() != 0).then(|| {
            let size = board.size();
            let hole = board.hole().map_or(0, place);
            let parts = [size.rows(), size.cols(), hole, board.variant()];
            Self { seed: parts.into_iter().fold(0, |seed, part| mix(seed ^ part)), origin: 0 }
        })
    }

    /// The part that starts at `origin`.
    pub(super) fn within(self, origin: Cell) -> Self {
        Self { origin: self.origin + place(origin), ..self }
    }

    /// Which of `count` tilings the block that starts at `origin` takes.
    #[inline]
    pub(super) fn rank(self, origin: Cell, count: u64) -> u64 {
        self.ranks(origin, Cell::default(), count).next().expect("there is no end to them")
    }

    /// The ranks of blocks that follow one another from `origin`, each a `step` from the last.
    #[inline]
    pub(super) fn ranks(self, origin: Cell, step: Cell, count: u64) -> impl Iterator<Item = u64> {
        let mut spread = self.within(origin).origin.wrapping_mul(GOLDEN);
        let spread_step = place(step).wrapping_mul(GOLDEN);
        std::iter::repeat_with(move || {
            let drawn = mix(self.seed ^ spread);
            spread = spread.wrapping_add(spread_step);
            ((u128::from(drawn) * u128::from(count)) >> 64) as u64
        })
    }
}
