//! Text that is only the answer, read as it comes.
//!
//! Above the first row there may be [`titles`]. From there on every line belongs to the answer.
//! The [`lines`] come in [`chunk`]s, in which [`numbers`] parses the plain ones on any thread.

mod chunk;
#[cfg(test)]
pub(crate) mod kernel_tests;
mod lines;
mod numbers;
pub(super) mod titles;

use std::io::Read;

pub(super) use chunk::LineParser;
pub(crate) use chunk::Plain;
pub(crate) use lines::{HEAD_LINES, Line, Lines, MAX_LINE};

use self::titles::Start;
use super::row::{Row, Split, rows_in, words};
use super::{Form, Reader, Reading, TILE_LEN, form, misfit};
use crate::answers::fault::{Checked, Fault, FaultKind};
use crate::engine::format::Format;
use crate::support::input;

/// The first lines of a text that are not blank, each with its number.
pub(super) struct Head(Vec<(u64, String)>);

impl Head {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let lines =
            (1..).zip(input::lines(bytes)).filter(|(_, line)| !line.trim_ascii().is_empty());
        Self(
            lines
                .take(HEAD_LINES)
                .map(|(number, line)| (number, input::normalize(line).into_owned()))
                .collect(),
        )
    }

    pub(super) fn rows(&self, reading: &Reading) -> impl Iterator<Item = Row<'_>> {
        self.0.iter().flat_map(move |(number, line)| {
            rows_in(line, false).into_iter().map(move |text| Row::natural(*number, text, reading))
        })
    }
}

/// How far the reading has come.
struct Progress<'a> {
    start: Start<'a>,
    last_title: u64,
    /// The fewest cells in a row. A list that is named as one may lack its IDs.
    least_cells: usize,
    rows: u64,
    is_unended: bool,
}

impl Reader<'_> {
    /// Reads every line below the titles, but for decoration.
    pub(super) fn stream(&mut self, input: &mut (dyn Read + Send)) -> Checked {
        let reading = self.reading;
        let lines = Lines::open(input, MAX_LINE)?;
        let head = Head::new(lines.head()?);
        let rows: Vec<_> =
            head.rows(reading).filter(|row| !form::is_decoration(row.text, reading)).collect();
        let is_named_a_list = reading.format == Some(Format::Tiles);
        let start = match rows.first() {
            Some(_) => titles::find_start(&rows, reading),
            // A 1x1 board has no tiles.
            None if is_named_a_list => {
                Start { titles: 0, cols: TILE_LEN, model: "", is_list: true }
            }
            None => return Err(Fault::new(FaultKind::CutOff, "the input is empty").into()),
        };
        let (titles, rows) = rows.split_at(start.titles);
        if let (Some(top), []) = (titles.first(), rows) {
            let answer = if is_named_a_list { "tile" } else { "grid" };
            let detail = format!("is {}, and no {answer} follows", top.quoted());
            return Err(Fault::on_line(FaultKind::StrayText, top.line, detail).into());
        }

        let format = if start.is_list { Format::Tiles } else { Format::Text };
        self.sink().start(Form::new(
            format,
            start.cols as u64,
            rows.first().map(|row| row.line),
        ))?;
        let plain = match rows.first().map(|row| row.split) {
            _ if start.is_list => Plain::Numbers,
            Some(Split::Touching) => Plain::Touching,
            _ => Plain::NumbersOrCharacters,
        };
        let mut progress = Progress {
            last_title: titles.last().map_or(0, |title| title.line),
            least_cells: start.cols - usize::from(is_named_a_list),
            start,
            rows: 0,
            is_unended: false,
        };
        lines.for_each(plain, self.options, &mut |line| self.take_line(line, &mut progress))?;
        self.sink().finish(progress.is_unended).map(drop)
    }

    fn take_line(&mut self, line: &Line<'_>, progress: &mut Progress<'_>) -> Checked {
        if let Some(codes) = line.codes
            && (progress.least_cells..=progress.start.cols).contains(&codes.len())
            && line.number > progress.last_title
        {
            progress.rows += 1;
            progress.is_unended = !line.is_ended;
            return self.sink().push(codes, Some(line.number));
        }
        let text = line.text();
        let texts = rows_in(&text, false);
        let is_ended = line.is_ended || texts.len() > 1;
        for text in texts {
            let row = Row::natural(line.number, text, self.reading);
            if form::is_decoration(text, self.reading) {
                self.passed_over.add(row.line);
                self.passed_over.note_decoration(row.line, &words(text), progress.start.cols);
            } else if row.line <= progress.last_title {
                self.passed_over.add(row.line);
            } else {
                self.take_row(&row, is_ended, progress)?;
                progress.rows += 1;
                progress.is_unended = !is_ended;
            }
        }
        Ok(())
    }

    fn take_row(&mut self, row: &Row<'_>, is_ended: bool, progress: &Progress<'_>) -> Checked {
        let Start { cols, model, is_list, .. } = progress.start;
        let fault = if is_list {
            let numbers = words(row.text);
            if (progress.least_cells..=cols).contains(&numbers.len()) {
                return self.sink().push_tile(&numbers, row.line);
            }
            misfit::not_a_tile(row, is_ended, progress.least_cells)
        } else if let Some(cells) = row.fitted(cols, model) {
            return self.sink().push_cells(&cells, row.line);
        } else if self.reading.sizes.rows_for(cols) == Some(progress.rows) {
            misfit::after_the_end(row)
        } else {
            misfit::not_a_row(row, is_ended, progress.rows, cols)
        };
        Err(self.sink().interrupt(fault))
    }
}
