//! A line of a program's output, read as a row in one way or another.

use super::form;
use crate::input;
use crate::verify::labels::is_word;
use crate::verify::split::cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Separated,
    /// One character a cell.
    Touching,
    Columns(usize),
}

/// It holds no cells, because there may be millions of rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    /// From 1.
    pub(crate) line: u64,
    /// Without any prompt before it, or remark after it.
    pub(crate) text: &'a str,
    pub(super) reading: Reading,
    /// The cells at its start that only number it.
    pub(super) index_cells: u8,
    /// Where a blank stands for the hole.
    blank: Option<u32>,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: u64, text: &'a str, reading: Reading) -> Self {
        let text = if reading == Reading::Touching {
            text.trim_matches(input::is_separator)
        } else {
            text
        };
        Self { line, text, reading, index_cells: 0, blank: None }
    }

    /// Read in the way that its own look suggests.
    pub(super) fn natural(line: u64, text: &'a str, width: Option<usize>) -> Self {
        let tokens = cells::separated(text).len();
        let has_more_columns = |&width: &usize| {
            cells::columns(text.trim_end(), width).is_some_and(|columns| columns.len() >= tokens)
        };
        let reading = match width.filter(has_more_columns) {
            Some(width) => Reading::Columns(width),
            None if tokens == 1 => Reading::Touching,
            None => Reading::Separated,
        };
        Self::new(line, text, reading)
    }

    pub(crate) fn cells(&self) -> Vec<&'a str> {
        let mut cells = match self.reading {
            Reading::Separated => cells::separated(self.text),
            Reading::Touching => cells::characters(self.text),
            Reading::Columns(width) => {
                cells::columns(self.text.trim_end(), width).unwrap_or_default()
            }
        };
        if let Some(blank) = self.blank {
            cells.insert(blank as usize, "");
        }
        cells.drain(..usize::from(self.index_cells).min(cells.len()));
        cells
    }

    /// `text` as a row like this one, but with a blank for one cell.
    pub(super) fn with_a_blank(&self, line: u64, text: &'a str) -> Option<Self> {
        let (mut row, count) = (
            Self { index_cells: self.index_cells, ..Self::new(line, text, self.reading) },
            self.cells().len(),
        );
        let cells = row.cells();
        if self.blank.is_some() || cells.iter().any(|cell| form::is_long_word(cell)) {
            return None;
        }
        if cells.len() == count && cells.iter().filter(|cell| cell.is_empty()).count() == 1 {
            return Some(row);
        }
        if cells.len() + 1 != count || cells.contains(&"") {
            return None;
        }
        let place = match self.reading {
            Reading::Separated => self.place_of_blank(text),
            Reading::Touching if text.starts_with(' ') && !text.ends_with(' ') => 0,
            _ => count - 1,
        };
        row.blank = Some(place as u32);
        Some(row)
    }

    /// The empty field; or the column of this row that `text` has nothing in; or its widest gap.
    fn place_of_blank(&self, text: &str) -> usize {
        let (ours, theirs) = (spans(self.text), spans(text));
        let fields = [',', ';', '\t']
            .into_iter()
            .filter_map(|delimiter| cells::with_a_blank(text, delimiter));
        let empty_field = fields
            .filter(|fields| fields.len() == ours.len())
            .find_map(|fields| fields.iter().position(|field| field.is_empty()));
        let empty_column = |edge: usize| {
            let place = ours.iter().zip(&theirs).take_while(|(a, b)| a[edge] == b[edge]).count();
            ours[place + 1..]
                .iter()
                .zip(&theirs[place..])
                .all(|(a, b)| a[edge] == b[edge])
                .then_some(place)
        };
        let widest_gap = || {
            let gaps: Vec<_> = theirs.windows(2).map(|pair| pair[1][0] - pair[0][1]).collect();
            match gaps.iter().position(|gap| Some(gap) > gaps.iter().min()) {
                Some(before) => before + 1,
                None if text.starts_with(' ') => 0,
                None => theirs.len(),
            }
        };
        empty_field
            .or_else(|| empty_column(1))
            .or_else(|| empty_column(0))
            .unwrap_or_else(widest_gap)
    }

    /// The end of `text` as a row like this one, if a prompt comes before it.
    pub(super) fn after_a_prompt(&self, line: u64, text: &'a str) -> Option<Self> {
        // A log that ends in `(1, 2)` names a cell.
        if text.trim_end().ends_with(')') && !self.text.contains(')') {
            return None;
        }
        let ours = self.cells();
        let count = ours.len() + usize::from(self.index_cells);
        let start = match self.reading {
            Reading::Separated => {
                let first = input::tokens(text).rev().nth(count - 1)?;
                // A prompt may touch the first label.
                let has_numbers = ours.iter().filter(|cell| is_word(cell)).count() <= 1;
                let ends_a_prompt = |c: char| {
                    "?>=".contains(c) || c.is_alphabetic() && (has_numbers || !c.is_ascii())
                };
                let label = first.rsplit(ends_a_prompt).next().filter(|label| !label.is_empty());
                offset_in(text, label.unwrap_or(first))
            }
            Reading::Touching => text.trim_end().char_indices().rev().nth(count - 1)?.0,
            Reading::Columns(width) => {
                text.trim_end().char_indices().rev().nth(count * width - 1)?.0
            }
        };
        let row =
            Self { index_cells: self.index_cells, ..Self::new(line, &text[start..], self.reading) };
        let has_prompt = input::tokens(&text[..start]).next().is_some();
        Some(row).filter(|row| has_prompt && row.cells().len() == ours.len())
    }

    /// The start of `text` as a row like this one, if a remark comes after it.
    pub(super) fn before_a_remark(&self, line: u64, text: &'a str) -> Option<Self> {
        let remark = input::tokens(text)
            .nth(cells::separated(self.text).len())
            .filter(|word| is_word(word))?;
        let row = Self {
            index_cells: self.index_cells,
            ..Self::new(line, &text[..offset_in(text, remark)], self.reading)
        };
        Some(row).filter(|row| row.cells().len() == self.cells().len())
    }
}

/// `part` must be a slice of `text`.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Where each token starts and ends.
fn spans(text: &str) -> Vec<[usize; 2]> {
    let span = |token| [offset_in(text, token), offset_in(text, token) + str::len(token)];
    cells::separated(text).into_iter().map(span).collect()
}
