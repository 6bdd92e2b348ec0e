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

mod board;
mod error;
mod fill;
mod format;
mod input;
mod mix;
mod names;
mod options;
mod os;
mod output;
mod parallel;
mod read;
mod remedy;
mod setting;
mod solver;
mod view;

pub mod batch;
pub mod checker;
pub mod explain;
pub mod judge;
pub mod render;
pub mod verify;

pub use board::{
    Board, Cell, Corner, Numbering, QuadrantOrder, Rectangle, Shard, Size, Tile, Window,
};
pub use error::{Error, Result};
pub use fill::Id;
pub use format::{Align, Dtype, Format, Layout, TileMark, Width};
pub use options::{Options, Writer};
pub use output::{Output, write_file};
pub use remedy::Remedy;
pub use setting::{Setting, SettingValue};
pub use solver::{Quadrant, Tiles, Work, WorkStack};
pub use view::{Integer, View, memory_limit};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
