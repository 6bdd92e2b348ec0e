//! A line of text as a row of cells.

use super::labels::is_word;
use super::transcript::COLON;
use super::{MAX_SIDE, Reading};
use crate::engine::format::TileMark;
use crate::support::input;

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];
const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    Separated,
    /// One character a cell.
    Touching,
    Columns(usize),
}

/// It holds no cells, because there may be millions of rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    /// From 1. The rows of a list of lists may share one.
    pub(super) line: u64,
    pub(super) text: &'a str,
    pub(super) split: Split,
    /// The cells at its start that only name it.
    pub(super) index_cells: u8,
    /// Whether its line also has a prompt or a remark.
    pub(super) is_partial: bool,
    /// Where a blank stands for the hole.
    pub(super) blank: Option<u32>,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: u64, text: &'a str, split: Split) -> Self {
        Self { line, text, split, index_cells: 0, is_partial: false, blank: None }
    }

    /// Split in the way that its own look suggests.
    pub(super) fn natural(line: u64, text: &'a str, reading: &Reading) -> Self {
        let is_in_columns = |&width: &usize| {
            let words = words(text);
            columns(text.trim_end(), width).is_some_and(|cells| {
                cells == words || cells.len() > words.len() && blanks(&cells) <= 1
            })
        };
        let may_touch = reading.is_loose || reading.mark != TileMark::Id;
        let split = match reading.width.filter(is_in_columns) {
            Some(width) => Split::Columns(width),
            None if may_touch && input::tokens(text).nth(1).is_none() => Split::Touching,
            None => Split::Separated,
        };
        Self::new(line, text, split)
    }

    /// Another line, or part of one, that is split and named as this row is.
    pub(super) fn alike(&self, line: u64, text: &'a str) -> Self {
        Self { index_cells: self.index_cells, ..Self::new(line, text, self.split) }
    }

    pub(super) fn cells(&self) -> Vec<&'a str> {
        let mut cells = match self.split {
            Split::Separated => words(self.text),
            Split::Touching => {
                columns(self.text.trim_matches(input::is_separator), 1).unwrap_or_default()
            }
            Split::Columns(width) => columns(self.text.trim_end(), width).unwrap_or_default(),
        };
        if let Some(blank) = self.blank {
            cells.insert(blank as usize, "");
        }
        cells.drain(..usize::from(self.index_cells).min(cells.len()));
        cells
    }

    /// Exactly `count` cells, if the row can be read as so many. `model` is a row that has them all.
    pub(super) fn fitted(mut self, count: usize, model: &str) -> Option<Vec<&'a str>> {
        let fits = |cells: &Vec<&str>| cells.len() == count;
        let text = self.text;
        let split = self.split;
        // Beside a row whose labels are apart, `-1` is one label and not two that touch.
        let is_cut_up = |a, b| words(a) == ["-1"] && words(b).len() > 1;
        if count == 2
            && (split == Split::Touching && is_cut_up(text, model) || is_cut_up(model, text))
        {
            return None;
        }
        (Some(self.cells()).filter(fits))
            .or_else(|| Some(words(text)).filter(fits))
            // Only a blank hole at the end of a line needs the spaces after the last label.
            .or_else(|| {
                if let Split::Columns(width) = split {
                    columns(text, width).filter(fits)
                } else {
                    None
                }
            })
            .or_else(|| {
                self.split = Split::Separated;
                self.blank = Some(empty_field(text, model)? as u32);
                Some(self.cells()).filter(fits)
            })
    }

    /// `other` as a row like this one, but with a blank for one cell.
    pub(super) fn with_a_blank(&self, other: &Self) -> Option<Self> {
        let mut row = self.alike(other.line, other.text);
        let ours = self.cells();
        let cells = row.cells();
        let is_text = |cell: &&str| is_long_word(cell) || cell.ends_with(['?', '>']);
        if self.blank.is_some() || cells.iter().chain(&ours).any(is_text) {
            return None;
        }
        if cells.len() == ours.len() && blanks(&cells) == 1 {
            return Some(row);
        }
        if cells.len() + 1 != ours.len() || blanks(&cells) > 0 {
            return None;
        }
        // Where fields have delimiters, a row that lacks one of those is short.
        let delimiters = |row: &Self| row.text.matches(DELIMITERS).count();
        let place = match self.split {
            Split::Separated => {
                let by_place = || {
                    self.place_of_blank(other.text)
                        .filter(|_| delimiters(other) >= delimiters(self))
                };
                empty_field(other.text, self.text).or_else(by_place)?
            }
            Split::Touching if other.text.starts_with(' ') && !other.text.ends_with(' ') => 0,
            _ => cells.len(),
        };
        row.blank = Some(place as u32);
        Some(row)
    }

    /// The column of this row that `text` has nothing in, or else its widest gap.
    fn place_of_blank(&self, text: &str) -> Option<usize> {
        let (ours, theirs) = (spans(self.text), spans(text));
        let empty_column = |edge: usize| {
            let is_aligned = |(a, b): &(&[usize; 2], &[usize; 2])| a[edge] == b[edge];
            let place = ours.iter().zip(&theirs).take_while(is_aligned).count();
            let mut rest = ours.get(place + 1..)?.iter().zip(&theirs[place..]);
            rest.all(|pair| is_aligned(&pair)).then_some(place)
        };
        let widest_gap = || {
            let gaps: Vec<_> = theirs.windows(2).map(|pair| pair[1][0] - pair[0][1]).collect();
            match gaps.iter().position(|gap| Some(gap) > gaps.iter().min()) {
                Some(before) => before + 1,
                None if text.starts_with(' ') => 0,
                None => theirs.len(),
            }
        };
        let place = empty_column(1).or_else(|| empty_column(0)).unwrap_or_else(widest_gap);
        // A bracket right after the last label leaves no room for another.
        (place < theirs.len() || !text[theirs.last()?[1]..].starts_with(CLOSING)).then_some(place)
    }

    pub(super) fn quoted(&self) -> String {
        input::quote(&self.text.replace(COLON, ":"))
    }
}

/// Past the longest row, one more stands for all the rest.
pub(super) fn words(text: &str) -> Vec<&str> {
    input::tokens(text).take(MAX_SIDE + 1).collect()
}

/// The line cut into columns, unless that leaves two labels in one.
pub(crate) fn columns(text: &str, width: usize) -> Option<Vec<&str>> {
    let starts = text.char_indices().step_by(width).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([text.len()]);
    let label =
        |(start, end)| Some(text[start..end].trim()).filter(|label: &&str| !label.contains(' '));
    starts.zip(ends).take(MAX_SIDE + 1).map(label).collect()
}

fn blanks(cells: &[&str]) -> usize {
    cells.iter().filter(|cell| cell.is_empty()).count()
}

/// The one field that is empty, as a spreadsheet saves a hole that was left blank. A delimiter
/// outside a row's brackets opens no field, nor does one that `model` starts or ends with too.
fn empty_field(text: &str, model: &str) -> Option<usize> {
    fn inside(text: &str) -> &str {
        let bracketed = text.find(OPENING).zip(text.rfind(CLOSING));
        bracketed.and_then(|(start, end)| text.get(start..end)).unwrap_or(text).trim_matches(' ')
    }
    let text = inside(text);
    let model = inside(model);
    DELIMITERS.into_iter().find_map(|delimiter| {
        let text =
            text.strip_suffix(delimiter).filter(|_| model.ends_with(delimiter)).unwrap_or(text);
        let text =
            text.strip_prefix(delimiter).filter(|_| model.starts_with(delimiter)).unwrap_or(text);
        let counts = text.split(delimiter).map(|field| input::tokens(field).count());
        let mut odd = counts.enumerate().filter(|&(_, count)| count != 1);
        odd.next().filter(|&(_, count)| count == 0 && odd.next().is_none()).map(|(place, _)| place)
    })
}

/// Two letters in a row, as no common label has, or the punctuation of a title.
pub(super) fn is_long_word(cell: &str) -> bool {
    let is_long = |letters: &str| letters.chars().nth(1).is_some();
    cell.split(|c: char| !c.is_alphabetic()).any(is_long)
        || is_long(cell) && cell.contains([':', '='])
}

/// `part` must be a slice of `text`.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Where each word starts and ends.
fn spans(text: &str) -> Vec<[usize; 2]> {
    let span = |word| [offset_in(text, word), offset_in(text, word) + str::len(word)];
    words(text).into_iter().map(span).collect()
}

/// `text` with a space for whatever parts the first two labels of its line `model`. The hole's mark
/// may then be any text, and becomes one word.
pub(crate) fn with_spaces_for_separator(text: &str, model: &str) -> Option<String> {
    let after_first = model.trim_start().trim_start_matches(char::is_alphanumeric);
    let separator = after_first[..after_first.find(char::is_alphanumeric)?].trim();
    let split = |line| -> Vec<&str> {
        match separator {
            "" => str::split_whitespace(line).collect(),
            _ => line.trim().trim_end_matches(separator).split(separator).map(str::trim).collect(),
        }
    };
    let known = split(model);
    let respace = |line| {
        let mut cells = split(line);
        if let Some(surplus @ 1..) = cells.len().checked_sub(known.len()) {
            let mark = cells.iter().position(|cell| is_word(cell) && !known.contains(cell))?;
            cells.drain(mark + 1..cells.len().min(mark + 1 + surplus));
        }
        let words = cells.iter().map(|cell| cell.replace(input::is_separator, "_"));
        Some(words.collect::<Vec<_>>().join(" ") + "\n")
    };
    text.lines().map(respace).collect()
}
