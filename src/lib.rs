//! Covers a board that lacks one cell with numbered L-shaped tiles.
//!
//! [`Rectangle::fill`] stores each cell's tile number in your slice, in parallel. The hole is 0.
//!
//! ```
//! use tromino::{Board, Cell, Options};
//!
//! let board = Board::new(2, Cell::new(1, 1))?; // 2^2 by 2^2, with the hole at row 1, column 1
//! let mut cells = [0u32; 16];
//! board.fill(&mut cells, &Options::new())?;
//! assert_eq!(cells, [2, 2, 3, 3, 2, 0, 1, 3, 4, 1, 1, 5, 4, 4, 5, 5]);
//! # Ok::<(), tromino::Error>(())
//! ```
//!
//! [`Rectangle::tiles`] gives the tiles in order, and needs no memory for the board.
//!
//! ```
//! # use tromino::{Board, Cell};
//! # let board = Board::new(2, Cell::new(1, 1))?;
//! let first = board.tiles().next().unwrap();
//! assert_eq!(first.id(), 1);
//! assert_eq!(first.cells(), [Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 2)]);
//! # Ok::<(), tromino::Error>(())
//! ```
//!
//! [`Output::write_to`] streams a board in any [`Format`], in constant memory.
//! [`Output::write_path`] writes a file, and maps it where that is quicker.
//!
//! ```
//! # use tromino::{Board, Cell, Options};
//! use tromino::{Format, Output};
//!
//! # let board = Board::new(2, Cell::new(1, 1))?;
//! let mut text = Vec::new();
//! Output::new(board, Format::Text).write_to(&mut text, &Options::new())?;
//! assert_eq!(text, b"2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n");
//! # Ok::<(), tromino::Error>(())
//! ```
//!
//! The result never depends on the [`Options`], the processor or the platform.
//!
//! A [`Board`] is the classic 2^k square, which always has a hole and a tiling. A [`Rectangle`] has
//! any size and may have no hole, so making one fails if there is no tiling. A `Board` has every
//! method of a `Rectangle`. Both are only a description, and compute cells when asked for them.
//! A [`View`] stores colours and shapes too, and a [`WorkStack`] shows the solving step by step.
//!
//! # Features
//!
//! All are on by default. With `default-features = false` you get all of the above, and build
//! half as many crates.
//!
//! | Feature | Adds |
//! |---|---|
//! | `verify` | The modules `verify`, `judge`, `checker` and `explain`, for other people's answers |
//! | `render` | The module `render`, for pictures |
//! | `batch` | The module `batch`, for folders of boards; and `verify` |
//! | `json` | `Verdict::to_json`; and `verify` |
//! | `cli` | The `tromino` command, and all the others |
//!
//! # Examples
//!
//! Each of these is a short program in `examples/`, which `cargo run --example NAME` runs.
//!
//! | Example | Shows how to | With |
//! |---|---|---|
//! | `cover` | Build the whole design without this library | Only rayon |
//! | `window` | Print a few cells of a board that is too large for any disk | [`Output::with_window`] |
//! | `variant` | Put another tiling of a rectangle into memory | [`Rectangle::with_variant`] |
//! | `verdict` | Check anyone's answer, and show its fault | `verify::Verifier` |

// Parts of the engine serve only the features. The build that has them all finds what is truly dead.
#![cfg_attr(not(all(feature = "batch", feature = "render")), allow(dead_code, unused_imports))]

#[cfg(feature = "verify")]
mod answers;
mod engine;
mod support;

#[cfg(feature = "batch")]
pub mod batch;
#[cfg(feature = "render")]
pub mod render;

#[cfg(feature = "verify")]
pub use answers::{checker, explain, judge, verify};
pub use engine::board::{
    Board, Cell, Corner, Numbering, QuadrantOrder, Rectangle, Shard, Size, Tile, TileMark, Window,
};
pub use engine::format::{Align, Dtype, Format, Layout, Width};
pub use engine::output::Output;
pub use engine::solver::{Quadrant, Tiles, Work, WorkStack};
pub use engine::view::{Integer, View};
pub use support::error::{Error, Result};
pub use support::options::{Options, Writer};
pub use support::setting::{Setting, SettingValue};

// These serve only our own front ends, and may change in any release.
#[doc(hidden)]
pub use engine::output::{finish_stdout, write_file};
#[doc(hidden)]
pub use engine::view::memory_limit;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use support::escaping;
#[doc(hidden)]
pub use support::options::Effort;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
