//! An input that is only the answer: every line from the first row on belongs to it.
//!
//! Above the first row there may be titles, which are lines of text that lack the form of a row.

use super::form::{self, KnownWords};
use crate::board::Cell;
use crate::format::{Fields, Format, TileMark};
use crate::verify::check::is_l;
use crate::verify::labels::{integer, is_word};
use crate::verify::rules::{Rules, Sizes};
use crate::verify::split::{RowText, cells};

/// Where the first line is a row of numbers, this much is enough to know the rest.
const FEW_BYTES: usize = 16 << 10;

/// Where the answer starts among some lines, and what it is.
pub(crate) struct Start {
    pub(crate) titles: usize,
    /// In each line.
    pub(crate) cells: usize,
    pub(crate) is_list: bool,
}

/// `head` is the first rows of the input, with none that is decoration. There must be one.
pub(crate) fn find_start(head: &[RowText], rules: &Rules) -> Start {
    let mut lines: Vec<_> = head.iter().map(|row| row.text.as_str()).collect();
    let first = cells::natural(lines[0], rules);
    let has_no_title = !first.iter().any(|cell| is_word(cell)) && !form::is_column_heading(&first);
    if has_no_title {
        lines.truncate((FEW_BYTES / lines[0].len()).max(3));
    }
    let count = match rules.format {
        Some(Format::Tiles) => Fields::IdAndCells.number_count(),
        _ => cells_in_a_row(&lines, rules),
    };
    let split: Vec<_> = lines.iter().map(|line| cells::exactly(line, count, rules)).collect();
    let mut titles = if has_no_title { 0 } else { count_titles(&lines, &split, count, rules) };
    // Text that ends in one number is far likelier a message than a 1x1 board.
    if count == 1 && titles > 0 && !matches!(rules.sizes, Sizes::Only(_)) {
        titles = lines.len();
    }
    // A title has a line of its own. Within a list of lists it is a wrong row.
    if let Some(first_row) = head.get(titles) {
        titles = head.partition_point(|row| row.line < first_row.line);
    }
    let is_list = match rules.format {
        Some(format) => format == Format::Tiles,
        None => rules.mark == TileMark::Id && is_list(&split[titles..], count, rules),
    };
    Start { titles, cells: count, is_list }
}

/// As in the last two lines that agree, since titles come first.
fn cells_in_a_row(lines: &[&str], rules: &Rules) -> usize {
    // The list of a 2x2 board has no second line to agree with.
    if let [.., above, last] = lines
        && cells::separated(above).into_iter().any(is_word)
        && let [_id, tile @ ..] = &cells::separated(last)[..]
        && names_an_l(tile)
        && rules.mark == TileMark::Id
    {
        return Fields::IdAndCells.number_count();
    }
    let counts: Vec<_> = lines.iter().map(|line| cells::natural(line, rules).len()).collect();
    let agreed = counts.windows(2).rfind(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    let of_last_two = || match counts[counts.len().saturating_sub(2)..] {
        [upper, lower] if cells::exactly(lines[lines.len() - 2], lower, rules).is_none() => upper,
        _ => counts[counts.len() - 1],
    };
    agreed.unwrap_or_else(of_last_two)
}

fn count_titles(lines: &[&str], split: &[Option<Vec<&str>>], count: usize, rules: &Rules) -> usize {
    let fitting: Vec<_> =
        lines.iter().zip(split).filter_map(|(line, cells)| Some((line, cells.as_ref()?))).collect();
    let cells_of = |index: usize| {
        let (line, cells) = fitting[index];
        (cells.clone(), rules.mark != TileMark::Id && cells::separated(line).len() == 1)
    };
    let is_square = rules.sizes.rows_for(count) == Some(count as u64);
    let mut are_rows =
        form::which_are_rows(fitting.len(), is_square, &mut KnownWords::default(), cells_of)
            .into_iter();
    let is_title = |(line, cells): &(&&str, &Option<Vec<&str>>)| match cells {
        Some(cells) => {
            are_rows.next() == Some(false)
                || form::is_column_heading(cells) && !is_list(split, count, rules)
        }
        None => cells::separated(line).into_iter().any(is_word),
    };
    lines.iter().zip(split).take_while(is_title).count()
}

/// Lines of seven numbers are a list if most of them name an L, or if they are too few for a grid.
pub(super) fn is_list(lines: &[Option<Vec<&str>>], count: usize, rules: &Rules) -> bool {
    let tiles = lines
        .iter()
        .flatten()
        .filter(|cells| cells.len() == count && names_an_l(&cells[1..]))
        .count();
    count == Fields::IdAndCells.number_count()
        && (2 * tiles > lines.len() || lines.len() <= 2 && !rules.sizes.allows_width(count))
}

/// Whether these are the coordinates of a tile.
pub(in crate::verify) fn names_an_l(cells: &[&str]) -> bool {
    let numbers: Option<Vec<_>> =
        cells.iter().take(7).map(|cell| Some(integer(cell)? as u64)).collect();
    let Some(&[a, b, c, d, e, f]) = numbers.as_deref() else { return false };
    is_l([Cell::new(a, b), Cell::new(c, d), Cell::new(e, f)])
}
