//! The validated problem: size, hole and numbering, and ways to name a part of it.

mod area;
mod cell;
mod kind;
mod mark;
mod numbering;
mod problem;
mod rectangle;
mod shard;
mod size;
mod square;
mod tile;
mod window;

pub(crate) use area::Area;
pub use cell::{Cell, Corner};
pub(crate) use kind::BoardKind;
pub use mark::TileMark;
pub use numbering::{Numbering, QuadrantOrder};
pub(crate) use problem::Problem;
pub use rectangle::Rectangle;
pub use shard::Shard;
pub use size::Size;
pub(crate) use size::tiles_in;
pub use square::Board;
pub use tile::Tile;
pub(crate) use tile::{Cover, is_l};
pub use window::Window;

/// The largest board whose IDs fit 64 bits.
const MAX_K: u32 = 32;
