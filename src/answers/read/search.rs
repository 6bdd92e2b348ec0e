//! All that a program printed: the answer is its last grid, or else its lines that name tiles.

use super::blocks::{self, LineBlock};
use super::form::{self, KnownWords};
use super::labels::is_word;
use super::row::{Row, Split, is_long_word, offset_in};
use super::transcript::COLON;
use super::{Reading, Sizes, integer, titles};
use crate::engine::board::Size;
use crate::support::input;

/// The grid that is the answer. Where no size is given, it may have a smaller one before it in the
/// list: that was printed later, and might as well be meant.
pub(super) fn grids<'a>(lines: &[Row<'a>], reading: &Reading) -> Vec<LineBlock<'a>> {
    let (mut blocks, known) = blocks::find_all(lines, reading);
    let mut chosen = match last_of_the_size(&blocks, reading) {
        Some(last) => {
            let end = blocks[last].rows[blocks[last].rows.len() - 1].line;
            let is_later = |block: &LineBlock<'_>| {
                block.rows[0].line > end && is_another_board(block, reading)
            };
            let later = blocks.drain(last + 1..).rfind(is_later);
            Vec::from_iter(later.into_iter().chain(blocks.pop()))
        }
        None => Vec::new(),
    };
    if let Sizes::Only(size) = reading.sizes {
        let later = chosen.last().map_or(lines, |block| block.beside(lines).1);
        if let Some(block) = later.iter().rev().find_map(|line| on_one_line(line, size)) {
            return vec![block];
        }
    }
    for block in &mut chosen {
        let found = block.rows.len();
        take_spoilt_rows(block, lines, reading, &known);
        if block.narrow_to_most_rows() || block.rows.len() > found {
            // A row just taken may be a whole one, which a long row beyond it had claimed.
            take_spoilt_rows(block, lines, reading, &known);
            take_rest_of_a_ragged_board(block, lines);
        }
    }
    chosen
}

fn is_about_right(block: &LineBlock<'_>, reading: &Reading) -> Option<bool> {
    let rows = block.rows.len() as u64;
    reading.sizes.rows_for(block.cols).map(|wanted| rows > 1 && rows.abs_diff(wanted) <= 1)
}

fn is_list(block: &LineBlock<'_>, reading: &Reading) -> bool {
    let sample: Vec<_> = block.rows.iter().take(16).map(|row| Some(row.cells())).collect();
    titles::is_list(&sample, block.cols, reading)
}

/// A block with about the right number of rows is a grid whatever it holds. One with another number
/// is a grid that went wrong if it looks tiled, and a log if not.
fn is_grid(block: &LineBlock<'_>, reading: &Reading) -> bool {
    let is_one_word = block.rows.len() == 1 && block.rows[0].split == Split::Touching;
    !is_list(block, reading)
        && (is_about_right(block, reading) == Some(true) || block.looks_tiled() && !is_one_word)
}

fn is_another_board(block: &LineBlock<'_>, reading: &Reading) -> bool {
    let [upper, lower, ..] = &block.rows[..] else { return false };
    let has_tiles =
        block.looks_tiled() || 2 * form::upright_pairs(&upper.cells(), &lower.cells()) > block.cols;
    !matches!(reading.sizes, Sizes::Only(_))
        && reading.sizes.allows_width(block.cols)
        && is_about_right(block, reading) != Some(false)
        && has_tiles
        && !is_list(block, reading)
}

/// The size is the one asked for, or else the largest. A block after that which is a row or a
/// column off is taken for a wrong attempt at it.
fn last_of_the_size(blocks: &[LineBlock<'_>], reading: &Reading) -> Option<usize> {
    let extent = |block: &LineBlock<'_>| {
        block.cols * if reading.sizes == Sizes::Any { block.rows.len() } else { 1 }
    };
    let grids = || {
        blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.rows.len() > 1 && is_grid(block, reading))
    };
    let allowed = grids().filter(|(_, block)| reading.sizes.allows_width(block.cols));
    let Some((_, largest)) = allowed.max_by_key(|(_, block)| extent(block)) else {
        return grids().max_by_key(|(_, block)| block.cols).map(|(index, _)| index);
    };
    blocks.iter().rposition(|block| {
        let is_as_high = block.rows.len() > 1 && block.rows.len().abs_diff(largest.rows.len()) <= 1;
        match block.cols.abs_diff(largest.cols) {
            0 => is_grid(block, reading) || is_as_high && !is_list(block, reading),
            1 => is_as_high && block.looks_tiled() && is_grid(block, reading),
            _ => false,
        }
    })
}

/// Adds the rows that adjoin the block and are a cell or so off, so that a part of a broken board is
/// not taken for a whole one.
fn take_spoilt_rows<'a>(
    block: &mut LineBlock<'a>,
    lines: &[Row<'a>],
    reading: &Reading,
    known: &KnownWords<'_>,
) {
    // A list of lists is one board, whatever its rows hold.
    let (above, below) = block.beside(lines);
    let lines_of_edges = [0, block.rows.len() - 1].map(|at| block.rows[at].line);
    let upper = &above[above.partition_point(|row| row.line < lines_of_edges[0])..];
    let lower = &below[..below.partition_point(|row| row.line <= lines_of_edges[1])];
    block.rows.splice(..0, upper.iter().copied());
    block.rows.extend(lower);

    let missing = block.missing(reading);
    if missing == Some(0) && matches!(reading.sizes, Sizes::Only(_)) {
        return;
    }
    let (above, below) = block.beside(lines);
    let upper = spoilt_rows(block.rows.iter(), above.iter().rev(), missing, known);
    let lower = spoilt_rows(block.rows.iter().rev(), below.iter(), missing, known);
    block.rows.splice(..0, upper.into_iter().rev());
    block.rows.extend(lower);
}

/// Adds the rows beyond a ragged one, or the tiles that the block's edge cuts would get the blame.
fn take_rest_of_a_ragged_board<'a>(block: &mut LineBlock<'a>, lines: &[Row<'a>]) {
    let cols = block.cols;
    if block.rows.iter().all(|row| row.cells().len() == cols) {
        return;
    }
    let is_row = |row: &&Row<'a>| {
        let cells = row.cells();
        cells.len() == cols && form::has_equal_neighbours(&cells)
    };
    let (above, below) = block.beside(lines);
    let upper = &above[above.len() - above.iter().rev().take_while(is_row).count()..];
    block.rows.splice(..0, upper.iter().copied());
    block.rows.extend(below.iter().take_while(is_row));
}

/// The lines `outward` from one edge of a block, whose rows go `inward`, that were meant as rows.
///
/// A block that is short takes the next. Any other takes lines only from the second on, as one may
/// be the echo of the input, unless that one has the rest of a tile that would pass for the hole.
fn spoilt_rows<'a: 'b, 'b>(
    mut inward: impl Iterator<Item = &'b Row<'a>>,
    outward: impl Iterator<Item = &'b Row<'a>>,
    missing: Option<u64>,
    known: &KnownWords<'_>,
) -> Vec<Row<'a>> {
    let Some(&edge) = inward.next() else { return Vec::new() };
    let next = inward.next().unwrap_or(&edge);
    let labels = edge.cells();
    let next_labels = next.cells();
    let gap = edge.line.abs_diff(next.line).max(1);
    let is_alone = |&at: &usize| {
        let beside = [labels.get(at.wrapping_sub(1)), labels.get(at + 1), next_labels.get(at)];
        missing.is_none() && !beside.contains(&labels.get(at)) && !["0", "-1"].contains(&labels[at])
    };
    let alone = (0..labels.len()).find(is_alone).map(|at| labels[at]);
    let is_short = missing > Some(0);
    let mut run = Vec::new();
    let mut inner = edge;
    let like_the_edge = |line: &Row<'a>| match line.split {
        Split::Touching => edge.alike(line.line, line.text),
        _ => Row { index_cells: edge.index_cells, ..*line },
    };
    for row in outward.map(like_the_edge) {
        let (mut cells, mut words): (Vec<_>, Vec<_>) =
            row.cells().into_iter().partition(|cell| !is_long_word(cell) || known.contains(cell));
        if (edge.split, row.split) == (Split::Touching, Split::Separated) {
            // Its labels touch too, and so are one of its words.
            words = row.cells();
            let twins =
                |cells: &Vec<&str>| cells.windows(2).filter(|pair| pair[0] == pair[1]).count();
            cells = words
                .iter()
                .map(|word| edge.alike(row.line, word).cells())
                .max_by_key(twins)
                .unwrap_or_default();
        } else if let ([word], None) = (&words[..], missing) {
            // With no size to go by, the one word of a row of labels is the hole's mark.
            let is_label = |cell: &&str| labels.contains(cell) || next_labels.contains(cell);
            let is_a_log = cells.iter().any(|cell| ["0", "-1"].contains(cell))
                || row.cells()[0] == *word && !cells.iter().all(is_label);
            let has_room = (cells.len()..=cells.len() + 2).contains(&labels.len());
            if !is_a_log && has_room && form::has_equal_neighbours(&cells) {
                cells.append(&mut words);
            }
        }
        // Only the outermost row may have a prompt or a remark.
        if row.line.abs_diff(inner.line) > gap
            || !words.is_empty() && run.is_empty() && alone.is_none()
        {
            break;
        }
        run.push(row);
        let is_full_row = |row: &Row<'_>| row.cells().len() == labels.len();
        let is_near = cells.len().abs_diff(labels.len()) <= 1
            && (missing != Some(0) || is_full_row(&row) || run.len() > 1 && is_full_row(&inner));
        let has_tiles = form::has_equal_neighbours(&cells)
            || cells.len() > 1 && cells.iter().take(4).any(|cell| inner.cells().contains(cell));
        let ran_together = row.split == Split::Separated
            && words.is_empty()
            && matches!(cells[..], [cell] if !is_word(cell) && integer(cell).is_none());
        if ran_together
            || is_near
                && (is_short
                    || has_tiles && run.len() > 1
                    || alone.is_some_and(|alone| cells.contains(&alone)))
        {
            return run;
        } else if !words.is_empty() {
            break;
        }
        inner = row;
    }
    Vec::new()
}

/// A whole board of that size on one line, after any prompt.
fn on_one_line<'a>(line: &Row<'a>, size: Size) -> Option<LineBlock<'a>> {
    let text = line.text;
    let cols = size.cols() as usize;
    let count = usize::try_from(size.area().cell_count())
        .ok()
        .filter(|&count| count > 1 && count <= text.len())?;
    let last = input::tokens(text).next_back()?;
    let (mut cells, split): (Vec<_>, _) = if last.chars().count() == count {
        (last.split_inclusive(|_| true).collect(), Split::Touching)
    } else {
        (input::tokens(text).collect(), Split::Separated)
    };
    let board = cells.split_off(cells.len().checked_sub(count)?);
    let is_prose = count <= 4 && board.iter().any(|cell| is_long_word(cell))
        || text[offset_in(text, board[0])..offset_in(text, last)].contains(COLON);
    let row = |cells: &[&str]| {
        let span =
            offset_in(text, cells[0])..offset_in(text, cells[cols - 1]) + cells[cols - 1].len();
        Row::new(line.line, &text[span], split)
    };
    let mut block = LineBlock { rows: board.chunks(cols).map(row).collect(), cols };
    let prompt = &text[..offset_in(text, board[0])];
    let top = block.rows[0];
    block.rows[0].is_partial = input::tokens(prompt).next().is_some();
    let is_prompt =
        || block.is_text(input::tokens(prompt).rev(), blocks::ends_as_a_prompt(prompt, &top), &top);
    (!is_prose && form::has_equal_neighbours(&board) && (!block.rows[0].is_partial || is_prompt()))
        .then_some(block)
}

/// The line's whole numbers, if they are the six or seven of a tile. Digits that end a word, as in
/// `r1`, are part of that.
pub(super) fn tile_in(text: &str) -> Option<Vec<&str>> {
    let words = text.split(|c: char| !(c.is_ascii_alphanumeric() || "-._".contains(c)));
    let numbers =
        words.map(|word| word.trim_end_matches(['.', '-'])).filter(|word| integer(word).is_some());
    Some(numbers.take(titles::TILE_LEN + 1).collect::<Vec<_>>())
        .filter(|numbers| matches!(numbers.len(), 6 | 7))
}
