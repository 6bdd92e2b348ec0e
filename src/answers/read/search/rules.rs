//! The rules that account for the text around a tiling: no line of it may be a row.
//!
//! Each rule has a table of examples in `tests/answers/loose_rules.rs`, and a sentence in
//! docs/checking.md.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::boards::Board;
use super::pattern::NARROW;
use super::transcript::Line;
use crate::answers::fault::{Fault, FaultKind};
use crate::answers::read::row::{Row, Split, loose_words};
use crate::answers::read::{Sizes, form};
use crate::support::quoting;

/// A board that the checker has passed, among all the lines.
pub(super) struct Tiled<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) lines: &'a [Line<'a>],
    pub(super) sizes: Sizes,
}

impl Tiled<'_> {
    /// The fault of the first rule that is broken. `later` are the boards after this one.
    pub(super) fn objection(&self, later: &[Board<'_>]) -> Option<Box<Fault>> {
        let (index, reason) = (self.row_above().map(|at| (at, "may be one more row above it")))
            .or_else(|| Some((self.row_after()?, "may be a row after it")))
            .or_else(|| Some((self.wrong_board_in(later)?, "starts a later board that is none")))?;
        let own = quoting::listed("line", &[self.board.proposal.line_numbers()]);
        let Line { number, text, .. } = self.lines[index];
        let mut fault = Fault::on_line(
            FaultKind::WrongSize,
            number,
            format!("{reason}: {}", quoting::quote(text)),
        );
        fault.detail.insert_str(0, &format!("the board on {own} is a tiling, but "));
        Some(fault)
    }

    /// The line just above is no row, unless a prompt or an empty line shows where the board starts.
    fn row_above(&self) -> Option<usize> {
        let proposal = &self.board.proposal;
        let first = proposal.lines.start;
        let above = first.checked_sub(1)?;
        let gap = self.lines[first].gap;
        let own_gap = self.lines[proposal.lines.clone()].iter().skip(1).map(|line| line.gap).min();
        // A list of lists is one board, whatever its rows hold.
        if gap == 0 {
            return Some(above);
        } else if proposal.has_prompt || gap > own_gap.unwrap_or(1) || self.is_heading(above) {
            return None;
        }
        // Where no height is given, a short row may have parted the board from the rest of its rows.
        let is_below_a_row = || {
            let is_labels = !self.lines[above].text.contains(char::is_alphabetic)
                || self.board.rule.are_mostly_labels(&self.words(above));
            let follows = above > 0 && self.lines[above].gap <= gap.max(1);
            self.sizes == Sizes::Any && is_labels && follows && self.is_row(above - 1)
        };
        (self.is_row(above) || is_below_a_row()).then_some(above)
    }

    /// No row comes anywhere after it.
    fn row_after(&self) -> Option<usize> {
        let proposal = &self.board.proposal;
        let (end, cols) = (proposal.lines.end, proposal.pattern.cols);
        // After a prompt, a narrow row looks as if it was typed. A ragged one below gives it away.
        let starts_a_ragged_board = |at: usize| {
            let labels_on = |at| self.board.rule.labels_at_end(&self.words(at));
            at + 1 < self.lines.len()
                && labels_on(at) >= cols
                && (labels_on(at + 1) < cols || cols <= NARROW)
                && labels_on(at + 1) == self.words(at + 1).len()
        };
        // In `Hole: 1 0` above `1 1` and `1`, the tiling may be typed numbers and a ragged board.
        if proposal.has_prompt && cols <= NARROW && starts_a_ragged_board(end - 1) {
            return Some(end);
        }
        // `4 4 5` below a 4x4 board. A lone number, such as a count of tiles, is no row.
        let own_labels =
            LazyCell::new(|| HashSet::from_iter(proposal.rows.iter().flat_map(Row::cells)));
        let lacks_one_cell = |at: usize| {
            let text = self.lines[at].text;
            let text = proposal.pattern.name.and_then(|name| name.strip_any(text)).unwrap_or(text);
            let cells = proposal.pattern.cells(text);
            cols > NARROW
                && cells.len() == cols - 1
                && cells.iter().all(|cell| own_labels.contains(cell))
        };
        (end..self.lines.len()).find(|&at| {
            at == end && self.lines[at].gap == 0
                || self.is_row(at)
                || starts_a_ragged_board(at)
                || lacks_one_cell(at)
        })
    }

    /// Any board after it is a tiling too, whatever its labels, its names and its size.
    fn wrong_board_in(&self, later: &[Board<'_>]) -> Option<usize> {
        let is_allowed = |board: &Board<'_>| self.sizes.allows_width(board.proposal.pattern.cols);
        let is_wrong =
            |board: &&Board<'_>| board.is_meant && is_allowed(board) && !board.is_tiling();
        later.iter().find(is_wrong).map(|board| board.proposal.lines.start)
    }

    /// With a name like those of the board's rows, or without.
    fn is_row(&self, index: usize) -> bool {
        let text = self.lines[index].text;
        // The first of the numbers that a user typed is no row's name.
        let is_typed = |rest: &str| rest.bytes().all(|c| c.is_ascii_digit() || b" ,".contains(&c));
        let after_prompt = text.split_once(':').map(|it| it.1).filter(|rest| !is_typed(rest));
        let after_prompt = after_prompt.unwrap_or(text);
        let name = self.board.proposal.pattern.name;
        let unnamed = [text, after_prompt].into_iter().filter_map(|text| name?.strip_any(text));
        unnamed.chain([text]).any(|text| self.board.rule.is_row(text))
    }

    /// Whether a line numbers the columns. Above a 2x2 board, it may be the hole as it was typed.
    fn is_heading(&self, index: usize) -> bool {
        let pattern = self.board.proposal.pattern;
        let words = match pattern.split {
            Split::Touching => pattern.cells(self.lines[index].text),
            _ => self.words(index),
        };
        // A heading may have a title for the names of the rows.
        let Some(title_len @ ..=1) = words.len().checked_sub(pattern.cols) else { return false };
        let last = &words[title_len..];
        let has_own_name = pattern.name.is_some_and(|name| !name.is_bare() && title_len > 0);
        (pattern.cols > NARROW || pattern.name.is_some() && !has_own_name && title_len == 0)
            && form::is_column_heading(last)
            || self.is_hole_as_typed(last, index)
    }

    fn is_hole_as_typed(&self, words: &[&str], index: usize) -> bool {
        let (Some(hole), &[first, second], 2) =
            (self.board.hole, words, self.board.proposal.rows.len())
        else {
            return false;
        };
        let typed = [first, second].map(|number| number.parse::<u64>().ok());
        let names_it = |base: u64| {
            let [row, col] = [hole.row + base, hole.col + base].map(Some);
            typed == [row, col] || typed == [col, row]
        };
        // What is typed comes after a prompt, or after the size.
        let is_asked_for = index > 0 && !self.is_row(index - 1) || self.words(index).len() > 2;
        let is_named = self.board.proposal.pattern.name.is_some_and(|name| {
            !name.is_bare() && name.strip_any(self.lines[index].text).is_some()
        });
        is_asked_for && !is_named && (names_it(0) || names_it(1))
    }

    fn words(&self, index: usize) -> Vec<&str> {
        loose_words(self.lines[index].text).collect()
    }
}
