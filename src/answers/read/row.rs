//! A line of text as a row of cells.

use super::labels::is_word;
use super::{MAX_SIDE, Reading};
use crate::engine::format::TileMark;
use crate::support::input;
use crate::support::quoting;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// More than fit the longest line that is streamed.
const MAX_ROWS_ON_A_LINE: usize = 1 << 21;
const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    Separated,
    /// As `Separated`, and at colons too.
    SeparatedOrColons,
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
}

impl<'a> Row<'a> {
    pub(super) fn new(line: u64, text: &'a str, split: Split) -> Self {
        Self { line, text, split }
    }

    /// Split in the way that its own look suggests.
    pub(super) fn natural(line: u64, text: &'a str, reading: &Reading) -> Self {
        let is_in_columns = |&width: &usize| {
            let words = words(text);
            columns(text.trim_end(), width).is_some_and(|cells| {
                cells == words || cells.len() > words.len() && blanks(&cells) <= 1
            })
        };
        let may_touch = reading.mark != TileMark::Id;
        let split = match reading.width.filter(is_in_columns) {
            Some(width) => Split::Columns(width),
            None if may_touch && input::tokens(text).nth(1).is_none() => Split::Touching,
            None => Split::Separated,
        };
        Self::new(line, text, split)
    }

    pub(super) fn cells(&self) -> Vec<&'a str> {
        match self.split {
            Split::Separated => words(self.text),
            Split::SeparatedOrColons => loose_words(self.text).take(MAX_SIDE + 1).collect(),
            Split::Touching => {
                columns(self.text.trim_matches(input::is_separator), 1).unwrap_or_default()
            }
            Split::Columns(width) => columns(self.text.trim_end(), width).unwrap_or_default(),
        }
    }

    /// Exactly `count` cells, if the row can be read as so many. `model` is a row that has them all.
    pub(super) fn fitted(&self, count: usize, model: &str) -> Option<Vec<&'a str>> {
        // Beside a row whose labels are apart, `-1` is one label and not two that touch.
        let is_cut_up = |a, b| words(a) == ["-1"] && words(b).len() > 1;
        if count == 2
            && (self.split == Split::Touching && is_cut_up(self.text, model)
                || is_cut_up(model, self.text))
        {
            return None;
        }
        let cells = self.cells();
        if cells.len() == count {
            return Some(cells);
        }
        let mut cells = words(self.text);
        if cells.len() == count {
            return Some(cells);
        }
        // Only a blank hole at the end of a line needs the spaces after the last label.
        if let Split::Columns(width) = self.split
            && let Some(cells) = columns(self.text, width)
            && cells.len() == count
        {
            return Some(cells);
        }
        cells.insert(empty_field(self.text, model)?, "");
        (cells.len() == count).then_some(cells)
    }

    /// As [`Row::fitted`], but the hole may also be a space where `model` has a label.
    pub(super) fn fitted_loosely(&self, count: usize, model: &str) -> Option<Vec<&'a str>> {
        if let Split::Columns(_) = self.split
            && let Some(cells) = self.fitted(count, model)
        {
            return Some(cells);
        }
        let mut cells = self.cells();
        if cells.len() + 1 == count && blanks(&cells) == 0 {
            let place = match self.split {
                Split::Touching if self.text.starts_with(' ') && !self.text.ends_with(' ') => 0,
                Split::Touching | Split::Columns(_) => cells.len(),
                _ => empty_field(self.text, model).or_else(|| place_of_blank(self.text, model))?,
            };
            cells.insert(place.min(cells.len()), "");
        }
        (cells.len() == count).then_some(cells)
    }

    /// As [`Row::fitted_loosely`], but a space is taken for the hole only where it makes the row as
    /// long as `model`.
    pub(super) fn fitted_closely(&self, count: usize, model: &str) -> Option<Vec<&'a str>> {
        if self.text.len() == model.len() {
            self.fitted_loosely(count, model)
        } else {
            self.fitted(count, model)
        }
    }

    pub(super) fn quoted(&self) -> String {
        quoting::quote(self.text)
    }
}

/// Past the longest row, one more stands for all the rest.
pub(super) fn words(text: &str) -> Vec<&str> {
    input::tokens(text).take(MAX_SIDE + 1).collect()
}

/// In all that a program printed, a colon parts words too.
pub(super) fn loose_words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| c == ':' || input::is_separator(c)).filter(|word| !word.is_empty())
}

/// The column of the row `model` that `text` has nothing in, or else the first wide gap of `text`.
fn place_of_blank(text: &str, model: &str) -> Option<usize> {
    // Where fields have delimiters, a row that lacks one of those is short.
    if text.matches(DELIMITERS).count() < model.matches(DELIMITERS).count() {
        return None;
    }
    let whole = spans(model);
    let short = spans(text);
    let empty_column = |edge: usize| {
        let is_aligned = |(a, b): &(&[usize; 2], &[usize; 2])| a[edge] == b[edge];
        let place = whole.iter().zip(&short).take_while(is_aligned).count();
        let mut rest = whole.get(place + 1..)?.iter().zip(&short[place..]);
        rest.all(|pair| is_aligned(&pair)).then_some(place)
    };
    let wide_gap = || {
        let gaps: Vec<_> = short.windows(2).map(|pair| pair[1][0] - pair[0][1]).collect();
        let narrowest = gaps.iter().min();
        match gaps.iter().position(|gap| Some(gap) > narrowest) {
            Some(before) => before + 1,
            None if text.starts_with(' ') => 0,
            None => short.len(),
        }
    };
    let place = empty_column(1).or_else(|| empty_column(0)).unwrap_or_else(wide_gap);
    // A bracket right after the last label leaves no room for another.
    (place < short.len() || !text[short.last()?[1]..].starts_with(CLOSING)).then_some(place)
}

/// The line, unless it is blank; or each row of a list of lists that is printed on it. Only if
/// `is_loose` may there be other text around that.
pub(super) fn rows_in(line: &str, is_loose: bool) -> Vec<&str> {
    let is_blank = |text: &str| input::tokens(text).next().is_none();
    let is_doubled =
        |brackets: [char; 3], at: &usize| line[at + 1..].trim_start().starts_with(brackets);
    let nested = || {
        memchr::memchr3(b'[', b'(', b'{', line.as_bytes())?;
        let start =
            line.match_indices(OPENING).map(|(at, _)| at).find(|at| is_doubled(OPENING, at))?;
        let end =
            line.rmatch_indices(CLOSING).map(|(at, _)| at).find(|at| is_doubled(CLOSING, at))?;
        let rows = line.get(start..=end)?.split_inclusive(CLOSING).filter(|row| !is_blank(row));
        let rows: Vec<_> = rows
            .map(|row| &row[row.find(OPENING).unwrap_or(0)..])
            .take(MAX_ROWS_ON_A_LINE + 1)
            .collect();
        let stands_alone = is_loose || is_blank(&line[..start]) && is_blank(&line[end..]);
        // Brackets around each single label are only decoration.
        let has_long_row = rows.iter().any(|row| input::tokens(row).nth(1).is_some());
        (stands_alone && (2..=MAX_ROWS_ON_A_LINE).contains(&rows.len()) && has_long_row)
            .then_some(rows)
    };
    nested().unwrap_or_else(|| if is_blank(line) { Vec::new() } else { vec![line] })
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

/// `text` with a space in place of the separator, for each thing that may be the separator of its
/// line `model`. The hole's mark may then be any text, and becomes one word.
pub(crate) fn with_spaces_for_separator(text: &str, model: &str) -> impl Iterator<Item = String> {
    let between = |is_label: fn(char) -> bool| {
        let after_first = model.trim_start().strip_prefix(is_label)?.trim_start_matches(is_label);
        Some(after_first[..after_first.find(is_label)?].trim())
    };
    let second_word = model.split_whitespace().nth(1).filter(|&word| is_word(word));
    let mut separators: Vec<_> =
        [between(char::is_alphanumeric), between(|c| c.is_ascii_digit()), second_word]
            .into_iter()
            .flatten()
            .collect();
    separators.dedup();
    separators.into_iter().filter_map(move |separator| respaced(text, model, separator))
}

fn respaced(text: &str, model: &str, separator: &str) -> Option<String> {
    let split = |line| -> Option<Vec<&str>> {
        let cells: Vec<_> = match separator {
            "" => str::split_whitespace(line).take(2 * MAX_SIDE).collect(),
            _ => {
                let line = line.trim().trim_end_matches(separator);
                line.split(separator).map(str::trim).take(2 * MAX_SIDE).collect()
            }
        };
        (cells.len() < 2 * MAX_SIDE).then_some(cells)
    };
    let known = split(model)?;
    let mut respaced = String::new();
    for line in text.lines() {
        let mut cells = split(line)?;
        if let Some(surplus @ 1..) = cells.len().checked_sub(known.len()) {
            let mark = cells.iter().position(|cell| is_word(cell) && !known.contains(cell))?;
            cells.drain(mark + 1..cells.len().min(mark + 1 + surplus));
        }
        for cell in cells {
            respaced.extend(cell.chars().map(|c| if input::is_separator(c) { '_' } else { c }));
            respaced.push(' ');
        }
        respaced.push('\n');
    }
    Some(respaced)
}
