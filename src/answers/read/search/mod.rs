//! Finding the board among all that a program printed, by checking and not by guessing.
//!
//! 1. From the last line of the [`transcript`] up, there are [`proposals`]: runs of lines that
//!    could be a board, under each way of splitting them, with or without row [`names`].
//! 2. The ordinary checker tries each. Prose is almost never a tiling, so no word is weighed.
//! 3. A valid proposal passes if the [`rules`] account for all the text that is left.
//! 4. If none passes, and the [`tile_lines`] are no answer either, the last of the [`grids`] gets
//!    the blame. Only this step guesses, and it cannot make an answer valid.

pub(super) mod grids;
pub(super) mod names;
mod proposals;
pub(super) mod rules;
mod tile_lines;
pub(super) mod transcript;

use foldhash::HashSet;

use self::grids::Grid;
use self::proposals::Proposal;
use self::rules::{Objection, Tiled};
use self::transcript::{Line, Printed};
use super::diagnosis::likeliest::Likeliest;
use super::row::{Split, loose_words, words};
use super::streamed::LineParser;
use super::{Form, PassedOver, Reader, Sink, Sizes, TILE_LEN};
use crate::answers::fault::{Checked, Fault, FaultKind, Stop};
use crate::engine::board::Cell;
use crate::engine::format::{Format, TileMark};
use crate::support::input;
use crate::support::options::Options;

/// A search gives up once it has read its text this many times over, which keeps its time linear.
/// Only a flood of boards that are nearly right comes near that.
const MAX_PASSES: usize = 12;
const SPARE_BYTES: usize = 1 << 20;
/// Most proposals fail within so many rows, and those are not counted.
const FREE_ROWS: usize = 4;
/// A line of more numbers than this is not one that a user typed.
const MOST_TYPED_NUMBERS: usize = 7;

struct Search<'a> {
    printed: &'a [Printed<'a>],
    lines: &'a [Line<'a>],
    parser: LineParser,
    bytes_left: usize,
    /// The widths of the rows of plain numbers that have been passed on the way up. No board of such a
    /// width can pass any more, since that row comes after it.
    closed_widths: HashSet<usize>,
    /// The index of the line after each valid proposal.
    valid_ends: HashSet<usize>,
    /// Why the last valid proposal in the text did not pass.
    objection: Option<Objection>,
}

impl Reader<'_> {
    /// Reads the answer among `bytes`. False if there is nothing like one, or are too many lines.
    pub(super) fn search(&mut self, bytes: &[u8]) -> Checked<bool> {
        let Some(printed) = transcript::printed(bytes, self.reading) else { return Ok(false) };
        let Some(lines) = transcript::lines(&printed) else { return Ok(false) };
        let mut search = Search {
            printed: &printed,
            lines: &lines,
            parser: LineParser::new(),
            bytes_left: MAX_PASSES * bytes.len() + SPARE_BYTES,
            closed_widths: HashSet::default(),
            valid_ends: HashSet::default(),
            objection: None,
        };
        let is_named_a_list = self.reading.format == Some(Format::Tiles);
        if !is_named_a_list && search.find_board(self)? {
            return Ok(true);
        }

        let grids = if is_named_a_list {
            Vec::new()
        } else {
            grids::find(&lines, 0..lines.len(), self.reading)
        };
        if search.read_list(self, &grids)? {
            return Ok(true);
        }
        let blamed = search.objection.as_ref().map(|objection| objection.line);
        let Some(likeliest) = Likeliest::among(&lines, &grids, blamed, self.reading) else {
            return search.objection.map_or(Ok(false), |objection| Err(objection.fault.into()));
        };
        *self.passed_over = search.all_but(&lines[likeliest.lines.clone()], likeliest.cols);
        self.passed_over.row_indices = likeliest.has_names;
        self.passed_over.in_part.clone_from(&likeliest.in_part);
        self.passed_over.earlier_boards =
            boards_before(&grids, likeliest.lines.start, likeliest.lines.len(), likeliest.cols);
        let outcome = likeliest.feed(self.checker, self.options);
        if outcome.is_ok() {
            // The rules have refused these lines, and a guess must not overrule them.
            let unclear =
                || Fault::new(FaultKind::StrayText, "no board stands clear of the text around it");
            return Err(search.objection.map_or_else(unclear, |objection| objection.fault).into());
        }
        match &mut self.keeper {
            Some(keeper) => likeliest.feed(*keeper, self.options),
            None => outcome,
        }?;
        Ok(true)
    }
}

impl<'a> Search<'a> {
    /// Reads the last proposal that is valid and keeps the rules. False if there is none.
    fn find_board(&mut self, reader: &mut Reader<'_>) -> Checked<bool> {
        let (lines, reading) = (self.lines, reader.reading);
        for end in (0..lines.len()).rev() {
            reader.options.check_cancelled()?;
            let width = self.plain_width(end);
            if self.is_inside_a_wide_grid(end, width) {
                continue;
            }
            for proposal in proposals::ending_at(
                lines,
                end,
                reading,
                &|cols| self.closed_widths.contains(&cols),
                &mut self.bytes_left,
            ) {
                let hole = match self.feed(&proposal, reader.checker, reader.options) {
                    Ok(hole) => hole,
                    Err(Stop::Rejected(_)) => continue,
                    Err(stop) => return Err(stop),
                };
                let bottom = proposal.cells(lines, proposal.height() - 1).unwrap_or_default();
                let tiled = Tiled {
                    proposal: &proposal,
                    lines,
                    reading,
                    labels: reader.checker.labels(),
                    hole,
                    bottom,
                };
                match self.check_rules(&tiled) {
                    Ok(grids) => return self.accept(&proposal, &grids, reader).map(|()| true),
                    Err(objection) => {
                        self.objection.get_or_insert(objection);
                    }
                }
            }
            if self.bytes_left == 0 {
                break;
            }
            self.closed_widths.extend(width);
        }
        Ok(false)
    }

    /// How many numbers the line of that index has, if it has nothing else.
    fn plain_width(&mut self, index: usize) -> Option<usize> {
        self.parser.parse(self.lines[index].text).map(<[u64]>::len)
    }

    /// Whether a line of `width` plain numbers has another above it and another after it. However it
    /// is split, no board can end there, which spares a wrong board a search at each of its rows.
    fn is_inside_a_wide_grid(&mut self, index: usize, width: Option<usize>) -> bool {
        width.is_some_and(|width| width > MOST_TYPED_NUMBERS && self.closed_widths.contains(&width))
            && index > 0
            && self.plain_width(index - 1) == width
    }

    /// Returns the other grids in the text.
    fn check_rules(&mut self, tiled: &Tiled<'_>) -> Result<Vec<Grid>, Objection> {
        let own = &tiled.proposal.lines;
        let surroundings = tiled.check_surroundings();
        let looked_until =
            surroundings.as_ref().err().map_or(self.lines.len(), |objection| objection.line);
        self.spend(self.lines.get(own.end..looked_until).unwrap_or_default());
        surroundings?;
        self.valid_ends.insert(own.end);
        let mut grids = grids::find(self.lines, 0..own.start, tiled.reading);
        grids.extend(grids::find(self.lines, own.end..self.lines.len(), tiled.reading));
        self.spend(self.lines);
        tiled.no_other_grid_is_meant(&grids, |end| self.valid_ends.contains(&end))?;
        Ok(grids)
    }

    fn spend(&mut self, lines: &[Line<'_>]) {
        self.bytes_left =
            self.bytes_left.saturating_sub(lines.iter().map(|line| line.text.len()).sum());
    }

    /// Gives `sink` the rows, as far as the first that is wrong, and returns the hole.
    fn feed(
        &mut self,
        proposal: &Proposal<'a>,
        sink: &mut dyn Sink,
        options: &Options,
    ) -> Checked<Option<Cell>> {
        let no_board = || Stop::from(Fault::new(FaultKind::Ragged, ""));
        let cols = proposal.pattern.cols;
        sink.start(Form::new(
            Format::Text,
            cols as u64,
            Some(self.lines[proposal.lines.start].number),
        ))?;
        for index in 0..proposal.height() {
            let row = proposal.row(self.lines, index).ok_or_else(no_board)?;
            if index >= FREE_ROWS {
                self.bytes_left = self.bytes_left.saturating_sub(row.text.len());
            }
            let numbers = if row.split == Split::SeparatedOrColons {
                self.parser.parse(row.text)
            } else {
                None
            };
            match numbers.filter(|numbers| numbers.len() == cols) {
                Some(numbers) => sink.push(numbers, Some(row.line))?,
                None => sink.push_cells(
                    &row.fitted_loosely(cols, proposal.model).ok_or_else(no_board)?,
                    row.line,
                )?,
            }
            if sink.is_hopeless() {
                return Err(no_board());
            }
            options.check_cancelled()?;
        }
        sink.finish(false)
    }

    fn accept(
        &mut self,
        proposal: &Proposal<'a>,
        grids: &[Grid],
        reader: &mut Reader<'_>,
    ) -> Checked {
        let own = &self.lines[proposal.lines.clone()];
        let mut passed_over = self.all_but(own, proposal.pattern.cols);
        for (text, line) in [(proposal.prompt, own[0]), (proposal.remark, own[own.len() - 1])] {
            if loose_words(text).next().is_some() {
                passed_over.in_part.push(line.number);
            }
        }
        passed_over.row_indices = proposal.pattern.name.is_some();
        passed_over.earlier_boards =
            boards_before(grids, proposal.lines.start, proposal.height(), proposal.pattern.cols);
        *reader.passed_over = passed_over;
        if let Some(keeper) = &mut reader.keeper {
            self.feed(proposal, *keeper, reader.options)?;
        }
        Ok(())
    }

    /// The record of every line but those of a board that has `cols` columns.
    fn all_but(&self, own: &[Line<'_>], cols: usize) -> PassedOver {
        let span = own[0].number..=own[own.len() - 1].number;
        let mut passed_over = PassedOver::default();
        for line in self.printed {
            let is_outside =
                !span.contains(&line.first) && input::tokens(&line.text).next().is_some();
            if line.is_decoration || is_outside {
                (line.first..=line.last).for_each(|number| passed_over.add(number));
            }
            if line.is_decoration && (span.start() - 1..=span.end() + 1).contains(&line.first) {
                passed_over.note_decoration(line.first, &words(&line.text), cols);
            }
        }
        passed_over
    }

    /// Reads the lines that name tiles, unless the answer is meant to be a grid. False if it is.
    fn read_list(&self, reader: &mut Reader<'_>, grids: &[Grid]) -> Checked<bool> {
        let reading = reader.reading;
        let is_named_a_list = reading.format == Some(Format::Tiles);
        if !is_named_a_list && (reading.format.is_some() || reading.mark != TileMark::Id) {
            return Ok(false);
        }
        let (tiles, ls) = tile_lines::find(self.printed);
        // A list has the form of a grid too, as lines of six numbers or as pairs.
        let is_among_tiles = |grid: &Grid| {
            tiles
                .binary_search_by_key(&self.lines[grid.lines.start].number, |line| line.first)
                .is_ok()
        };
        let is_meant = |grid: &Grid| {
            let has_size = reading.sizes.allows_width(grid.cols);
            let is_exact = matches!(reading.sizes, Sizes::Only(size) if size.rows() == grid.lines.len() as u64);
            has_size && grid.lines.len() > 1 && (is_exact || !is_among_tiles(grid))
        };
        let looks_a_list = 2 * ls > tiles.len() && !grids.iter().any(is_meant);
        if tiles.is_empty() || !is_named_a_list && !looks_a_list {
            return Ok(false);
        }

        let mut listed = tiles.iter().peekable();
        for line in self.printed {
            if listed.next_if(|tile| tile.first == line.first).is_none() {
                reader.passed_over.add(line.first);
            }
        }
        let sink = reader.sink();
        sink.start(Form::new(Format::Tiles, TILE_LEN as u64, None))?;
        for line in tiles {
            sink.push_tile(&tile_lines::numbers_in(&line.text).unwrap_or_default(), line.first)?;
        }
        sink.finish(false).map(|_| true)
    }
}

/// How many of `grids` have that size and come before the line of index `start`.
fn boards_before(grids: &[Grid], start: usize, rows: usize, cols: usize) -> u64 {
    let is_alike = |grid: &&Grid| {
        grid.cols == cols
            && grid.lines.len() > 1
            && grid.lines.len().abs_diff(rows) <= 1
            && grid.looks_tiled
    };
    grids.iter().filter(|grid| grid.lines.end <= start).filter(is_alike).count() as u64
}
