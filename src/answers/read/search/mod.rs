//! Finding the board among all that a program printed, by checking and not by guessing.
//!
//! 1. From the last line of the [`transcript`] up, there are [`proposals`]: runs of lines that
//!    could be a board, under each [`pattern`] of printing them, with or without row [`names`].
//! 2. The ordinary checker tries each. Prose is almost never a tiling, so no word is weighed. The
//!    best proposal for any lines is one of the text's [`boards`].
//! 3. The last of the largest boards is the answer. If it is a tiling, it passes where the
//!    [`rules`] account for all the other text. If it is none, it gets the blame.
//! 4. Where there is no board, the answer may be the [`tile_lines`].

mod boards;
mod names;
mod pattern;
mod proposals;
mod rules;
mod tile_lines;
pub(super) mod transcript;

use std::ops::RangeInclusive;

use self::boards::Board;
use self::rules::Tiled;
use self::transcript::Printed;
use super::row::words;
use super::streamed::LineParser;
use super::{Form, PassedOver, Reader, Sizes, TILE_LEN, form, misfit};
use crate::answers::fault::{Checked, Fault, FaultKind};
use crate::engine::format::{Format, TileMark};
use crate::support::input;

impl Reader<'_> {
    /// Reads the answer among `bytes`. False if there is nothing like one, or are too many lines.
    pub(super) fn search(&mut self, bytes: &[u8]) -> Checked<bool> {
        let Some(printed) = transcript::printed(bytes, self.reading) else { return Ok(false) };
        let Some(lines) = transcript::lines(&printed) else { return Ok(false) };
        if self.reading.format == Some(Format::Tiles) {
            return self.read_list(&printed, tile_lines::find(&printed).0);
        }
        let sizes = self.reading.sizes;
        let (boards, trials) = boards::find(&lines, Board::is_tiling, self)?;
        let meant = meant_among(&boards, sizes);

        let has_grid =
            |board: &Board<'_>| board.is_meant && sizes.allows_width(board.proposal.pattern.cols);
        let may_be_a_list = self.reading.format.is_none() && self.reading.mark == TileMark::Id;
        if may_be_a_list && !meant.is_some_and(|at| has_grid(&boards[at])) {
            let (tiles, ls) = tile_lines::find(&printed);
            if 2 * ls > tiles.len() {
                return self.read_list(&printed, tiles);
            }
        }
        if !meant.is_some_and(|at| boards[at].is_whole)
            && let Some(line) = line_that_ran_together(&printed, sizes)
        {
            return Err(misfit::run_together(line).into());
        }

        let Some(at) = meant else { return Ok(false) };
        let (later, [board, earlier @ ..]) = boards.split_at(at) else { return Ok(false) };
        *self.passed_over = passed_over(&printed, board, earlier);
        let objection = || Tiled { board, lines: &lines, sizes }.objection(later);
        if let Some(fault) = board.is_tiling().then(objection).flatten() {
            *self.passed_over = PassedOver::default();
            return Err(fault.into());
        }
        // If nothing else was tried, the checker still holds the tiling.
        if !board.is_tiling() || trials > 1 || self.keeper.is_some() {
            let (options, is_checked) = (self.options, self.keeper.is_none());
            board.proposal.feed(self.sink(), board.is_tiling(), &mut LineParser::new(), options)?;
            if is_checked && !board.is_tiling() {
                let detail = "no board stands clear of the text around it";
                return Err(Fault::new(FaultKind::StrayText, detail).into());
            }
        }
        Ok(true)
    }

    /// The lines of each board among `bytes`, from the first board on, and whether it is a tiling.
    pub(in crate::answers) fn boards_in(
        &mut self,
        bytes: &[u8],
    ) -> Checked<Vec<(RangeInclusive<u64>, bool)>> {
        let printed = transcript::printed(bytes, self.reading).unwrap_or_default();
        let lines = transcript::lines(&printed).unwrap_or_default();
        let (boards, _) = boards::find(&lines, |board| board.is_meant && board.is_whole, self)?;
        let is_a_board = |board: &&Board<'_>| {
            board.is_meant && (board.is_tiling() || !board.proposal.may_be_input_or_a_log())
        };
        let boards = boards.iter().rev().filter(is_a_board);
        Ok(boards.map(|board| (board.proposal.line_numbers(), board.is_tiling())).collect())
    }

    fn read_list(&mut self, printed: &[Printed<'_>], tiles: Vec<&Printed<'_>>) -> Checked<bool> {
        if tiles.is_empty() {
            return Ok(false);
        }
        let mut listed = tiles.iter().peekable();
        for line in printed {
            if listed.next_if(|tile| tile.first == line.first).is_none() {
                self.passed_over.add(line.first);
            }
        }
        let sink = self.sink();
        sink.start(Form::new(Format::Tiles, TILE_LEN as u64, None))?;
        for line in tiles {
            sink.push_tile(&tile_lines::numbers_in(&line.text).unwrap_or_default(), line.first)?;
        }
        sink.finish(false).map(|_| true)
    }
}

/// Which of `boards` is the answer: the last of the size that is asked for, or else of the largest.
fn meant_among(boards: &[Board<'_>], sizes: Sizes) -> Option<usize> {
    let rank = |&at: &usize| {
        let board = &boards[at];
        let (rows, cols) = (board.proposal.rows.len(), board.proposal.pattern.cols);
        let extent = match sizes {
            Sizes::Only(_) if sizes.allows_width(cols) && board.is_meant => usize::MAX,
            Sizes::Any => rows * cols,
            _ => cols,
        };
        let is_near_square = sizes.allows_width(cols) || rows.abs_diff(cols) <= 1;
        (
            board.is_meant && is_near_square,
            board.is_meant,
            board.has_a_tile() || board.is_meant,
            extent,
        )
    };
    // Of equals, this gives the one that it meets last.
    (0..boards.len()).rev().max_by_key(rank)
}

/// The first of two lines of numbers, one after the other, that have too many digits to be rows.
fn line_that_ran_together(printed: &[Printed<'_>], sizes: Sizes) -> Option<u64> {
    let cols = if let Sizes::Only(size) = sizes { size.cols() as usize } else { printed.len() };
    let has_run_together = |line: &Printed<'_>| {
        let cells = words(&line.text);
        let is_numbers = !line.text.contains(char::is_alphabetic) && line.text.len() > cols;
        is_numbers && cells.len() < cols && form::have_run_together(&cells, cols)
    };
    printed.windows(2).find(|pair| pair.iter().all(has_run_together)).map(|pair| pair[0].first)
}

/// The record of all that is no part of `board`.
fn passed_over(printed: &[Printed<'_>], board: &Board<'_>, earlier: &[Board<'_>]) -> PassedOver {
    let proposal = &board.proposal;
    let (rows, cols) = (&proposal.rows, proposal.pattern.cols);
    let span = proposal.line_numbers();
    let mut passed_over = PassedOver::default();
    for line in printed {
        let is_outside = !span.contains(&line.first) && input::tokens(&line.text).next().is_some();
        if line.is_decoration || is_outside {
            (line.first..=line.last).for_each(|number| passed_over.add(number));
        }
        if line.is_decoration && (span.start() - 1..=span.end() + 1).contains(&line.first) {
            passed_over.note_decoration(line.first, &words(&line.text), cols);
        }
    }
    passed_over.in_part.extend(proposal.has_prompt.then_some(*span.start()));
    passed_over.in_part.extend(proposal.has_remark.then_some(*span.end()));
    passed_over.row_indices = proposal.pattern.name.is_some();
    let is_a_board = |other: &&Board<'_>| {
        let size = (other.proposal.rows.len(), other.proposal.pattern.cols);
        let is_alike = size.1 == cols && size.0.abs_diff(rows.len()) <= 1;
        other.is_meant && (is_alike || other.is_whole && !other.proposal.may_be_input_or_a_log())
    };
    passed_over.earlier_boards = earlier.iter().filter(is_a_board).count() as u64;
    passed_over
}
