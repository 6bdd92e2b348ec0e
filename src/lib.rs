//! Covers a board that lacks one cell with numbered L-shaped tiles.
//!
//! A [`Board`] is the classic 2^k square, and a [`Rectangle`] is a board of any size. Both answer
//! questions about single tiles. An [`Output`] is a board in a [`Format`], which is written in
//! parallel and in constant memory. The bytes never depend on the [`Options`], the processor or
//! the platform.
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
//! A [`View`] stores any cells in a caller's memory. A [`WorkStack`] shows the solving step by step.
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
    Board, Cell, Corner, Numbering, QuadrantOrder, Rectangle, Shard, Size, Tile, Window,
};
pub use engine::fill::Id;
pub use engine::format::{Align, Dtype, Format, Layout, TileMark, Width};
pub use engine::output::{Output, write_file};
pub use engine::solver::{Quadrant, Tiles, Work, WorkStack};
pub use engine::view::{Integer, View, memory_limit};
pub use support::error::{Error, Result};
pub use support::options::{Options, Writer};
pub use support::remedy::Remedy;
pub use support::setting::{Setting, SettingValue};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
