//! Flags that several subcommands share, and their way into validated types.

use std::convert::Infallible;
use std::ops::Bound;

use anyhow::{Result, anyhow};
use clap::Args;
use tromino::judge::{Cases, Dialect, Reads};
use tromino::{
    Align, Board, Cell, Error, Layout, Numbering, Options, QuadrantOrder, Width, Window, Writer,
};

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Global {
    /// Threads to use [default: RAYON_NUM_THREADS, or all cores]
    #[arg(short = 'j', long, value_name = "N", global = true)]
    threads: Option<usize>,
    /// Show no progress bar or summary
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Global {
    pub fn options(&self) -> Options {
        Options::new().with_threads(self.threads.unwrap_or(0))
    }
}

#[derive(Args)]
#[group(id = "board_size", multiple = false)]
pub struct SizeArgs {
    /// The board is 2^K by 2^K, for K from 0 to 32
    #[arg(short, value_name = "K", allow_negative_numbers = true, value_parser = parse_k)]
    k: Option<u32>,
    /// The board is N by N, for N a power of two
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = parse_side)]
    size: Option<u64>,
}

impl SizeArgs {
    /// A board of the size given, if one was, with its hole at the top left.
    pub fn board(&self) -> Result<Option<Board>> {
        let board = match (self.k, self.size) {
            (Some(k), _) => Board::new(k, Cell::default()),
            (_, Some(side)) => Board::from_side(side, Cell::default()),
            _ => return Ok(None),
        };
        Ok(Some(board?))
    }

    pub fn required_board(&self) -> Result<Board> {
        self.board()?.ok_or_else(|| {
            anyhow!("the board needs a size: -k K for 2^K by 2^K, or -n N, such as -k 3 or -n 8")
        })
    }
}

fn parse_k(text: &str) -> Result<u32, &'static str> {
    text.parse().map_err(|_| "k is a whole number from 0 to 32")
}

fn parse_side(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "N is a power of two from 1 to 4294967296")
}

#[derive(Args)]
pub struct BoardArgs {
    #[command(flatten)]
    size: SizeArgs,
    /// The missing cell: row and column, from 0
    #[arg(long, value_name = "R,C", default_value = "0,0", allow_hyphen_values = true)]
    hole: Cell,
    #[command(flatten)]
    numbering: NumberingArgs,
}

impl BoardArgs {
    pub fn board(&self) -> Result<Board> {
        let board = self.size.required_board()?.with_hole(self.hole).map_err(|error| {
            let farthest = self.hole.row().max(self.hole.col());
            match (&error, self.size.size) {
                (Error::OffBoard { .. }, Some(side @ ..=32))
                    if side < farthest && farthest < 1 << side =>
                {
                    anyhow!("the hole {error}; if {side} is k and not the side N, use -k {side}")
                }
                _ => anyhow!("the hole {error}"),
            }
        })?;
        let NumberingArgs { quadrants, numbering } = self.numbering;
        Ok(board
            .with_quadrants(quadrants.unwrap_or_default())
            .with_numbering(numbering.unwrap_or_default())?)
    }
}

#[derive(Args, Clone, Copy)]
pub struct NumberingArgs {
    /// The order in which quadrants are numbered [default: tl,tr,bl,br]
    #[arg(long, value_name = "ORDER", help_heading = "Numbering")]
    pub quadrants: Option<QuadrantOrder>,
    /// preorder (centre tile first), postorder (last), or row-major (as they appear; k up to 16)
    #[arg(long, value_name = "ORDER", help_heading = "Numbering")]
    pub numbering: Option<Numbering>,
}

impl NumberingArgs {
    pub fn apply(self, dialect: Dialect) -> Dialect {
        let dialect = self.quadrants.into_iter().fold(dialect, Dialect::with_quadrants);
        self.numbering.into_iter().fold(dialect, Dialect::with_numbering)
    }
}

#[derive(Args)]
pub struct LayoutArgs {
    /// Text between cells; \t is a tab [default: a space, or nothing with --width]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Layout")]
    #[arg(value_parser = parse_separator)]
    sep: Option<String>,
    /// Pad labels as %Wd does; auto is the widest label plus one
    #[arg(long, value_name = "W|auto", help_heading = "Layout")]
    width: Option<Width>,
    /// The side that padded labels keep to [default: right]
    #[arg(long, value_name = "right|left", help_heading = "Layout")]
    align: Option<Align>,
    /// What the hole prints as, such as -1 or X [default: 0]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Layout")]
    hole_mark: Option<String>,
}

impl LayoutArgs {
    pub fn layout(&self) -> Layout {
        let layout = self.sep.iter().fold(Layout::new(), Layout::with_separator);
        let layout = self.width.into_iter().fold(layout, Layout::with_width);
        let layout = self.align.into_iter().fold(layout, Layout::with_align);
        self.hole_mark.iter().fold(layout, Layout::with_hole_mark)
    }
}

fn parse_separator(text: &str) -> Result<String, Infallible> {
    Ok(text.replace("\\t", "\t"))
}

#[derive(Args)]
pub struct StatementArgs {
    /// Whether the size is given as k or as the side N
    #[arg(long, value_name = "k|n", help_heading = "The dialect's input")]
    reads: Option<Reads>,
    /// The number of the first row and column
    #[arg(long, value_name = "0|1", help_heading = "The dialect's input")]
    base: Option<u64>,
    /// one, counted (T comes first), or until-eof
    #[arg(long, value_name = "KIND", help_heading = "The dialect's input")]
    cases: Option<Cases>,
}

impl StatementArgs {
    pub fn is_given(&self) -> bool {
        self.reads.is_some() || self.base.is_some() || self.cases.is_some()
    }

    pub fn apply(&self, dialect: Dialect) -> Result<Dialect> {
        let dialect = self.reads.into_iter().fold(dialect, Dialect::with_reads);
        let dialect = self.cases.into_iter().fold(dialect, Dialect::with_cases);
        Ok(self.base.into_iter().try_fold(dialect, Dialect::with_base)?)
    }
}

type Span = (Bound<u64>, Bound<u64>);

#[derive(Args)]
pub struct WindowArgs {
    /// Only rows A up to, but not including, B; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = parse_span, allow_hyphen_values = true)]
    rows: Option<Span>,
    /// Only these columns, likewise
    #[arg(long, value_name = "A..B", value_parser = parse_span, allow_hyphen_values = true)]
    cols: Option<Span>,
}

impl WindowArgs {
    pub fn window(&self) -> Window {
        let all = (Bound::Unbounded, Bound::Unbounded);
        Window::new(self.rows.unwrap_or(all), self.cols.unwrap_or(all))
    }
}

fn parse_span(text: &str) -> Result<Span, &'static str> {
    let bound = |text: &str, kind: fn(u64) -> Bound<u64>| match text.trim() {
        "" => Some(Bound::Unbounded),
        number => number.parse().ok().map(kind),
    };
    text.split_once("..")
        .and_then(|(start, end)| {
            Some((bound(start, Bound::Included)?, bound(end, Bound::Excluded)?))
        })
        .ok_or("a range is A..B, counted from 0 and without B, such as 0..16, 16.. or ..16")
}

#[derive(Args)]
pub struct WriteArgs {
    /// auto, buffered, or mmap (which needs a regular file)
    #[arg(long, value_name = "WRITER", default_value = "auto")]
    writer: Writer,
    /// Flush files to the disk before finishing
    #[arg(long)]
    sync: bool,
}

impl WriteArgs {
    pub fn options(&self, global: &Global) -> Options {
        global.options().with_writer(self.writer).with_sync(self.sync)
    }
}
