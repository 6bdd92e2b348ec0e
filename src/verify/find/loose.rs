//! All that a program printed: the answer is the last block of lines that has the form of a grid.

use std::io::Read;
use std::ops::Range;

use super::blocks::{self, Block, Printed};
use super::row::{Reading, Row, offset_in};
use super::{PassedOver, form, strict};
use crate::board::Size;
use crate::error::{Error, Result};
use crate::input;
use crate::verify::labels::is_word;
use crate::verify::rules::{Rules, Sizes};
use crate::verify::split::cells;

const MAX_BYTES: usize = 64 << 20;

/// The whole input, decoded.
pub(crate) fn read_all(input: impl Read) -> Result<Vec<u8>> {
    let bytes = input::read_head(&mut input::decode(input)?, MAX_BYTES + 1)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::limit(
            "a program's whole output is searched up to 64 MiB: give only the board",
        ));
    }
    Ok(bytes)
}

/// A program's output without its colour escapes, and with a nested list's rows as lines.
pub(crate) struct Transcript {
    text: String,
    /// The number and place of each line that is not blank.
    lines: Vec<(u32, Range<u32>)>,
}

impl Transcript {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let (mut text, mut lines) = (String::with_capacity(bytes.len()), Vec::new());
        for (number, line) in (1..).zip(input::lines(bytes)) {
            let line = anstream::adapter::strip_str(&input::normalize(line)).to_string();
            // These part an index or a prompt from its row, or one cell from the next.
            let line = line.replace([':', '│', '┃', '║'], " ");
            let parts = match cells::nested_list(&line) {
                Some((_, rows, _)) => rows,
                None => vec![line.as_str()],
            };
            for part in parts.into_iter().filter(|part| input::tokens(part).next().is_some()) {
                lines.push((number, text.len() as u32..(text.len() + part.len()) as u32));
                text += part;
            }
        }
        Self { text, lines }
    }

    fn lines(&self) -> impl Iterator<Item = Printed<'_>> {
        self.lines.iter().map(|(number, span)| Printed {
            number: (*number).into(),
            text: &self.text[span.start as usize..span.end as usize],
        })
    }

    /// The rows of the answer, which all have one number of cells. `None` if there is no grid.
    pub(crate) fn find_grid(
        &self,
        rules: &Rules,
        passed_over: &mut PassedOver,
    ) -> Option<Vec<Row<'_>>> {
        let lines: Vec<_> =
            self.lines().filter(|line| !form::is_decoration(line.text, rules)).collect();
        let mut grids = Vec::new();
        blocks::for_each(&lines, rules, |block| {
            if is_grid(&block, rules) {
                grids.push(block);
            }
        });
        let mut chosen = last_of_the_size(grids, rules);
        if let Sizes::Only(size) = rules.sizes {
            let after = chosen.as_ref().map_or(0, |block| block.rows[block.rows.len() - 1].line);
            let mut later = lines.iter().rev().take_while(|line| line.number > after);
            chosen = later.find_map(|line| on_one_line(line, size)).or(chosen);
        }
        let Block { rows, shared_line, .. } = chosen?;
        let is_row = |number| rows.binary_search_by_key(&number, |row| row.line).is_ok();
        self.lines()
            .filter(|line| !is_row(line.number))
            .for_each(|line| passed_over.add(line.number));
        (passed_over.part_of, passed_over.row_indices) = (shared_line, rows[0].index_cells > 0);
        Some(rows)
    }
}

/// A block with about the right number of rows is a grid whatever it holds. One with another number
/// is a grid that went wrong if it looks tiled, and a log if not.
fn is_grid(block: &Block<'_>, rules: &Rules) -> bool {
    let (rows, cols) = (block.rows.len() as u64, block.cols);
    let sample: Vec<_> = block.rows.iter().take(16).map(|row| Some(row.cells())).collect();
    let is_about_right =
        rules.sizes.rows_for(cols).is_some_and(|wanted| rows > 1 && rows.abs_diff(wanted) <= 1);
    let is_one_word = rows == 1 && block.rows[0].reading == Reading::Touching;
    !strict::is_list(&sample, cols, rules)
        && (is_about_right || block.looks_tiled() && !is_one_word)
}

/// The size is the one asked for, or else the largest. A grid after that which is a column off is
/// taken for a wrong attempt at it.
fn last_of_the_size<'a>(mut grids: Vec<Block<'a>>, rules: &Rules) -> Option<Block<'a>> {
    let is_allowed =
        |block: &&Block<'_>| rules.sizes.allows_width(block.cols) && block.rows.len() > 1;
    let largest = match rules.sizes {
        Sizes::Any => {
            grids.iter().filter(is_allowed).max_by_key(|block| block.cols * block.rows.len())
        }
        _ => grids.iter().filter(is_allowed).max_by_key(|block| block.cols),
    };
    let Some((cols, rows)) = largest.map(|block| (block.cols, block.rows.len())) else {
        return grids
            .into_iter()
            .filter(|block| block.rows.len() > 1)
            .max_by_key(|block| block.cols);
    };
    let is_near = |block: &Block<'_>| {
        block.cols.abs_diff(cols) == 1
            && block.rows.len() > 1
            && block.rows.len().abs_diff(rows) <= 1
            && block.looks_tiled()
    };
    let last = grids.iter().rposition(|block| block.cols == cols || is_near(block))?;
    Some(grids.swap_remove(last))
}

/// A whole board of that size on one line, after any prompt that ends in a word.
fn on_one_line<'a>(line: &Printed<'a>, size: Size) -> Option<Block<'a>> {
    let (text, cols) = (line.text, size.cols() as usize);
    let count = usize::try_from(size.area().cell_count())
        .ok()
        .filter(|&count| count > 1 && count <= text.len())?;
    let last = input::tokens(text).next_back()?;
    let (mut cells, reading): (Vec<_>, _) = match last.chars().count() == count {
        true => (last.split_inclusive(|_| true).collect(), Reading::Touching),
        false => (input::tokens(text).collect(), Reading::Separated),
    };
    let board = cells.split_off(cells.len().checked_sub(count)?);
    let long_words = board.iter().filter(|cell| form::is_long_word(cell)).count();
    if !cells.last().is_none_or(|before| is_word(before))
        || long_words > 0 && count <= 4
        || !form::has_equal_neighbours(&board)
    {
        return None;
    }
    let row = |cells: &[&str]| {
        let span =
            offset_in(text, cells[0])..offset_in(text, cells[cols - 1]) + cells[cols - 1].len();
        Row::new(line.number, &text[span], reading)
    };
    let shared_line = input::tokens(&text[..offset_in(text, board[0])]).next().map(|_| line.number);
    Some(Block { rows: board.chunks(cols).map(row).collect(), cols, shared_line })
}
