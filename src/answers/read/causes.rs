//! Likelier causes of a rejection than the fault that was met first.
//!
//! All of this guesses, so it is asked only once an answer has failed, and never decides that.

use super::arrays::raw;
use super::misfit::{run_together, too_few_rows};
use super::row::{Row, words};
use super::streamed::{HEAD_LINES, Head, titles};
use super::{Reading, form};
use crate::answers::fault::{Fault, FaultKind};
use crate::engine::format::{Format, TileMark};
use crate::support::input;

/// A likelier cause than the one `found`, which is `None` if the answer could be read. It is told
/// from the `head` of an input of `len` bytes.
pub(in crate::answers) fn likelier_misfit(
    head: &[u8],
    len: Option<u64>,
    reading: &Reading,
    found: Option<FaultKind>,
) -> Option<Box<Fault>> {
    if reading.format == Some(Format::Raw) {
        // A quarter of a board is as long as a whole one of half the side.
        if reading.mark != TileMark::Id {
            return None;
        }
        let (cols, bytes) = raw::size_by_rows(head, 2)?;
        let len = len?;
        let row_len = cols * bytes as u64;
        return (len % row_len == 0 && len / row_len < cols)
            .then(|| too_few_rows(len / row_len, cols));
    }
    let text = input::read_head(&mut input::decode(head).ok()?, usize::MAX).ok()?;
    let head = Head::new(&text);
    let mut rows: Vec<_> = head.rows(reading).collect();
    if let Some(misfit) = drawing(&text).or_else(|| found.and(elided(&rows))) {
        return Some(misfit);
    }
    rows.retain(|row| !form::is_decoration(row.text, reading));
    if let Some(misfit) = found.and_then(|_| elbows(&rows, reading)) {
        return Some(misfit);
    }
    if reading.is_loose || rows.is_empty() {
        return None;
    }
    let start = titles::find_start(&rows, reading);
    let rows = &rows[start.titles..];
    let is_a_tile = |row: &&Row<'_>| row.cells().len() == 6 && form::names_an_l(&row.cells());
    match (found.filter(|_| !start.is_list)?, rows.first().filter(is_a_tile)) {
        (FaultKind::WrongSize, Some(tile)) => {
            let detail =
                "looks like a tile with no ID, as `tromino checker` reads it, and not like a row";
            Some(Fault::on_line(FaultKind::WrongSize, tile.line, detail))
        }
        (FaultKind::Ragged | FaultKind::WrongSize, _) => rows
            .iter()
            .find(|row| form::have_run_together(&words(row.text), start.cols))
            .map(|row| run_together(row.line)),
        _ => None,
    }
}

fn drawing(text: &[u8]) -> Option<Box<Fault>> {
    let has_walls =
        |line: &str| line.contains(['|', '+']) || line.contains(|c| ('─'..='╿').contains(&c));
    let lines = input::lines(text).take(HEAD_LINES).map(input::normalize);
    let walls: Vec<_> = lines.filter(|line| has_walls(line)).collect();
    let is_drawing = walls.iter().any(|line| line.contains(['|', '│']))
        && walls.iter().any(|line| line.contains("--") || line.contains("──"))
        && !walls.iter().any(|line| line.contains(char::is_alphanumeric));
    let detail =
        "this is a drawing with walls and no labels, which is not read: print a label in each cell";
    is_drawing.then(|| Fault::new(FaultKind::StrayText, detail))
}

fn elided(rows: &[Row<'_>]) -> Option<Box<Fault>> {
    let is_elided = |row: &&Row<'_>| matches!(&words(row.text)[..], [_, middle @ .., _] if middle.contains(&"..."));
    let mut elided = rows.iter().filter(is_elided);
    let first = elided.next().filter(|_| elided.nth(1).is_some())?;
    let detail = "has \"...\" where cells were left out, as NumPy and pandas do: use numpy.savetxt";
    Some(Fault::on_line(FaultKind::CutOff, first.line, detail))
}

/// Lines of `row col shape` are what one judge asks for, and only its checker reads them.
fn elbows(rows: &[Row<'_>], reading: &Reading) -> Option<Box<Fault>> {
    let is_elbow = |row: &&Row<'_>| match words(row.text)[..] {
        [row, col, shape] => {
            [row, col].iter().all(|at| at.parse::<u64>().is_ok())
                && matches!(shape.parse(), Ok(1..=4))
        }
        _ => false,
    };
    let first = rows.iter().find(is_elbow).filter(|_| !reading.sizes.allows_width(3))?;
    let detail =
        "looks like a tile as luogu-p1228 lists it, which `tromino checker luogu-p1228` reads";
    let count = rows.iter().filter(is_elbow).count();
    (2 * count > rows.len() && count != 3)
        .then(|| Fault::on_line(FaultKind::WrongSize, first.line, detail))
}
