//! Flags that several subcommands share, and their way into validated types.

use std::ops::Bound;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use tromino::judge::{Cases, Dialect, Reads};
use tromino::{
    Align, Cell, Dtype, Error, Layout, Numbering, Options, QuadrantOrder, Rectangle, Size,
    TileMark, Width, Window,
};

use super::values::{self, Span, named};

/// Passes a flag to one of the library's builders, if it was given.
pub trait IfGiven: Sized {
    fn if_given<T>(self, flag: Option<T>, with: impl FnOnce(Self, T) -> Self) -> Self {
        match flag {
            Some(value) => with(self, value),
            None => self,
        }
    }

    fn try_if_given<T, E>(
        self,
        flag: Option<T>,
        with: impl FnOnce(Self, T) -> Result<Self, E>,
    ) -> Result<Self, E> {
        match flag {
            Some(value) => with(self, value),
            None => Ok(self),
        }
    }
}

impl<Builder> IfGiven for Builder {}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Global {
    /// Threads to use [default: RAYON_NUM_THREADS, or all cores]
    #[arg(short = 'j', long, value_name = "N", global = true, hide_short_help = true)]
    threads: Option<usize>,
    /// Show no progress bar or summary
    #[arg(short, long, global = true, hide_short_help = true)]
    pub quiet: bool,
}

impl Global {
    pub fn options(&self) -> Options {
        Options::new().with_threads(self.threads.unwrap_or(0))
    }
}

pub const SIZE_IS_MISSING: &str =
    "the board needs a size: -k K for 2^K by 2^K, or -n N, such as -k 3 or -n 8";

#[derive(Args)]
pub struct BoardArgs {
    /// The board is 2^K by 2^K, for K from 0 to 32
    #[arg(short, value_name = "K", allow_negative_numbers = true, value_parser = values::k)]
    k: Option<u32>,
    /// The board is N by N, or R rows by C columns
    #[arg(
        short = 'n',
        long,
        value_name = "N|RxC",
        allow_negative_numbers = true,
        conflicts_with = "k"
    )]
    size: Option<Size>,
    /// The missing cell: row and column, from 0
    #[arg(long, value_name = "R,C", default_value = "0,0", allow_hyphen_values = true)]
    hole: Cell,
    /// Tile the whole board
    #[arg(long, conflicts_with = "hole")]
    no_hole: bool,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    numbering: NumberingArgs,
}

impl BoardArgs {
    pub fn board(&self) -> Result<Rectangle> {
        let size = match (self.k, self.size) {
            (Some(k), _) => Size::from_k(k)?,
            (_, Some(size)) => size,
            _ => bail!(SIZE_IS_MISSING),
        };
        let farthest = self.hole.row().max(self.hole.col());
        let board = Rectangle::new(size, (!self.no_hole).then_some(self.hole)).map_err(
            |error| match error {
                Error::NoTiling { .. } => error.into(),
                Error::OffBoard { side: side @ ..=32, .. }
                    if self.k.is_none() && side < farthest && farthest < 1 << side =>
                {
                    anyhow!("the hole {error}; if {side} is k and not the side N, use -k {side}")
                }
                _ => anyhow!("the hole {error}"),
            },
        )?;
        let NumberingArgs { quadrants, numbering } = self.numbering;
        Ok(board
            .with_quadrants(quadrants.unwrap_or_default())
            .with_numbering(numbering.unwrap_or_default())?
            .with_variant(self.variant.variant)?)
    }
}

#[derive(Args, Clone, Copy)]
pub struct VariantArgs {
    /// Another tiling of the same board, for V from 1 to 2^64 - 1
    #[arg(long, value_name = "V", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = values::variant)]
    pub variant: u64,
}

#[derive(Args, Clone, Copy)]
pub struct NumberingArgs {
    /// The order in which quadrants are numbered [default: tl,tr,bl,br]
    #[arg(long, value_name = "ORDER", help_heading = "Numbering", hide_short_help = true)]
    pub quadrants: Option<QuadrantOrder>,
    /// Number the centre tile first or last, or all tiles as they appear (for k up to 16)
    #[arg(long, value_name = "ORDER", help_heading = "Numbering", value_parser = named!(Numbering))]
    #[arg(hide_short_help = true)]
    pub numbering: Option<Numbering>,
}

#[derive(Args)]
#[command(next_help_heading = "Layout")]
pub struct LayoutArgs {
    /// Text between cells; \t is a tab [default: a space, or nothing with --width]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = values::separator, hide_short_help = true)]
    pub sep: Option<String>,
    /// Put the separator after the last cell of each row too
    #[arg(long, hide_short_help = true)]
    trailing_sep: bool,
    /// Pad labels to W characters, as %Wd does; auto is the widest label plus one
    #[arg(long, value_name = "W|auto", hide_short_help = true)]
    width: Option<Width>,
    /// Which way padded labels are aligned [default: right]
    #[arg(long, value_name = "SIDE", value_parser = named!(Align), hide_short_help = true)]
    align: Option<Align>,
    /// What the hole prints as, such as -1 or X [default: 0]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, hide_short_help = true)]
    hole_mark: Option<String>,
    /// What a cell shows of its tile [default: id]
    #[arg(long, value_name = "MARK", value_parser = named!(TileMark), hide_short_help = true)]
    tile_mark: Option<TileMark>,
    /// What colours or shapes print as [default: a,b,c,... or 1,2,3,4]
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true, hide_short_help = true)]
    alphabet: Option<String>,
    /// The integer type of raw and npy [default: u32 or u64 for IDs, else u8]
    #[arg(long, value_name = "TYPE", value_parser = named!(Dtype), hide_short_help = true)]
    dtype: Option<Dtype>,
}

impl LayoutArgs {
    pub fn layout(&self) -> Layout {
        Layout::new()
            .if_given(self.sep.as_ref(), Layout::with_separator)
            .if_given(self.trailing_sep.then_some(true), Layout::with_trailing_separator)
            .if_given(self.width, Layout::with_width)
            .if_given(self.align, Layout::with_align)
            .if_given(self.hole_mark.as_ref(), Layout::with_hole_mark)
            .if_given(self.tile_mark, Layout::with_tile_mark)
            .if_given(self.alphabet.as_deref().map(letters), Layout::with_alphabet)
            .if_given(self.dtype, Layout::with_dtype)
    }
}

/// The entries of `--alphabet`. Spaces after the commas are no part of them.
pub fn letters(alphabet: &str) -> impl Iterator<Item = &str> {
    alphabet.split([',', '，']).map(str::trim)
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "The dialect's input")]
pub struct StatementArgs {
    /// Whether the size is given as k or as the side N
    #[arg(long, value_name = "SIZE", value_parser = named!(Reads), hide_short_help = true)]
    pub reads: Option<Reads>,
    /// The number of the first row and column
    #[arg(long, value_name = "0|1", hide_short_help = true)]
    pub base: Option<u64>,
    /// How many cases there are; counted means that their number comes first
    #[arg(long, value_name = "KIND", value_parser = named!(Cases), hide_short_help = true)]
    pub cases: Option<Cases>,
}

impl StatementArgs {
    pub fn is_given(&self) -> bool {
        self.reads.is_some() || self.base.is_some() || self.cases.is_some()
    }

    pub fn apply(&self, dialect: Dialect) -> Result<Dialect> {
        Ok(dialect
            .if_given(self.reads, Dialect::with_reads)
            .if_given(self.cases, Dialect::with_cases)
            .try_if_given(self.base, Dialect::with_base)?)
    }
}

#[derive(Args)]
pub struct WindowArgs {
    /// Only rows A up to, but not including, B; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = values::span, allow_hyphen_values = true)]
    rows: Option<Span>,
    /// Only columns A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = values::span, allow_hyphen_values = true)]
    cols: Option<Span>,
}

impl WindowArgs {
    pub fn window(&self) -> Window {
        let all = (Bound::Unbounded, Bound::Unbounded);
        Window::new(self.rows.unwrap_or(all), self.cols.unwrap_or(all))
    }
}
