//! Reading an answer that is text.

use std::io::Read;

use super::lines::{HEAD_LINES, Line};
use super::row::{Row, words};
use super::sink::Outcome;
use super::titles::{self, TILE_LEN};
use super::transcript::{Transcript, rows_in};
use super::{Cause, Form, Lines, MAX_LINE, Misfit, PassedOver, Reading, Sink, Sizes};
use super::{array, form, integer, misfit, search};
use crate::engine::format::Format;
use crate::support::error::Error;
use crate::support::input;
use crate::support::options::Options;
use crate::support::remedy::Remedy;

/// As long as a hole mark may be.
const MAX_LABEL: usize = 1024;
const MAX_SEARCHED_BYTES: usize = 64 << 20;
/// A search takes some 200 bytes a line. More lines than this are read as only an answer.
const MAX_SEARCHED_LINES: usize = 1 << 21;

pub(super) fn read<S: Sink>(
    input: &mut (dyn Read + Send),
    reading: &Reading,
    passed_over: &mut PassedOver,
    options: &Options,
    start: impl Fn(Form) -> Outcome<S, S>,
) -> Outcome<S::Output, S> {
    let mut input = input::decode(input)?;
    let head = input::read_head(&mut input, array::TELLING_BYTES)?;
    if head.contains(&0) || head.starts_with(b"\x1F\x8B") {
        let advice = "this is neither text nor npy: a compressed file needs unpacking, and a raw \
                      array must be named as one";
        return Err(Error::setting(advice).suggesting([Remedy::Raw]).into());
    }
    let input = head.as_slice().chain(input);
    let strict = Reading { is_loose: false, ..reading.clone() };
    if !reading.is_loose {
        return read_all(Lines::open(input, MAX_LINE)?, &strict, passed_over, options, start);
    }
    let limit = "a program's whole output is searched up to 64 MiB: give only the board";
    let bytes = input::read_up_to(input, MAX_SEARCHED_BYTES, || limit.to_owned())?;
    let transcript = Transcript::new(&bytes, MAX_SEARCHED_LINES + 1, true);
    if transcript.rows(reading).len() <= MAX_SEARCHED_LINES
        && let Some(found) = read_found(&transcript, reading, passed_over, options, &start)?
    {
        return Ok(found);
    }
    // It may still be a list of tiles, or a single cell.
    read_all(Lines::open(&bytes[..], MAX_LINE)?, &strict, passed_over, options, start)
}

/// `None` if the search finds no answer.
fn read_found<S: Sink>(
    transcript: &Transcript,
    reading: &Reading,
    passed_over: &mut PassedOver,
    options: &Options,
    start: impl Fn(Form) -> Outcome<S, S>,
) -> Outcome<Option<S::Output>, S> {
    let lines: Vec<_> =
        transcript.rows(reading).filter(|row| !form::is_decoration(row.text, reading)).collect();
    let is_named_a_list = reading.format == Some(Format::Tiles);
    let grids = if is_named_a_list { Vec::new() } else { search::grids(&lines, reading) };
    let tiles =
        || transcript.lines().filter_map(|(line, text)| Some((line, search::tile_in(text)?)));
    let has_size = |size: crate::engine::board::Size| {
        // A list has the form of a grid too, as lines of six numbers or as pairs.
        let may_be_a_list =
            |rows: usize| [2, 6].contains(&size.cols()) && rows as u64 != size.rows();
        grids.iter().any(|grid| grid.cols as u64 == size.cols() && !may_be_a_list(grid.rows.len()))
    };
    let is_list = match reading.sizes {
        _ if is_named_a_list => tiles().next().is_some(),
        Sizes::Only(size) if reading.format.is_none() && !has_size(size) => {
            2 * tiles().filter(|(_, tile)| form::names_an_l(tile)).count() > tiles().count()
        }
        _ => false,
    };
    let all_lines = || transcript.lines().map(|(line, _)| line);
    let mut found = None;
    if is_list {
        *passed_over = PassedOver::all_but(all_lines(), tiles().map(|(line, _)| line));
        let mut sink = start(Form::new(Format::Tiles, TILE_LEN as u64, None))?;
        tiles().try_for_each(|(line, tile)| push_tile(&mut sink, &tile, line))?;
        return sink.finish(false).map(Some);
    }
    for grid in grids {
        *passed_over = PassedOver::all_but(all_lines(), grid.rows.iter().map(|row| row.line));
        passed_over
            .in_part
            .extend(grid.rows.iter().filter(|row| row.is_partial).map(|row| row.line));
        passed_over.row_indices = grid.rows[0].index_cells > 0;
        let mut sink = start(Form::new(Format::Text, grid.cols as u64, Some(grid.rows[0].line)))?;
        for (number, row) in (0..).zip(&grid.rows) {
            options.check_cancelled()?;
            match row.cells() {
                cells if cells.len() == grid.cols => push_cells(&mut sink, &cells, row.line)?,
                _ => return Err(sink.interrupt(misfit::not_a_row(row, true, number, grid.cols))),
            }
        }
        found = Some(sink.finish(false)?);
    }
    Ok(found)
}

/// Reads every line below the titles, but for decoration.
fn read_all<S: Sink>(
    lines: Lines<'_>,
    reading: &Reading,
    passed_over: &mut PassedOver,
    options: &Options,
    start: impl Fn(Form) -> Outcome<S, S>,
) -> Outcome<S::Output, S> {
    let transcript = Transcript::new(lines.head()?, HEAD_LINES, false);
    let head: Vec<_> =
        transcript.rows(reading).filter(|row| !form::is_decoration(row.text, reading)).collect();
    let is_named_a_list = reading.format == Some(Format::Tiles);
    let found = match head.first() {
        Some(_) => titles::find_start(&head, reading),
        // A 1x1 board has no tiles.
        None if is_named_a_list => {
            titles::Start { titles: 0, cols: TILE_LEN, model: "", is_list: true }
        }
        None => return Err(Misfit::new(Cause::CutOff, "the input is empty").into()),
    };
    let titles::Start { titles, cols, model, is_list } = found;
    if let Some(top) = head.first().filter(|_| titles == head.len()) {
        let answer = if is_named_a_list { "tile" } else { "grid" };
        let detail = format!("is {}, and no {answer} follows", top.quoted());
        return Err(Misfit::on_line(Cause::StrayText, top.line, detail).into());
    }
    let last_title = head[..titles].last().map_or(0, |title| title.line);
    let format = if is_list { Format::Tiles } else { Format::Text };
    let mut sink = start(Form::new(format, cols as u64, head.get(titles).map(|row| row.line)))?;
    // A list that is only recognised has its IDs.
    let least = cols - usize::from(is_named_a_list);
    let mut rows_read = 0;
    let mut is_unended = false;
    lines.for_each(options, |line: &Line<'_>| {
        let fits =
            |numbers: &&[u64]| (least..=cols).contains(&numbers.len()) && line.number > last_title;
        if let Some(numbers) = line.numbers.filter(fits) {
            rows_read += 1;
            is_unended = !line.is_ended;
            return sink.push(numbers, Some(line.number));
        }
        let text = line.text();
        let texts = rows_in(&text, false);
        let is_ended = line.is_ended || texts.len() > 1;
        for row in texts.into_iter().map(|text| Row::natural(line.number, text, reading)) {
            if row.line <= last_title || form::is_decoration(row.text, reading) {
                passed_over.add(row.line);
                continue;
            }
            let is_past_the_end = reading.sizes.rows_for(cols) == Some(rows_read);
            let misfit = match if is_list { Some(words(row.text)) } else { row.fitted(cols, model) }
            {
                Some(tile) if is_list && !(least..=cols).contains(&tile.len()) => {
                    Some(misfit::not_a_tile(&row, is_ended, least))
                }
                Some(tile) if is_list => push_tile(&mut sink, &tile, row.line).map(|()| None)?,
                Some(cells) => push_cells(&mut sink, &cells, row.line).map(|()| None)?,
                None if is_past_the_end => Some(misfit::after_the_end(&row)),
                None => Some(misfit::not_a_row(&row, is_ended, rows_read, cols)),
            };
            misfit.map_or(Ok(()), |misfit| Err(sink.interrupt(misfit)))?;
            rows_read += 1;
            is_unended = !is_ended;
        }
        Ok(())
    })?;
    sink.finish(is_unended)
}

fn push_cells<S: Sink>(sink: &mut S, cells: &[&str], line: u64) -> Outcome<(), S> {
    if let Some(cell) = cells.iter().find(|cell| cell.len() > MAX_LABEL) {
        return Err(sink.interrupt(misfit::stray(cell, line, "a label")));
    }
    let codes: Result<Vec<_>, _> = cells.iter().map(|cell| sink.labels().code(cell)).collect();
    sink.push(&codes?, Some(line))
}

/// A negative number wraps around, to far off the board.
fn push_tile<S: Sink>(sink: &mut S, numbers: &[&str], line: u64) -> Outcome<(), S> {
    let number = |word: &&str| {
        let fitting = integer(word).filter(|&number| number >= i64::MIN.into());
        fitting.map(|number| number as u64).ok_or_else(|| misfit::stray(word, line, "a number"))
    };
    sink.push(&numbers.iter().map(number).collect::<Result<Vec<_>, _>>()?, Some(line))
}
