//! Words for a line that is not what it should be. These guess at the cause, once the verdict is
//! certain, and never decide it.

use super::fault::counted;
use super::find::strict::{Start, names_an_l};
use super::labels::is_word;
use super::split::{Line, RowText, cells};
use super::{Fault, FaultKind};
use crate::board::Cell;
use crate::format::MAX_DIGITS;
use crate::input;
use crate::remedy::Remedy;

/// For a line that does not have the `cols` cells of that row.
pub(super) fn not_a_row(line: &Line<'_>, row: u64, cols: usize) -> Box<Fault> {
    let text = line.text();
    let tokens = cells::separated(&text);
    let (numbers, is_short) = (counted(tokens.len(), "number"), tokens.len() < cols);
    let words = tokens
        .iter()
        .filter(|token| token.contains(char::is_alphabetic) || token.contains(['`', '~']))
        .count();
    let (kind, detail) = if words > 1 || words > 0 && tokens.len().abs_diff(cols) > 1 {
        (FaultKind::StrayText, format!("is {}, where row {row} should be", line.quoted()))
    } else if is_short && has_outsize_number(&tokens, cols) {
        return run_together(line.number);
    } else if is_short && !line.is_ended {
        (FaultKind::CutOff, format!("has {numbers} of {cols}, and then the input ends"))
    } else if row == 0
        && tokens.len() <= 3
        && is_short
        && !tokens.windows(2).any(|pair| pair[0] == pair[1] && tokens[0] == pair[0])
    {
        (
            FaultKind::StrayText,
            format!("is {}, above rows of {cols} numbers: print only the grid", line.quoted()),
        )
    } else {
        (FaultKind::Ragged, format!("has {numbers}, where row {row} needs {cols}"))
    };
    Fault::on_line(kind, line.number, detail)
}

pub(super) fn after_the_end(line: &Line<'_>) -> Box<Fault> {
    let kind = if line.numbers.is_some() { FaultKind::WrongSize } else { FaultKind::StrayText };
    Fault::on_line(kind, line.number, format!("is {}, after the answer's last line", line.quoted()))
}

pub(super) fn not_a_tile(line: &Line<'_>, count: usize, wanted: usize) -> Box<Fault> {
    let kind = if !line.is_ended && count < wanted { FaultKind::CutOff } else { FaultKind::Ragged };
    Fault::on_line(
        kind,
        line.number,
        format!("is {}, but a tile has {wanted} numbers", line.quoted()),
    )
}

/// A likelier cause than `fault`, from the first rows of the input.
pub(super) fn reword(fault: &mut Fault, head: &[RowText], start: &Start) {
    let (titles, rows) = head.split_at(start.titles);
    if !fault.remedies.is_empty() {
        return;
    }
    let likelier = match fault.kind {
        FaultKind::CutOff => titles.last().and_then(|title| spoilt_row(title, start.cells)),
        FaultKind::WrongSize if names_an_l(&cells::separated(&rows[0].text)) => {
            fault.detail += "; a judge's list of tiles is checked against that judge's input";
            fault.remedies.push(Remedy::Checker);
            None
        }
        FaultKind::Ragged | FaultKind::WrongSize => rows
            .iter()
            .find(|row| has_outsize_number(&cells::separated(&row.text), start.cells))
            .map(|row| run_together(row.line)),
        _ => None,
    };
    if let Some(likelier) = likelier {
        *fault = *likelier;
    }
}

/// Where rows are too few, the last title may have been meant as the first of them.
fn spoilt_row(title: &RowText, cols: usize) -> Option<Box<Fault>> {
    let tokens = cells::separated(&title.text);
    if tokens.len() < cols && !title.text.contains(char::is_alphabetic) {
        let bytes = title.text.as_bytes();
        let line = Line { number: title.line, bytes, numbers: None, is_ended: true };
        return title.text.contains(char::is_numeric).then(|| not_a_row(&line, 0, cols));
    }
    let (prompt, row) = tokens.split_at(tokens.len().checked_sub(cols)?);
    let words: Vec<_> = row.iter().filter(|cell| is_word(cell)).collect();
    let (kind, detail) = match (prompt, &words[..]) {
        ([], [word]) => (
            FaultKind::CutOff,
            format!(
                "has the word {} and shares no tile with the next, so it is taken for a title, \
                 and the rows are too few",
                input::quote(word)
            ),
        ),
        ([_, ..], [] | [_]) => (
            FaultKind::StrayText,
            format!("has {} before its row", input::quote(&prompt.join(" "))),
        ),
        _ => return None,
    };
    Some(Fault::on_line(kind, title.line, detail))
}

pub(super) fn run_together(line: u64) -> Box<Fault> {
    Fault::on_line(
        FaultKind::RunTogether,
        line,
        "has numbers with nothing between them: print a space after each",
    )
}

/// Labels need no more digits than the count of cells has, unless they are all sparse.
fn has_outsize_number(tokens: &[&str], cols: usize) -> bool {
    let is_digits = |token: &&&str| token.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let lengths = || tokens.iter().filter(is_digits).map(|token| token.len());
    let Some((shortest, longest)) = lengths().min().zip(lengths().max()) else { return false };
    let usual = 2 * cols.max(2).ilog10() as usize + 2;
    longest > MAX_DIGITS || longest > usual && (longest >= 2 * shortest + 2 || tokens.len() == 1)
}

/// A fault at the very end of an input with no last line break may be a label that was cut short.
pub(super) fn reword_cut(fault: &mut Fault, (rows, cols): (u64, u64), is_unended: bool) {
    let Some(excerpt) = fault.excerpt.as_ref().filter(|_| is_unended && rows.min(cols) > 1) else {
        return;
    };
    let label = |up: u64, back: u64| excerpt.label(Cell::new(rows - 1 - up, cols - 1 - back));
    let is_longer = |other: &str| {
        label(0, 0).is_some_and(|last| other.len() > last.len() && other.starts_with(last))
    };
    let is_in_corner =
        fault.cells().iter().any(|cell| cell.row + 2 >= rows && cell.col + 2 >= cols);
    if is_in_corner && [label(0, 1), label(1, 0)].into_iter().flatten().any(is_longer) {
        *fault = *Fault::new(FaultKind::CutOff, "the input ends inside its last number");
    }
}
