//! The runs of lines that could be a board. Nothing here judges one: a needless proposal costs only
//! time, so the tests that leave some out are those that every tiling passes.

use std::ops::Range;

use super::names::{self, Name, split_after_words};
use super::transcript::Line;
use crate::answers::read::form::{self, are_same};
use crate::answers::read::labels::is_word;
use crate::answers::read::row::{Row, Split, is_long_word, loose_words, offset_in};
use crate::answers::read::{MAX_SIDE, Reading, Sizes};
use crate::engine::board::Size;
use crate::support::input;

/// How the rows of a board are printed.
#[derive(Clone)]
pub(super) struct Pattern<'a> {
    pub(super) split: Split,
    pub(super) cols: usize,
    /// The name of the last row, if rows have names.
    pub(super) name: Option<Name<'a>>,
}

/// Some lines, and which part of each is a row.
pub(super) struct Proposal<'a> {
    pub(super) pattern: Pattern<'a>,
    /// Among all the lines. A board that stands on one has all its rows in `on_one_line`.
    pub(super) lines: Range<usize>,
    on_one_line: Vec<&'a str>,
    /// What stands before the first row and its name, and that row.
    pub(super) prompt: &'a str,
    top: &'a str,
    /// The last row, and what stands after it.
    bottom: &'a str,
    pub(super) remark: &'a str,
    /// A row that has all its cells, beside which a blank hole shows.
    pub(super) model: &'a str,
}

impl<'a> Proposal<'a> {
    pub(super) fn height(&self) -> usize {
        self.lines.len().max(self.on_one_line.len())
    }

    pub(super) fn is_on_one_line(&self) -> bool {
        !self.on_one_line.is_empty()
    }

    /// `None` if its line lacks the name that it should have.
    pub(super) fn row(&self, lines: &[Line<'a>], index: usize) -> Option<Row<'a>> {
        let line = lines[self.lines.start + index.min(self.lines.len() - 1)];
        let rows_below = self.height() - 1 - index;
        let text = match self.on_one_line.get(index) {
            Some(text) => text,
            None if index == 0 => self.top,
            None if rows_below == 0 => self.bottom,
            None => self.pattern.after_name(line.text, rows_below)?,
        };
        Some(Row::new(line.number, text, self.pattern.split))
    }

    pub(super) fn cells(&self, lines: &[Line<'a>], index: usize) -> Option<Vec<&'a str>> {
        self.row(lines, index)?.fitted_loosely(self.pattern.cols, self.model)
    }
}

impl Pattern<'_> {
    /// A line without the name of the row that has so many below it.
    fn after_name<'t>(&self, text: &'t str, rows_below: usize) -> Option<&'t str> {
        let Some(name) = &self.name else { return Some(text) };
        let (number, rest) = name.strip_from_start(text)?;
        (number.checked_add(rows_below as u64) == Some(name.number)).then_some(rest)
    }

    fn cells<'t>(&self, text: &'t str) -> Vec<&'t str> {
        Row::new(0, text, self.split).cells()
    }

    /// Where the last `count` cells of a line start.
    fn start_of_last(&self, text: &str, count: usize) -> Option<usize> {
        let from_the_end =
            |text: &str, chars: usize| Some(text.char_indices().nth_back(chars - 1)?.0);
        match self.split {
            Split::Touching => from_the_end(text.trim_end_matches(input::is_separator), count),
            Split::Columns(width) => from_the_end(text.trim_end(), count.saturating_mul(width)),
            _ => Some(offset_in(text, loose_words(text).nth_back(count - 1)?)),
        }
    }
}

/// The proposals whose last row is on the line of index `end`, but for those of a width that
/// `is_ruled_out`. Any long look at the lines above is taken from `bytes_left`.
pub(super) fn ending_at<'a>(
    lines: &[Line<'a>],
    end: usize,
    reading: &Reading,
    is_ruled_out: &dyn Fn(usize) -> bool,
    bytes_left: &mut usize,
) -> Vec<Proposal<'a>> {
    let mut proposals = Vec::new();
    if let Sizes::Only(size) = reading.sizes {
        proposals.extend(on_one_line(lines[end].text, end, size));
    }
    if end == 0 {
        return proposals;
    }
    let (above, last) = (lines[end - 1].text, lines[end].text);
    for mut pattern in patterns(above, last, reading) {
        let Some(body) = pattern.after_name(last, 0) else { continue };
        // The line above may be the first, with a prompt before its name.
        let upper = pattern.cells(pattern.after_name(above, 1).unwrap_or(above));
        let lower = pattern.cells(body);
        for cols in widths(upper.len(), lower.len(), reading).filter(|&cols| !is_ruled_out(cols)) {
            pattern.cols = cols;
            let Some((bottom, remark)) = without_a_remark(body, &lower, &pattern) else { continue };
            if !could_end_a_tiling(above, &lower[..cols.min(lower.len())], &upper) {
                continue;
            }
            for height in heights(&lines[..=end], &pattern, bottom, reading, bytes_left) {
                let first = end + 1 - height;
                let second = if height == 2 {
                    Some(bottom)
                } else {
                    pattern.after_name(lines[first + 1].text, height - 2)
                };
                let Some(second) = second else { continue };
                for (prompt, top) in tops(lines[first].text, height, second, &pattern) {
                    let is_whole = |row: &&str| pattern.cells(row).len() == cols;
                    let model = [second, bottom, top].into_iter().find(is_whole).unwrap_or(second);
                    proposals.push(Proposal {
                        pattern: pattern.clone(),
                        lines: first..end + 1,
                        on_one_line: Vec::new(),
                        prompt,
                        top,
                        bottom,
                        remark,
                        model,
                    });
                }
            }
        }
    }
    proposals
}

/// Each way to split the last line, with each name that it may have. Their widths are not yet set.
fn patterns<'a>(above: &str, last: &'a str, reading: &Reading) -> Vec<Pattern<'a>> {
    let follows_above = |name: &Name<'_>| {
        name.number
            .checked_sub(1)
            .is_some_and(|number| above.contains(itoa::Buffer::new().format(number)))
    };
    let names = (1..=names::MAX_WORDS).filter_map(|len| Name::of(last, len)).filter(follows_above);
    // A bare number is likelier a label than a name, and any other name likelier a name.
    let (bare, worded): (Vec<_>, Vec<_>) = names.partition(Name::is_bare);
    let mut patterns = Vec::new();
    for name in worded.into_iter().map(Some).chain([None]).chain(bare.into_iter().map(Some)) {
        let splits = reading
            .width
            .map(Split::Columns)
            .into_iter()
            .chain([Split::SeparatedOrColons, Split::Touching]);
        patterns.extend(splits.map(|split| Pattern { split, cols: 0, name: name.clone() }));
    }
    patterns
}

/// The last row may have a blank hole or a remark, and if the one above is the first, that may have
/// a prompt too. Two rows make a square of width 2.
fn widths(upper: usize, lower: usize, reading: &Reading) -> impl Iterator<Item = usize> {
    let mut widths = match reading.sizes {
        Sizes::Only(size) => vec![size.cols().try_into().unwrap_or(0)],
        _ => {
            let mut widths = vec![lower];
            for width in [upper, lower + 1, 2] {
                if !widths.contains(&width) {
                    widths.push(width);
                }
            }
            widths
        }
    };
    widths.retain(|&cols| {
        (2..=MAX_SIDE).contains(&cols) && cols <= lower + 1 && reading.sizes.allows_width(cols)
    });
    widths.into_iter()
}

/// The last row and its remark, from a line that has `cells`.
fn without_a_remark<'t>(
    text: &'t str,
    cells: &[&str],
    pattern: &Pattern<'_>,
) -> Option<(&'t str, &'t str)> {
    if cells.len() <= pattern.cols {
        return Some((text, ""));
    }
    let last = cells[pattern.cols - 1];
    let (row, remark) = text.split_at(offset_in(text, last) + last.len());
    remark.starts_with(|c: char| c == ':' || input::is_separator(c)).then_some((row, remark))
}

/// Some tile lies wholly in a tiling's last two rows. So one of them has a label twice side by
/// side, and the line above has a label of the last row.
fn could_end_a_tiling(above: &str, lower: &[&str], upper: &[&str]) -> bool {
    // A prompt may touch the first label.
    let has_twins = |cells: &[&str]| {
        cells.windows(2).any(|pair| {
            are_same(pair[0], pair[1]) || !pair[1].is_empty() && pair[0].ends_with(pair[1])
        })
    };
    let is_above = |cell: &&str| {
        above.contains(cell) || upper.iter().take(8).any(|other| are_same(cell, other))
    };
    (has_twins(lower) || has_twins(upper)) && lower.iter().take(4).any(is_above)
}

/// How many of `lines`, from the last, a board may take.
fn heights(
    lines: &[Line<'_>],
    pattern: &Pattern<'_>,
    bottom: &str,
    reading: &Reading,
    bytes_left: &mut usize,
) -> Vec<usize> {
    let by_names = pattern.name.as_ref().map(|name| [name.number.saturating_add(1), name.number]);
    let mut heights: Vec<u64> = match (reading.sizes.rows_for(pattern.cols), by_names) {
        (Some(rows), Some(named)) => named.into_iter().filter(|&height| height == rows).collect(),
        (Some(rows), None) => vec![rows],
        (None, Some(named)) => named.into(),
        (None, None) => heights_of_runs(lines, pattern, bottom, bytes_left),
    };
    // The first column of two rows may count up by chance.
    let least = if reading.sizes == Sizes::Any && pattern.name.as_ref().is_some_and(Name::is_bare) {
        3
    } else {
        2
    };
    heights.retain(|height| (least..=lines.len() as u64).contains(height));
    heights.into_iter().map(|height| height as usize).collect()
}

/// With no size to go by, a board may start wherever the line above does not plainly go on with it.
/// The first such places are enough, as a board has few.
fn heights_of_runs(
    lines: &[Line<'_>],
    pattern: &Pattern<'_>,
    bottom: &str,
    bytes_left: &mut usize,
) -> Vec<u64> {
    const MOST_STARTS: usize = 8;
    let cols = pattern.cols;
    let mut lower = pattern.cells(bottom);
    let mut starts = Vec::new();
    let mut height = 1;
    for pair in lines.windows(2).rev() {
        let upper = pattern.cells(pair[0].text);
        if upper.len() != cols && upper.len() + 1 != cols {
            break;
        }
        let is_labels = upper.iter().filter(|cell| is_word(cell)).count() <= 1
            && !upper.iter().any(|cell| is_long_word(cell))
            && !form::is_column_heading(&upper);
        let goes_on = is_labels
            || form::has_equal_neighbours(&upper)
            || 2 * form::upright_pairs(&upper, &lower) > cols;
        if upper.len() != cols || !goes_on || pair[1].gap > lines[lines.len() - 1].gap.max(1) {
            starts.push(height);
        }
        if starts.len() == MOST_STARTS {
            break;
        }
        lower = upper;
        height += 1;
        if height > MOST_STARTS as u64 {
            *bytes_left = bytes_left.saturating_sub(pair[0].text.len());
        }
    }
    // The line above the run may be a row after a prompt, and its own first line a title.
    let mut heights = vec![height + 1, height, height - 1];
    starts.retain(|start| !heights.contains(start));
    heights.extend(starts.into_iter().rev());
    heights
}

/// Each way to cut a line into a prompt and the first of `height` rows, which is above `second`.
fn tops<'t>(
    text: &'t str,
    height: usize,
    second: &str,
    pattern: &Pattern<'_>,
) -> Vec<(&'t str, &'t str)> {
    let cols = pattern.cols;
    let mut starts = Vec::new();
    let whole = pattern.start_of_last(text, cols);
    if pattern.split == Split::SeparatedOrColons
        && let Some(start) = whole
    {
        // A prompt may touch the first label, which is then that of a neighbour, or a number.
        let mut words = loose_words(&text[start..]);
        let first = words.next().unwrap_or_default();
        let digits = first.len() - first.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let signed =
            digits + usize::from(digits > 0 && first[..first.len() - digits].ends_with('-'));
        let neighbours = [words.next(), loose_words(second).next()];
        let endings = neighbours.into_iter().flatten().filter(|label| first.ends_with(label));
        let lengths =
            endings.map(str::len).chain([signed]).filter(|len| (1..first.len()).contains(len));
        // But `t1` beside another `t1` is all label.
        if !neighbours.contains(&Some(first)) {
            starts.extend(lengths.map(|len| start + first.len() - len));
        }
    }
    // With a blank hole, the row starts where the words before it end.
    let short = pattern.start_of_last(text, cols - 1).unwrap_or(0);
    let words = split_after_words(text, loose_words(&text[..short]).take(MAX_SIDE).count())
        .map(|(words, _)| words)
        .filter(|words| words.len() <= short);
    let before_a_blank = words.into_iter().flat_map(|words| [words.len(), words.trim_end().len()]);
    // The last word of `Enter k:` could pass for the hole's mark, which would put the hole in column 0.
    if words.is_some_and(ends_as_a_prompt) {
        starts.extend(before_a_blank.chain(whole));
    } else {
        starts.extend(whole.into_iter().chain(before_a_blank));
    }

    let mut tops = Vec::new();
    tops.extend(pattern.after_name(text, height - 1).map(|row| ("", row)));
    for start in starts {
        let (lead, row) = text.split_at(start);
        let prompt = match &pattern.name {
            None => Some(lead),
            Some(name) => name
                .strip_from_end(lead)
                .filter(|&(_, number)| number.checked_add(height as u64 - 1) == Some(name.number))
                .map(|(prompt, _)| prompt),
        };
        if let Some(prompt) = prompt
            && loose_words(prompt).next().is_some()
            && !tops.contains(&(prompt, row))
        {
            tops.push((prompt, row));
        }
    }
    // A word that touches the first label could pass for the hole's mark, so that comes last.
    let unprompted = usize::from(tops.first().is_some_and(|(prompt, _)| prompt.is_empty()));
    tops.rotate_left(unprompted);
    tops
}

pub(super) fn ends_as_a_prompt(text: &str) -> bool {
    text.trim_end_matches(input::is_separator).ends_with([':', '?', '>'])
}

/// A whole board at the end of one line.
fn on_one_line(text: &str, index: usize, size: Size) -> Option<Proposal<'_>> {
    let count = usize::try_from(size.area().cell_count()).ok()?;
    let cols = size.cols() as usize;
    if count > text.len() || cols < 2 || size.rows() < 2 {
        return None;
    }
    let last = loose_words(text).next_back()?;
    let (split, cells): (_, Box<dyn Iterator<Item = &str>>) = if last.chars().count() == count {
        (Split::Touching, Box::new(last.split_inclusive(|_| true).rev()))
    } else {
        (Split::SeparatedOrColons, Box::new(loose_words(text).rev()))
    };
    let mut rows = Vec::new();
    let mut end = 0;
    for (from_the_end, cell) in cells.take(count).enumerate() {
        if from_the_end % cols == 0 {
            end = offset_in(text, cell) + cell.len();
        }
        if from_the_end % cols == cols - 1 {
            rows.push(&text[offset_in(text, cell)..end]);
        }
    }
    if rows.len() as u64 != size.rows() {
        return None;
    }
    rows.reverse();
    let (top, bottom) = (rows[0], rows[rows.len() - 1]);
    // What stands before a colon is a prompt or a name, and not the start of the board.
    if text[offset_in(text, top)..offset_in(text, last)].contains(':') {
        return None;
    }
    Some(Proposal {
        pattern: Pattern { split, cols, name: None },
        lines: index..index + 1,
        on_one_line: rows,
        prompt: &text[..offset_in(text, top)],
        top,
        bottom,
        remark: "",
        model: top,
    })
}
