//! The one traversal, and the shapes in which it hands out a board.
//!
//! [`stack`] splits squares into quadrants whose IDs are known ahead. [`rows`] stops it at
//! leaves and stamps those from templates; [`tiles`] reads it in ID order.

mod fill;
mod row_major;
mod rows;
mod square;
mod stack;
mod template;
mod tiles;

pub use fill::Id;
pub(crate) use fill::Numbers;
pub(crate) use rows::{RowScanner, Stamp};
pub(crate) use square::Square;
pub(crate) use stack::{Clip, Work, WorkStack};
pub(crate) use template::{LocalId, MAX_LEAF_LEVEL, RUN_OVERREAD, Templates, leaf_level};
pub(crate) use tiles::InIdOrder;
pub use tiles::Tiles;
