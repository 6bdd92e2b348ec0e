//! An input that is only the answer: every line from the first row on belongs to it.
//!
//! Above the first row there may be titles, which are lines of text that lack the form of a row.

use super::look;
use crate::answers::read::labels::is_word;
use crate::answers::read::row::{Row, Split, words};
use crate::answers::read::{Reading, Sizes, TILE_LEN, form};
use crate::engine::format::{Format, TileMark};

/// This much of a text, and three rows more, is enough to know the rest.
const FEW_BYTES: usize = 16 << 10;

/// Where the answer starts among some rows, and what it is.
pub(in crate::answers) struct Start<'a> {
    pub(in crate::answers) titles: usize,
    pub(in crate::answers) cols: usize,
    /// A row that has all its cells, if there is one.
    pub(in crate::answers) model: &'a str,
    pub(in crate::answers) is_list: bool,
}

/// `head` is the first rows of the input, with none that is decoration. There must be one.
pub(in crate::answers) fn find_start<'a>(head: &[Row<'a>], reading: &Reading) -> Start<'a> {
    let first = head[0].cells();
    let has_title = first.iter().any(|cell| is_word(cell)) || form::is_column_heading(&first);
    let mut bytes = 0;
    let within_few_bytes = head
        .iter()
        .take_while(|row| {
            bytes += row.text.len();
            bytes <= FEW_BYTES
        })
        .count();
    let rows = &head[..head.len().min(within_few_bytes + 3)];
    let is_named_a_list = reading.format.map(|format| format == Format::Tiles);
    let cols = if is_named_a_list == Some(true) { TILE_LEN } else { cells_in_a_row(rows, reading) };
    let model = rows.iter().rfind(|row| words(row.text).len() == cols).map_or("", |row| row.text);
    let fitted: Vec<_> = rows.iter().map(|row| row.fitted(cols, model)).collect();
    let mut titles = if has_title { count_titles(rows, &fitted, cols, reading) } else { 0 };
    // Text that ends in one number is far likelier a message than a 1x1 board.
    if cols == 1 && titles > 0 && !matches!(reading.sizes, Sizes::Only(_)) {
        titles = rows.len();
    }
    // A title has a line of its own. Within a list of lists it is a wrong row.
    if let Some(first_row) = head.get(titles) {
        titles = head.partition_point(|row| row.line < first_row.line);
    }
    let looks_a_list = || reading.mark == TileMark::Id && is_list(&fitted[titles..], cols, reading);
    Start { titles, cols, model, is_list: is_named_a_list.unwrap_or_else(looks_a_list) }
}

/// As in the last two rows that agree, since titles come first.
fn cells_in_a_row(rows: &[Row<'_>], reading: &Reading) -> usize {
    let counts: Vec<_> = rows.iter().map(|row| row.cells().len()).collect();
    let agreed = counts.windows(2).rfind(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    let ([.., above, last], &[.., upper, lower]) = (rows, &counts[..]) else { return counts[0] };
    // The list of a 2x2 board has no second line to agree with.
    let is_lone_tile = lower == TILE_LEN
        && reading.mark == TileMark::Id
        && form::names_an_l(&last.cells())
        && words(above.text).into_iter().any(is_word);
    match agreed {
        _ if is_lone_tile => TILE_LEN,
        Some(agreed) => agreed,
        None if above.fitted(lower, last.text).is_some() => lower,
        None => upper,
    }
}

fn count_titles(
    rows: &[Row<'_>],
    fitted: &[Option<Vec<&str>>],
    cols: usize,
    reading: &Reading,
) -> usize {
    let fitting: Vec<_> =
        rows.iter().zip(fitted).filter_map(|(row, cells)| Some((row, cells.as_ref()?))).collect();
    let cells_of =
        |index: usize| (fitting[index].1.clone(), fitting[index].0.split == Split::Touching);
    let mut are_rows =
        look::which_are_rows(fitting.len(), reading.sizes.rows_for(cols), &cells_of).into_iter();
    let is_label = |word: &str| fitting.iter().any(|(_, cells)| cells.contains(&word));
    let is_title = |(row, cells): &(&Row<'_>, &Option<Vec<&str>>)| match cells {
        Some(cells) => {
            are_rows.next() == Some(false)
                || form::is_column_heading(cells) && !is_list(fitted, cols, reading)
        }
        None => {
            let cells = words(row.text);
            let is_twin =
                |pair: &[&str]| pair[0] == pair[1] && is_word(pair[0]) && is_label(pair[0]);
            // Nothing but the board's labels, or one of them twice side by side, is a wrong row.
            let is_wrong_row =
                cells.iter().all(|cell| is_label(cell)) || cells.windows(2).any(is_twin);
            cells.iter().any(|cell| is_word(cell)) && !is_wrong_row
        }
    };
    rows.iter().zip(fitted).take_while(is_title).count()
}

/// Lines of seven numbers are a list if most of them name an L, or if they are too few for a grid.
pub(super) fn is_list(rows: &[Option<Vec<&str>>], cols: usize, reading: &Reading) -> bool {
    let tiles = rows.iter().flatten().filter(|cells| form::names_an_l(cells)).count();
    cols == TILE_LEN
        && (2 * tiles > rows.len() || rows.len() <= 2 && !reading.sizes.allows_width(cols))
}
