//! Places on a board.

use std::fmt;
use std::str::FromStr;

use crate::support::error::{Error, Result};

/// A place on a board: row first, from 0, from the top left. Reads and prints as `ROW,COL`.
///
/// Cells compare in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(crate) row: u64,
    pub(crate) col: u64,
}

impl Cell {
    /// The cell in that row and column.
    pub const fn new(row: u64, col: u64) -> Self {
        Self { row, col }
    }

    /// The row, from the top.
    pub const fn row(self) -> u64 {
        self.row
    }

    /// The column, from the left.
    pub const fn col(self) -> u64 {
        self.col
    }

    /// The cell `distance` away in the direction of `corner`, where top left stays put.
    pub(crate) fn toward(self, corner: Corner, distance: u64) -> Self {
        let index = corner as u64;
        Self::new(self.row + (index >> 1) * distance, self.col + (index & 1) * distance)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once([',', '，'])
            .and_then(|(row, col)| {
                Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
            })
            .ok_or_else(|| Error::setting("a cell is ROW,COL, each counted from 0, such as 1,2"))
    }
}

/// One of the four quadrants of a square, or of the four cells of a 2x2 box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corner {
    /// The first in reading order.
    TopLeft,
    /// The second.
    TopRight,
    /// The third.
    BottomLeft,
    /// The last.
    BottomRight,
}

impl Corner {
    /// In row-major order.
    pub(crate) const ALL: [Self; 4] =
        [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    pub(in crate::engine) fn new(bottom: bool, right: bool) -> Self {
        Self::ALL[2 * usize::from(bottom) + usize::from(right)]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}
