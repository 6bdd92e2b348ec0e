//! The dialects. A further one takes a row here and a test in `tests/judge.rs`.

use super::{Cases, Reads};
use crate::board::Numbering;
use crate::format::{TileLine, Width};

/// How a statement names the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axes {
    RowCol,
    /// The column, then the row counted from the bottom.
    XyFromBottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) source: &'static str,
    pub(super) reads: Reads,
    pub(super) base: u64,
    pub(super) axes: Axes,
    pub(super) cases: Cases,
    /// What the statement's sample has between the size and the hole. Reading takes either.
    pub(super) after_size: char,
    pub(super) numbering: Numbering,
    pub(super) heading: Option<&'static str>,
    /// For an answer that lists tiles. `None` is a grid, as the remaining fields describe.
    pub(super) tile_line: Option<TileLine>,
    pub(super) separator: Option<&'static str>,
    pub(super) width: Option<Width>,
    pub(super) least_auto_width: usize,
    pub(super) hole_mark: Option<&'static str>,
}

const TEXTBOOK: Row = Row {
    name: "textbook",
    source: "most textbooks, Luogu B2163, Timus 1401",
    reads: Reads::K,
    base: 1,
    axes: Axes::RowCol,
    cases: Cases::One,
    after_size: '\n',
    numbering: Numbering::Preorder,
    heading: None,
    tile_line: None,
    separator: None,
    width: None,
    least_auto_width: 0,
    hole_mark: None,
};

pub(super) const ROWS: &[Row] = &[
    Row {
        name: "padded",
        source: "statements that print with %4d",
        base: 0,
        // 4 up to k = 5, where the statement ends; wider from there, where %4d runs together.
        width: Some(Width::Auto),
        least_auto_width: 4,
        ..TEXTBOOK
    },
    TEXTBOOK,
    Row {
        name: "chessboard",
        source: "the Chessboard.in statement",
        reads: Reads::N,
        hole_mark: Some("-1"),
        ..TEXTBOOK
    },
    Row {
        name: "noip2007",
        source: "NOIP 2007, preliminary round",
        reads: Reads::N,
        after_size: ' ',
        width: Some(Width::Fixed(3)),
        hole_mark: Some("-1"),
        ..TEXTBOOK
    },
    Row {
        name: "hnu10432",
        source: "HNU 10432",
        reads: Reads::N,
        base: 0,
        cases: Cases::Counted,
        heading: Some("CASE:"),
        separator: Some("\t"),
        ..TEXTBOOK
    },
    Row {
        name: "luogu-p1911",
        source: "Luogu P1911",
        after_size: ' ',
        numbering: Numbering::RowMajor,
        ..TEXTBOOK
    },
    Row {
        name: "luogu-p1228",
        source: "Luogu P1228",
        tile_line: Some(TileLine::Elbow),
        ..TEXTBOOK
    },
    Row {
        name: "hackerrank",
        source: "HackerRank, Puzzle and PC",
        tile_line: Some(TileLine::Cells),
        ..TEXTBOOK
    },
    Row {
        name: "baekjoon14601",
        source: "Baekjoon 14600 and 14601",
        axes: Axes::XyFromBottom,
        hole_mark: Some("-1"),
        ..TEXTBOOK
    },
];
