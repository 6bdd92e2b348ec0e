//! The form of a row: what tells one from a line of text with as many words.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use super::labels::is_word;
use super::row::is_long_word;
use super::{Reading, canonical, integer};
use crate::engine::board::{Cell, is_l};
use crate::support::input;

/// Whether a line is a code fence, or a rule such as `+---+---+` or `* * * *`.
pub(super) fn is_decoration(text: &str, reading: &Reading) -> bool {
    let is_drawn = |c: char| "-=+|: \x0B".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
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
    upper.iter().zip(lower).filter(|(a, b)| a == b || canonical(a) == canonical(b)).count()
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

#[derive(Clone, Copy)]
struct Look {
    /// Numbers and at most one short mark; or a word twice, side by side.
    is_surely_a_row: bool,
    has_several_words: bool,
    reads_as_prose: bool,
    hash: u64,
}

/// The long words that rows have had so far, which are therefore labels.
pub(super) type KnownWords<'a> = HashSet<&'a str>;

/// Which of `count` lines, that each have the same number of cells, have the form of a row.
///
/// A line does unless it has words. Then it does if a word comes twice side by side, if it shares
/// tiles with a row beside it, if it is a copy of another line, or if its words are like the labels
/// of other rows. `cells_of` gives a line's cells, and whether they touch.
pub(super) fn which_are_rows<'a>(
    count: usize,
    is_square: bool,
    known: &mut KnownWords<'a>,
    cells_of: impl Fn(usize) -> (Vec<&'a str>, bool),
) -> Vec<bool> {
    let mut copies = HashMap::<u64, u32>::default();
    let look_of = |line| {
        let (cells, do_touch) = cells_of(line);
        let words: Vec<_> = cells.iter().filter(|cell| is_word(cell)).collect();
        let reads_as_prose = if do_touch {
            words.len() > 2 && !has_equal_neighbours(&cells)
        } else {
            words.iter().any(|word| is_long_word(word))
        };
        let has_twin_words = cells.windows(2).any(|pair| pair[0] == pair[1] && is_word(pair[0]));
        let is_surely_a_row = has_twin_words || words.len() <= 1 && !reads_as_prose;
        let hash = if is_surely_a_row { 0 } else { copies.hasher().hash_one(&cells) };
        *copies.entry(hash).or_default() += 1;
        Look { is_surely_a_row, has_several_words: words.len() > 1, reads_as_prose, hash }
    };
    let looks: Vec<_> = (0..count).map(look_of).collect();
    let has_word_labels = looks.iter().any(|look| look.is_surely_a_row && look.has_several_words);
    let sure_rows = looks.iter().filter(|look| look.is_surely_a_row).count();
    let shares_tiles = |line: usize| {
        let cells = cells_of(line).0;
        let beside = [line.wrapping_sub(1), line + 1].into_iter();
        let rows = beside.filter(|&other| {
            looks.get(other).is_some_and(|look| look.is_surely_a_row || !look.reads_as_prose)
        });
        // The title `Case 1` often has its 1 above a 1 of a 2x2 grid, by chance and not as a tile.
        let is_chance =
            cells.len() == 2 && is_square && sure_rows >= 2 && looks[line].reads_as_prose;
        !is_chance
            && rows.map(|other| upright_pairs(&cells, &cells_of(other).0)).sum::<usize>()
                >= (cells.len() / 2).max(1)
    };
    let is_row = |(line, look): (usize, &Look)| {
        look.is_surely_a_row
            || has_word_labels && !look.reads_as_prose
            || copies[&look.hash] > 1
            || shares_tiles(line)
    };
    let mut are_rows: Vec<_> = looks.iter().enumerate().map(is_row).collect();
    let long_words = |line: usize| cells_of(line).0.into_iter().filter(|cell| is_long_word(cell));
    let with_prose = || (0..count).filter(|&line| looks[line].reads_as_prose);
    known.extend(with_prose().filter(|&line| are_rows[line]).flat_map(long_words));
    for line in with_prose() {
        are_rows[line] |=
            long_words(line).next().is_some() && long_words(line).all(|word| known.contains(word));
    }
    are_rows
}
