//! Names of rows: `0`, `Row 1:` or `第 1 行`, which count up, or `INFO`, which stays the same.

use crate::answers::read::row::{is_long_word, loose_words, offset_in};
use crate::support::input;

const MAX_WORDS: usize = 3;

/// The name of a board's last row.
#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    text: &'a str,
    words: usize,
    /// `None` if every row has the same name.
    pub(super) number: Option<u64>,
}

impl<'a> Name<'a> {
    /// Each name that the line `last` may start with, given the line `above` it.
    pub(super) fn all_of(last: &'a str, above: &str) -> impl Iterator<Item = Self> {
        (1..=MAX_WORDS).filter_map(move |words| {
            let (text, row) = split_after_words(last, words)?;
            let numbers = loose_words(text).filter(|word| number_in(word).is_some()).count();
            let is_label = |word| loose_words(row).take(64).any(|label| label == word);
            let has_a_word =
                loose_words(text).any(is_long_word) && !loose_words(text).any(is_label);
            let number = match number_in(text) {
                _ if has_a_word && above.contains(text.trim()) && numbers == 0 => None,
                Some(number @ 1..) if numbers == 1 => Some(number),
                _ => return None,
            };
            let is_above = |number: u64| above.contains(itoa::Buffer::new().format(number - 1));
            number.is_none_or(is_above).then_some(Self { text, words, number })
        })
    }

    /// Whether it is only a number, and so might be a label.
    pub(super) fn is_bare(self) -> bool {
        letters(self.text).next().is_none()
    }

    /// A line without a name like this one, whatever its number.
    pub(super) fn strip_any(self, line: &str) -> Option<&str> {
        let (name, row) = split_after_words(line, self.words)?;
        letters(name).eq(letters(self.text)).then_some(row)
    }

    /// A line without the name of the row that has so many below it.
    pub(super) fn strip(self, line: &str, rows_below: usize) -> Option<&str> {
        let row = self.strip_any(line)?;
        self.has_number(&line[..line.len() - row.len()], rows_below).then_some(row)
    }

    /// If `text` ends in the name of the row that has so many below it: the prompt before that.
    pub(super) fn prompt_before(self, text: &str, rows_below: usize) -> Option<&str> {
        let start = offset_in(text, loose_words(text).nth_back(self.words - 1)?);
        let (prompt, name) = text.split_at(start);
        let mut found = letters(name).rev();
        let is_alike = letters(self.text).rev().all(|letter| found.next() == Some(letter));
        (is_alike && self.has_number(name, rows_below)).then_some(prompt)
    }

    fn has_number(self, name: &str, rows_below: usize) -> bool {
        number_in(name).map(|number| number.saturating_add(rows_below as u64)) == self.number
    }
}

fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(|&c| !c.is_ascii_digit() && c != ':' && !input::is_separator(c))
}

/// The last run of digits.
fn number_in(text: &str) -> Option<u64> {
    text.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// `text` cut after that many words, and after any bracket, colon or space that closes them.
pub(super) fn split_after_words(text: &str, count: usize) -> Option<(&str, &str)> {
    let last = loose_words(text).nth(count.checked_sub(1)?)?;
    let mut rest = &text[offset_in(text, last) + last.len()..];
    rest = rest.strip_prefix([']', ')']).unwrap_or(rest);
    rest = rest.trim_start_matches(' ').strip_prefix(':').unwrap_or(rest);
    rest = rest.strip_prefix([' ', '\t', ',', ';']).unwrap_or(rest);
    Some(text.split_at(text.len() - rest.len()))
}
