//! The form of a row: what tells one from a line of text with as many words.

use super::labels::label_number;
use super::{Reading, integer};
use crate::engine::board::{Cell, is_l};
use crate::support::input;

fn is_drawn(c: char) -> bool {
    "-=+|: ".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c)
}

/// Whether a line is a rule between narrow cells, such as `+--+--+` or `+-+-+`.
pub(super) fn is_narrow_rule(text: &str) -> bool {
    text.chars().all(is_drawn)
        && ["--", "==", "──", "══", "+-+"].iter().any(|rule| text.contains(rule))
        && text.trim().chars().nth(2).is_some()
}

/// Whether a line is a code fence, or a rule such as `+---+---+` or `* * * *`.
pub(super) fn is_decoration(text: &str, reading: &Reading) -> bool {
    let is_ruled = text.chars().all(is_drawn)
        && ["---", "===", "───", "═══"].iter().any(|rule| text.contains(rule));
    let mut signs = text.chars().filter(|&c| !input::is_separator(c));
    let is_one_sign = signs.next().is_some_and(|first| {
        first.is_ascii_punctuation() && signs.clone().nth(1).is_some() && signs.all(|c| c == first)
    });
    let has_a_letter =
        || reading.alphabet.iter().flatten().any(|letter| text.contains(letter.trim()));
    input::is_code_fence(text) || (is_ruled || is_one_sign) && !has_a_letter()
}

/// Whether these count up from 0 or 1, as indices do. Each may be part of a name, such as `row3`.
pub(super) fn count_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = cells.map(|cell| integer(cell.trim_matches(char::is_alphabetic)));
    let first = numbers.next().flatten().filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| (first + 1..).zip(numbers).all(|(next, found)| found == Some(next)))
}

/// No tiling that is three or more wide has such a first row.
pub(super) fn is_column_heading(cells: &[&str]) -> bool {
    cells.len() > 2 && count_up(cells.iter().copied())
}

/// How many cells equal the one below. Every tile has such a pair, so a row has them with the rows
/// above and below it in at least half its columns.
pub(super) fn upright_pairs(upper: &[&str], lower: &[&str]) -> usize {
    upper.iter().zip(lower).filter(|(a, b)| are_same(a, b)).count()
}

/// Whether these are one label, however a number is spelt.
pub(super) fn are_same(a: &str, b: &str) -> bool {
    a == b || a.len() != b.len() && label_number(a).is_some_and(|a| Some(a) == label_number(b))
}

pub(super) fn has_equal_neighbours(cells: &[&str]) -> bool {
    cells.windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether these end in the six coordinates of a tile.
pub(super) fn names_an_l(cells: &[&str]) -> bool {
    let numbers = cells.last_chunk().map(|last| last.map(|cell| Some(integer(cell)? as u64)));
    let Some([Some(a), Some(b), Some(c), Some(d), Some(e), Some(f)]) = numbers else {
        return false;
    };
    cells.len() <= 7 && is_l([Cell::new(a, b), Cell::new(c, d), Cell::new(e, f)])
}
