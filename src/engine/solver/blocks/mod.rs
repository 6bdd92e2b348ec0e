//! Rectangles and variants, which are cut into small blocks and need no centre tiles. The default
//! tiling of a 2^k square uses nothing in this folder.
//!
//! Start with [`units`], which says where the cuts go, and [`block`], which puts a block's tilings
//! in order. The default takes the first, which a [`search`] finds. A [`variant`] draws a rank,
//! and finds that tiling by [`counting`]. Both are [`kept`] for the next block of that size.
//!
//! No two leaves of a variant are alike. So a [`mosaic`] writes them block by block, or from
//! templates that an [`assembly`] puts together for one use.

mod assembly;
pub(super) mod block;
pub(super) mod colouring;
mod counting;
mod kept;
pub(super) mod mosaic;
mod search;
pub(super) mod units;
mod variant;
