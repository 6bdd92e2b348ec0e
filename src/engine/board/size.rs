//! The rows and columns of a board.

use std::fmt;
use std::str::FromStr;

use super::{Area, Cell, MAX_K};
use crate::support::error::{Error, Result};

const MAX_SIDE: u64 = 1 << MAX_K;

/// Rows by columns, each from 1 to 2^32. Reads as `N` or `RxC`, and prints as `RxC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    last_row: u32,
    last_col: u32,
}

impl Size {
    /// That many rows and columns.
    pub fn new(rows: u64, cols: u64) -> Result<Self> {
        let last = |side: u64| side.checked_sub(1).and_then(|last| u32::try_from(last).ok());
        match (last(rows), last(cols)) {
            (Some(last_row), Some(last_col)) => Ok(Self { last_row, last_col }),
            _ => Err(Error::setting(format!(
                "there is no {rows}x{cols} board: a side goes from 1 to {MAX_SIDE}"
            ))),
        }
    }

    /// The square of side 2^k, for k from 0 to 32.
    pub fn from_k(k: u32) -> Result<Self> {
        Self::from_any_k(k.into())
    }

    /// As [`Size::from_k`], for a k read from text, which may be any number.
    pub(crate) fn from_any_k(k: u64) -> Result<Self> {
        if k <= MAX_K.into() {
            return Self::new(1 << k, 1 << k);
        }
        let as_side =
            Self::from_side(k).map(|_| format!("; if {k} is the side N, then k is {}", k.ilog2()));
        let hint = as_side.unwrap_or_default();
        Err(Error::setting(format!("k = {k} is too large: k goes from 0 to {MAX_K}{hint}")))
    }

    /// The 2^k square of that side.
    pub(crate) fn from_side(side: u64) -> Result<Self> {
        let problem = match side {
            0 => "not a power of two: the smallest is 1".to_owned(),
            _ if side > MAX_SIDE => {
                format!("too large: the largest side is {MAX_SIDE} (k = {MAX_K})")
            }
            _ if side.is_power_of_two() => return Self::new(side, side),
            _ => {
                let above = side.next_power_of_two();
                format!("not a power of two: the nearest are {} and {above}", above / 2)
            }
        };
        let as_k =
            (side <= MAX_K.into()).then(|| format!("; if {side} is k, then N is {}", 1u64 << side));
        Err(Error::setting(format!("N = {side} is {problem}{}", as_k.unwrap_or_default())))
    }

    /// The number of rows.
    pub fn rows(self) -> u64 {
        u64::from(self.last_row) + 1
    }

    /// The number of columns.
    pub fn cols(self) -> u64 {
        u64::from(self.last_col) + 1
    }

    /// The exponent of the side, if this is a 2^k square.
    pub fn k(self) -> Option<u32> {
        (self.rows() == self.cols() && self.rows().is_power_of_two()).then(|| self.rows().ilog2())
    }

    pub(crate) fn area(self) -> Area {
        Area::new(0..self.rows(), 0..self.cols())
    }

    /// The tiles in a tiling, with or without a hole.
    pub(crate) fn tile_count(self) -> u64 {
        tiles_in(self.rows(), self.cols())
    }

    pub(in crate::engine) fn check_cell(self, cell: Cell) -> Result<()> {
        let (rows, cols) = (self.rows(), self.cols());
        if self.area().contains(cell) {
            Ok(())
        } else if rows == cols {
            Err(Error::OffBoard { row: cell.row, col: cell.col, side: rows })
        } else {
            Err(Error::setting(format!(
                "{cell} is off the {self} board: rows go from 0 to {}, and columns to {}",
                self.last_row, self.last_col
            )))
        }
    }
}

/// A third of `rows * cols`, rounded down, though that product may be 2^64.
pub(crate) fn tiles_in(rows: u64, cols: u64) -> u64 {
    rows / 3 * cols + rows % 3 * cols / 3
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.cols())
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, cols) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(Error::setting(format!(
                "a size is N or ROWSxCOLS, each from 1 to {MAX_SIDE}, such as 1000 or 5x8"
            ))),
        }
    }
}
