//! The dialects. A further one takes a row here and a test in `tests/answers/judge.rs`.

use super::{Cases, Reads};
use crate::engine::board::{Cell, Numbering};
use crate::engine::format::{Fields, TileMark, Width};

/// How a statement names the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axes {
    RowCol,
    ColRow,
    /// The column, then the row counted from the bottom.
    XyFromBottom,
    /// There is none, and the size is given as rows and columns.
    NoHole,
}

impl Axes {
    /// The two numbers that name `hole`, counted from 0.
    pub(in crate::answers) fn stated(self, hole: Cell, side: u64) -> [u64; 2] {
        match self {
            Self::RowCol | Self::NoHole => [hole.row, hole.col],
            Self::ColRow => [hole.col, hole.row],
            Self::XyFromBottom => [hole.col, side - 1 - hole.row],
        }
    }

    pub(super) fn hole(self, [first, second]: [u64; 2], side: u64) -> Cell {
        match self {
            Self::RowCol | Self::NoHole => Cell::new(first, second),
            Self::ColRow => Cell::new(second, first),
            Self::XyFromBottom => Cell::new(side - 1 - second, first),
        }
    }
}

/// What an answer has around each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    Bare,
    /// This text and the case's number, on a line above.
    Numbered(&'static str),
    /// `YES` above a board, and `NO` in place of one that has no tiling.
    YesOrNo,
    EmptyLineAfter,
}

impl Frame {
    /// The line above a case, which counts from 0.
    pub(in crate::answers) fn heading(self, case: u64, has_tiling: bool) -> Option<String> {
        match self {
            Self::Bare | Self::EmptyLineAfter => None,
            Self::Numbered(text) => Some(format!("{text}{}", case + 1)),
            Self::YesOrNo => Some(if has_tiling { "YES" } else { "NO" }.to_owned()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) name: &'static str,
    pub(crate) source: &'static str,
    pub(crate) reads: Reads,
    pub(crate) base: u64,
    pub(crate) axes: Axes,
    pub(crate) cases: Cases,
    /// Whether the size is given once, for all the cases.
    pub(crate) shares_size: bool,
    /// What the statement's sample has between the size and the hole. Reading takes either.
    pub(crate) after_size: char,
    pub(crate) numbering: Numbering,
    pub(crate) frame: Frame,
    /// For an answer that lists tiles. `None` is a grid, as the remaining fields describe.
    pub(crate) tile_line: Option<Fields>,
    pub(crate) separator: Option<&'static str>,
    pub(crate) width: Option<Width>,
    pub(crate) least_auto_width: usize,
    pub(crate) hole_mark: Option<&'static str>,
    pub(crate) tile_mark: TileMark,
    /// The letters that an answer may use, of one character each.
    pub(crate) alphabet: Option<&'static str>,
}

const TEXTBOOK: Rules = Rules {
    name: "textbook",
    source: "most textbooks, Luogu B2163, Timus 1401",
    reads: Reads::K,
    base: 1,
    axes: Axes::RowCol,
    cases: Cases::One,
    shares_size: false,
    after_size: '\n',
    numbering: Numbering::Preorder,
    frame: Frame::Bare,
    tile_line: None,
    separator: None,
    width: None,
    least_auto_width: 0,
    hole_mark: None,
    tile_mark: TileMark::Id,
    alphabet: None,
};

const UNSPACED_COLOURS: Rules =
    Rules { tile_mark: TileMark::Colour, separator: Some(""), ..TEXTBOOK };

pub(super) const DIALECTS: &[Rules] = &[
    Rules {
        name: "padded",
        source: "statements that print with %4d",
        base: 0,
        // 4 up to k = 5, where the statement ends; wider from there, where %4d runs together.
        width: Some(Width::Auto),
        least_auto_width: 4,
        ..TEXTBOOK
    },
    TEXTBOOK,
    Rules {
        name: "chessboard",
        source: "the Chessboard.in statement",
        reads: Reads::N,
        hole_mark: Some("-1"),
        ..TEXTBOOK
    },
    Rules {
        name: "noip2007",
        source: "NOIP 2007, preliminary round",
        reads: Reads::N,
        after_size: ' ',
        width: Some(Width::Fixed(3)),
        hole_mark: Some("-1"),
        ..TEXTBOOK
    },
    Rules {
        name: "hnu10432",
        source: "HNU 10432",
        reads: Reads::N,
        base: 0,
        cases: Cases::Counted,
        frame: Frame::Numbered("CASE:"),
        separator: Some("\t"),
        ..TEXTBOOK
    },
    Rules {
        name: "luogu-p1911",
        source: "Luogu P1911",
        after_size: ' ',
        numbering: Numbering::RowMajor,
        ..TEXTBOOK
    },
    Rules {
        name: "luogu-p1228",
        source: "Luogu P1228",
        tile_line: Some(Fields::Elbow),
        ..TEXTBOOK
    },
    Rules {
        name: "hackerrank",
        source: "HackerRank, Puzzle and PC",
        tile_line: Some(Fields::Cells),
        ..TEXTBOOK
    },
    Rules {
        name: "baekjoon14601",
        source: "Baekjoon 14600 and 14601",
        axes: Axes::XyFromBottom,
        hole_mark: Some("-1"),
        ..TEXTBOOK
    },
    Rules {
        name: "cses2423",
        source: "CSES 2423, Filling Trominos",
        reads: Reads::N,
        axes: Axes::NoHole,
        cases: Cases::Counted,
        frame: Frame::YesOrNo,
        alphabet: Some("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        ..UNSPACED_COLOURS
    },
    Rules {
        name: "baekjoon22359",
        source: "Baekjoon 22359",
        cases: Cases::Counted,
        shares_size: true,
        hole_mark: Some("@"),
        alphabet: Some("abc"),
        ..UNSPACED_COLOURS
    },
    Rules {
        name: "uva10230",
        source: "UVa 10230, as a published solution has it",
        axes: Axes::ColRow,
        cases: Cases::UntilEof,
        after_size: ' ',
        frame: Frame::EmptyLineAfter,
        hole_mark: Some("*"),
        alphabet: Some("abcdefghijklmnopqrstuvwxyz"),
        ..UNSPACED_COLOURS
    },
    Rules {
        name: "huiming1493",
        source: "Huiming 1493",
        after_size: ' ',
        hole_mark: Some("7"),
        tile_mark: TileMark::Shape,
        ..TEXTBOOK
    },
];
