//! An answer, read once and understood as far as it can be.

use std::fmt;
use std::io::Read;

use super::grid::{Grid, Shown};
use super::labelling::Labelling;
use super::readings::{self, Reading};
use super::spacing::Spacing;
use crate::board::Rectangle;
use crate::error::{Error, Result};
use crate::format::{Dtype, Format, npy};
use crate::input;
use crate::remedy::Remedy;
use crate::verify::{binary, split};

const MAX_BYTES: usize = 64 << 20;

/// A grid or a list of tiles, valid or not, in any format and layout.
pub struct Sample {
    /// All of the input, or only the board's lines if it was searched for those.
    pub(super) bytes: Vec<u8>,
    pub(super) format: Format,
    pub(super) dtype: Option<Dtype>,
    pub(super) grid: Grid,
    pub(super) shown: Shown,
    /// `None` if the labels are none of ours.
    pub(super) labelling: Option<Labelling>,
    pub(super) spacing: Spacing,
    pub(super) hole_mark: Option<String>,
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Sample");
        shown.field("size", &self.grid.size).field("format", &self.format).finish_non_exhaustive()
    }
}

impl Sample {
    /// Reads an answer of up to 64 MiB. Fails if there is no grid in it.
    pub fn read(input: impl Read) -> Result<Self> {
        Self::read_as(input, false)
    }

    /// Takes the input for all that a program printed, and keeps the lines of its last grid.
    pub fn read_loose(input: impl Read) -> Result<Self> {
        Self::read_as(input, true)
    }

    fn read_as(mut input: impl Read, is_loose: bool) -> Result<Self> {
        let mut bytes = input::read_head(&mut input, MAX_BYTES + 1)?;
        if bytes.len() > MAX_BYTES {
            return Err(Error::limit("an answer is explained up to 64 MiB: try a smaller board"));
        }
        let is_binary = bytes.starts_with(npy::MAGIC) || binary::may_be_raw(&bytes);
        let text = if is_binary {
            Vec::new()
        } else {
            input::read_head(&mut input::decode(&bytes[..])?, usize::MAX)?
        };
        let lines = split::rows_in(&text, usize::MAX);
        let chosen = match is_binary {
            true => choose(readings::of_binary(&bytes).into_iter(), false),
            false => choose(readings::of_text(&lines, &text, is_loose), is_loose),
        };
        let Some((Reading { grid, format, dtype }, shown)) = chosen else {
            let error = Error::setting("there is no grid here whose rows all have one length");
            let is_found_by_search =
                !is_loose && !is_binary && Self::read_loose(&bytes[..]).is_ok();
            return Err(error.suggesting(is_found_by_search.then_some(Remedy::Loose)));
        };

        let spans: Vec<_> = input::line_spans(&text, 0).map(|(span, _)| span).collect();
        let printed = |row: u64| {
            let span = spans[grid.lines[row as usize] as usize - 1].clone();
            input::decode_line(&text[span]).into_owned()
        };
        let spacing = match format {
            Format::Text => Spacing::find(&grid, shown.hole, printed),
            Format::Tiles => Spacing::of_tile_line(&printed(0)),
            _ => Spacing::default(),
        };
        let hole_mark = shown.hole.filter(|_| format != Format::Tiles).map(|hole| {
            let as_printed = || spacing.hole_mark(&grid, hole, &printed(hole.row));
            (format == Format::Text).then(as_printed).flatten().unwrap_or_else(|| grid.text(hole))
        });
        if is_loose && let Some((&first, &last)) = grid.lines.first().zip(grid.lines.last()) {
            let end = spans.get(last as usize).map_or(text.len(), |next| next.start);
            bytes = text[spans[first as usize - 1].start..end].to_vec();
        }
        let board = Rectangle::new(grid.size, shown.hole).ok();
        let labelling = board.and_then(|board| Labelling::find(&grid, board));
        Ok(Self { bytes, format, dtype, grid, shown, labelling, spacing, hole_mark })
    }
}

/// The first reading that is a tiling, or else the first that has several columns.
fn choose(
    readings: impl Iterator<Item = Reading>,
    takes_the_first: bool,
) -> Option<(Reading, Shown)> {
    let mut fallback: Option<(Reading, Shown)> = None;
    for reading in readings {
        let shown = reading.grid.shown();
        if shown.fault.is_none() || takes_the_first {
            return Some((reading, shown));
        }
        if fallback.is_none() && reading.grid.size.cols() > 1 {
            fallback = Some((reading, shown));
        }
    }
    fallback
}
