//! Getting a board's bytes to where they are wanted.
//!
//! A [`cursor`] yields any byte range of an [`Output`]. The [`stream`] writer sends ranges in
//! order; the [`positioned`] writer has workers put them straight in their places in a file.

mod cursor;
mod destination;
mod mapping;
mod positioned;
mod stream;
mod to_file;

use std::io::Write;
use std::path::Path;

pub(crate) use destination::{Destination, TEMPORARY_PREFIX, TEMPORARY_SUFFIX};

use crate::board::{Board, Numbering, Rect, Shard, Window};
use crate::error::{Error, Result, with_file};
use crate::format::{Encoder, Format, Layout, Style, TileLine};
use crate::options::{Options, Writer};

/// Sizing `row col shape` lines takes time in proportion to the side. They are 6 TB at this k.
const MAX_SIZED_ELBOW_K: u32 = 20;

/// A board, or part of one, in a format: a fixed sequence of bytes, ready to be sized or written.
///
/// ```
/// use tromino::{Board, Cell, Format, Options, Output, Window};
///
/// let board = Board::new(3, Cell::new(1, 2))?;
/// let corner = Output::new(board, Format::Csv).with_window(Window::new(..2, ..4))?;
/// let mut text = Vec::new();
/// corner.write_to(&mut text, &Options::new())?;
/// assert_eq!(text, b"3,3,4,4\n3,2,0,4\n");
/// assert_eq!(corner.byte_len()?, 16);
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Output {
    /// One board, except for the answer to a statement with several cases.
    boards: Vec<Board>,
    style: Style,
    window: Option<Rect>,
    shard: Shard,
}

impl Output {
    /// The whole board, in the format's default layout.
    pub fn new(board: Board, format: Format) -> Self {
        Self::styled(vec![board], Style::new(format))
    }

    pub(crate) fn styled(boards: Vec<Board>, style: Style) -> Self {
        Self { boards, style, window: None, shard: Shard::default() }
    }

    /// Changes the spacing. Refuses a setting that the format has no use for.
    pub fn with_layout(self, layout: Layout) -> Result<Self> {
        Ok(Self { style: self.style.with_layout(layout)?, ..self })
    }

    /// Keeps only a window of the grid, at a cost that follows the window and not the board.
    pub fn with_window(self, window: Window) -> Result<Self> {
        if window == Window::default() {
            return Ok(Self { window: None, ..self });
        }
        match (&self.boards[..], self.style.format) {
            (_, Format::Tiles) => Err(Error::setting(
                "a list of tiles has no rows or columns to choose: \
                 take a shard of it, or a window of text, csv, raw or npy",
            )),
            ([board], _) => Ok(Self { window: Some(window.on(board)?), ..self }),
            _ => Err(Error::setting("a window needs an output of exactly one board")),
        }
    }

    /// Keeps only that share of the lines. The shards, joined in order, are the whole output,
    /// except that each `npy` shard is an array of its own.
    pub fn with_shard(self, shard: Shard) -> Result<Self> {
        if shard.parts > 1 && (self.boards.len() != 1 || self.style.heading.is_some()) {
            return Err(Error::setting(
                "a shard needs an output of exactly one board, with no heading",
            ));
        }
        Ok(Self { shard, ..self })
    }

    /// Whether the layout leaves nothing between some labels, as `%4d` does from k = 6.
    pub fn labels_touch(&self) -> bool {
        self.boards.iter().any(|board| self.style.labels_touch(board))
    }

    /// The exact size, computed without writing.
    ///
    /// The only error is for an answer in the `luogu-p1228` dialect above k = 20.
    pub fn byte_len(&self) -> Result<u128> {
        if self.style.tile_line == TileLine::Elbow
            && self.boards.iter().any(|board| board.k() > MAX_SIZED_ELBOW_K)
        {
            return Err(Error::limit(format!(
                "this dialect's answer can be sized, or written to a file, up to k = \
                 {MAX_SIZED_ELBOW_K}; a larger one can go to a pipe"
            )));
        }
        let part_len = |(header, encoder): Part| {
            header.len() as u128 + encoder.byte_len(0..encoder.item_count())
        };
        Ok(self.parts().map(part_len).sum())
    }

    /// Streams the bytes to `writer` in large chunks, so it needs no buffer of its own.
    pub fn write_to(&self, mut writer: impl Write, options: &Options) -> Result<()> {
        if options.writer == Writer::Mmap {
            return Err(to_file::mmap_needs_a_file());
        }
        stream::write(self, &mut writer, options)
    }

    /// Writes to `path`. A regular file appears whole or not at all, and an existing one survives
    /// any failure. A device, FIFO or symbolic link is written through.
    pub fn write_path(&self, path: impl AsRef<Path>, options: &Options) -> Result<()> {
        let path = path.as_ref();
        with_file("write", path, || {
            self.write_destination(Destination::open(path, TEMPORARY_PREFIX)?, options)
        })
    }

    /// Writes to standard output, past the line buffering of [`std::io::stdout`].
    pub fn write_stdout(&self, options: &Options) -> Result<()> {
        with_file("write", Path::new("to standard output"), || {
            self.write_destination(Destination::stdout()?, options)
        })
    }

    pub(crate) fn write_destination(
        &self,
        destination: Destination,
        options: &Options,
    ) -> Result<()> {
        to_file::write(self, &destination, options)?;
        Ok(destination.commit(options.sync)?)
    }

    fn part(&self, case: usize) -> Option<Part> {
        let board = self.boards.get(case)?;
        let window = self.window.clone().unwrap_or_else(|| board.area());
        Some((
            self.style.header(board, case, &window, self.shard),
            self.style.encoder(board, &window, self.shard),
        ))
    }

    fn parts(&self) -> impl Iterator<Item = Part> {
        (0..).map_while(|case| self.part(case))
    }

    /// Whether skipping bytes is much cheaper than writing them, without which threads lose.
    fn seeks_cheaply(&self) -> bool {
        let is_row_major = |board: &Board| board.numbering() == Numbering::RowMajor;
        !(self.style.format == Format::Tiles && self.boards.iter().any(is_row_major))
    }
}

/// One board of an output: the bytes before its items, and their encoder.
type Part = (Vec<u8>, Box<dyn Encoder>);
