//! Covers a board that lacks one cell with numbered L-shaped tiles.
//!
//! Use a [`Board`] for the classic 2^k square: it always has a hole and a tiling. Use a
//! [`Rectangle`] for any other size, or when the size comes from a user: it may have no hole, and
//! making one fails if there is no tiling. A `Board` converts into a `Rectangle` with the same
//! tiles. Both are a few words of description, and compute cells only when asked for them.
//!
//! An [`Output`] is a board in a [`Format`], which is written in parallel and in constant memory.
//! The bytes never depend on the [`Options`], the processor or the platform.
//!
//! ```
//! use tromino::{Board, Cell, Format, Options, Output};
//!
//! let board = Board::new(2, Cell::new(1, 1))?;
//! let mut text = Vec::new();
//! Output::new(board, Format::Text).write_to(&mut text, &Options::new())?;
//! assert_eq!(text, b"2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n");
//! # Ok::<(), tromino::Error>(())
//! ```
//!
//! Each of these is a short program in `examples/`, which `cargo run --example NAME` runs.
//!
//! | Example | Shows how to | With |
//! |---|---|---|
//! | `window` | Print a few cells of a board that is too large for any disk | [`Output::with_window`] |
//! | `variant` | Put another tiling of a rectangle into memory | [`Rectangle::with_variant`] and [`Rectangle::fill`] |
//! | `verdict` | Check anyone's answer, and show its fault | [`verify::Verifier`] |
//! | `cover` | Build the whole design without this library | Only rayon |
//!
//! A [`View`] stores colours and shapes in memory too. A [`WorkStack`] shows the solving step by
//! step.
//!
//! The default `cli` feature builds the `tromino` command. The library needs none of it. The `json`
//! feature adds `Verdict::to_json`.

mod answers;
mod engine;
mod support;

pub mod batch;
pub mod render;

pub use answers::{checker, explain, judge, verify};
pub use engine::board::{
    Board, Cell, Corner, Numbering, QuadrantOrder, Rectangle, Shard, Size, Tile, TileMark, Window,
};
pub use engine::format::spreadsheet::without_formulas;
pub use engine::format::{Align, Dtype, Format, Layout, Width};
pub use engine::output::{Output, finish_stdout, write_file};
pub use engine::solver::{Quadrant, Tiles, Work, WorkStack};
pub use engine::view::{Integer, View, memory_limit};
pub use support::error::{Error, Result};
pub use support::options::{Effort, Options, Writer};
pub use support::setting::{Setting, SettingValue, for_a_posix_shell};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
