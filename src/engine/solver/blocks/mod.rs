//! Rectangles and variants, which are cut into small blocks and need no centre tiles. The default
//! tiling of a 2^k square uses nothing in this folder.
//!
//! Start with [`units`], which says where the cuts go. A [`search`] finds the tilings of each
//! [`block`]. The default takes the first, and a [`variant`] draws one, so that its leaves must be
//! put together as a [`mosaic`].

pub(super) mod block;
pub(super) mod mosaic;
pub(super) mod search;
pub(super) mod units;
mod variant;
