//! The second stage: text into lines, and a line into cells.

mod block;
pub(crate) mod cells;
mod lines;
pub(super) mod numbers;

pub(crate) use lines::{HEAD_LINES, Line, Lines, RowText, rows_in};
