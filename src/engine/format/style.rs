//! A format with its layout: everything about an output except the board.

use std::ops::Range;

use super::binary::Integers;
use super::cell_text::CellText;
use super::grid::GridEncoder;
use super::letters::Letters;
use super::spacing::RowEnd;
use super::text::Text;
use super::tile_line::LineStyle;
use super::tile_list::{MAX_TILE_SEPARATOR, TileList};
use super::vector::Kernel;
use super::{Dtype, Encoder, Fields, Format, Layout, TileLine, TileMark, npy};
use crate::engine::board::{BoardKind, Cell, Rectangle, Size};
use crate::engine::solver::Plan;
use crate::support::error::{Error, Result};
use crate::support::quoting;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) layout: Layout,
    /// Only a dialect has another than the default.
    pub(crate) line: TileLine,
}

impl Style {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Bare integers of that type, or else of the type that `npy` would have.
    pub(crate) fn raw(mark: TileMark, dtype: Option<Dtype>) -> Self {
        let layout = Layout { tile_mark: Some(mark), dtype, ..Layout::new() };
        Self { layout, ..Self::new(Format::Raw) }
    }

    /// Overrides what `layout` sets, unless the format would have to ignore it.
    pub(crate) fn with_layout(self, layout: Layout) -> Result<Self> {
        let format = self.format;
        let is_for_text_grids = layout.width.is_some()
            || layout.align.is_some()
            || layout.hole_mark.is_some()
            || layout.alphabet.is_some()
            || layout.has_trailing_separator();
        let separator_len = layout.separator.as_ref().map(String::len);
        if format.is_binary() && (is_for_text_grids || separator_len.is_some()) {
            return Err(Error::setting(format!(
                "{format} holds plain integers, with 0 for the hole: \
                 a separator, width, alignment, alphabet or hole mark needs text or csv"
            )));
        }
        if !format.is_binary() && layout.dtype.is_some() {
            return Err(Error::setting(format!(
                "{format} has no integer type: that needs raw or npy"
            )));
        }
        let is_for_grids = is_for_text_grids || layout.marks() != TileMark::Id;
        if format == Format::Tiles && (is_for_grids || separator_len > Some(MAX_TILE_SEPARATOR)) {
            return Err(Error::setting(format!(
                "a list of tiles takes only a separator, of up to {MAX_TILE_SEPARATOR} bytes: \
                 any other layout needs a grid, as text or csv"
            )));
        }
        let layout = layout.or(self.layout);
        layout.check()?;
        Ok(Self { layout, ..self })
    }

    /// Fails if a board of this kind has a value that the layout cannot show.
    pub(crate) fn check_for(&self, kind: BoardKind) -> Result<()> {
        let size = kind.size;
        let mark = self.layout.marks();
        let dtype = self.dtype(size);
        if mark == TileMark::Id && !dtype.holds(size.tile_count()) {
            return Err(Error::setting(format!(
                "the IDs of a {size} board go up to {}, which does not fit {dtype}: use a wider \
                 type, or colours or shapes",
                size.tile_count()
            )));
        }
        let needed = mark.letters_needed(kind);
        let alphabet = self.layout.letters();
        if alphabet.len() < needed {
            return Err(Error::setting(format!(
                "{kind} needs {needed} {mark}s, and the alphabet {} has {}",
                quoting::quote(&alphabet.join(",")),
                alphabet.len()
            )));
        }
        let hole_mark = self.layout.hole_text();
        if alphabet[..needed].iter().any(|letter| letter == hole_mark) {
            return Err(Error::setting(format!(
                "{} is both the hole's mark and a {mark}: change one of them",
                quoting::quote(hole_mark)
            )));
        }
        Ok(())
    }

    /// Whether all the boards of one size have outputs of one length.
    pub(crate) fn is_length_fixed_by_size(&self) -> bool {
        let letters = self.layout.alphabet.as_deref().unwrap_or_default();
        let is_plain =
            |letter: &String| letter.len() == 1 && letter.as_bytes()[0].is_ascii_alphanumeric();
        // In CSV, a letter that is also the separator is quoted.
        let may_be_quoted = self.format == Format::Csv && self.layout.marks() != TileMark::Id;
        self.format != Format::Tiles
            && letters.iter().all(is_plain)
            && !(may_be_quoted && self.layout.separator.is_some())
    }

    /// Whether the length of a board's output can be known only by looking at its tiles.
    pub(in crate::engine) fn is_length_in_the_tiles(&self, kind: BoardKind) -> bool {
        let has_uneven_letters = || {
            let letters = CellText::new(self, kind).letters;
            letters.iter().any(|letter| letter.len() != letters[0].len())
        };
        kind.is_variant
            && match self.format {
                Format::Tiles => self.line.fields == Fields::Elbow,
                _ => has_uneven_letters(),
            }
    }

    pub(crate) fn dtype(&self, size: Size) -> Dtype {
        self.layout.dtype.unwrap_or(match self.layout.marks() {
            TileMark::Id if Dtype::U32.holds(size.tile_count()) => Dtype::U32,
            TileMark::Id => Dtype::U64,
            _ => Dtype::U8,
        })
    }

    /// Whether some label fills its cell, with nothing to part it from the next.
    pub(crate) fn labels_touch(&self, kind: BoardKind, hole: Option<Cell>) -> bool {
        matches!(self.format, Format::Text | Format::Csv)
            && CellText::new(self, kind).touch(kind.size, hole)
    }

    /// The bytes before an array of this shape, whose values are those of a board of `size`.
    pub(in crate::engine) fn header(&self, size: Size, shape: &[u64]) -> Vec<u8> {
        match self.format {
            Format::Npy => npy::header(self.dtype(size).bytes(), shape),
            _ => Vec::new(),
        }
    }

    /// For boards like `first`. A grid shows only the columns `cols`.
    pub(crate) fn encoder(&self, first: &Rectangle, cols: Range<u64>) -> Box<dyn Encoder> {
        let (plan, kind) = (&Plan::new(first), first.kind());
        let size = kind.size;
        let mark = self.layout.marks();
        let unmarked = RowEnd::Unmarked;
        match (self.format, mark) {
            (Format::Tiles, _) => {
                let separator = self.layout.separator.as_deref().unwrap_or(" ");
                Box::new(TileList::new(
                    plan,
                    LineStyle { line: self.line, separator: separator.into() },
                ))
            }
            (Format::Text | Format::Csv, _) => {
                let labels = CellText::new(self, kind);
                let row_end = labels.row_end();
                if mark == TileMark::Id {
                    return GridEncoder::boxed(
                        plan,
                        cols,
                        Text::new(labels, Kernel::best()),
                        row_end,
                    );
                }
                GridEncoder::boxed(
                    plan,
                    cols,
                    Letters::new(mark, labels.letters, labels.hole),
                    row_end,
                )
            }
            (Format::Raw | Format::Npy, TileMark::Id) => match self.dtype(size) {
                Dtype::U8 => GridEncoder::boxed(plan, cols, Integers::<1>, unmarked),
                Dtype::U16 => GridEncoder::boxed(plan, cols, Integers::<2>, unmarked),
                Dtype::U32 => GridEncoder::boxed(plan, cols, Integers::<4>, unmarked),
                Dtype::U64 => GridEncoder::boxed(plan, cols, Integers::<8>, unmarked),
            },
            (Format::Raw | Format::Npy, _) => {
                let cell = |value: u64| value.to_le_bytes()[..self.dtype(size).bytes()].to_vec();
                let cells = (1..=mark.letters_needed(kind) as u64).map(cell).collect();
                GridEncoder::boxed(plan, cols, Letters::new(mark, cells, cell(0)), unmarked)
            }
        }
    }
}
