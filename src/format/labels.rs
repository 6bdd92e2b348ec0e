//! The text of one cell, the plain way. The kernels copy their patterns from here.

use super::{Align, Format, Style, Width, digit_count, spreadsheet};
use crate::board::Board;

/// A layout settled for one board. Every cell is a padded label and then the separator.
pub(super) struct Labels {
    pub(super) separator: Vec<u8>,
    width: usize,
    align: Align,
    /// The hole's whole cell.
    pub(super) hole: Vec<u8>,
    hole_is_padded: bool,
    /// The digits in the board's largest ID.
    pub(super) max_digits: usize,
}

impl Labels {
    pub(super) fn new(style: &Style, board: &Board) -> Self {
        let layout = &style.layout;
        let separator = layout.separator.as_deref().unwrap_or(match (style.format, layout.width) {
            (Format::Csv, _) => ",",
            (_, Some(_)) => "",
            (_, None) => " ",
        });
        let is_csv = style.format == Format::Csv;
        let mut mark = layout.mark().to_owned();
        if is_csv && spreadsheet::is_formula(&mark) {
            mark.insert(0, '\'');
        }
        let max_digits = digit_count(board.tile_count());
        let mark_width = mark.chars().count();
        let width = match layout.width {
            None => 0,
            Some(Width::Fixed(width)) => width,
            Some(Width::Auto) => style.least_auto_width.max(max_digits.max(mark_width) + 1),
        };
        let align = layout.align.unwrap_or_default();
        let padded = match align {
            Align::Right => format!("{mark:>width$}"),
            Align::Left => format!("{mark:<width$}"),
        };
        let hole =
            if is_csv { spreadsheet::quoted(&padded, separator) } else { padded } + separator;
        let hole_is_padded = mark_width < width;
        Self {
            separator: separator.into(),
            width,
            align,
            hole: hole.into(),
            hole_is_padded,
            max_digits,
        }
    }

    pub(super) fn touch(&self, board: &Board) -> bool {
        let outer_column = match self.align {
            Align::Right => 0,
            Align::Left => board.side() - 1,
        };
        let hole_touches = !self.hole_is_padded && board.hole().col != outer_column;
        board.k() > 0
            && self.separator.is_empty()
            && (self.max_digits >= self.width || hole_touches)
    }

    /// The bytes in the cell of an ID with that many digits.
    pub(super) fn cell_len(&self, digits: usize) -> usize {
        digits.max(self.width) + self.separator.len()
    }

    /// Where in its cell such an ID starts.
    pub(super) fn indent(&self, digits: usize) -> usize {
        match self.align {
            Align::Right => self.width.saturating_sub(digits),
            Align::Left => 0,
        }
    }

    pub(super) fn len_of(&self, id: u64) -> usize {
        if id == 0 { self.hole.len() } else { self.cell_len(digit_count(id)) }
    }

    pub(super) fn write(&self, id: u64, out: &mut [u8]) -> usize {
        if id == 0 {
            out[..self.hole.len()].copy_from_slice(&self.hole);
            return self.hole.len();
        }
        self.write_digits(itoa::Buffer::new().format(id).as_bytes(), out)
    }

    pub(super) fn write_digits(&self, digits: &[u8], out: &mut [u8]) -> usize {
        let (label, rest) = out.split_at_mut(digits.len().max(self.width));
        if label.len() > digits.len() {
            label.fill(b' ');
        }
        label[self.indent(digits.len())..][..digits.len()].copy_from_slice(digits);
        match self.separator[..] {
            [byte] => rest[0] = byte,
            ref separator => rest[..separator.len()].copy_from_slice(separator),
        }
        self.cell_len(digits.len())
    }
}
