//! The lines that name tiles, among any words.

use foldhash::HashSet;

use super::transcript::Printed;
use crate::answers::read::{TILE_LEN, form, integer};

/// The lines that name an L, and those that are worded like one of them. If none names an L, all
/// that have a tile's count of numbers.
pub(super) fn find<'a>(printed: &'a [Printed<'_>]) -> (Vec<&'a Printed<'a>>, usize) {
    let mut lines: Vec<_> =
        printed.iter().filter(|line| numbers_in(&line.text).is_some()).collect();
    let names_an_l = |line: &&&Printed<'_>| {
        numbers_in(&line.text).is_some_and(|numbers| form::names_an_l(&numbers))
    };
    let wordings: HashSet<_> =
        lines.iter().filter(names_an_l).map(|line| wording(&line.text)).collect();
    let ls = lines.iter().filter(names_an_l).count();
    if ls > 0 {
        lines.retain(|line| wordings.contains(&wording(&line.text)));
    }
    (lines, ls)
}

/// The line's whole numbers, if they are the six or seven of a tile. Digits that end a word, as in
/// `r1`, are part of that. Among words and more numbers, they are any six that name an L.
pub(super) fn numbers_in(text: &str) -> Option<Vec<&str>> {
    let words = text.split(|c: char| !(c.is_ascii_alphanumeric() || "-._".contains(c)));
    let numbers =
        words.map(|word| word.trim_end_matches(['.', '-'])).filter(|word| integer(word).is_some());
    let numbers: Vec<_> = numbers.take(4 * TILE_LEN).collect();
    let has_words = text.contains(|c: char| c.is_alphabetic() || c == '(');
    let among_more = numbers.windows(6).rfind(|six| has_words && form::names_an_l(six));
    match numbers.len() {
        6 | 7 if form::names_an_l(&numbers) || among_more.is_none() => Some(numbers),
        _ => among_more.map(<[_]>::to_vec),
    }
}

/// The letters of a line, without its numbers, signs and spacing.
fn wording(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).take(200).collect()
}
