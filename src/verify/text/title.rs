//! Telling a title, a prompt or column headings from the first row.

use super::{Line, fields};
use crate::input;
use crate::verify::fault::Checked;
use crate::verify::names::{self, is_word};
use crate::verify::{Fault, FaultKind};

/// Whether one row could lie above the other: some tile must be in both.
fn share_a_tile(upper: &[&str], lower: &[&str]) -> bool {
    upper
        .iter()
        .rev()
        .zip(lower.iter().rev())
        .any(|(a, b)| names::canonical(a) == names::canonical(b))
}

/// Words can be labels too, so whether the first line is a title depends on the line below.
pub(super) fn is_title(lines: &[Line<'_>], is_all: bool, width: Option<usize>) -> Checked<bool> {
    let [line, next, ..] = lines else { return Ok(false) };
    let (text, next_text) = (line.text(), next.text());
    let labels = |text| {
        width
            .and_then(|width| fields::columns(text, width))
            .unwrap_or_else(|| fields::separated(text))
    };
    let (upper, lower) = (labels(&text), labels(&next_text));
    let grid_fits_below = is_all && lines.len() - 1 == lower.len() && lower.len() > 1;
    if !upper.iter().any(|token| is_word(token)) {
        let counts_from = |first| {
            (first..).zip(&upper).all(|(number, token)| names::integer(token) == Some(number))
        };
        let is_heading = upper.len() == lower.len() && (counts_from(0) || counts_from(1));
        return Ok(
            is_heading && (grid_fits_below || upper.len() > 2 && upper.len().is_power_of_two())
        );
    }
    // Two lines of prose may share a word, but only a row of tiles has one twice in a row.
    let is_prose = upper.iter().filter(|token| is_word(token)).count() > 1
        && upper.windows(2).all(|pair| pair[0] != pair[1])
        && lines.len() > 2;
    if is_prose || grid_fits_below || lower.len() < 2 || !share_a_tile(&upper, &lower) {
        // A row whose numbers ran into the hole's mark is no title.
        return Ok(grid_fits_below
            || text.contains(char::is_alphabetic)
            || !text.contains(|c: char| c.is_ascii_digit()));
    }
    let before_row = &upper[..upper.len().saturating_sub(lower.len())];
    if before_row.iter().any(|token| is_word(token)) && lower.len().is_power_of_two() {
        let prompt = input::quote(&before_row.join(" "));
        let detail = format!(
            "has {prompt} before its row: print prompts to stderr, or end them with a line break"
        );
        return Err(Fault::on_line(FaultKind::StrayText, line.number, detail).into());
    }
    Ok(false)
}
