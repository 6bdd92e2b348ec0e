//! Words for a line that is not what it should be.

use super::TILE_LEN;
use super::form::have_run_together;
use super::labels::is_word;
use super::row::{Row, words};
use crate::answers::fault::{Fault, FaultKind};
use crate::support::quoting::{self, counted};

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
    let (prompt, rest) = cells.split_at(cells.len().saturating_sub(cols));
    let has_prompt = number == 0
        && prompt.iter().any(|cell| is_text(&cell))
        && rest.iter().filter(is_text).count() <= 1;
    let (kind, detail) = if has_prompt {
        (FaultKind::StrayText, format!("has {} before its row", quoting::quote(&prompt.join(" "))))
    } else if texts > 1 || texts > 0 && cells.len().abs_diff(cols) > 1 {
        (FaultKind::StrayText, format!("is {}, where row {number} should be", row.quoted()))
    } else if is_short && have_run_together(&cells, cols) {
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
        format!("has {}, which is not {wanted}", quoting::quote(word)),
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
