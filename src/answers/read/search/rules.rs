//! The rules that account for the text around a valid proposal.
//!
//! A tiling among other text passes only if nothing that is left over is part of a board. This is
//! the only place where a wrong answer can get through. Each rule has a table of examples in
//! `tests/answers/loose_rules.rs`, and a sentence in docs/checking.md.

use super::grids::Grid;
use super::names::{self, Name};
use super::proposals::{Proposal, ends_as_a_prompt};
use super::transcript::Line;
use crate::answers::fault::{Fault, FaultKind};
use crate::answers::read::labels::{is_word, label_number};
use crate::answers::read::row::{Row, Split, is_long_word, loose_words, offset_in};
use crate::answers::read::{Labels, MAX_SIDE, Reading, Sizes, diagnosis::misfit, form};
use crate::engine::board::Cell;
use crate::support::input;

/// Why a tiling is not the answer.
pub(super) struct Objection {
    /// The index of the line that is left over.
    pub(super) line: usize,
    pub(super) fault: Box<Fault>,
}

/// A proposal that the checker has passed.
pub(super) struct Tiled<'a> {
    pub(super) proposal: &'a Proposal<'a>,
    pub(super) lines: &'a [Line<'a>],
    pub(super) reading: &'a Reading,
    pub(super) labels: &'a Labels,
    pub(super) hole: Option<Cell>,
    /// The cells of its last row.
    pub(super) bottom: Vec<&'a str>,
}

/// The labels at one end of a line.
struct Run<'a> {
    cells: Vec<&'a str>,
    /// The rest of the line.
    rest: &'a str,
}

impl Run<'_> {
    fn is_whole_line(&self) -> bool {
        loose_words(self.rest).next().is_none()
    }
}

impl<'a> Tiled<'a> {
    /// The first rule that it breaks, of those that look only at the lines around and after it.
    pub(super) fn check_surroundings(&self) -> Result<(), Objection> {
        self.prompt_is_text()?;
        self.remark_is_text()?;
        self.smallest_board_has_a_marked_hole()?;
        self.blank_hole_has_no_word_beside_it()?;
        self.line_above_is_no_row()?;
        self.no_row_comes_after()
    }

    /// Before the first row may stand a prompt, which does not end in a bare label.
    fn prompt_is_text(&self) -> Result<(), Objection> {
        let Proposal { prompt, model, .. } = *self.proposal;
        let mut words = loose_words(prompt).rev();
        let Some(last) = words.next() else { return Ok(()) };
        let gap = &prompt[offset_in(prompt, last) + last.len()..];
        // After a colon, a closing bracket or `k =`, a number is part of the prompt.
        let has_own = |sign: char| gap.contains(sign) && !model.contains(sign);
        let is_closed = has_own(':') || has_own(')') || words.next() == Some("=");
        // Nor is a row the end of `at (0, 0)` or of `col = 1`.
        let is_cut_short = has_own('(') || self.hole_label() == Some("=");
        let do_touch = self.proposal.pattern.split == Split::Touching && gap.is_empty();
        let next_to_row = if do_touch {
            last.split_inclusive(|_| true).next_back().unwrap_or(last)
        } else {
            last
        };
        let is_text = is_closed || !self.is_only_labels(next_to_row) && self.is_text(prompt);
        if is_text && !is_cut_short {
            return Ok(());
        }
        Err(self.objection(
            self.proposal.lines.start,
            FaultKind::Ragged,
            "has more labels than a row",
        ))
    }

    /// After the last row may stand a remark, which does not start with a bare label.
    fn remark_is_text(&self) -> Result<(), Objection> {
        let remark = self.proposal.remark;
        match loose_words(remark).next() {
            Some(first)
                if self.is_only_labels(first)
                    || !self.is_text(remark)
                    || self.may_end_in_a_footer() =>
            {
                Err(self.objection(
                    self.proposal.lines.end - 1,
                    FaultKind::Ragged,
                    "has more labels than a row",
                ))
            }
            _ => Ok(()),
        }
    }

    /// Three equal words are all that a 2x2 board needs, and `Done . . .` has them. So where it stands
    /// on one line, or after bare numbers that name its rows, its hole is neither a word nor a blank.
    fn smallest_board_has_a_marked_hole(&self) -> Result<(), Objection> {
        let Proposal { lines, pattern, .. } = self.proposal;
        let is_cramped =
            self.proposal.is_on_one_line() || pattern.name.as_ref().is_some_and(Name::is_bare);
        if is_cramped && self.proposal.height() == 2 && self.has_prose_for_a_hole() {
            return Err(self.objection(lines.end - 1, FaultKind::StrayText, "is no board"));
        }
        Ok(())
    }

    /// Any word beside a row with a blank hole may be the hole's mark, so only a prompt that ends in
    /// `:`, `?` or `>` is passed over there.
    fn blank_hole_has_no_word_beside_it(&self) -> Result<(), Objection> {
        let Proposal { lines, prompt, remark, .. } = self.proposal;
        let has_words = |text| loose_words(text).next().is_some();
        let is_open = !ends_as_a_prompt(prompt);
        let row = match self.hole {
            Some(hole) if self.hole_label() == Some("") => hole.row as usize,
            _ => return Ok(()),
        };
        if row == 0 && has_words(prompt) && is_open || row + 1 == lines.len() && has_words(remark) {
            return Err(self.objection(
                lines.start + row,
                FaultKind::Ragged,
                "has a word beside a blank hole",
            ));
        }
        Ok(())
    }

    /// The line just above is not one more row.
    fn line_above_is_no_row(&self) -> Result<(), Objection> {
        let first = self.proposal.lines.start;
        let Some(above) = first.checked_sub(1) else { return Ok(()) };
        let gaps = self.lines[self.proposal.lines.clone()].iter().skip(1).map(|line| line.gap);
        let is_row = match self.lines[first].gap {
            // A list of lists is one board, whatever its rows hold.
            0 => true,

            gap if gap > gaps.min().unwrap_or(0) => false,
            _ => self.is_row_above(above),
        };
        if is_row {
            Err(self.objection(above, FaultKind::WrongSize, "is one more row above the board"))
        } else {
            Ok(())
        }
    }

    fn is_row_above(&self, index: usize) -> bool {
        let cols = self.cols();
        let (run, is_named) = self.labels_at_end(index);

        let first_word = |index: usize| loose_words(self.lines[index].text).next();
        let is_log = index > 0 && first_word(index - 1) == first_word(index);
        if self.may_end_in_a_footer() && run.cells.len() > 1 && (run.is_whole_line() || !is_log) {
            return true;
        }
        // A prompt shows where a board starts.
        if self.is_text(self.proposal.prompt) && !is_name(self.proposal.prompt) {
            return false;
        }
        let top = self.proposal.row(self.lines, 0).map_or("", |row| row.text.trim());
        if cols > 2 && self.lines[index].text.trim_end().ends_with(top) {
            return true;
        }
        if run.cells.len() != cols {
            return self.is_spoilt_row_above(index, &run);
        }
        if is_named {
            return true;
        }
        if run.is_whole_line() {
            let lacks_a_name =
                self.proposal.pattern.name.as_ref().is_some_and(|name| !name.could_be_a_label());
            return !lacks_a_name
                && !form::is_column_heading(&run.cells)
                && !self.is_hole_as_typed(&run.cells);
        }
        // After a prompt stand the numbers that were typed, unless they are like the board's rows.
        cols > 2 && !is_log && self.is_like_a_row(&run.cells)
    }

    /// `1 1` above `Used 1 tile`, or above `1`, is a tiling. So it needs more room than others do.
    fn may_end_in_a_footer(&self) -> bool {
        let last = self.proposal.height() - 1;
        let Some(hole) = self.hole.filter(|hole| hole.row as usize == last) else { return false };
        let has_empty_field = || {
            let row = self.proposal.row(self.lines, last);
            row.is_some_and(|row| row.fitted(self.cols(), self.proposal.model).is_some())
        };
        let is_plain_blank = self.hole_label() == Some("") && (hole.col == 0 || has_empty_field());
        self.has_prose_for_a_hole() && !is_plain_blank
    }

    /// Where the height is not known, a row of another length may have cut a board short. It has if
    /// it has the rest of the tile that was taken for the hole, or if there is a row above it.
    fn is_spoilt_row_above(&self, index: usize, run: &Run<'_>) -> bool {
        let is_height_known = matches!(self.reading.sizes, Sizes::Only(_))
            || self.reading.sizes == Sizes::PowerOfTwo && self.cols() > 2;
        if is_height_known || !self.is_spoilt_row(index, run) {
            return false;
        }
        let has_rest_of_hole = self
            .hole_label()
            .is_some_and(|label| !is_usual_mark(label) && run.cells.contains(&label));
        let is_below_a_row = index > 0 && {
            let (upper, is_named) = self.labels_at_end(index - 1);
            upper.cells.len() == self.cols()
                && (is_named || upper.is_whole_line() || self.cols() > 2)
        };
        has_rest_of_hole || is_below_a_row && self.lines[index].gap <= self.lines[index + 1].gap
    }

    /// No row of labels comes anywhere after it.
    fn no_row_comes_after(&self) -> Result<(), Objection> {
        let end = self.proposal.lines.end;
        let may_end_in_a_footer = self.may_end_in_a_footer();
        let mut follows_a_likely_row = false;
        for index in end..self.lines.len() {
            let (run, is_named) = self.labels_at_end(index);
            let stands_alone = is_named || run.is_whole_line();
            let is_next = index == end;
            let is_row = (stands_alone || may_end_in_a_footer) && run.cells.len() == self.cols()
                || is_next && self.lines[index].gap == 0
                || is_next && self.labels_at_start(index).cells.len() == self.cols()
                || self.is_marked_pair(index)
                || self.is_board_on_one_line(index);
            // One line that is a label off, or has text beside it, may be a remark. Two are not.
            let is_spoilt = self.is_spoilt_row(index, &run);
            let is_beside_text = run.cells.len() == self.cols() && is_name(run.rest)
                || self.labels_at_start(index).cells.len() == self.cols();
            let is_likely_row = is_spoilt || self.cols() > 2 && is_beside_text;
            // But below a board of which little is known, one is enough.
            let is_little_known = self.cols() == 2 || self.reading.sizes == Sizes::Any;
            let is_close = is_next && self.lines[index].gap <= self.lines[index - 1].gap.max(1);
            if is_row
                || is_likely_row && follows_a_likely_row
                || is_spoilt && is_close && is_little_known && self.goes_on_from_bottom(&run)
            {
                return Err(self.objection(
                    index,
                    FaultKind::WrongSize,
                    "is one more row after the board",
                ));
            }
            follows_a_likely_row = is_likely_row;
        }
        Ok(())
    }

    /// With no size given, there is no larger grid. A smaller one after the board must be a tiling
    /// too, as it might as well be meant: `is_tiling` says whether one ends before a line's index.
    pub(super) fn no_other_grid_is_meant(
        &self,
        grids: &[Grid],
        is_tiling: impl Fn(usize) -> bool,
    ) -> Result<(), Objection> {
        let extent = |rows: usize, cols: usize| match self.reading.sizes {
            Sizes::Any => rows * cols,
            _ => cols,
        };
        if matches!(self.reading.sizes, Sizes::Only(_)) {
            return Ok(());
        }
        let boards = || grids.iter().filter(|grid| grid.is_board(self.reading));
        let own = extent(self.proposal.height(), self.cols());
        if let Some(larger) = boards().rfind(|grid| extent(grid.lines.len(), grid.cols) > own) {
            return Err(self.objection(
                larger.lines.start,
                FaultKind::WrongSize,
                "starts a larger grid than the board",
            ));
        }
        let is_later = |grid: &&Grid| {
            grid.lines.start >= self.proposal.lines.end
                && grid.has_about_right_height(self.reading) != Some(false)
        };
        match boards().rfind(is_later) {
            Some(later) if !is_tiling(later.lines.end) => Err(self.objection(
                later.lines.start,
                FaultKind::WrongSize,
                "starts a grid after the board that is no tiling",
            )),
            _ => Ok(()),
        }
    }

    fn cols(&self) -> usize {
        self.proposal.pattern.cols
    }

    fn hole_label(&self) -> Option<&'a str> {
        let hole = self.hole?;
        Some(self.proposal.cells(self.lines, hole.row as usize)?[hole.col as usize])
    }

    /// Whether this is a board two wide whose hole is a word or a blank.
    fn has_prose_for_a_hole(&self) -> bool {
        self.cols() == 2
            && self.hole_label().is_some_and(|label| label.is_empty() || is_long_word(label))
    }

    /// A label is a number, or one of the board's own words. Among letters it is any letter.
    fn is_label(&self, word: &str) -> bool {
        let is_letter =
            |word: &str| word.len() == 1 && word.starts_with(|c: char| c.is_ascii_alphabetic());
        let is_of_letters = || {
            self.proposal.pattern.split != Split::Touching
                && self.bottom.iter().filter(|cell| is_letter(cell)).count() > 1
        };
        label_number(word).is_some()
            || !is_word(word)
            || self.labels.has_word(word)
            || is_letter(word) && is_of_letters()
    }

    /// Whether a word of the line is one label, or several that touch.
    fn is_only_labels(&self, word: &str) -> bool {
        match self.proposal.pattern.split {
            Split::Touching => word.split_inclusive(|_| true).all(|cell| self.is_label(cell)),
            _ => self.is_label(word),
        }
    }

    /// Text has a word of two letters or more, or one that ends in a sign. A lone word that could be
    /// the hole's mark is not enough, and beside labels that are words only a sign is.
    fn is_text(&self, text: &str) -> bool {
        let ends_in_a_sign = |word: &str| word.ends_with(|c: char| !c.is_ascii_alphanumeric());

        let is_of_words = self.bottom.iter().filter(|cell| is_long_word(cell)).count() > 1;
        let is_hole_marked =
            self.hole_label().is_some_and(|label| !label.is_empty() && is_usual_mark(label));
        match loose_words(text).take(64).collect::<Vec<_>>()[..] {
            [word] if is_usual_mark(word) && !"?>".contains(word) => {
                is_hole_marked && ends_in_a_sign(word)
            }
            _ if is_of_words => {
                !text.chars().all(|c| c.is_ascii_alphanumeric() || input::is_separator(c))
            }
            ref words => words
                .iter()
                .any(|word| !self.is_label(word) && (is_long_word(word) || ends_in_a_sign(word))),
        }
    }

    /// The labels that a line ends in, and whether only a name like the board's stands before them.
    fn labels_at_end(&self, index: usize) -> (Run<'a>, bool) {
        let text = self.lines[index].text;
        let name = self.proposal.pattern.name.as_ref();
        if let Some((_, row)) = name.and_then(|name| name.strip_from_start(text)) {
            let run = self.run_at_end(row);
            // A bare name is a number like any other, so the line may as well have no name.
            if run.is_whole_line()
                && (run.cells.len() >= self.cols() || !name.is_some_and(Name::is_bare))
            {
                let is_heading =
                    name.is_some_and(Name::is_bare) && form::is_column_heading(&run.cells);
                return (run, !is_heading);
            }
        }
        let run = self.run_at_end(text);
        let is_named = name.is_some_and(|name| name.strip_from_end(run.rest).is_some());
        (run, is_named)
    }

    fn run_at_end(&self, text: &'a str) -> Run<'a> {
        let row = Row::new(0, text, self.proposal.pattern.split);
        let model = self.proposal.model;
        let with_a_blank = match self.hole_label() {
            Some("") if text.len() == model.len() => row.fitted_loosely(self.cols(), model),
            Some("") => row.fitted(self.cols(), model),
            _ => None,
        };
        let all = with_a_blank.unwrap_or_else(|| row.cells());
        // Among words, a row may have some that the board lacks.
        let has_twin_words = |cells: &[&str]| {
            cells.windows(2).any(|pair| pair[0] == pair[1] && pair[0].contains(char::is_alphabetic))
        };
        let is_of_words = self.bottom.iter().filter(|cell| is_word(cell)).count() > 1;
        if is_of_words && all.len() == self.cols() && has_twin_words(&all) {
            return Run { cells: all, rest: "" };
        }
        // A line that is nothing but labels may have one mark that the board lacks.
        let mut others = all.iter().filter(|cell| !self.is_label(cell));
        let is_among_labels = all.len().abs_diff(self.cols()) <= 1
            && self.cols() > 3
            && self.is_label(all[0])
            && form::has_equal_neighbours(&all);
        let is_mark =
            |cell: &&str| is_among_labels || cell.chars().nth(1).is_none() && all.len() > 2;
        let has_own_colon = text.contains(':') && !self.proposal.model.contains(':');
        if others.next().is_none_or(is_mark) && others.next().is_none() && !has_own_colon {
            return Run { cells: all, rest: "" };
        }
        let mut start = text.len();
        let mut cells = Vec::new();
        for word in loose_words(text).rev().take(MAX_SIDE + 2) {
            let gap = &text[offset_in(text, word) + word.len()..start];
            if !self.is_only_labels(word) || has_own_colon && gap.contains(':') {
                break;
            }
            start = offset_in(text, word);
            if self.proposal.pattern.split == Split::Touching {
                cells = word.split_inclusive(|_| true).rev().take(MAX_SIDE + 2).collect();
                break;
            }
            cells.push(word);
        }
        cells.reverse();
        Run { cells, rest: &text[..start] }
    }

    fn labels_at_start(&self, index: usize) -> Run<'a> {
        let mut text = self.lines[index].text;
        if let Some(name) = &self.proposal.pattern.name {
            text = name.strip_from_start(text).map_or("", |(_, row)| row);
        }
        let cells = Row::new(0, text, self.proposal.pattern.split).cells();
        let count = cells.iter().take_while(|cell| self.is_label(cell)).count();
        let rest =
            cells.get(count).map_or("", |cell| &text[offset_in(text, cell).min(text.len())..]);
        Run { cells: cells[..count].to_vec(), rest }
    }

    /// Whether the line is only labels, one more or fewer than a row has, or numbers that ran together.
    fn is_spoilt_row(&self, index: usize, run: &Run<'_>) -> bool {
        let stands_alone = run.is_whole_line() || self.labels_at_end(index).1;
        let is_one_off = |run: &Run<'_>| run.cells.len().abs_diff(self.cols()) == 1;
        let have_run_together = |run: &Run<'_>| {
            run.cells.len() < self.cols() && misfit::has_outsize_number(&run.cells, self.cols())
        };
        let before_a_remark = self.labels_at_start(index);
        stands_alone && (is_one_off(run) && run.cells.len() > 1 || have_run_together(run))
            || before_a_remark.cells.len() > 2 && is_one_off(&before_a_remark)
    }

    /// Whether a spoilt row just below has any of the board's labels, or a tile of its own.
    fn goes_on_from_bottom(&self, run: &Run<'_>) -> bool {
        run.cells.len() <= 1
            || form::has_equal_neighbours(&run.cells)
            || run.cells.iter().take(8).any(|cell| self.bottom.contains(cell))
    }

    /// Whether the line is a row of a board two wide, with a hole's mark that this board lacks.
    fn is_marked_pair(&self, index: usize) -> bool {
        let is_cell =
            |word: &&str| self.is_label(word) || is_usual_mark(word) && !"?>".contains(word);
        let words: Vec<_> = loose_words(self.lines[index].text).take(3).collect();
        self.cols() == 2
            && words.len() == 2
            && words.iter().all(is_cell)
            && words.iter().any(|word| self.is_label(word))
    }

    fn is_board_on_one_line(&self, index: usize) -> bool {
        let count = self.cols() * self.proposal.height();
        let text = self.lines[index].text;
        let is_label = |word: &&str| self.is_only_labels(word);
        let labels = || loose_words(text).rev().take_while(is_label).take(count + 2).count();
        matches!(self.reading.sizes, Sizes::Only(_))
            && count <= text.len()
            && labels().abs_diff(count) <= usize::from(count > 4)
    }

    /// Whether these are all one label, or share tiles with the first row, or repeat any row.
    fn is_like_a_row(&self, cells: &[&str]) -> bool {
        let pairs_with = |index| {
            self.proposal.cells(self.lines, index).map_or(0, |row| form::upright_pairs(cells, &row))
        };
        cells.iter().all(|cell| *cell == cells[0])
            || pairs_with(0) >= cells.len() / 2
            || (1..self.proposal.height()).any(|index| pairs_with(index) == cells.len())
    }

    /// Above a board two wide, two numbers that name its hole are the input as it was typed.
    fn is_hole_as_typed(&self, cells: &[&str]) -> bool {
        let (Some(hole), &[first, second]) = (self.hole, cells) else { return false };
        let typed = [first, second].map(|number| number.parse::<u64>().ok());
        let names = |base: u64| {
            let [row, col] = [hole.row + base, hole.col + base].map(Some);
            typed == [row, col] || typed == [col, row]
        };
        // What is typed comes after a prompt, or after the size.
        let is_asked_for = self.proposal.lines.start.checked_sub(2).is_some_and(|index| {
            let (run, _) = self.labels_at_end(index);
            !run.is_whole_line() || run.cells.len() != 2
        });
        is_asked_for && self.hole_label().is_some_and(is_usual_mark) && (names(0) || names(1))
    }

    fn objection(&self, index: usize, kind: FaultKind, reason: &str) -> Objection {
        let Line { number, text, .. } = self.lines[index];
        let fault = Fault::on_line(kind, number, format!("{reason}: {}", input::quote(text)));
        Objection { line: index, fault }
    }
}

/// Whether this is how people mark a hole: 0, -1, X, a sign or a blank.
fn is_usual_mark(label: &str) -> bool {
    matches!(label, "0" | "-1" | "X" | "x")
        || label.chars().nth(1).is_none() && !label.contains(char::is_alphanumeric)
}

fn is_name(text: &str) -> bool {
    let len = loose_words(text).take(names::MAX_WORDS + 1).count();
    len <= names::MAX_WORDS && Name::of(text, len).is_some()
}
