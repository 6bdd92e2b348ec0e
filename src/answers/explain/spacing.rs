//! The layout in which a grid's lines were printed.

use std::fmt;

use super::grid::Grid;
use crate::engine::board::Cell;
use crate::engine::format::{Align, Spacing};

/// Wider columns than this are not looked for.
const MAX_WIDTH: usize = 1024;

/// The plainest that gives the most of a few rows. `line` gives a row as it was printed.
pub(super) fn of_grid(grid: &Grid, line: impl Fn(u64) -> String) -> Spacing {
    let last = grid.size.rows() - 1;
    // The shortest and the longest labels are in these.
    let rows = [0, 1, last / 2, last.div_ceil(2), last.saturating_sub(1), last].into_iter();
    let rows = rows.filter(|&row| row <= last && grid.hole.is_none_or(|hole| hole.row != row));
    let rows: Vec<_> = rows.map(|row| (line(row), labels_in(grid, row))).collect();
    let Some((first, labels)) = rows.first().filter(|(_, labels)| labels.len() > 1) else {
        return Spacing::with_separator(" ");
    };
    let after_first = first.split_once(&labels[0]);
    let Some((between, _)) = after_first.and_then(|(_, rest)| rest.split_once(&labels[1])) else {
        return Spacing::with_separator(" ");
    };

    // One odd gap would be repeated between all the cells of every row that is tried.
    if between.len() > MAX_WIDTH || between.len() * (labels.len() - 1) > 2 * first.len() {
        return Spacing::with_separator(" ");
    }
    let widest = (first.chars().count() / labels.len()).min(MAX_WIDTH);
    let mut best = (0, Spacing::with_separator(between));
    // Of the widths that fit, the widest leaves the least to the separator.
    for width in [0].into_iter().chain((2..=widest).rev()) {
        for (align, is_trailing) in [Align::Right, Align::Left]
            .into_iter()
            .flat_map(|align| [(align, false), (align, true)])
        {
            let padding = |label: &String| " ".repeat(width.saturating_sub(label.chars().count()));
            let separator = match align {
                Align::Right => between.strip_suffix(&padding(&labels[1])),
                Align::Left => between.strip_prefix(&padding(&labels[0])),
            };
            let Some(separator) = separator.map(str::to_owned) else { continue };
            let spacing = Spacing { separator, width, align, is_trailing };
            let fitting = rows.iter().filter(|(line, labels)| spacing.row(labels) == *line).count();
            if fitting > best.0 {
                best = (fitting, spacing);
            }
        }
        if best.0 == rows.len() {
            break;
        }
    }
    best.1
}

/// What parts the first two numbers.
pub(super) fn of_tile_line(line: &str) -> Spacing {
    let separator = line.split(|c: char| c.is_ascii_digit()).find(|part| !part.is_empty());
    Spacing::with_separator(separator.unwrap_or(" "))
}

/// What stands for the hole in `line`, as it was printed.
pub(super) fn hole_mark(spacing: &Spacing, grid: &Grid, hole: Cell, line: &str) -> Option<String> {
    const STAND_IN: char = '\n';
    let mut labels = labels_in(grid, hole.row);
    labels[hole.col as usize] = STAND_IN.to_string().repeat(spacing.width.max(1));
    let row = spacing.row(&labels);
    let before = row.split(STAND_IN).next()?;
    let after = row.rsplit(STAND_IN).next()?;
    let cell = line.strip_prefix(before)?.strip_suffix(after)?;
    Some(
        match spacing.align {
            _ if cell.chars().count() > spacing.width => cell,
            Align::Right => cell.trim_start_matches(' '),
            Align::Left => cell.trim_end_matches(' '),
        }
        .to_owned(),
    )
}

fn labels_in(grid: &Grid, row: u64) -> Vec<String> {
    (0..grid.size.cols()).map(|col| grid.text(Cell::new(row, col))).collect()
}

impl fmt::Display for Spacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.width > 0 {
            write!(f, "columns of {} aligned {}, with ", self.width, self.align)?;
        }
        match self.separator.as_str() {
            "" => f.write_str("nothing")?,
            " " => f.write_str("a space")?,
            "\t" => f.write_str("a tab")?,
            other => write!(f, "\"{}\"", crate::support::quoting::printable(other, 20))?,
        }
        f.write_str(if self.is_trailing { " after every cell" } else { " between cells" })
    }
}
