//! The text of one cell, the plain way. The kernels copy their patterns from here.

use super::spacing::RowEnd;
use super::{Align, Format, Spacing, Style, TileMark, Width, digit_count};
use crate::engine::board::{BoardKind, Cell, Size};
use crate::support::spreadsheet;

/// A layout settled for one size of board. Every cell is a padded label and then the separator.
pub(super) struct CellText {
    pub(super) spacing: Spacing,
    /// The whole cells of the hole, and of each colour or shape.
    pub(super) hole: Vec<u8>,
    pub(super) letters: Vec<Vec<u8>>,
    /// The characters in the hole's label, and in the longest of the others.
    hole_chars: usize,
    pub(super) most_chars: usize,
}

impl CellText {
    pub(super) fn new(style: &Style, kind: BoardKind) -> Self {
        let layout = &style.layout;
        let separator = layout.separator.as_deref().unwrap_or(match (style.format, layout.width) {
            (Format::Csv, _) => ",",
            (_, Some(_)) => "",
            (_, None) => " ",
        });
        let is_csv = style.format == Format::Csv;
        let as_text = |label: &str| {
            if is_csv && spreadsheet::is_formula(label) {
                format!("'{label}")
            } else {
                label.to_owned()
            }
        };
        let hole = as_text(layout.hole_text());
        let used = layout.letters().into_iter().take(layout.marks().letters_needed(kind));
        let letters: Vec<_> = used.map(|letter| as_text(&letter)).collect();

        let hole_chars = hole.chars().count();
        let most_chars = match layout.marks() {
            TileMark::Id => digit_count(kind.size.tile_count()),
            _ => letters.iter().map(|letter| letter.chars().count()).max().unwrap_or(0),
        };
        let width = match layout.width {
            None => 0,
            Some(Width::Fixed(width)) => width,
            Some(Width::Auto) => layout.least_width.max(most_chars.max(hole_chars) + 1),
        };
        let align = layout.align.unwrap_or_default();
        let is_trailing = layout.has_trailing_separator();
        let spacing = Spacing { separator: separator.to_owned(), width, align, is_trailing };
        let cell = |label: &String| {
            let padded = spacing.padded(label);
            let field = if is_csv { spreadsheet::quoted(&padded, separator) } else { padded };
            (field + separator).into_bytes()
        };
        Self {
            hole: cell(&hole),
            letters: letters.iter().map(cell).collect(),
            hole_chars,
            most_chars,
            spacing,
        }
    }

    /// Whether some label fills its cell, with nothing to part it from the next.
    pub(super) fn touch(&self, size: Size, hole: Option<Cell>) -> bool {
        let outer_column = match self.spacing.align {
            Align::Right => 0,
            Align::Left => size.cols() - 1,
        };
        let hole_chars = if hole.is_some() { self.hole_chars } else { 1 };
        let hole_touches =
            hole_chars >= self.spacing.width && hole.is_some_and(|hole| hole.col != outer_column);
        // Colours and shapes of one character are meant to be read side by side.
        let is_one_char_each = !self.letters.is_empty() && (self.most_chars, hole_chars) == (1, 1);
        size.cols() > 1
            && self.spacing.separator.is_empty()
            && !is_one_char_each
            && (self.most_chars >= self.spacing.width || hole_touches)
    }

    pub(super) fn row_end(&self) -> RowEnd {
        RowEnd::Line {
            replaces: if self.spacing.is_trailing { 0 } else { self.spacing.separator.len() },
        }
    }

    /// The bytes in the cell of an ID with that many digits.
    pub(super) fn cell_len(&self, digits: usize) -> usize {
        digits.max(self.spacing.width) + self.spacing.separator.len()
    }

    /// Where in its cell such an ID starts.
    pub(super) fn indent(&self, digits: usize) -> usize {
        match self.spacing.align {
            Align::Right => self.spacing.width.saturating_sub(digits),
            Align::Left => 0,
        }
    }

    pub(super) fn write(&self, id: u64, out: &mut [u8]) -> usize {
        if id == 0 {
            out[..self.hole.len()].copy_from_slice(&self.hole);
            return self.hole.len();
        }
        self.write_digits(itoa::Buffer::new().format(id).as_bytes(), out)
    }

    pub(super) fn write_digits(&self, digits: &[u8], out: &mut [u8]) -> usize {
        let (label, rest) = out.split_at_mut(digits.len().max(self.spacing.width));
        if label.len() > digits.len() {
            label.fill(b' ');
        }
        label[self.indent(digits.len())..][..digits.len()].copy_from_slice(digits);
        match *self.spacing.separator.as_bytes() {
            [byte] => rest[0] = byte,
            ref separator => rest[..separator.len()].copy_from_slice(separator),
        }
        self.cell_len(digits.len())
    }
}
