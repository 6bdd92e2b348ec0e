//! Telling the rows at the head of a text from titles that have as many words.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use crate::answers::read::form::{has_equal_neighbours, upright_pairs};
use crate::answers::read::labels::is_word;
use crate::answers::read::row::is_long_word;

#[derive(Clone, Copy)]
struct Look {
    /// Numbers and at most one short mark; or a word twice, side by side.
    is_surely_a_row: bool,
    has_several_words: bool,
    reads_as_prose: bool,
    hash: u64,
}

/// Which of `count` lines, that each have the same number of cells, have the form of a row.
///
/// A line does unless it has words. Then it does if a word comes twice side by side, if it shares
/// tiles with a row beside it, if it is a copy of another line, or if its words are like the labels
/// of other rows. `cells_of` gives a line's cells, and whether they touch.
pub(super) fn which_are_rows<'a>(
    count: usize,
    wanted_rows: Option<u64>,
    cells_of: &dyn Fn(usize) -> (Vec<&'a str>, bool),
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
        let pairs: usize = rows.map(|other| upright_pairs(&cells, &cells_of(other).0)).sum();
        // One pair may be chance. It makes a row of words only where the board needs another.
        let is_complete = wanted_rows.is_some_and(|wanted| sure_rows as u64 >= wanted);
        let least = if is_complete && looks[line].reads_as_prose { 2 } else { 1 };
        pairs >= (cells.len() / 2).max(least)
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
    let known: HashSet<_> =
        with_prose().filter(|&line| are_rows[line]).flat_map(long_words).collect();
    for line in with_prose() {
        are_rows[line] |=
            long_words(line).next().is_some() && long_words(line).all(|word| known.contains(word));
    }
    are_rows
}
