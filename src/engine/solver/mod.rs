//! The one traversal, and the shapes in which it hands out a board.
//!
//! Start with [`halves`], which splits a 2^k square, and [`stack`], which takes the place of
//! recursion. Its entries are [`quadrant`]s, whose IDs are known before any tile is laid. It stops
//! at leaves, which are copies of a few [`template`]s. Any other rectangle, and any variant, goes
//! through the same stack but is split as [`blocks`] says.
//!
//! Code outside this module never learns which kind of board it has. It holds a [`Plan`], and sees
//! rows and columns, leaves (through [`rows`] or [`tiles`]), and the sums in [`sizing`].

mod blocks;
mod clip;
mod halves;
mod plan;
mod quadrant;
mod row_major;
mod rows;
mod sizing;
mod stack;
mod stamp;
mod template;
mod tiles;

pub(crate) use clip::{Clip, Pieces};
pub(crate) use plan::{MAX_COLOURS, MAX_LEAF_SIDE, Plan, colour_count};
pub use quadrant::Quadrant;
pub(crate) use row_major::TwoRanges;
pub(crate) use rows::{RowScanner, TemplateRow};
pub use stack::{Work, WorkStack};
pub(crate) use stamp::{BLOCK_WIDTH, BlockRow, Stamp};
pub(crate) use template::{RUN_OVERREAD, Templates};
pub(crate) use tiles::InIdOrder;
pub use tiles::Tiles;
