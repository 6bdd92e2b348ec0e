//! Cutting a program's output into blocks of rows.
//!
//! A passage is a run of lines that have the same number of cells. Its text is taken out, and what
//! is left is cut where the space between rows is wider than usual. A block that is a row short
//! takes a line beside it, if that is a row with a prompt, a remark or a blank hole.

use super::form::{self, KnownWords};
use super::row::{Reading, Row};
use crate::verify::rules::Rules;

/// A line that is neither blank nor decoration.
pub(super) struct Printed<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
}

pub(super) struct Block<'a> {
    pub(super) rows: Vec<Row<'a>>,
    pub(super) cols: usize,
    /// A line of it that has other text too.
    pub(super) shared_line: Option<u64>,
}

impl Block<'_> {
    /// Whether most rows have two equal cells side by side, as most rows of a tiling do.
    pub(super) fn looks_tiled(&self) -> bool {
        let sample = &self.rows[..self.rows.len().min(16)];
        2 * sample.iter().filter(|row| form::has_equal_neighbours(&row.cells())).count()
            >= sample.len()
    }
}

/// Calls `take` with each block, in order.
pub(super) fn for_each<'a>(lines: &[Printed<'a>], rules: &Rules, mut take: impl FnMut(Block<'a>)) {
    let (mut next, mut known) = (0, KnownWords::default());
    while next < lines.len() {
        let passage = passage_from(&lines[next..], rules);
        next += passage.len();
        if passage[0].cells().len() < 2 {
            continue;
        }
        let mut held: Option<Block<'a>> = None;
        for piece in pieces(passage, rules, &mut known) {
            let block = completed(piece, lines, rules);
            // A board may have space between its halves, so a short piece goes with the one before.
            held = match held {
                Some(mut upper) if is_short(&block, rules) && continues(&upper, &block, lines) => {
                    upper.rows.extend(block.rows);
                    Some(upper)
                }
                Some(upper) => {
                    take(upper);
                    Some(block)
                }
                None => Some(block),
            };
        }
        held.into_iter().for_each(&mut take);
    }
}

fn is_short(block: &Block<'_>, rules: &Rules) -> bool {
    rules.sizes.rows_for(block.cols).is_some_and(|rows| (block.rows.len() as u64) < rows)
}

fn continues(upper: &Block<'_>, lower: &Block<'_>, lines: &[Printed<'_>]) -> bool {
    let (last, first) = (upper.rows[upper.rows.len() - 1].line, lower.rows[0].line);
    let after = lines.partition_point(|line| line.number <= last);
    upper.cols == lower.cols && lines.get(after).is_none_or(|line| line.number >= first)
}

fn passage_from<'a>(lines: &[Printed<'a>], rules: &Rules) -> Vec<Row<'a>> {
    let natural = |line: &Printed<'a>| Row::natural(line.number, line.text, rules.width);
    let kind = |row: &Row<'_>| (row.reading, row.cells().len());
    let mut passage = vec![natural(&lines[0])];
    let first_kind = kind(&passage[0]);
    let mut since_a_gap = 1;
    for (index, line) in lines.iter().enumerate().skip(1) {
        let (mut row, above) = (natural(line), passage[index - 1]);
        since_a_gap = if row.line > above.line + 1 { 1 } else { since_a_gap + 1 };
        if kind(&row) != first_kind {
            // A row with a blank hole shares tiles with the rows around it.
            let Some(with_blank) = above.with_a_blank(line.number, line.text) else { break };
            let below = lines.get(index + 1).map(natural).filter(|below| kind(below) == first_kind);
            let pairs = |other: Row<'_>| form::upright_pairs(&with_blank.cells(), &other.cells());
            let has_room =
                rules.sizes.rows_for(first_kind.1).is_none_or(|rows| since_a_gap <= rows);
            if !has_room || pairs(above) + below.map_or(0, pairs) < (first_kind.1 / 2).max(1) {
                break;
            }
            row = with_blank;
        }
        passage.push(row);
    }
    passage
}

/// The runs of rows in a passage, without their indices and headings.
fn pieces<'a>(
    passage: Vec<Row<'a>>,
    rules: &Rules,
    known: &mut KnownWords<'a>,
) -> Vec<Vec<Row<'a>>> {
    let gap = |upper: &Row<'_>, lower: &Row<'_>| (lower.line - upper.line).max(1);
    let mut pieces = Vec::new();
    let usual_gap = passage.windows(2).map(|pair| gap(&pair[0], &pair[1])).min().unwrap_or(1);
    for piece in passage.chunk_by(|upper, lower| gap(upper, lower) <= usual_gap) {
        let piece = without_indices(piece.to_vec(), rules);
        let cols = piece[0].cells().len();
        let is_square = rules.sizes.rows_for(cols) == Some(cols as u64);
        let cells_of =
            |index: usize| (piece[index].cells(), piece[index].reading == Reading::Touching);
        let marked: Vec<_> = form::which_are_rows(piece.len(), is_square, known, cells_of)
            .into_iter()
            .zip(&piece)
            .collect();
        for run in marked.split(|(is_row, _)| !is_row).filter(|run| !run.is_empty()) {
            let has_heading = run.len() > 1 && form::is_column_heading(&run[0].1.cells());
            pieces.push(run[usize::from(has_heading)..].iter().map(|(_, row)| **row).collect());
        }
    }
    pieces
}

/// No tiling of three or more rows has a first column that counts up.
fn without_indices<'a>(mut rows: Vec<Row<'a>>, rules: &Rules) -> Vec<Row<'a>> {
    let first = rows[0].cells();
    let index_cells = 1 + usize::from(first[0].eq_ignore_ascii_case("row"));
    let cols = first.len() - index_cells;
    let has_heading = rows.len() > 2 && form::count_up(first[index_cells..].iter().copied());
    let body = &rows[usize::from(has_heading)..];
    let is_telling = body.len() > 2 || body.len() == 2 && !rules.sizes.allows_width(first.len());
    if cols >= 2
        && is_telling
        && form::count_up(body.iter().map(|row| row.cells()[index_cells - 1]))
    {
        rows.drain(..usize::from(has_heading));
        rows.iter_mut().for_each(|row| row.index_cells = index_cells as u8);
    }
    rows
}

/// With the lines just above and below, where those are rows too.
fn completed<'a>(mut rows: Vec<Row<'a>>, lines: &[Printed<'a>], rules: &Rules) -> Block<'a> {
    let (cols, mut shared_line) = (rows[0].cells().len(), None);
    let joins = |row: &Row<'_>, other: &Row<'_>| {
        form::upright_pairs(&row.cells(), &other.cells()) >= cols / 2
    };
    let missing = |rows: &[Row<'_>]| {
        rules.sizes.rows_for(cols).map(|wanted| wanted.saturating_sub(rows.len() as u64))
    };

    // The top row itself may have passed for a row, with a prompt that touches its first label.
    if let [top, second, ..] = rows[..]
        && top.cells().first().is_some_and(|label| !second.cells().contains(label))
        && let Some(row) = second.after_a_prompt(top.line, top.text)
        && form::is_long_word(&top.text[..top.text.len() - row.text.len()])
    {
        (rows[0], shared_line) = (row, Some(row.line));
    }
    let top = rows[0];
    if let Some(above) = lines[..lines.partition_point(|line| line.number < top.line)].last() {
        let prompted =
            top.after_a_prompt(above.number, above.text).filter(|row| match missing(&rows) {
                Some(0) => cols > 2 && joins(row, &top),
                Some(1) => true,
                _ => joins(row, &top),
            });
        let with_blank = || {
            top.with_a_blank(above.number, above.text)
                .filter(|row| missing(&rows) != Some(0) && joins(row, &top))
        };
        shared_line = prompted.map(|row| row.line).or(shared_line);
        let row = prompted.or_else(with_blank);
        rows.splice(..0, row);
    }
    let bottom = rows[rows.len() - 1];
    if let Some(below) = lines.get(lines.partition_point(|line| line.number <= bottom.line))
        && missing(&rows) != Some(0)
        && let Some(row) =
            bottom.before_a_remark(below.number, below.text).filter(|row| joins(row, &bottom))
    {
        shared_line = shared_line.or(Some(row.line));
        rows.push(row);
    }
    Block { rows, cols, shared_line }
}
