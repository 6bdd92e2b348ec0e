//! Text that is kept, so that its lines can be read in several ways.

use std::ops::Range;

use super::Reading;
use super::row::{CLOSING, OPENING, Row};
use crate::support::input;

/// White space that stands for a colon, which parts cells and yet shows where a prompt ends.
pub(super) const COLON: &str = "\x0B";

#[derive(Default)]
pub(super) struct Transcript {
    text: String,
    /// The line and the place of each row.
    rows: Vec<(u32, Range<u32>)>,
}

impl Transcript {
    /// The rows in the first `most_lines` lines that are not blank. In all that a program printed,
    /// colour escapes go, and colons and the walls of a table part cells.
    pub(super) fn new(bytes: &[u8], most_lines: usize, is_loose: bool) -> Self {
        let mut kept = Self::default();
        let lines =
            (1..).zip(input::lines(bytes)).filter(|(_, line)| !line.trim_ascii().is_empty());
        for (number, line) in lines.take(most_lines) {
            let mut line = input::normalize(line);
            if is_loose {
                let plain = anstream::adapter::strip_str(&line).to_string();
                line = plain.replace(':', COLON).replace(['│', '┃', '║'], " ").into();
            }
            for row in rows_in(&line, is_loose) {
                let start = kept.text.len() as u32;
                kept.text += row;
                kept.rows.push((number, start..kept.text.len() as u32));
            }
        }
        kept
    }

    /// Each line's number, and the text of all its rows.
    pub(super) fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        self.rows.chunk_by(|a, b| a.0 == b.0).map(|rows| {
            let span = rows[0].1.start as usize..rows[rows.len() - 1].1.end as usize;
            (rows[0].0.into(), &self.text[span])
        })
    }

    pub(super) fn rows(&self, reading: &Reading) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(move |(line, span)| {
            Row::natural(
                (*line).into(),
                &self.text[span.start as usize..span.end as usize],
                reading,
            )
        })
    }
}

/// The line, unless it is blank; or each row of a list of lists that is printed on it. Only if
/// `is_loose` may there be other text around that.
pub(super) fn rows_in(line: &str, is_loose: bool) -> Vec<&str> {
    let is_blank = |text: &str| input::tokens(text).next().is_none();
    let is_doubled =
        |brackets: [char; 3], at: &usize| line[at + 1..].trim_start().starts_with(brackets);
    let nested = || {
        let start =
            line.match_indices(OPENING).map(|(at, _)| at).find(|at| is_doubled(OPENING, at))?;
        let end =
            line.rmatch_indices(CLOSING).map(|(at, _)| at).find(|at| is_doubled(CLOSING, at))?;
        let rows = line.get(start..=end)?.split_inclusive(CLOSING).filter(|row| !is_blank(row));
        let rows: Vec<_> = rows.map(|row| &row[row.find(OPENING).unwrap_or(0)..]).collect();
        let stands_alone = is_loose || is_blank(&line[..start]) && is_blank(&line[end..]);
        // Brackets around each single label are only decoration.
        let has_long_row = rows.iter().any(|row| input::tokens(row).nth(1).is_some());
        (stands_alone && rows.len() > 1 && has_long_row).then_some(rows)
    };
    nested().unwrap_or_else(|| if is_blank(line) { Vec::new() } else { vec![line] })
}
