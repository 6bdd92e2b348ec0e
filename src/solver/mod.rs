//! The one traversal, and the shapes in which it hands out a board.
//!
//! A [`Plan`] is any board, ready to be cut up. The work [`stack`] splits it into [`quadrant`]s
//! whose IDs are known ahead: by [`halves`] for a 2^k square, and by [`units`] for any other
//! size. It stops at leaves, which are copies of a few [`template`]s, or in a [`variant`] a
//! [`mosaic`] of blocks.
//!
//! Code outside this module never learns which kind of board it has. It sees rows and columns,
//! leaves (through [`rows`] or [`tiles`]), and the sums in [`sizing`].

mod block;
mod clip;
mod halves;
mod mosaic;
mod plan;
mod quadrant;
mod row_major;
mod rows;
mod search;
mod sizing;
mod stack;
mod stamp;
mod template;
mod tiles;
mod units;
mod variant;

pub(crate) use clip::{Bands, Clip, Pieces};
pub(crate) use plan::{MAX_COLOURS, MAX_LEAF_SIDE, Plan, colour_count};
pub use quadrant::Quadrant;
pub(crate) use row_major::TwoRanges;
pub(crate) use rows::RowScanner;
pub use stack::{Work, WorkStack};
pub(crate) use stamp::{BLOCK_WIDTH, BlockRow, Stamp};
pub(crate) use template::{RUN_OVERREAD, Templates, id_template, template_of};
pub(crate) use tiles::InIdOrder;
pub use tiles::Tiles;
