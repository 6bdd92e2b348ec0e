//! Names of rows that count up, such as `0`, `Row 1:` or `第 1 行`.

use crate::answers::read::row::{loose_words, offset_in};
use crate::support::input;

/// The most words in a name.
pub(super) const MAX_WORDS: usize = 3;

/// The name of one row: some words, of which exactly one has a number in it.
#[derive(Clone)]
pub(super) struct Name<'a> {
    words: Vec<&'a str>,
    /// Which word has the number, and its text before and after that.
    numbered: usize,
    around: [&'a str; 2],
    pub(super) number: u64,
    has_colon: bool,
}

impl<'a> Name<'a> {
    /// The name that the first `len` words of `text` are, if they are one.
    pub(super) fn of(text: &'a str, len: usize) -> Option<Self> {
        let words: Vec<_> = loose_words(text).take(len).collect();
        let is_digit = |c: char| c.is_ascii_digit();
        let mut numbered = (0..words.len()).filter(|&index| words[index].contains(is_digit));
        let (Some(numbered), None) = (numbered.next(), numbered.next()) else { return None };
        let word = words[numbered];
        let (start, end) = (word.find(is_digit)?, word.rfind(is_digit)? + 1);
        let number = word[start..end].parse().ok()?;
        let has_colon = split_after_words(text, len)?.0.trim_end().ends_with(':');
        Some(Self { words, numbered, around: [&word[..start], &word[end..]], number, has_colon })
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether it is only a number.
    pub(super) fn is_bare(&self) -> bool {
        self.words.len() == 1 && self.around == ["", ""]
    }

    pub(super) fn could_be_a_label(&self) -> bool {
        self.is_bare() && !self.has_colon
    }

    /// If `text` ends in a name like this one: what comes before that, and its number.
    pub(super) fn strip_from_end<'t>(&self, text: &'t str) -> Option<(&'t str, u64)> {
        // Only its colon tells a bare number from a label.
        let is_closed = || text.trim_end_matches(input::is_separator).ends_with(':');
        if self.is_bare() && self.has_colon && !is_closed() {
            return None;
        }
        let mut found = loose_words(text).rev();
        let mut number = 0;
        let mut start = text.len();
        for index in (0..self.len()).rev() {
            let word = found.next()?;
            let before = if index == self.numbered {
                let digits_end = word.strip_suffix(self.around[1])?;
                let before = digits_end.trim_end_matches(|c: char| c.is_ascii_digit());
                number = digits_end[before.len()..].parse().ok()?;
                before.strip_suffix(self.around[0])?
            } else {
                word.strip_suffix(self.words[index])?
            };
            // A prompt may touch the first word only.
            if index > 0 && !before.is_empty() {
                return None;
            }
            start = offset_in(text, word) + before.len();
        }
        Some((&text[..start], number))
    }

    /// If `text` starts with a name like this one: its number, and what follows it.
    pub(super) fn strip_from_start<'t>(&self, text: &'t str) -> Option<(u64, &'t str)> {
        let (name, rest) = split_after_words(text, self.len())?;
        let (before, number) = self.strip_from_end(name)?;
        loose_words(before).next().is_none().then_some((number, rest))
    }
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
