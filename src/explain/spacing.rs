//! The layout in which a grid's lines were printed.

use std::fmt;

use super::grid::Grid;
use crate::board::Cell;
use crate::format::Align;

/// Wider columns than this are not looked for.
const MAX_WIDTH: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spacing {
    pub(super) separator: String,
    /// 0 for no padding.
    pub(super) width: usize,
    pub(super) align: Align,
    pub(super) is_trailing: bool,
}

impl Default for Spacing {
    fn default() -> Self {
        Self { separator: " ".to_owned(), width: 0, align: Align::Right, is_trailing: false }
    }
}

impl Spacing {
    /// The plainest that gives the most of a few rows. `line` gives a row as it was printed.
    pub(super) fn find(grid: &Grid, hole: Option<Cell>, line: impl Fn(u64) -> String) -> Self {
        let last = grid.size.rows() - 1;
        // The shortest and the longest labels are in these.
        let rows = [0, 1, last / 2, last.div_ceil(2), last.saturating_sub(1), last].into_iter();
        let rows = rows.filter(|&row| row <= last && hole.is_none_or(|hole| hole.row != row));
        let rows: Vec<_> = rows.map(|row| (line(row), labels_in(grid, row))).collect();
        let Some((first, labels)) = rows.first().filter(|(_, labels)| labels.len() > 1) else {
            return Self::default();
        };
        let after_first = first.split_once(&labels[0]);
        let Some((between, _)) = after_first.and_then(|(_, rest)| rest.split_once(&labels[1]))
        else {
            return Self::default();
        };

        let widest = (first.chars().count() / labels.len()).min(MAX_WIDTH);
        let mut best = (0, Self { separator: between.to_owned(), ..Self::default() });
        // Of the widths that fit, the widest leaves the least to the separator.
        for width in [0].into_iter().chain((2..=widest).rev()) {
            for (align, is_trailing) in [
                (Align::Right, false),
                (Align::Right, true),
                (Align::Left, false),
                (Align::Left, true),
            ] {
                let padding =
                    |label: &String| " ".repeat(width.saturating_sub(label.chars().count()));
                let separator = match align {
                    Align::Right => between.strip_suffix(&padding(&labels[1])),
                    Align::Left => between.strip_prefix(&padding(&labels[0])),
                };
                let Some(separator) = separator.map(str::to_owned) else { continue };
                let spacing = Self { separator, width, align, is_trailing };
                let fitting =
                    rows.iter().filter(|(line, labels)| spacing.row(labels) == *line).count();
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
    pub(super) fn of_tile_line(line: &str) -> Self {
        let separator = line.split(|c: char| c.is_ascii_digit()).find(|part| !part.is_empty());
        Self { separator: separator.unwrap_or(" ").to_owned(), ..Self::default() }
    }

    fn row(&self, labels: &[String]) -> String {
        let width = self.width;
        let padded = |label: &String| match self.align {
            Align::Right => format!("{label:>width$}"),
            Align::Left => format!("{label:<width$}"),
        };
        let row = labels.iter().map(padded).collect::<Vec<_>>().join(&self.separator);
        if self.is_trailing { row + &self.separator } else { row }
    }

    /// What stands for the hole in `line`, as it was printed.
    pub(super) fn hole_mark(&self, grid: &Grid, hole: Cell, line: &str) -> Option<String> {
        const STAND_IN: char = '\n';
        let mut labels = labels_in(grid, hole.row);
        labels[hole.col as usize] = STAND_IN.to_string().repeat(self.width.max(1));
        let row = self.row(&labels);
        let (before, after) = (row.split(STAND_IN).next()?, row.rsplit(STAND_IN).next()?);
        let cell = line.strip_prefix(before)?.strip_suffix(after)?;
        Some(
            match self.align {
                _ if cell.chars().count() > self.width => cell,
                Align::Right => cell.trim_start_matches(' '),
                Align::Left => cell.trim_end_matches(' '),
            }
            .to_owned(),
        )
    }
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
            other => write!(f, "\"{}\"", crate::input::printable(other, 20))?,
        }
        f.write_str(if self.is_trailing { " after every cell" } else { " between cells" })
    }
}
