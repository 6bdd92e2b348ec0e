//! Rectangles and variants, which are cut into small blocks and need no centre tiles. The default
//! tiling of a 2^k square uses nothing in this folder.
//!
//! Start with [`units`], which says where the cuts go, and [`block`], which puts a block's tilings
//! in order. The default takes the first, which a [`search`] finds. A [`variant`] draws a rank,
//! and finds that tiling by [`counting`]. Both are [`kept`] for the next block of that size.
//!
//! No two leaves of a variant are alike, so a [`mosaic`] has no lasting template to copy. It paints
//! in one of these ways, all but the first of which are in [`assembly`]. Without any one of them, its
//! case takes at least a third longer.
//!
//! | Case | Way |
//! |---|---|
//! | A row through 6x6 blocks, which is nearly all of a large board | Straight from a template of each of the 162 tilings |
//! | A row through other blocks 6 wide, as in a flat strip | `lay_row`, from that row of every tiling |
//! | Several rows of blocks, as on a small board | `copy_rows`, from a list of whole tilings |
//! | A strip one block wide | `copy_whole_rows`, from that list |

mod assembly;
pub(super) mod block;
pub(super) mod colouring;
mod counting;
mod kept;
pub(super) mod mosaic;
mod search;
pub(super) mod units;
mod variant;
