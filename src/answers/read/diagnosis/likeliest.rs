//! The lines that were most likely meant as the board, in a text where none passes.

use std::ops::Range;

use super::misfit;
use crate::answers::fault::Checked;
use crate::answers::read::labels::is_word;
use crate::answers::read::row::{Row, Split, is_long_word, loose_words, offset_in};
use crate::answers::read::search::grids::Grid;
use crate::answers::read::search::transcript::Line;
use crate::answers::read::{Form, Reading, Sink, Sizes, form};
use crate::engine::format::Format;
use crate::support::options::Options;

pub(in crate::answers) struct Likeliest<'a> {
    /// Among all the lines, and the part of each that is a row.
    pub(in crate::answers) lines: Range<usize>,
    rows: Vec<Row<'a>>,
    pub(in crate::answers) cols: usize,
    /// A row that has all its cells.
    model: &'a str,
    pub(in crate::answers) has_names: bool,
    /// The lines that have a prompt or a remark too.
    pub(in crate::answers) in_part: Vec<u64>,
}

impl<'a> Likeliest<'a> {
    /// The last grid of the size that is meant, with the spoilt rows beside it. A later grid that
    /// has the line of index `blamed` comes before that.
    pub(in crate::answers) fn among(
        lines: &[Line<'a>],
        grids: &[Grid],
        blamed: Option<usize>,
        reading: &Reading,
    ) -> Option<Self> {
        let mut seed = last_of_the_size(grids, reading)?;
        let is_blamed = |grid: &&Grid| {
            grid.lines.start >= seed.lines.end
                && grid.is_board(reading)
                && blamed.is_some_and(|line| grid.lines.contains(&line))
        };
        seed = grids.iter().find(is_blamed).unwrap_or(seed);

        let rows: Vec<_> = lines[seed.lines.clone()].iter().map(|line| seed.row(line)).collect();
        let mut block = Self {
            lines: seed.lines.clone(),
            model: rows[0].text,
            rows,
            cols: seed.cols,
            has_names: seed.name_len > 0,
            in_part: Vec::new(),
        };
        block.extend(lines, seed, false, reading);
        block.rows.reverse();
        block.extend(lines, seed, true, reading);
        block.rows.reverse();
        block.in_part.sort_unstable();
        Some(block)
    }

    /// Takes the lines beyond the last of `rows` that were meant as rows too.
    fn extend(&mut self, lines: &[Line<'a>], seed: &Grid, is_upward: bool, reading: &Reading) {
        let usual_gap = lines[seed.lines.clone()].iter().skip(1).map(|line| line.gap).min();
        let beyond = |index: usize| {
            if is_upward {
                index.checked_sub(1)
            } else {
                Some(index + 1).filter(|&next| next < lines.len())
            }
        };
        let mut edge = if is_upward { self.lines.start } else { self.lines.end - 1 };
        while let Some(next) = beyond(edge) {
            let gap = lines[edge.max(next)].gap;
            let is_short = reading
                .sizes
                .rows_for(self.cols)
                .is_some_and(|wanted| (self.rows.len() as u64) < wanted);
            if gap > usual_gap.unwrap_or(2) && !is_short {
                break;
            }
            let whole = seed.row(&lines[next]);
            let row = self.without_text(whole, is_upward);
            let is_partial = row.text.len() < whole.text.len();
            let cells = row.cells();
            let inner = self.rows[self.rows.len() - 1].cells();
            let is_before_a_row = beyond(next).is_some_and(|further| {
                let cells = seed.row(&lines[further]).cells();
                cells.len() == self.cols && form::has_equal_neighbours(&cells)
            });
            let is_labels = cells
                .iter()
                .filter(|cell| is_long_word(cell) && !inner.contains(cell))
                .take(2)
                .count()
                < 2
                || form::has_equal_neighbours(&cells);
            let shares_labels = form::has_equal_neighbours(&cells)
                || cells.iter().take(8).any(|cell| inner.contains(cell));
            let has_run_together =
                cells.len() < self.cols && misfit::has_outsize_number(&cells, self.cols);
            let is_meant = match cells.len().abs_diff(self.cols) {
                _ if gap == 0 || has_run_together => true,
                0 if is_partial => {
                    is_short
                        || self.cols > 2 && 2 * form::upright_pairs(&cells, &inner) >= self.cols
                }
                0 => {
                    is_labels
                        && (shares_labels || is_short)
                        && !(is_upward && form::is_column_heading(&cells) && !is_short)
                }
                // A few numbers above a board that is complete are the input as it was typed.
                1 => {
                    is_labels
                        && shares_labels
                        && (is_short
                            || is_before_a_row && !is_partial
                            || !is_partial && reading.sizes == Sizes::Any && cells.len() > 3)
                }
                _ => false,
            };
            if !is_meant {
                break;
            }
            self.rows.push(row);
            self.lines = self.lines.start.min(next)..self.lines.end.max(next + 1);
            edge = next;
            if is_partial {
                self.in_part.push(row.line);
                break;
            }
        }
    }

    /// A row without its prompt, if it is the first, or else without its remark.
    fn without_text(&self, row: Row<'a>, is_first: bool) -> Row<'a> {
        let known = self.rows[self.rows.len() - 1].cells();
        let is_text = |word: &&str| {
            (is_long_word(word) || word.ends_with(['?', '>', '='])) && !known.contains(word)
        };
        let text = row.text;
        let words = || loose_words(text).take(2 * self.cols + 64);
        let kept = match (row.split, is_first) {
            (Split::Touching, _) if row.cells().len().abs_diff(self.cols) <= 1 => text,
            (Split::Touching, true) => words().last().unwrap_or(text),
            (Split::Touching, false) => words().next().unwrap_or(text),
            _ if row.cells().len() <= self.cols
                && words().filter(|word| is_word(word)).count() <= 1
                && !text.contains(':') =>
            {
                text
            }
            (_, true) => {
                let first_labels = words().count().saturating_sub(self.cols) + 1;
                let after_text = words()
                    .take(first_labels + 1)
                    .filter(is_text)
                    .last()
                    .map(|word| offset_in(text, word) + word.len());
                let after_colon =
                    if self.model.contains(':') { None } else { text.rfind(':').map(|at| at + 1) };
                let rest = &text[after_text.max(after_colon).unwrap_or(0)..];
                rest.strip_prefix(' ').unwrap_or(rest)
            }
            (_, false) => {
                words().skip(1).find(is_text).map_or(text, |word| &text[..offset_in(text, word)])
            }
        };
        Row { text: kept, ..row }
    }

    pub(in crate::answers) fn feed(&self, sink: &mut dyn Sink, options: &Options) -> Checked {
        // Where the hole has a mark, a row that lacks a label is short.
        let has_a_mark = self.rows.iter().any(|row| {
            row.cells().iter().any(|cell| ["0", "-1", "X", "#", "*", "."].contains(cell))
        });
        let mut may_have_a_blank = !has_a_mark;
        sink.start(Form::new(Format::Text, self.cols as u64, Some(self.rows[0].line)))?;
        for (number, row) in (0..).zip(&self.rows) {
            options.check_cancelled()?;
            let cells = row
                .fitted_loosely(self.cols, self.model)
                .filter(|cells| !cells.contains(&"") || std::mem::take(&mut may_have_a_blank));
            match cells {
                Some(cells) => sink.push_cells(&cells, row.line)?,
                None => return Err(sink.interrupt(misfit::not_a_row(row, true, number, self.cols))),
            }
        }
        sink.finish(false).map(drop)
    }
}

/// The size is the one asked for, or else the largest. A later grid that is a column off is taken
/// for a wrong try at it.
fn last_of_the_size<'a>(grids: &'a [Grid], reading: &Reading) -> Option<&'a Grid> {
    let extent = |grid: &&Grid| match reading.sizes {
        Sizes::Any => grid.cols * grid.lines.len(),
        _ => grid.cols,
    };
    let is_allowed = |grid: &&Grid| reading.sizes.allows_width(grid.cols);
    let tall = || grids.iter().filter(|grid| grid.lines.len() > 1);
    let largest = tall()
        .filter(|grid| grid.is_board(reading))
        .max_by_key(extent)
        .or_else(|| tall().max_by_key(extent))
        .or_else(|| grids.iter().filter(is_allowed).max_by_key(extent))?;
    grids.iter().rfind(|grid| match grid.cols.abs_diff(largest.cols) {
        0 => true,
        1 => {
            grid.lines.len() > 1
                && grid.lines.len().abs_diff(largest.lines.len()) <= 1
                && grid.looks_tiled
                && !matches!(reading.sizes, Sizes::Any)
        }
        _ => false,
    })
}
