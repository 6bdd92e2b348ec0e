//! Words for an input that is not what it should be. These guess at the cause once it is certain
//! that there is no answer to pass, and never decide that.

use std::fmt::Display;

use super::labels::is_word;
use super::lines::HEAD_LINES;
use super::row::{Row, words};
use super::transcript::Transcript;
use super::{Reading, form, raw, titles};
use crate::engine::format::{Format, MAX_DIGITS, TileMark};
use crate::support::input::{self, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Ragged,
    CutOff,
    RunTogether,
    StrayText,
    WrongSize,
}

#[derive(Debug)]
pub(crate) struct Misfit {
    pub(crate) cause: Cause,
    pub(crate) line: Option<u64>,
    /// It goes on from the words "line N", if there is a line.
    pub(crate) detail: String,
}

impl Misfit {
    pub(crate) fn new(cause: Cause, detail: impl Display) -> Self {
        Self { cause, line: None, detail: detail.to_string() }
    }

    pub(super) fn on_line(cause: Cause, line: u64, detail: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(cause, detail) }
    }
}

/// For a line that does not have the `cols` cells of the row of that `number`.
pub(super) fn not_a_row(row: &Row<'_>, is_ended: bool, number: u64, cols: usize) -> Misfit {
    let cells = if row.index_cells > 0 { row.cells() } else { words(row.text) };
    let numbers = counted(cells.len(), "number");
    let is_short = cells.len() < cols;
    let is_text = |cell: &&&str| cell.contains(char::is_alphabetic) || cell.contains(['`', '~']);
    let texts = cells.iter().filter(is_text).count();
    let starts_as_a_row = matches!(cells[..], [first, second, ..] if first == second);
    let (cause, detail) = if texts > 1 || texts > 0 && cells.len().abs_diff(cols) > 1 {
        (Cause::StrayText, format!("is {}, where row {number} should be", row.quoted()))
    } else if is_short && has_outsize_number(&cells, cols) {
        return run_together(row.line);
    } else if is_short && !is_ended {
        (Cause::CutOff, format!("has {numbers} of {cols}, and then the input ends"))
    } else if number == 0 && cells.len() <= 3 && is_short && !starts_as_a_row {
        (
            Cause::StrayText,
            format!("is {}, above rows of {cols} numbers: print only the grid", row.quoted()),
        )
    } else {
        (Cause::Ragged, format!("has {numbers}, where row {number} needs {cols}"))
    };
    Misfit::on_line(cause, row.line, detail)
}

pub(super) fn after_the_end(row: &Row<'_>) -> Misfit {
    let cause =
        if words(row.text).into_iter().any(is_word) { Cause::StrayText } else { Cause::WrongSize };
    Misfit::on_line(cause, row.line, format!("is {}, after the answer's last line", row.quoted()))
}

pub(super) fn not_a_tile(row: &Row<'_>, is_ended: bool, least: usize) -> Misfit {
    let cells = words(row.text);
    if let Some(word) = cells.iter().find(|cell| is_word(cell)) {
        return stray(word, row.line, "a number");
    }
    let cause = if !is_ended && cells.len() < least { Cause::CutOff } else { Cause::Ragged };
    let wanted = if least < titles::TILE_LEN { "6 numbers, or 7 with its ID" } else { "7 numbers" };
    Misfit::on_line(cause, row.line, format!("is {}, but a tile has {wanted}", row.quoted()))
}

pub(super) fn stray(word: &str, line: u64, wanted: &str) -> Misfit {
    Misfit::on_line(
        Cause::StrayText,
        line,
        format!("has {}, which is not {wanted}", input::quote(word)),
    )
}

pub(crate) fn run_together(line: u64) -> Misfit {
    let detail = "has numbers with nothing between them: print a space after each";
    Misfit::on_line(Cause::RunTogether, line, detail)
}

pub(crate) fn too_few_rows(rows: u64, wanted: u64) -> Misfit {
    let rows = counted(rows, "row");
    Misfit::new(
        Cause::CutOff,
        format!("the input ends after {rows} of {wanted}: the rows are too few"),
    )
}

/// A likelier cause than the one `found`, which is `None` if the answer could be read. It is told
/// from the `head` of an input of `len` bytes.
pub(crate) fn likelier_misfit(
    head: &[u8],
    len: Option<u64>,
    reading: &Reading,
    found: Option<Cause>,
) -> Option<Misfit> {
    if reading.format == Some(Format::Raw) {
        // A quarter of a board is as long as a whole one of half the side.
        let (cols, bytes) = raw::size_by_rows(head, 2).filter(|_| reading.mark == TileMark::Id)?;
        let len = len?;
        let row_len = cols * bytes as u64;
        return (len % row_len == 0 && len / row_len < cols)
            .then(|| too_few_rows(len / row_len, cols));
    }
    let text = input::read_head(&mut input::decode(head).ok()?, usize::MAX).ok()?;
    let transcript = Transcript::new(&text, HEAD_LINES, false);
    let strict = Reading { is_loose: false, ..reading.clone() };
    let mut rows: Vec<_> = transcript.rows(&strict).collect();
    if let Some(misfit) = drawing(&text).or_else(|| found.and(elided(&rows))) {
        return Some(misfit);
    }
    rows.retain(|row| !form::is_decoration(row.text, reading));
    let start =
        (!reading.is_loose && !rows.is_empty()).then(|| titles::find_start(&rows, reading))?;
    let (titles, rows) = rows.split_at(start.titles);
    match found.filter(|_| !start.is_list)? {
        Cause::CutOff => spoilt_row(titles.last()?, start.cols),
        Cause::WrongSize
            if rows
                .first()
                .is_some_and(|row| row.cells().len() == 6 && form::names_an_l(&row.cells())) =>
        {
            Some(Misfit::on_line(
                Cause::WrongSize,
                rows[0].line,
                "looks like a tile with no ID, and not like a row",
            ))
        }
        Cause::Ragged | Cause::WrongSize => rows
            .iter()
            .find(|row| has_outsize_number(&words(row.text), start.cols))
            .map(|row| run_together(row.line)),
        _ => None,
    }
}

fn drawing(text: &[u8]) -> Option<Misfit> {
    let has_walls =
        |line: &str| line.contains(['|', '+']) || line.contains(|c| ('─'..='╿').contains(&c));
    let lines = input::lines(text).take(HEAD_LINES).map(input::normalize);
    let walls: Vec<_> = lines.filter(|line| has_walls(line)).collect();
    let is_drawing = walls.iter().any(|line| line.contains(['|', '│']))
        && walls.iter().any(|line| line.contains("--") || line.contains("──"))
        && !walls.iter().any(|line| line.contains(char::is_alphanumeric));
    let detail =
        "this is a drawing with walls and no labels, which is not read: print a label in each cell";
    is_drawing.then(|| Misfit::new(Cause::StrayText, detail))
}

fn elided(rows: &[Row<'_>]) -> Option<Misfit> {
    let is_elided = |row: &&Row<'_>| matches!(&words(row.text)[..], [_, middle @ .., _] if middle.contains(&"..."));
    let mut elided = rows.iter().filter(is_elided);
    let first = elided.next().filter(|_| elided.nth(1).is_some())?;
    let detail = "has \"...\" where cells were left out, as NumPy and pandas do: use numpy.savetxt";
    Some(Misfit::on_line(Cause::CutOff, first.line, detail))
}

/// Where rows are too few, the last title may have been meant as the first of them.
fn spoilt_row(title: &Row<'_>, cols: usize) -> Option<Misfit> {
    let cells = words(title.text);
    if cells.len() < cols && !title.text.contains(char::is_alphabetic) {
        return title.text.contains(char::is_numeric).then(|| not_a_row(title, true, 0, cols));
    }
    let (prompt, row) = cells.split_at(cells.len().checked_sub(cols)?);
    let words: Vec<_> = row.iter().filter(|cell| is_word(cell)).collect();
    let (cause, detail) = match (prompt, &words[..]) {
        ([], [word]) => {
            let result = "so it is taken for a title, and the rows are too few";
            (
                Cause::CutOff,
                format!(
                    "has the word {} and shares no tile with the next, {result}",
                    input::quote(word)
                ),
            )
        }
        ([_, ..], [] | [_]) => {
            (Cause::StrayText, format!("has {} before its row", input::quote(&prompt.join(" "))))
        }
        _ => return None,
    };
    Some(Misfit::on_line(cause, title.line, detail))
}

/// Labels need no more digits than the count of cells has, unless they are all sparse.
fn has_outsize_number(cells: &[&str], cols: usize) -> bool {
    let is_digits = |cell: &&&str| cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let lengths = || cells.iter().filter(is_digits).map(|cell| cell.len());
    let Some((shortest, longest)) = lengths().min().zip(lengths().max()) else { return false };
    let usual = 2 * cols.max(2).ilog10() as usize + 2;
    longest > MAX_DIGITS || longest > usual && (longest >= 2 * shortest + 2 || cells.len() == 1)
}
