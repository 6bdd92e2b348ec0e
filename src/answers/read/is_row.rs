//! The one rule for what a row is.
//!
//! The search asks it of the text around a board, the diagnosis asks it where a wrong board starts,
//! and plain `verify` asks it where the titles end. It errs towards saying yes, which can only
//! reject an answer.

use foldhash::HashSet;

use super::form::{has_equal_neighbours, names_an_l};
use super::labels::{is_overlong, label_number};
use super::row::{Row, Split, is_long_word, loose_words};
use crate::support::input::{self, is_hole_mark};

/// A user types a size and a hole. More labels than that in a run are no prompt's.
const MOST_TYPED: usize = 3;

/// What the rows of one board are like.
pub(super) struct RowRule<'a> {
    cols: usize,
    split: Split,
    /// The labels of the board that are no numbers.
    words: HashSet<&'a str>,
    /// A row that has all its cells, if one is known. Lined up under `2 2 3 3`, the line `2   1 3`
    /// shows that it has a blank hole, and is not short.
    pub(super) model: &'a str,
}

impl<'a> RowRule<'a> {
    pub(super) fn new(cols: usize, split: Split) -> Self {
        Self { cols, split, words: HashSet::default(), model: "" }
    }

    /// Takes the cells of a row for labels from now on.
    pub(super) fn learn(&mut self, cells: &[&'a str]) {
        self.words.extend(cells.iter().filter(|cell| !cell.is_empty() && !is_number(cell)));
    }

    /// A line is a row if it is all labels and has a row's worth of them, or if among other text it
    /// has a run of labels that no user would have typed.
    ///
    /// For a 4x4 board, `6 6 7 7` and `Result 6 6 7 7 done` are rows, and `Enter k: 2 1 2` is not.
    pub(super) fn is_row(&self, text: &str) -> bool {
        let has_colon = self.split != Split::SeparatedOrColons && text.contains(':');
        let is_row_as = |split| {
            let mut parts = text.split(|c| has_colon && c == ':');
            parts.any(|part| self.are_a_row(&Row::new(0, part, split).cells(), split, !has_colon))
        };
        let has_other_split = matches!(self.split, Split::Touching | Split::Columns(_));
        let has_a_blank = || {
            let row = Row::new(0, text.rsplit(':').next().unwrap_or(text), self.split);
            let cells = row.fitted_closely(self.cols, self.model);
            let cells =
                cells.filter(|cells| !has_colon || cells.contains(&"") && text.contains('\t'));
            cells.is_some_and(|cells| self.are_a_row(&cells, self.split, true))
        };
        is_row_as(self.split)
            || !self.model.is_empty() && has_a_blank()
            || has_other_split && is_row_as(Split::Separated)
    }

    fn are_a_row(&self, cells: &[&str], split: Split, are_the_whole_line: bool) -> bool {
        let labels = self.which_are_labels(cells, split);
        let least_run = (self.cols - 1).max(MOST_TYPED + 1);
        let mut start = 0;
        let has_run = labels.chunk_by(|a, b| a == b).any(|run| {
            let own = &cells[start..start + run.len()];
            start += run.len();
            // A log often gives each tile's three cells, as in `0 0 0 1 1 0`, and that is no row.
            let is_long = own.len() >= least_run && (own.len() == self.cols || !names_an_l(own));
            let stands_apart = split != Split::Touching || own.len() == cells.len();
            let ends_in_a_row = stands_apart && start == cells.len() && own.len() >= self.cols;
            let is_typed = || own.iter().all(|cell| cell.bytes().all(|c| c.is_ascii_digit()));
            // A long word is a run of letters too, but seldom has two equal ones side by side:
            // `aabb` may be a row, and `Done` is not.
            let is_a_word = !stands_apart && !has_equal_neighbours(own);
            run[0] && !is_a_word && (is_long || ends_in_a_row && !is_typed())
        });
        // On a line of their own, short words are labels too, and so is one mark for the hole,
        // as in `t4 t1 # t5`.
        let may_be_short = split != Split::Touching;
        let mut others = cells
            .iter()
            .zip(&labels)
            .filter(|&(cell, &is_label)| !(is_label || may_be_short && is_short(cell)));
        let are_all_labels =
            others.next().is_none_or(|(cell, _)| is_hole_mark(cell)) && others.next().is_none();
        let are_enough = cells.len() >= self.cols.min(least_run)
            && (cells.len() == self.cols || !names_an_l(cells))
            || cells.iter().any(|cell| is_overlong(cell));
        has_run || are_the_whole_line && are_all_labels && are_enough
    }

    /// A label is a number, or one of the board's own, or a word that stands twice side by side.
    /// Beside such a pair, any short word is one too. So in `red red b t1` all four are labels.
    fn which_are_labels(&self, cells: &[&str], split: Split) -> Vec<bool> {
        let mut labels: Vec<_> = cells.iter().map(|cell| self.is_sure_label(cell)).collect();
        let is_pair = |pair: &&[&str]| pair[0] == pair[1] && pair[0].contains(char::is_alphabetic);
        let doubled: HashSet<_> = cells.windows(2).filter(is_pair).map(|pair| pair[0]).collect();
        // Among letters that touch, prose has such pairs too, as `ss` in `Press`.
        if split != Split::Touching && !doubled.is_empty() {
            for (label, cell) in labels.iter_mut().zip(cells) {
                *label |= is_short(cell) || doubled.contains(cell);
            }
        }
        labels
    }

    fn is_sure_label(&self, word: &str) -> bool {
        is_number(word) || self.words.contains(word) || input::is_error_value(word)
    }

    /// How many of the last of these are labels, or short enough to be: two in `Hole: 1 0`.
    pub(super) fn labels_at_end(&self, cells: &[&str]) -> usize {
        let is_label =
            |cell: &str| self.is_sure_label(cell) || is_short(cell) || is_hole_mark(cell);
        cells.iter().rev().take_while(|cell| is_label(cell)).count()
    }

    /// Whether at least half of these are labels. A damaged row such as `2 2 ??? 3` passes.
    pub(super) fn are_mostly_labels(&self, cells: &[&str]) -> bool {
        let has_twin = |at: usize| {
            let beside = [at.wrapping_sub(1), at + 1].map(|other| cells.get(other));
            beside.contains(&Some(&cells[at])) && !["", "."].contains(&cells[at])
        };
        let is_label = |&at: &usize| self.is_sure_label(cells[at]) || has_twin(at);
        2 * (0..cells.len()).filter(is_label).count() >= self.cols
    }

    /// Whether a word beside a row may be one more cell of it, and so is no prompt or remark.
    /// In `9 2 2 3 3` the `9` may be a cell, and in `Board 2 2 3 3` the word may not.
    pub(super) fn may_be_a_cell(&self, word: &str) -> bool {
        let mut own = self.words.iter().filter(|own| !is_hole_mark(own));
        let is_alike = |own: &&str| {
            is_short(word) || is_long_word(own) && word.bytes().all(|c| c.is_ascii_alphanumeric())
        };
        self.is_sure_label(word) || is_hole_mark(word) || own.any(is_alike)
    }
}

fn is_number(word: &str) -> bool {
    label_number(word).is_some() || is_overlong(word)
}

/// One letter, or letters and digits such as `t12` or `1a`.
pub(super) fn is_short(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (word.len() == 1 || word.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a user may have typed this as a size and a hole, such as `3 1 2` or `1,2`.
pub(super) fn may_be_typed(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b" ,".contains(&byte))
        && loose_words(text).count() <= MOST_TYPED
}
