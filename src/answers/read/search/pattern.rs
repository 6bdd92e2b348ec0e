//! How a program prints the rows of its board, and how a prompt or a remark is cut from one.

use super::names::{Name, split_after_words};
use crate::answers::read::is_row::{RowRule, is_short};
use crate::answers::read::row::{Row, Split, loose_words, offset_in};
use crate::answers::read::{MAX_SIDE, Reading, Sizes};
use crate::support::input::{self, ends_as_a_prompt};

/// Up to this width, a row is no longer than what a user types.
pub(super) const NARROW: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Pattern<'a> {
    pub(super) split: Split,
    pub(super) cols: usize,
    pub(super) name: Option<Name<'a>>,
}

impl<'a> Pattern<'a> {
    /// Each way in which `last` could be the last row of a board, below the line `above`.
    pub(super) fn all_of(last: &'a str, above: &str, reading: &Reading) -> Vec<Self> {
        let mut patterns = Vec::new();
        // A bare number is likelier a label than a name, and any other name likelier a name.
        let (bare, worded): (Vec<_>, Vec<_>) =
            Name::all_of(last, above).partition(|it| it.is_bare());
        for name in worded.into_iter().map(Some).chain([None]).chain(bare.into_iter().map(Some)) {
            let mut pattern = Self { split: Split::Separated, cols: 0, name };
            let Some(lower) = pattern.after_name(last, 0) else { continue };
            // The line above may be the first, with a prompt before its name.
            let upper = pattern.after_name(above, 1).unwrap_or(above);
            let has_colons =
                |text: &str| text.matches(':').count() + 1 >= loose_words(text).count();
            let splits = [
                reading.width.map(Split::Columns),
                Some(Split::Separated),
                (lower.contains(':') && has_colons(lower)).then_some(Split::SeparatedOrColons),
                Some(Split::Touching),
            ];
            for split in splits.into_iter().flatten() {
                pattern.split = split;
                let counts = [lower, upper].map(|text| pattern.cells(text).len());
                patterns.extend(widths(counts, reading).map(|cols| Self { cols, ..pattern }));
            }
        }
        patterns
    }

    pub(super) fn cells<'t>(&self, text: &'t str) -> Vec<&'t str> {
        Row::new(0, text, self.split).cells()
    }

    /// A line without the name of the row that has so many below it. `None` if it lacks that name.
    pub(super) fn after_name<'t>(&self, line: &'t str, rows_below: usize) -> Option<&'t str> {
        self.name.map_or(Some(line), |name| name.strip(line, rows_below))
    }

    /// The last row without its remark. A remark does not start with what may be one more cell.
    pub(super) fn without_remark<'t>(&self, text: &'t str, rule: &RowRule<'_>) -> &'t str {
        let cells = self.cells(text);
        let Some(last) = cells.get(self.cols - 1).filter(|_| self.cols > NARROW) else {
            return text;
        };
        let (row, remark) = text.split_at(offset_in(text, last) + last.len());
        let is_text = |word| !rule.may_be_a_cell(word) && !is_short(word);
        let is_apart = remark.starts_with(|c| c == ':' || input::is_separator(c));
        if is_apart && loose_words(remark).next().is_some_and(is_text) { row } else { text }
    }

    /// Each way to find the first row in its line, with whether a prompt stands before it. `second`
    /// is the next row.
    pub(super) fn first_rows<'t>(
        &self,
        line: &'t str,
        second: &str,
        rows_below: usize,
        rule: &RowRule<'_>,
    ) -> Vec<(&'t str, bool)> {
        let mut rows = Vec::new();
        for (start, has_blank) in self.starts_of_row(line, second) {
            let (lead, row) = line.split_at(start);
            let prompt = self.name.map_or(Some(lead), |name| name.prompt_before(lead, rows_below));
            // Beside a blank hole or a narrow row, any word could be a cell.
            let needs_a_sign = has_blank || self.cols <= NARROW;
            let is_prompt = |prompt| match self.name {
                Some(name) if !name.is_bare() => loose_words(lead).next().is_some(),
                _ => self.is_prompt(prompt, needs_a_sign, rule),
            };
            let is_all_there = self.after_name(line, rows_below).is_some() && self.name.is_some();
            if !is_all_there && prompt.is_some_and(is_prompt) && !rows.contains(&(row, true)) {
                rows.push((row, true));
            }
        }
        // A word that touches the first label could pass for the hole's mark, so this comes last.
        rows.extend(self.after_name(line, rows_below).map(|row| (row, false)));
        rows
    }

    /// A prompt ends in a sign that closes it, or else in a word that cannot be a cell.
    pub(super) fn is_prompt(&self, text: &str, needs_a_sign: bool, rule: &RowRule<'_>) -> bool {
        let Some(last) = loose_words(text).next_back() else { return false };
        let end = text.trim_end_matches(|c| c != ')' && input::is_separator(c));
        let is_closed = ends_as_a_prompt(text) && self.split != Split::SeparatedOrColons
            || end.ends_with(')') && end.contains(char::is_alphabetic);
        let is_foreign = end.ends_with(|c: char| c.is_alphabetic() && !c.is_ascii());
        let touches =
            self.split == Split::Touching && text.ends_with(|c: char| c.is_ascii_graphic());
        let is_word = !rule.may_be_a_cell(last) && !is_short(text.trim());
        is_closed || is_word && !touches && (!needs_a_sign || is_foreign)
    }

    /// Where a row could start so as to end with the line, and whether its hole is then blank.
    fn starts_of_row(&self, line: &str, second: &str) -> Vec<(usize, bool)> {
        let mut starts = Vec::new();
        if let Some(start) = self.start_of_last(line, self.cols) {
            // A prompt may touch the first label, which is then that of a neighbour, or a number.
            let mut words = loose_words(&line[start..]);
            let first = words.next().unwrap_or_default();
            let neighbours = [words.next(), loose_words(second).next()];
            let prompt = first.trim_end_matches(|c: char| c.is_ascii_digit());
            let number = &first[prompt.strip_suffix('-').unwrap_or(prompt).len()..];
            // But `t1` beside another `t1` is all label.
            if self.split == Split::Separated && !neighbours.contains(&Some(first)) {
                let labels = neighbours.into_iter().flatten().chain([number]);
                let prompts = labels.filter_map(|label| first.strip_suffix(label));
                let prompts = prompts.filter(|prompt| (1..first.len()).contains(&prompt.len()));
                starts.extend(prompts.map(|prompt| (start + prompt.len(), false)));
            }
            starts.push((start, false));
        }
        // With a blank hole, the row starts where the words before it end.
        let short = self.start_of_last(line, self.cols - 1).unwrap_or(0);
        let words_before = loose_words(&line[..short]).take(MAX_SIDE).count();
        if let Some((words, _)) =
            split_after_words(line, words_before).filter(|it| it.0.len() <= short)
        {
            starts.extend([(words.len(), true), (words.trim_end().len(), true)]);
        }
        starts
    }

    /// Where the last `count` cells of a line start.
    fn start_of_last(&self, text: &str, count: usize) -> Option<usize> {
        let from_the_end =
            |text: &str, chars: usize| Some(text.char_indices().nth_back(chars - 1)?.0);
        match self.split {
            Split::Touching => from_the_end(text.trim_end_matches(input::is_separator), count),
            Split::Columns(width) => from_the_end(text.trim_end(), count.saturating_mul(width)),
            _ => Some(offset_in(text, loose_words(text).nth_back(count - 1)?)),
        }
    }
}

/// The widths that a board may have, from the cells on its last line and on the one above. The last
/// may have a blank hole or a remark, and if the one above is the first, that may have a prompt.
fn widths([lower, upper]: [usize; 2], reading: &Reading) -> impl Iterator<Item = usize> {
    let given = match reading.sizes {
        Sizes::Only(size) => size.cols().try_into().unwrap_or(0),
        _ => 0,
    };
    let mut widths = Vec::new();
    for cols in [given, lower, upper.min(lower + 1)] {
        if (2..=MAX_SIDE.min(lower + 1)).contains(&cols) && !widths.contains(&cols) {
            widths.push(cols);
        }
    }
    widths.into_iter()
}
