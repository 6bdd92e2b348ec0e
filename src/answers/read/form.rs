//! Lines that are known by their form: rules, headings, tiles, and numbers that ran together.

use super::labels::{is_overlong, label_number};
use super::{Reading, integer};
use crate::engine::board::{Cell, is_l};
use crate::engine::format::MAX_DIGITS;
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

/// Whether these head the columns: they count up from 0, 1 or `A`, perhaps as part of a name such as
/// `col3`. No tiling that is three or more wide has such a row.
pub(super) fn is_column_heading(cells: &[&str]) -> bool {
    let place = |cell: &&str| match cell.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(i128::from(letter - b'A')),
        _ => integer(cell.trim_matches(char::is_alphabetic)),
    };
    let mut places = cells.iter().map(place);
    let first = places.next().flatten().filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| (first + 1..).zip(places).all(|(next, found)| found == Some(next)))
}

/// How many cells equal the one below. Every tile has such a pair.
pub(super) fn upright_pairs(upper: &[&str], lower: &[&str]) -> usize {
    upper.iter().zip(lower).filter(|(a, b)| are_same(a, b)).count()
}

/// How many boxes of four cells between two rows have exactly three that are equal.
pub(super) fn tiles_between(upper: &[&str], lower: &[&str]) -> usize {
    let is_tile = |(upper, lower): &(&[&str], &[&str])| {
        are_same(upper[0], upper[1]) != are_same(lower[0], lower[1])
            && are_same(upper[0], lower[0]) != are_same(upper[1], lower[1])
    };
    upper.windows(2).zip(lower.windows(2)).filter(is_tile).count()
}

/// Whether these are one label, however a number is spelt.
fn are_same(a: &str, b: &str) -> bool {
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

/// Whether numbers ran together in a row of a board of `cols` columns. Labels need no more digits
/// than the count of cells has, unless they are all sparse.
pub(super) fn have_run_together(cells: &[&str], cols: usize) -> bool {
    let is_digits = |cell: &&&str| cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let lengths = || cells.iter().filter(is_digits).map(|cell| cell.len());
    let Some((shortest, longest)) = lengths().min().zip(lengths().max()) else { return false };
    let usual = 2 * cols.max(2).ilog10() as usize + 2;
    cells.iter().any(|cell| cell.len() > MAX_DIGITS && is_overlong(cell))
        || longest > usual && (longest >= 2 * shortest + 2 || cells.len() == 1)
}
