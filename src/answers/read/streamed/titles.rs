//! An input that is only the answer: every line from the first row on belongs to it.
//!
//! Above the first row there may be titles, which are lines that have a word and are no row.

use crate::answers::read::is_row::RowRule;
use crate::answers::read::labels::is_word;
use crate::answers::read::row::{Row, words};
use crate::answers::read::{Reading, Sizes, TILE_LEN, form};
use crate::engine::format::{Format, TileMark};

/// This much of a text, and three rows more, is enough to know the rest. Lines of plain numbers are
/// no titles, so fewer of those will do.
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
            let is_plain =
                row.text.bytes().all(|byte| byte.is_ascii_digit() || b" ,\t".contains(&byte));
            bytes += if is_plain { 8 * row.text.len() } else { row.text.len() };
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
    let is_of_tiles = is_list(fitted, cols, reading) || reading.format == Some(Format::Tiles);
    let is_title = |&at: &usize| {
        let (row, cells) = (&rows[at], rows[at].cells());
        // The next row may be the only one that shares its labels.
        let mut rule = RowRule::new(cols, row.split);
        let below = || fitted[at + 1..].iter().map_while(Option::as_ref);
        let shares_a_tile = |next: &&Vec<&str>| form::upright_pairs(&cells, next) > 0;
        below()
            .skip(1)
            .chain(below().take(1).filter(shares_a_tile))
            .for_each(|row| rule.learn(row));
        // A line with a row's count of cells is a row if the board would be too short without it.
        let is_needed = || {
            let is_short = |wanted| (below().count() as u64) < wanted;
            let wanted = reading.sizes.rows_for(cols);
            let is_joined = below().take(1).any(|next| shares_a_tile(&next));
            (fitted[at].is_some() || is_joined)
                && rule.are_mostly_labels(&cells)
                && wanted.map_or(is_joined, is_short)
        };
        let is_heading = cols > 2 && cells.len() == cols && form::is_column_heading(&cells);
        match cells.iter().filter(|cell| is_word(cell)).count() {
            words if is_of_tiles => words > 0 && cells.len() - words < TILE_LEN - 1,
            words => is_heading || words > 0 && !rule.is_row(row.text) && !is_needed(),
        }
    };
    (0..rows.len()).take_while(is_title).count()
}

/// Lines of seven numbers are a list if most of them name an L, or if they are too few for a grid.
fn is_list(rows: &[Option<Vec<&str>>], cols: usize, reading: &Reading) -> bool {
    let tiles = rows.iter().flatten().filter(|cells| form::names_an_l(cells)).count();
    cols == TILE_LEN
        && (2 * tiles > rows.len() || rows.len() <= 2 && !reading.sizes.allows_width(cols))
}
