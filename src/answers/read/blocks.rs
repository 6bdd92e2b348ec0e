//! Cutting all that a program printed into blocks of rows.
//!
//! A passage is a run of lines that have the same number of cells. It is cut where the space
//! between rows is wider than usual, and its text is taken out. A block takes a line beside it, if
//! that is a row with a prompt, a remark or a blank hole.

use super::Reading;
use super::form::{self, KnownWords};
use super::labels::is_word;
use super::row::{Row, Split, is_long_word, offset_in, words};
use super::transcript::COLON;
use crate::support::input;

pub(super) struct LineBlock<'a> {
    pub(super) rows: Vec<Row<'a>>,
    pub(super) cols: usize,
}

impl<'a> LineBlock<'a> {
    /// Whether most rows have two equal cells side by side, as most rows of a tiling do.
    pub(super) fn looks_tiled(&self) -> bool {
        let sample = &self.rows[..self.rows.len().min(16)];
        2 * sample.iter().filter(|row| form::has_equal_neighbours(&row.cells())).count()
            >= sample.len()
    }

    /// The rows that it lacks, if it is known how many it needs.
    pub(super) fn missing(&self, reading: &Reading) -> Option<u64> {
        reading.sizes.rows_for(self.cols).map(|rows| rows.saturating_sub(self.rows.len() as u64))
    }

    /// Beside a row that is one cell too long, whole rows look as if each had a blank hole. If they
    /// are the most, this gives the block their width and returns true.
    pub(super) fn narrow_to_most_rows(&mut self) -> bool {
        let is_short = |&&row: &&Row<'a>| Row { blank: None, ..row }.cells().len() + 1 == self.cols;
        let sample = &self.rows[..self.rows.len().min(16)];
        let is_too_wide =
            self.cols > 2 && 2 * sample.iter().filter(is_short).count() > sample.len();
        if is_too_wide {
            self.cols -= 1;
            self.rows.iter_mut().for_each(|row| row.blank = None);
        }
        is_too_wide
    }

    /// The lines above it and those below it.
    pub(super) fn beside<'b>(&self, lines: &'b [Row<'a>]) -> (&'b [Row<'a>], &'b [Row<'a>]) {
        // Rows may share a line, but each has its own place in the transcript.
        let index =
            |row: &Row<'_>| lines.partition_point(|line| line.text.as_ptr() <= row.text.as_ptr());
        (&lines[..index(&self.rows[0]) - 1], &lines[index(&self.rows[self.rows.len() - 1])..])
    }

    /// Whether `words`, from the one next to `row` outward, are text and not more labels.
    pub(super) fn is_text<'w>(
        &self,
        mut words: impl Iterator<Item = &'w str>,
        ends_as_a_prompt: bool,
        row: &Row<'a>,
    ) -> bool {
        let has = |label: &str| {
            self.rows
                .iter()
                .chain([row])
                .any(|row| row.text.contains(label) && row.cells().contains(&label))
        };
        let is_label = |word: &str| match row.split {
            Split::Touching => word.split_inclusive(|_| true).all(has),
            _ => !is_word(word) || has(word),
        };
        let Some(next) = words.next() else { return false };
        let has_a_sign = |word: &str| word.ends_with(|c: char| !c.is_ascii_alphanumeric());
        // Among labels that are words, one more word may as well be a label.
        let least =
            1 + usize::from(row.cells().into_iter().filter(|cell| is_long_word(cell)).count() > 1);
        let telling = [next].into_iter().chain(words).take(8).filter(|word| !is_label(word));
        let weight: usize =
            telling.map(|word| if has_a_sign(word) { 2 } else { is_long_word(word).into() }).sum();
        ends_as_a_prompt || !is_label(next) && weight >= least
    }

    /// The end of `line` as a row like the top one, if a prompt comes before it.
    fn after_a_prompt(&self, model: &Row<'a>, line: &Row<'a>) -> Option<Row<'a>> {
        let text = line.text.trim_end();
        // A log that ends in `(1, 2)` names a cell.
        if text.ends_with(')') && !model.text.contains(')') {
            return None;
        }
        let count = self.cols + usize::from(model.index_cells);
        let start = match model.split {
            Split::Separated => {
                let first = input::tokens(text).rev().nth(count - 1)?;
                // A prompt may touch the first label.
                let words: Vec<_> =
                    model.cells().into_iter().filter(|cell| is_word(cell)).collect();
                let has_numbers =
                    words.len() <= 1 && !words.iter().any(|word| word.get(..1) == first.get(..1));
                let ends_a_prompt = |c: char| {
                    "?>=".contains(c) || c.is_alphabetic() && (has_numbers || !c.is_ascii())
                };
                let label = first.rsplit(ends_a_prompt).next().filter(|label| !label.is_empty());
                offset_in(text, label.unwrap_or(first))
            }
            Split::Touching => text.char_indices().rev().nth(count - 1)?.0,
            Split::Columns(width) => {
                text.char_indices().rev().nth(count.saturating_mul(width) - 1)?.0
            }
        };
        let row = Row { is_partial: true, ..model.alike(line.line, &text[start..]) };
        let prompt = &text[..start];
        let row = Some(row).filter(|row| row.cells().len() == self.cols)?;
        self.is_text(input::tokens(prompt).rev(), ends_as_a_prompt(prompt, &row), &row)
            .then_some(row)
    }

    /// The start of `line` as a row like the bottom one, if a remark comes after it.
    fn before_a_remark(&self, model: &Row<'a>, line: &Row<'a>) -> Option<Row<'a>> {
        let start = offset_in(line.text, input::tokens(line.text).nth(words(model.text).len())?);
        let row = Row { is_partial: true, ..model.alike(line.line, &line.text[..start]) };
        let is_remark = || self.is_text(input::tokens(&line.text[start..]), false, &row);
        (row.cells().len() == self.cols && is_remark()).then_some(row)
    }

    /// Takes the lines just above and below, where those are rows that share tiles with it. If it
    /// `is_sure` to be a board and lacks one row, a row after a prompt need share none.
    fn complete(&mut self, lines: &[Row<'a>], reading: &Reading, is_sure: bool) {
        let cols = self.cols;
        let joins = |row: &Row<'_>, other: &Row<'_>| {
            form::upright_pairs(&row.cells(), &other.cells()) >= cols / 2
        };
        // The top row itself may have passed for a row, with a prompt that touches its first label.
        if let [top, second, ..] = self.rows[..]
            && !top.is_partial
            && top
                .cells()
                .first()
                .is_some_and(|label| is_word(label) && !second.cells().contains(label))
            && let Some(row) = self.after_a_prompt(&second, &top)
        {
            self.rows[0] = row;
        }
        let (above, below) = self.beside(lines);
        let top = self.rows[0];
        // The bottom row comes first, so that its labels are not taken for a prompt.
        let bottom = self.rows[self.rows.len() - 1];
        if let Some(line) =
            below.first().filter(|_| !bottom.is_partial && self.missing(reading) != Some(0))
        {
            self.rows.extend(self.before_a_remark(&bottom, line).filter(|row| joins(row, &bottom)));
        }
        if let Some(line) = above.last().filter(|_| !top.is_partial) {
            let missing = self.missing(reading);
            let prompted = self.after_a_prompt(&top, line).filter(|row| match missing {
                Some(0) => cols > 2 && joins(row, &top),
                _ => is_sure && missing == Some(1) || joins(row, &top),
            });
            let with_blank =
                || top.with_a_blank(line).filter(|row| missing != Some(0) && joins(row, &top));
            self.rows.splice(..0, prompted.or_else(|| with_blank().filter(|_| is_sure)));
        }
    }
}

/// Whether `prompt` ends in a colon or a closing bracket that cannot be `row`'s own punctuation, or
/// in a value such as `k = 3`.
pub(super) fn ends_as_a_prompt(prompt: &str, row: &Row<'_>) -> bool {
    let gap = &prompt[prompt.trim_end_matches(input::is_separator).len()..];
    [COLON, ")"].iter().any(|sign| gap.contains(sign) && !row.text.contains(sign))
        || input::tokens(prompt).nth_back(1) == Some("=")
}

/// The blocks among `lines` in order, and the long words that they have as labels.
pub(super) fn find_all<'a>(
    lines: &[Row<'a>],
    reading: &Reading,
) -> (Vec<LineBlock<'a>>, KnownWords<'a>) {
    let mut blocks = Vec::<LineBlock<'a>>::new();
    let mut next = 0;
    let mut known = KnownWords::default();
    while next < lines.len() {
        let passage = passage_from(&lines[next..], reading);
        let earlier = blocks.len();
        next += passage.len();
        if passage[0].cells().len() < 2 {
            continue;
        }
        for mut block in pieces(&passage, lines, reading, &mut known) {
            block.complete(lines, reading, true);
            // A board may have space between its halves, so a short piece goes with the one before.
            let continues = |upper: &&mut LineBlock<'a>| {
                let is_next = upper
                    .beside(lines)
                    .1
                    .first()
                    .is_none_or(|line| line.line >= block.rows[0].line);
                is_next && upper.cols == block.cols && block.missing(reading) > Some(0)
            };
            match blocks[earlier..].last_mut().filter(continues) {
                Some(upper) => upper.rows.extend(block.rows),
                None => blocks.push(block),
            }
        }
    }
    (blocks, known)
}

fn passage_from<'a>(lines: &[Row<'a>], reading: &Reading) -> Vec<Row<'a>> {
    let kind = |row: &Row<'_>| (row.split, row.cells().len());
    let mut passage = vec![lines[0]];
    let first_kind = kind(&lines[0]);
    let mut since_a_gap = 1;
    for (index, &(mut row)) in lines.iter().enumerate().skip(1) {
        let above = passage[index - 1];
        since_a_gap = if row.line > above.line + 1 { 1 } else { since_a_gap + 1 };
        if kind(&row) != first_kind {
            // A row with a blank hole shares tiles with the rows around it.
            let Some(with_blank) = above.with_a_blank(&row) else { break };
            let below = lines.get(index + 1).filter(|below| kind(below) == first_kind);
            let pairs = |other: &Row<'_>| form::upright_pairs(&with_blank.cells(), &other.cells());
            let has_room =
                reading.sizes.rows_for(first_kind.1).is_none_or(|rows| since_a_gap <= rows);
            if !has_room || pairs(&above) + below.map_or(0, pairs) < (first_kind.1 / 2).max(1) {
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
    passage: &[Row<'a>],
    lines: &[Row<'a>],
    reading: &Reading,
    known: &mut KnownWords<'a>,
) -> Vec<LineBlock<'a>> {
    let gap = |upper: &Row<'_>, lower: &Row<'_>| (lower.line - upper.line).max(1);
    let usual_gap = passage.windows(2).map(|pair| gap(&pair[0], &pair[1])).min().unwrap_or(1);
    let mut pieces = Vec::new();
    for piece in passage.chunk_by(|upper, lower| gap(upper, lower) <= usual_gap) {
        let rows = without_indices(piece.to_vec(), reading);
        let mut piece = LineBlock { cols: rows[0].cells().len(), rows };
        // Rows of words may be known as rows only by the one that follows the prompt.
        piece.complete(lines, reading, false);
        let LineBlock { rows, cols } = piece;
        let is_square = reading.sizes.rows_for(cols) == Some(cols as u64);
        let cells_of = |index: usize| (rows[index].cells(), rows[index].split == Split::Touching);
        let mut are_rows = form::which_are_rows(rows.len(), is_square, known, cells_of).into_iter();
        for run in rows.split(|_| are_rows.next() == Some(false)).filter(|run| !run.is_empty()) {
            let has_heading = run.len() > 1 && form::is_column_heading(&run[0].cells());
            pieces.push(LineBlock { rows: run[usize::from(has_heading)..].to_vec(), cols });
        }
    }
    pieces
}

/// No tiling of three or more rows has a first column that counts up. The number may have a word on
/// either side that every row has, as in `Row 1` or `第 1 行`.
fn without_indices<'a>(mut rows: Vec<Row<'a>>, reading: &Reading) -> Vec<Row<'a>> {
    let (first, last) = (rows[0].cells(), rows[rows.len() - 1].cells());
    let is_name = |at: usize| {
        let is_in_all = || rows[1..].iter().all(|row| row.cells().get(at) == last.get(at));
        last.get(at).is_some_and(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
            && is_in_all()
    };
    let number_at = usize::from(is_name(0));
    let index_cells =
        number_at + 1 + usize::from(number_at == 1 && is_name(2) && !last[2].is_ascii());
    let has_heading = rows.len() > 2 && form::count_up(first.iter().skip(index_cells).copied());
    let body = &rows[usize::from(has_heading)..];
    let is_telling = body.len() > 2 || body.len() == 2 && !reading.sizes.allows_width(first.len());
    if first.len() >= index_cells + 2
        && is_telling
        && form::count_up(body.iter().map(|row| row.cells()[number_at]))
    {
        rows.drain(..usize::from(has_heading));
        rows.iter_mut().for_each(|row| row.index_cells = index_cells as u8);
    }
    rows
}
