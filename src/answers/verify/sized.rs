//! Holding a grid to a size.
//!
//! A grid that is no 2^k square is still checked to its end when no size was asked for, so that
//! the verdict can say whether it would pass as a rectangle.

use super::tiling::Tiling;
use super::{Checked, Fault, FaultKind, GridCheck, Remedy, Stop};
use crate::answers::read::{Form, Sizes, too_few_rows};
use crate::engine::board::Cell;
use crate::support::input;
use crate::support::quoting::{self, counted};

pub(super) struct SizedGrid {
    pub(super) grid: GridCheck,
    sizes: Sizes,
    cols: u64,
    /// Only text has one.
    first_line: Option<u64>,
    rows_read: u64,
    /// For text, whose rows are counted as they come.
    rows_wanted: Option<u64>,
    /// Reported in place of any fault of the tiling.
    wrong_size: Option<Box<Fault>>,
    /// A broken tile in the top row, which may only mean that this is a part of a board.
    broken_top: Option<Box<Fault>>,
}

impl SizedGrid {
    pub(super) fn new(grid: GridCheck, form: &Form, sizes: Sizes) -> Self {
        let cols = form.size.map_or(form.cols, |size| size.cols());
        let rows = sizes.rows_for(cols as usize);
        let fits = sizes.allows_width(cols as usize);
        let wrong_size = match (form.size, rows) {
            (Some(size), Some(rows)) if fits && size.rows() < rows => {
                Some(too_few_rows(size.rows(), rows))
            }
            (Some(size), Some(rows)) if !fits || size.rows() > rows => {
                Some(Fault::new(FaultKind::WrongSize, format!("the array is {size}, not {sizes}")))
            }
            _ if fits => None,
            _ => {
                let but = if let Sizes::Only(size) = sizes {
                    &format!("but the board is {size}")
                } else {
                    "which is not a power of two"
                };
                Some(wrong_size_at(
                    form.first_line,
                    format!("has {}, {but}", counted(cols, "number")),
                ))
            }
        };
        let rows_wanted = if form.size.is_none() { rows } else { None };
        let first_line = form.first_line;
        Self {
            grid,
            sizes,
            cols,
            first_line,
            rows_read: 0,
            rows_wanted,
            wrong_size,
            broken_top: None,
        }
    }

    pub(super) fn push(&mut self, labels: &[u64], line: Option<u64>) -> Checked {
        if self.rows_wanted == Some(self.rows_read) && self.wrong_size.is_none() {
            let detail =
                format!("is one too many: the board has {}", counted(self.rows_read, "row"));
            self.wrong_size = Some(wrong_size_at(line, detail));
        }
        self.rows_read += 1;
        let pushed = match self.broken_top.take() {
            Some(fault) => Err(fault.into()),
            None => self.grid.push(labels),
        };
        let is_on_top = |fault: &Fault| fault.cells().iter().any(|cell| cell.row == 0);
        match (pushed, &self.wrong_size) {
            (Err(Stop::Rejected(_)), Some(fault)) => Err(fault.clone().into()),
            (Ok(()), Some(fault)) if self.sizes != Sizes::PowerOfTwo => Err(fault.clone().into()),
            (Err(Stop::Rejected(fault)), None)
                if self.rows_wanted.is_some() && is_on_top(&fault) =>
            {
                self.broken_top = Some(fault);
                Ok(())
            }
            (other, _) => other,
        }
    }

    /// Ends the check with a fault of the input's form, unless there was an earlier one.
    pub(super) fn interrupt(&mut self, fault: Box<Fault>) -> Stop {
        let earlier = self.wrong_size.take().or(self.broken_top.take());
        earlier.map_or_else(|| self.grid.interrupt(fault), Stop::from)
    }

    /// Any one word is a tiling, but it is far likelier a count or a message.
    fn is_a_stray_cell(&self, tiling: &Tiling) -> bool {
        tiling.size.tile_count() == 0
            && self.first_line.is_some()
            && !matches!(self.sizes, Sizes::Only(_))
            && !tiling.hole_label.as_deref().is_some_and(input::is_hole_mark)
    }

    /// There must have been a row.
    pub(super) fn finish(&mut self, is_unended: bool) -> Checked<Tiling> {
        let short_of = self.rows_wanted.filter(|&rows| self.rows_read < rows);
        let wrong_size =
            self.wrong_size.take().or(short_of.map(|rows| too_few_rows(self.rows_read, rows)));
        let outcome = match self.broken_top.take() {
            Some(fault) => Err(fault.into()),
            None => self.grid.finish(),
        };
        match (outcome, wrong_size) {
            (Ok(tiling), None) if self.is_a_stray_cell(&tiling) => {
                let label = quoting::quote(&tiling.hole_label.unwrap_or_default());
                let detail =
                    format!("is only {label}, which is no board unless one of 1x1 is asked for");
                let mut fault = wrong_size_at(self.first_line, detail);
                fault.remedies.push(Remedy::OneCell);
                Err(fault.into())
            }
            (Ok(tiling), Some(_)) => Err(tiling.wrong_size(self.sizes).into()),
            (Err(Stop::Rejected(_)), Some(fault)) => Err(fault.into()),
            (Err(Stop::Rejected(fault)), None)
                if is_unended
                    && is_cut_short(&fault, Cell::new(self.rows_read - 1, self.cols - 1)) =>
            {
                Err(Fault::new(FaultKind::CutOff, "the input ends inside its last number").into())
            }
            (outcome, _) => outcome,
        }
    }
}

fn wrong_size_at(line: Option<u64>, detail: String) -> Box<Fault> {
    Fault::on_line(FaultKind::WrongSize, line.unwrap_or(1), detail)
}

/// Whether the fault is by the `last` cell, and its label is the start of a neighbour's.
fn is_cut_short(fault: &Fault, last: Cell) -> bool {
    let label = |up: u64, back: u64| {
        fault
            .excerpt
            .as_ref()?
            .label(Cell::new(last.row.checked_sub(up)?, last.col.checked_sub(back)?))
    };
    let is_longer = |other: &str| {
        label(0, 0).is_some_and(|last| other.len() > last.len() && other.starts_with(last))
    };
    fault.cells().iter().any(|cell| cell.row + 1 >= last.row && cell.col + 1 >= last.col)
        && [label(0, 1), label(1, 0)].into_iter().flatten().any(is_longer)
}
