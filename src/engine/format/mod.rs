//! Boards to bytes, and the exact size of those bytes.

mod binary;
mod cell_text;
mod decimal;
mod dtype;
mod grid;
#[cfg(test)]
mod kernel_tests;
mod layout;
mod letters;
mod mark;
pub(crate) mod npy;
mod pattern;
mod spacing;
mod style;
mod text;
mod tile_line;
mod tile_list;
mod vector;

use std::path::Path;

pub(crate) use decimal::{MAX_DIGITS, digit_count};
pub use dtype::Dtype;
pub use layout::{Align, Layout, Width};
pub(crate) use spacing::Spacing;
pub(crate) use style::Style;
pub(crate) use tile_line::{Fields, TileLine};

pub(crate) use crate::engine::board::TileMark;
use crate::engine::solver::{Clip, Plan};
use crate::support::error::{Error, Result};
use crate::support::names::named_values;
use crate::support::quoting;

named_values! {
    /// How a board is written.
    #[derive(Default)]
    pub enum Format as "the format" {
        /// A line for each row, laid out by a [`Layout`].
        #[default]
        Text = "text",
        /// Text with commas between cells.
        Csv = "csv",
        /// Row-major little-endian integers: by default `u32` while the IDs fit, and else `u64`.
        Raw = "raw",
        /// The raw array under the header that `numpy.save` writes.
        Npy = "npy",
        /// A line `id r1 c1 r2 c2 r3 c3` for each tile, in ID order.
        Tiles = "tiles",
    }
}

impl Format {
    /// The format that `.csv`, `.bin` or `.npy` stands for, in any letter case; else text.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        let extension = path.as_ref().extension().unwrap_or_default();
        [Self::Csv, Self::Raw, Self::Npy]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
            .unwrap_or_default()
    }

    /// As [`Format::from_path`], for a file that is to be written. Refuses a name that promises a
    /// picture or a compressed file.
    pub fn for_new_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let advice = match extension.as_str() {
            "png" | "svg" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tif" | "tiff" | "pdf" => {
                "`tromino render` draws a picture, as .png or .svg"
            }
            "npz" => "name it .npy, which NumPy loads too, or pipe it into a compressor",
            "gz" | "tgz" | "bz2" | "xz" | "lzma" | "lz" | "lz4" | "zst" | "br" | "zip" | "7z"
            | "rar" | "z" => "pipe the board into the compressor, as in `| gzip > board.txt.gz`",
            _ => return Ok(Self::from_path(path)),
        };
        let name = quoting::printable(&path.to_string_lossy(), usize::MAX);
        Err(Error::setting(format!("{name} would not be a .{extension} file: {advice}")))
    }

    /// Whether the bytes are not text, and so not fit for a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Raw | Self::Npy)
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Tiles => "txt",
            Self::Csv => "csv",
            Self::Raw => "bin",
            Self::Npy => "npy",
        }
    }
}

/// Turns any run of a board's quadrants into bytes, or sizes it, without the others. Its items are
/// cells for a grid, and lines for a list of tiles.
pub(crate) trait Encoder: Send {
    /// Goes on with another board of the same size.
    fn move_to(&mut self, plan: &Plan);

    fn room(&self) -> Room;

    /// The exact size of these items, found without writing them.
    fn byte_len(&self, clip: &Clip) -> u128;

    /// Writes these items and returns their size. `out` must have [`Encoder::room`] for them, and
    /// what lies past their end may be overwritten.
    fn encode(&mut self, clip: &Clip, out: &mut [u8]) -> usize;
}

/// The buffer space that an encoder needs. It stores more bytes at a time than an item has, and
/// does not check for the end of the buffer between items.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// The most bytes that one item takes.
    pub(super) per_item: usize,
    /// The bytes that are needed once more, for the hole's mark and the overhang of the last store.
    pub(super) spare: usize,
}

impl Room {
    pub(super) fn for_items(self, items: usize) -> usize {
        items * self.per_item + self.spare
    }

    pub(super) fn items_in(self, bytes: usize) -> usize {
        bytes.saturating_sub(self.spare) / self.per_item
    }
}
