//! The runs of lines that look like a grid, whether or not they are a tiling.

use std::ops::Range;

use super::names::{self, Name};
use super::transcript::Line;
use crate::answers::read::labels::is_word;
use crate::answers::read::row::{Row, Split, is_long_word, loose_words};
use crate::answers::read::{Reading, form};

/// So many rows of a run show what it is.
const SAMPLED_ROWS: usize = 16;

pub(in crate::answers) struct Grid {
    /// Among all the lines.
    pub(in crate::answers) lines: Range<usize>,
    pub(in crate::answers) split: Split,
    /// The words in the name of each row.
    pub(in crate::answers) name_len: usize,
    pub(in crate::answers) cols: usize,
    /// Whether equal labels stand side by side in most rows, and often one above the other.
    pub(in crate::answers) looks_tiled: bool,
}

impl Grid {
    /// Whether its height is within a row of what its width calls for, if that is known.
    pub(super) fn has_about_right_height(&self, reading: &Reading) -> Option<bool> {
        let rows = self.lines.len() as u64;
        reading.sizes.rows_for(self.cols).map(|wanted| rows > 1 && rows.abs_diff(wanted) <= 1)
    }

    /// Whether it is a try at a board of an allowed size, be it right or wrong.
    pub(in crate::answers) fn is_board(&self, reading: &Reading) -> bool {
        let is_about_right = self.has_about_right_height(reading) == Some(true);
        if reading.sizes.allows_width(self.cols) {
            self.lines.len() > 1 && (self.looks_tiled || is_about_right && self.cols > 2)
        } else {
            self.looks_tiled && is_about_right
        }
    }

    /// A line as one of its rows, without its name.
    pub(in crate::answers) fn row<'a>(&self, line: &Line<'a>) -> Row<'a> {
        let is_named = self.name_len > 0 && Name::of(line.text, self.name_len).is_some();
        let named =
            if is_named { names::split_after_words(line.text, self.name_len) } else { None };
        Row::new(line.number, named.map_or(line.text, |(_, row)| row), self.split)
    }
}

/// The grids among those of `lines`, in order. One line alone is one if it looks tiled.
pub(super) fn find(lines: &[Line<'_>], within: Range<usize>, reading: &Reading) -> Vec<Grid> {
    let shapes: Vec<_> = lines[within.clone()].iter().map(|line| shape_of(line, reading)).collect();
    let mut grids = Vec::new();
    let mut start = within.start;
    for run in shapes.chunk_by(|upper, lower| upper == lower) {
        let (split, _) = run[0];
        let run = &lines[start..start + run.len()];
        // Where rows are further apart than is usual for the run, another grid starts.
        let usual_gap = run[1..].iter().map(|line| line.gap).min().unwrap_or(0);
        for piece in run.chunk_by(|_, lower| lower.gap <= usual_gap) {
            grids.extend(grid_in(lines, start..start + piece.len(), split, reading));
            start += piece.len();
        }
    }
    grids
}

/// How a line looks split, and into how many cells.
fn shape_of(line: &Line<'_>, reading: &Reading) -> (Split, usize) {
    let has_a_name = || loose_words(line.text).nth(1).is_some() && Name::of(line.text, 1).is_some();
    let split = match Row::natural(line.number, line.text, reading).split {
        Split::Separated => Split::SeparatedOrColons,
        // In `row1:aabb`, only the labels touch.
        Split::Touching if has_a_name() => Split::SeparatedOrColons,
        other => other,
    };
    let count = |split| Row::new(line.number, line.text, split).cells().len();
    match count(split) {
        1 if split == Split::SeparatedOrColons => (Split::Touching, count(Split::Touching)),
        cells => (split, cells),
    }
}

fn grid_in(lines: &[Line<'_>], run: Range<usize>, split: Split, reading: &Reading) -> Option<Grid> {
    let name_len_in = |run: Range<usize>| name_len(&lines[run], split, reading);
    // A remark that has as many words as a row with its name must not hide the names above it.
    let but_last = run.start..run.end - 1;
    let ends_in_a_remark = name_len_in(run.clone()) == 0 && name_len_in(but_last.clone()) > 0;
    let run = if ends_in_a_remark { but_last } else { run };
    let mut grid =
        Grid { name_len: name_len_in(run.clone()), lines: run, split, cols: 0, looks_tiled: false };
    if grid.name_len > 0 && grid.row(&lines[grid.lines.end - 1]).cells().len() == 1 {
        grid.split = Split::Touching;
    }
    let cells = |grid: &Grid, index: usize| grid.row(&lines[index]).cells();

    // A title or a remark may happen to have as many words as a row.
    let is_apart = |grid: &Grid, edge: usize, inner: usize| {
        let (edge, inner) = (cells(grid, edge), cells(grid, inner));
        let is_prose = match grid.split {
            Split::Touching => edge.iter().filter(|cell| is_word(cell)).count() > 2,
            _ => edge.iter().take(64).any(|cell| is_long_word(cell) && !inner.contains(cell)),
        };
        let is_one_too_many =
            reading.sizes.rows_for(edge.len()).is_some_and(|rows| grid.lines.len() as u64 > rows);
        let pairs = form::upright_pairs(&edge, &inner);
        let is_heading = form::is_column_heading(&edge)
            && pairs <= edge.len() / 2
            && (is_one_too_many || pairs == 0);
        let is_title = is_prose
            && !form::has_equal_neighbours(&edge)
            && (pairs < edge.len() / 2 || is_one_too_many);
        is_heading || is_title
    };
    while grid.lines.len() > 1 && is_apart(&grid, grid.lines.start, grid.lines.start + 1) {
        grid.lines.start += 1;
    }
    while grid.lines.len() > 1 && is_apart(&grid, grid.lines.end - 1, grid.lines.end - 2) {
        grid.lines.end -= 1;
    }

    let sample: Vec<_> =
        grid.lines.clone().take(SAMPLED_ROWS).map(|index| cells(&grid, index)).collect();
    let most_rows = |test: &dyn Fn(&[&str]) -> bool| {
        2 * sample.iter().filter(|row| test(row)).count() >= sample.len()
    };
    grid.cols = sample[0].len();
    let pairs: usize = sample.windows(2).map(|rows| form::upright_pairs(&rows[0], &rows[1])).sum();
    let is_smallest_board = (sample.len(), grid.cols) == (2, 2);
    grid.looks_tiled = most_rows(&form::has_equal_neighbours)
        && 4 * pairs >= grid.cols * (sample.len() - 1)
        || is_smallest_board && pairs == 2;

    let is_labels = most_rows(&|row| row.iter().filter(|cell| is_word(cell)).count() <= 1);
    let is_prompt = |index: usize| {
        let text = grid.row(&lines[index]).text;
        text.contains(':') && text.contains(char::is_alphabetic)
    };
    let are_prompts = sample.len() == 2 && is_prompt(grid.lines.end - 1);
    // Only the hole's row has a word, unless words are the labels and so come side by side.
    let with_words = sample.iter().filter(|row| row.iter().any(|cell| is_long_word(cell))).count();
    let is_log = with_words >= sample.len().min(2) && !sample.iter().any(|row| has_twin_words(row));
    let is_list = 2 * sample.iter().filter(|row| form::names_an_l(row)).count() > sample.len();
    let is_one_word = sample.len() == 1 && grid.split == Split::Touching;
    let is_grid = grid.looks_tiled && !is_one_word
        || is_labels && grid.has_about_right_height(reading) == Some(true);
    (grid.cols > 1 && is_grid && !is_log && !is_list && !are_prompts).then_some(grid)
}

fn has_twin_words(row: &[&str]) -> bool {
    row.windows(2).any(|pair| pair[0] == pair[1] && is_long_word(pair[0]))
}

/// The words in the names of these rows, if they have names that count up; else 0.
fn name_len(run: &[Line<'_>], split: Split, reading: &Reading) -> usize {
    let [.., above, last] = run else { return 0 };
    let cells = Row::new(0, last.text, split).cells();
    let counts_up = |&len: &usize| {
        let Some(name) = Name::of(last.text, len) else { return false };
        let is_named = |line: &Line<'_>, back: u64| {
            name.strip_from_start(line.text)
                .is_some_and(|(number, _)| number.checked_add(back) == Some(name.number))
        };
        // The first column of a tiling may count up for two rows, but never for three.
        let is_telling = !name.is_bare()
            || match run {
                [.., third, _, _] => is_named(third, 2),
                _ => !reading.sizes.allows_width(cells.len()),
            };
        // A word after the number is part of the name if every row has it.
        let ends_in_a_word = name.is_bare() || len < cells.len();
        is_named(above, 1)
            && is_telling
            && ends_in_a_word
            && split != Split::Touching
            && (len == 1 || is_word(cells[0]))
    };
    (1..=names::MAX_WORDS.min(cells.len().saturating_sub(1))).rev().find(counts_up).unwrap_or(0)
}
