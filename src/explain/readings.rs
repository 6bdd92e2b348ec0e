//! The grids that some bytes might be, when nothing is known about how they were written.

use super::grid::Grid;
use crate::board::Size;
use crate::format::{Dtype, Format, MAX_DIGITS, TileMark, npy};
use crate::verify::binary::{self, Array, raw};
use crate::verify::find::loose::Transcript;
use crate::verify::find::{PassedOver, is_decoration, strict};
use crate::verify::labels::{Labels, is_word};
use crate::verify::rules::{Rules, Sizes};
use crate::verify::split::{HEAD_LINES, RowText, cells};

pub(super) struct Reading {
    pub(super) grid: Grid,
    pub(super) format: Format,
    pub(super) dtype: Option<Dtype>,
}

/// The likeliest first.
pub(super) fn of_binary(bytes: &[u8]) -> Vec<Reading> {
    let mut data = bytes;
    if bytes.starts_with(npy::MAGIC) {
        let array = binary::npy::read_header(&mut data).ok();
        return Vec::from_iter(array.and_then(|array| of_array(data, array, Format::Npy)));
    }
    let as_type = |dtype| {
        let rules = Rules { dtype: Some(dtype), ..Rules::default() };
        of_array(bytes, raw::find_array(bytes, Some(bytes.len() as u64), &rules).ok()?, Format::Raw)
    };
    [Dtype::U32, Dtype::U64, Dtype::U16, Dtype::U8].into_iter().filter_map(as_type).collect()
}

fn of_array(data: &[u8], array: Array, format: Format) -> Option<Reading> {
    let Array { size, integer, is_transposed } = array;
    let mut codes = vec![0; data.len() / integer.bytes];
    if codes.len() as u128 != size.area().cell_count() {
        return None;
    }
    integer.widen(data, &mut codes);
    if is_transposed {
        codes = size
            .area()
            .cells()
            .map(|cell| codes[(cell.col * size.rows() + cell.row) as usize])
            .collect();
    }
    let grid = Grid { size, codes, labels: Labels::of_array(integer.is_signed), lines: Vec::new() };
    let dtype = [Dtype::U8, Dtype::U16, Dtype::U32, Dtype::U64]
        .into_iter()
        .find(|dtype| dtype.bytes() == integer.bytes);
    Some(Reading { grid, format, dtype })
}

/// The likeliest first. Each is made only when it is asked for.
pub(super) fn of_text<'a>(
    lines: &'a [RowText],
    bytes: &'a [u8],
    is_loose: bool,
) -> impl Iterator<Item = Reading> + 'a {
    let any = Rules { sizes: Sizes::Any, ..Rules::default() };
    let mut all = vec![any.clone(), Rules { mark: TileMark::Colour, ..any.clone() }];
    all.extend((2..=MAX_DIGITS).map(|width| Rules { width: Some(width), ..any.clone() }));
    let searched = move |rules: Rules| {
        let (transcript, mut passed_over) = (Transcript::new(bytes), PassedOver::default());
        let rows = transcript
            .find_grid(&rules, &mut passed_over)
            .filter(|_| is_loose || passed_over.ranges().is_empty())?;
        Grid::of_rows(rows.iter().map(|row| Some((row.line, row.cells())))).map(text)
    };
    let searches = [Rules::default(), any].into_iter().filter_map(searched);
    let odd = [lines.first(), lines.last()]
        .into_iter()
        .filter_map(|model| with_any_separator(lines, &model?.text))
        .filter(|grid| grid.shown().fault.is_none())
        .map(text);
    let strictly = all.into_iter().filter_map(|rules| strictly(lines, &rules));
    // Under `is_loose` only the search may choose the lines, so the others serve where it finds
    // none.
    let (first, last) = if is_loose { (Some(searches), None) } else { (None, Some(searches)) };
    first.into_iter().flatten().chain(strictly).chain(odd).chain(last.into_iter().flatten())
}

fn text(grid: Grid) -> Reading {
    Reading { grid, format: Format::Text, dtype: None }
}

fn strictly(lines: &[RowText], rules: &Rules) -> Option<Reading> {
    let lines = lines.iter().filter(|row| !is_decoration(&row.text, rules));
    let head: Vec<_> = lines.clone().take(HEAD_LINES).cloned().collect();
    let start = (!head.is_empty()).then(|| strict::find_start(&head, rules))?;
    let rows = lines
        .skip(start.titles)
        .map(|row| Some((row.line, cells::exactly(&row.text, start.cells, rules)?)));
    let grid = Grid::of_rows(rows)?;
    if start.is_list { of_list(grid) } else { Some(text(grid)) }
}

/// `list` has a row for each tile.
fn of_list(list: Grid) -> Option<Reading> {
    let tiles = list.codes.as_chunks::<7>().0;
    let cells =
        || tiles.iter().flat_map(|&[id, a, b, c, d, e, f]| [(id, a, b), (id, c, d), (id, e, f)]);
    let (rows, cols) = (
        cells().map(|cell| cell.1).max()?.checked_add(1)?,
        cells().map(|cell| cell.2).max()?.checked_add(1)?,
    );
    let size =
        Size::new(rows, cols).ok().filter(|size| size.tile_count() <= 2 * tiles.len() as u64)?;
    let mut codes = vec![0; (rows * cols) as usize];
    cells().for_each(|(id, row, col)| codes[(row * cols + col) as usize] = id);
    Some(Reading { grid: Grid { size, codes, ..list }, format: Format::Tiles, dtype: None })
}

/// Parted by whatever parts the first two labels of `model`. The hole's mark may then be any text.
fn with_any_separator(lines: &[RowText], model: &str) -> Option<Grid> {
    let after_first = model.trim_start().trim_start_matches(char::is_alphanumeric);
    let separator = after_first[..after_first.find(char::is_alphanumeric)?].trim();
    let split = |text| -> Vec<&str> {
        match separator {
            "" => str::split_whitespace(text).collect(),
            _ => text.trim().trim_end_matches(separator).split(separator).map(str::trim).collect(),
        }
    };
    let (known, cols) = (split(model), split(model).len());
    Grid::of_rows(lines.iter().map(|RowText { line, text }| {
        let mut cells = split(text);
        if let Some(surplus @ 1..) = cells.len().checked_sub(cols) {
            let mark = cells.iter().position(|cell| is_word(cell) && !known.contains(cell))?;
            cells.drain(mark + 1..cells.len().min(mark + 1 + surplus));
        }
        Some((*line, cells))
    }))
}
