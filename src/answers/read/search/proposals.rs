//! The runs of lines that could be a board, right or wrong.

use std::ops::{Range, RangeInclusive};

use super::pattern::{NARROW, Pattern};
use super::transcript::Line;
use crate::answers::fault::{Checked, Stop};
use crate::answers::read::is_row::{RowRule, may_be_typed};
use crate::answers::read::row::{Row, Split, loose_words, offset_in};
use crate::answers::read::streamed::LineParser;
use crate::answers::read::{Form, Reading, Sink, Sizes, form, misfit};
use crate::engine::board::{Cell, Size};
use crate::engine::format::Format;
use crate::support::input;
use crate::support::options::Options;

/// A board may be damaged, or of labels that are rare words. So it may go on above this many lines
/// that are no rows.
const DOUBTFUL_LINES: usize = 3;

/// Some lines, and the part of each that is a row.
pub(super) struct Proposal<'a> {
    pub(super) pattern: Pattern<'a>,
    /// Among all the lines.
    pub(super) lines: Range<usize>,
    pub(super) rows: Vec<Row<'a>>,
    pub(super) has_prompt: bool,
    /// Whether its first row may be what a user typed, and no row at all.
    pub(super) may_start_with_input: bool,
    pub(super) has_remark: bool,
}

/// The last row of some boards, which differ in their height.
pub(super) struct Bottom<'a> {
    pub(super) pattern: Pattern<'a>,
    /// The lines down to its own.
    lines: &'a [Line<'a>],
    row: &'a str,
    has_remark: bool,
    rule: RowRule<'a>,
}

impl<'a> Bottom<'a> {
    /// Each way to read the last of `lines` as a row. Every cell of a tile has an equal beside it or
    /// above it, so the last row of a tiling is never left out.
    pub(super) fn all_of(lines: &'a [Line<'a>], reading: &Reading) -> Vec<Self> {
        let [.., above, last] = lines else { return Vec::new() };
        let bottom = |pattern: Pattern<'a>| {
            let text = pattern.after_name(last.text, 0)?;
            let upper = pattern.cells(pattern.after_name(above.text, 1).unwrap_or(above.text));
            let mut rule = RowRule::new(pattern.cols, pattern.split);
            rule.learn(&upper[upper.len().saturating_sub(pattern.cols)..]);
            let row = pattern.without_remark(text, &rule);
            let cells = pattern.cells(row);
            let blanks = cells.iter().filter(|cell| cell.is_empty()).count();
            let is_row = blanks <= 1 && cells.len() + blanks <= pattern.cols + 1;
            if !(is_row && rule.are_mostly_labels(&cells)) {
                return None;
            }
            // The line above may yet turn out to be prose.
            let mut rule = RowRule::new(pattern.cols, pattern.split);
            rule.learn(&cells);
            Some(Self { pattern, lines, row, has_remark: row.len() < text.len(), rule })
        };
        Pattern::all_of(last.text, above.text, reading).into_iter().filter_map(bottom).collect()
    }

    /// The heights at which the rows may end, going up; and how many rows are whole and beyond doubt.
    pub(super) fn climb(&mut self, parser: &mut LineParser) -> (Vec<usize>, usize) {
        let Self { pattern, lines, rule, .. } = self;
        let cols = pattern.cols;
        let usual_gap = lines[lines.len() - 1].gap;
        let mut heights = Vec::new();
        let mut height = 1;
        let mut sure = None;
        for pair in lines.windows(2).rev().take_while(|pair| pair[1].gap <= usual_gap) {
            let Some(text) = pattern.after_name(pair[0].text, height) else { break };
            let is_plain = pattern.split == Split::Separated
                && parser
                    .parse(text)
                    .is_some_and(|row| row.len() == cols && row[1] != row[0].wrapping_add(1));
            if !is_plain {
                let cells = pattern.cells(text);
                let is_near =
                    cells.len().abs_diff(cols) <= 1 || form::have_run_together(&cells, cols);
                // Letters that touch are nearly all new in each row.
                let is_row = rule.is_row(text)
                    && !(cols > NARROW && form::is_column_heading(&cells))
                    || pattern.split == Split::Touching && rule.are_mostly_labels(&cells);
                if !is_near || !is_row && heights.len() == DOUBTFUL_LINES {
                    break;
                } else if is_row {
                    rule.learn(&cells);
                } else {
                    heights.push(height);
                }
                if !is_row || cells.len() != cols {
                    sure.get_or_insert(height);
                }
            }
            height += 1;
        }
        // The next line may be a row after a prompt.
        heights.extend([height, height + 1]);
        (heights, sure.unwrap_or(height))
    }

    /// One for each way to cut a prompt from the first row.
    pub(super) fn proposals(&self, height: usize) -> Vec<Proposal<'a>> {
        let Self { pattern, lines, has_remark, .. } = *self;
        let Some(first) = lines.len().checked_sub(height).filter(|_| height > 1) else {
            return Vec::new();
        };
        let row_at = |at: usize, text| Row::new(lines[at].number, text, pattern.split);
        let below_first = (first + 1..lines.len()).map(|at| match lines.len() - 1 - at {
            0 => Some(row_at(at, self.row)),
            rows_below => Some(row_at(at, pattern.after_name(lines[at].text, rows_below)?)),
        });
        let Some(rest) = below_first.collect::<Option<Vec<_>>>() else { return Vec::new() };
        let mut rule = RowRule::new(pattern.cols, pattern.split);
        rest.iter().take(4).for_each(|row| rule.learn(&row.cells()));
        let follows_text = first > 0 && !rule.is_row(lines[first - 1].text);
        let model = rest[0].text;
        // `2 3 3` above `2 2 3 3`; or `0 1` after `Hole:`, where it is as long as a row.
        let may_be_input = |top: &'a str, has_prompt: bool| {
            let is_asked_for = has_prompt || follows_text;
            let is_short = || row_at(first, top).fitted_closely(pattern.cols, model).is_none();
            may_be_typed(top) && (pattern.cols <= NARROW && is_asked_for || is_short())
        };
        let proposal = |(top, has_prompt)| Proposal {
            may_start_with_input: may_be_input(top, has_prompt),
            pattern,
            lines: first..lines.len(),
            rows: [&[row_at(first, top)], &rest[..]].concat(),
            has_prompt,
            has_remark,
        };
        let tops = pattern.first_rows(lines[first].text, rest[0].text, height - 1, &rule);
        tops.into_iter().map(proposal).collect()
    }
}

impl<'a> Proposal<'a> {
    /// A whole board of the given size at the end of the line of that index.
    pub(super) fn on_one_line(line: Line<'a>, index: usize, size: Size) -> Option<Self> {
        let text = line.text;
        let count =
            usize::try_from(size.area().cell_count()).ok().filter(|&it| it <= text.len())?;
        let cols = size.cols() as usize;
        let last = loose_words(text).next_back().filter(|_| size.rows().min(size.cols()) > 1)?;
        let (split, mut cells): (_, Vec<_>) = if last.chars().count() == count {
            (Split::Touching, last.split_inclusive(|_| true).rev().collect())
        } else {
            (Split::Separated, loose_words(text).rev().take(count).collect())
        };
        cells.reverse();
        let row_of = |cells: &[&'a str]| {
            let last = cells[cells.len() - 1];
            let text = &text[offset_in(text, cells[0])..offset_in(text, last) + last.len()];
            Row::new(line.number, text, split)
        };
        let mut rule = RowRule::new(cols, split);
        rule.learn(cells.get(cols..)?);
        let pattern = Pattern { split, cols, name: None };
        let prompt = &text[..offset_in(text, cells[0])];
        let has_prompt = loose_words(prompt).next().is_some();
        let is_board = cells.len() == count
            && !text[prompt.len()..].contains(':')
            && (!has_prompt || pattern.is_prompt(prompt, cols <= NARROW, &rule));
        let rows = cells.chunks(cols).map(row_of).collect();
        is_board.then_some(Self {
            pattern,
            lines: index..index + 1,
            rows,
            has_prompt,
            may_start_with_input: false,
            has_remark: false,
        })
    }

    /// From 1.
    pub(super) fn line_numbers(&self) -> RangeInclusive<u64> {
        self.rows[0].line..=self.rows[self.rows.len() - 1].line
    }

    /// Such as `Size: 2 2` above `1 1`, or `put 1 1 2` above `put 2 0 0`.
    pub(super) fn may_be_input_or_a_log(&self) -> bool {
        self.pattern.cols <= NARROW && (self.has_prompt || self.pattern.name.is_some())
    }

    pub(super) fn is_on_one_line(&self) -> bool {
        self.lines.len() == 1
    }

    pub(super) fn has_size_of(&self, sizes: Sizes) -> bool {
        let cols = self.pattern.cols;
        sizes.allows_width(cols)
            && sizes.rows_for(cols).is_none_or(|it| it == self.rows.len() as u64)
    }

    /// A row that has all its cells, or else the longest. It shows where another row's blank hole is.
    pub(super) fn model(&self) -> &'a str {
        let rows = || self.rows.iter().skip(1).take(2).chain(&self.rows[..1]);
        let whole = rows().find(|row| row.cells().len() == self.pattern.cols);
        whole.or_else(|| rows().max_by_key(|row| row.text.len())).map_or("", |row| row.text)
    }

    /// The cells of some rows, or `None` for a row that has too few or too many.
    pub(super) fn cells(&self, rows: Range<usize>) -> impl Iterator<Item = Option<Vec<&'a str>>> {
        let model = self.model();
        self.rows[rows].iter().map(move |row| self.fitted(row, model))
    }

    fn fitted(&self, row: &Row<'a>, model: &str) -> Option<Vec<&'a str>> {
        let cols = self.pattern.cols;
        // A lone number is too common for a blank to be supposed where there is no room for one.
        let fit = if cols > NARROW { Row::fitted_loosely } else { Row::fitted_closely };
        let cells = fit(row, cols, model)?;
        let is_prompt =
            |cell: &&str| cell.len() > 1 && input::ends_as_a_prompt(cell) || cell.contains(':');
        (!cells.iter().take(2).any(is_prompt)).then_some(cells)
    }

    /// Gives `sink` the rows, and returns the hole. If it `is_a_trial`, it stops as soon as it is
    /// sure to fail, with a fault that may not be the first.
    pub(super) fn feed(
        &self,
        sink: &mut dyn Sink,
        is_a_trial: bool,
        parser: &mut LineParser,
        options: &Options,
    ) -> Checked<Option<Cell>> {
        let (cols, model) = (self.pattern.cols, self.model());
        // Where the hole has a mark, a row that lacks a label is short.
        let has_a_mark =
            || self.rows.iter().any(|row| loose_words(row.text).any(input::is_hole_mark));
        let mut blanks = 0;
        sink.start(Form::new(Format::Text, cols as u64, Some(self.rows[0].line)))?;
        for (number, row) in (0..).zip(&self.rows) {
            options.check_cancelled()?;
            let numbers = if row.split == Split::Separated { parser.parse(row.text) } else { None };
            if let Some(numbers) = numbers.filter(|numbers| numbers.len() == cols) {
                sink.push(numbers, Some(row.line))?;
            } else {
                let cells = self.fitted(row, model).filter(|cells| {
                    blanks += usize::from(cells.contains(&""));
                    is_a_trial || !cells.contains(&"") || blanks == 1 && !has_a_mark()
                });
                match cells {
                    Some(cells) => sink.push_cells(&cells, row.line)?,
                    None if is_a_trial => return Err(given_up(row)),
                    None => return Err(sink.interrupt(misfit::not_a_row(row, true, number, cols))),
                }
            }
            if is_a_trial && sink.is_hopeless() {
                return Err(given_up(row));
            }
        }
        sink.finish(false)
    }
}

fn given_up(row: &Row<'_>) -> Stop {
    misfit::stray("", row.line, "a tiling").into()
}
