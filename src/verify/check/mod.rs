//! The third stage: whether cells, which are only numbers by now, are a tiling.

pub(super) mod boxes;
mod diagnosis;
mod grid;
mod patches;
mod recent;
pub(super) mod seen;
mod sized;
mod tile_list;

pub(crate) use grid::GridCheck;
pub(super) use sized::{SizedGrid, too_few_rows};
pub(crate) use tile_list::{TileCheck, is_l};
