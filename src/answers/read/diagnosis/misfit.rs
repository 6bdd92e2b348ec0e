//! Words for a line that is not what it should be.

use crate::answers::fault::{Fault, FaultKind};
use crate::answers::read::labels::is_word;
use crate::answers::read::row::{Row, words};
use crate::answers::read::streamed::{HEAD_LINES, Head, titles};
use crate::answers::read::{Reading, TILE_LEN, arrays::raw, form};
use crate::engine::format::{Format, MAX_DIGITS, TileMark};
use crate::support::input::{self, counted};

/// For a line that does not have the `cols` cells of the row of that `number`.
pub(in crate::answers) fn not_a_row(
    row: &Row<'_>,
    is_ended: bool,
    number: u64,
    cols: usize,
) -> Box<Fault> {
    let cells = words(row.text);
    let numbers = counted(cells.len(), "number");
    let is_short = cells.len() < cols;
    let is_text = |cell: &&&str| cell.contains(char::is_alphabetic) || cell.contains(['`', '~']);
    let texts = cells.iter().filter(is_text).count();
    let starts_as_a_row = matches!(cells[..], [first, second, ..] if first == second);
    let (kind, detail) = if texts > 1 || texts > 0 && cells.len().abs_diff(cols) > 1 {
        (FaultKind::StrayText, format!("is {}, where row {number} should be", row.quoted()))
    } else if is_short && has_outsize_number(&cells, cols) {
        return run_together(row.line);
    } else if is_short && !is_ended {
        (FaultKind::CutOff, format!("has {numbers} of {cols}, and then the input ends"))
    } else if number == 0 && cells.len() <= 3 && is_short && !starts_as_a_row {
        (
            FaultKind::StrayText,
            format!("is {}, above rows of {cols} numbers: print only the grid", row.quoted()),
        )
    } else {
        (FaultKind::Ragged, format!("has {numbers}, where row {number} needs {cols}"))
    };
    Fault::on_line(kind, row.line, detail)
}

pub(in crate::answers) fn after_the_end(row: &Row<'_>) -> Box<Fault> {
    let kind = if words(row.text).into_iter().any(is_word) {
        FaultKind::StrayText
    } else {
        FaultKind::WrongSize
    };
    Fault::on_line(kind, row.line, format!("is {}, after the answer's last line", row.quoted()))
}

pub(in crate::answers) fn not_a_tile(row: &Row<'_>, is_ended: bool, least: usize) -> Box<Fault> {
    let cells = words(row.text);
    if let Some(word) = cells.iter().find(|cell| is_word(cell)) {
        return stray(word, row.line, "a number");
    }
    let kind = if !is_ended && cells.len() < least { FaultKind::CutOff } else { FaultKind::Ragged };
    let wanted = if least < TILE_LEN { "6 numbers, or 7 with its ID" } else { "7 numbers" };
    Fault::on_line(kind, row.line, format!("is {}, but a tile has {wanted}", row.quoted()))
}

pub(in crate::answers) fn stray(word: &str, line: u64, wanted: &str) -> Box<Fault> {
    Fault::on_line(
        FaultKind::StrayText,
        line,
        format!("has {}, which is not {wanted}", input::quote(word)),
    )
}

pub(in crate::answers) fn run_together(line: u64) -> Box<Fault> {
    let detail = "has numbers with nothing between them: print a space after each";
    Fault::on_line(FaultKind::RunTogether, line, detail)
}

pub(in crate::answers) fn too_few_rows(rows: u64, wanted: u64) -> Box<Fault> {
    let rows = counted(rows, "row");
    Fault::new(
        FaultKind::CutOff,
        format!("the input ends after {rows} of {wanted}: the rows are too few"),
    )
}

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
    if reading.is_loose || rows.is_empty() {
        return None;
    }
    let start = titles::find_start(&rows, reading);
    let (titles, rows) = rows.split_at(start.titles);
    if start.is_list {
        return None;
    }
    match found? {
        FaultKind::CutOff => spoilt_row(titles.last()?, start.cols),
        FaultKind::WrongSize
            if rows
                .first()
                .is_some_and(|row| row.cells().len() == 6 && form::names_an_l(&row.cells())) =>
        {
            Some(Fault::on_line(
                FaultKind::WrongSize,
                rows[0].line,
                "looks like a tile with no ID, and not like a row",
            ))
        }
        FaultKind::Ragged | FaultKind::WrongSize => rows
            .iter()
            .find(|row| has_outsize_number(&words(row.text), start.cols))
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

/// Where rows are too few, the last title may have been meant as the first of them.
fn spoilt_row(title: &Row<'_>, cols: usize) -> Option<Box<Fault>> {
    let cells = words(title.text);
    if cells.len() < cols && !title.text.contains(char::is_alphabetic) {
        return title.text.contains(char::is_numeric).then(|| not_a_row(title, true, 0, cols));
    }
    let (prompt, row) = cells.split_at(cells.len().checked_sub(cols)?);
    let words: Vec<_> = row.iter().filter(|cell| is_word(cell)).collect();
    let (kind, detail) = match (prompt, &words[..]) {
        ([], [word]) => {
            let result = "so it is taken for a title, and the rows are too few";
            (
                FaultKind::CutOff,
                format!(
                    "has the word {} and shares no tile with the next, {result}",
                    input::quote(word)
                ),
            )
        }
        ([_, ..], [] | [_]) => (
            FaultKind::StrayText,
            format!("has {} before its row", input::quote(&prompt.join(" "))),
        ),
        _ => return None,
    };
    Some(Fault::on_line(kind, title.line, detail))
}

/// Labels need no more digits than the count of cells has, unless they are all sparse.
pub(in crate::answers) fn has_outsize_number(cells: &[&str], cols: usize) -> bool {
    let is_digits = |cell: &&&str| cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let lengths = || cells.iter().filter(is_digits).map(|cell| cell.len());
    let Some((shortest, longest)) = lengths().min().zip(lengths().max()) else { return false };
    let usual = 2 * cols.max(2).ilog10() as usize + 2;
    longest > MAX_DIGITS || longest > usual && (longest >= 2 * shortest + 2 || cells.len() == 1)
}
