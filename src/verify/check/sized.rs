//! Holding a grid to a size.
//!
//! A grid that is no 2^k square is still checked to its end when no size was asked for, so that
//! the verdict can say whether it would pass as a rectangle.

use super::GridCheck;
use crate::remedy::Remedy;
use crate::verify::fault::{Checked, Stop, counted};
use crate::verify::labels::Labels;
use crate::verify::rules::{Rules, Sizes};
use crate::verify::tiling::Tiling;
use crate::verify::{Fault, FaultKind};

pub(in crate::verify) struct SizedGrid {
    grid: GridCheck,
    sizes: Sizes,
    pub(in crate::verify) cols: usize,
    pub(in crate::verify) rows_read: u64,
    /// Reported in place of any fault of the tiling.
    wrong_size: Option<Box<Fault>>,
    /// A broken tile in the top row, which may only mean that this is a part of a board.
    broken_top: Option<Box<Fault>>,
}

pub(in crate::verify) fn too_few_rows(rows: u64, wanted: u64) -> Box<Fault> {
    let rows = counted(rows, "row");
    let detail = format!(
        "the input ends after {rows} of {wanted}: the rows are too few, as in one shard of a board"
    );
    Fault::new(FaultKind::CutOff, detail)
}

fn wrong_size(line: Option<u64>, detail: String) -> Box<Fault> {
    match line {
        Some(line) => Fault::on_line(FaultKind::WrongSize, line, detail),
        None => Fault::new(FaultKind::WrongSize, format!("a row {detail}")),
    }
}

impl SizedGrid {
    pub(in crate::verify) fn new(
        cols: u64,
        rules: &Rules,
        labels: Labels,
        first_line: Option<u64>,
    ) -> Checked<Self> {
        let grid = GridCheck::new(cols, rules, labels)?;
        let (sizes, numbers) = (rules.sizes, counted(cols, "number"));
        let wrong_size = match sizes {
            _ if sizes.allows_width(cols as usize) => None,
            Sizes::Only(size) => {
                return Err(wrong_size(
                    first_line,
                    format!("has {numbers}, but the board is {size}"),
                )
                .into());
            }
            _ => {
                Some(wrong_size(first_line, format!("has {numbers}, which is not a power of two")))
            }
        };
        Ok(Self { grid, sizes, cols: cols as usize, rows_read: 0, wrong_size, broken_top: None })
    }

    pub(in crate::verify) fn labels(&mut self) -> &mut Labels {
        &mut self.grid.labels
    }

    pub(in crate::verify) fn rows_wanted(&self) -> Option<u64> {
        self.sizes.rows_for(self.cols)
    }

    pub(in crate::verify) fn is_full(&self) -> bool {
        self.rows_wanted() == Some(self.rows_read)
    }

    pub(in crate::verify) fn push(&mut self, labels: &[u64], line: Option<u64>) -> Checked {
        if self.is_full() && self.wrong_size.is_none() {
            let detail =
                format!("is one too many: the board has {}", counted(self.rows_read, "row"));
            self.wrong_size = Some(wrong_size(line, detail));
        }
        self.rows_read += 1;
        let pushed = match self.broken_top.take() {
            Some(fault) => Err(fault.into()),
            None => self.grid.push(labels),
        };
        match (pushed, &self.wrong_size) {
            (Err(Stop::Fault(_)), Some(fault)) => Err(fault.clone().into()),
            (Ok(()), Some(fault)) if self.sizes != Sizes::PowerOfTwo => Err(fault.clone().into()),
            (Err(Stop::Fault(fault)), None)
                if self.sizes != Sizes::Any && fault.cells().iter().any(|cell| cell.row == 0) =>
            {
                self.broken_top = Some(fault);
                Ok(())
            }
            (other, _) => other,
        }
    }

    /// Ends the check with a fault of the input's form, unless there was an earlier one.
    pub(in crate::verify) fn interrupt(&mut self, fault: Box<Fault>) -> Stop {
        match self.wrong_size.take().or(self.broken_top.take()) {
            Some(earlier) => earlier.into(),
            None => self.grid.interrupt(fault),
        }
    }

    /// There must have been a row.
    pub(in crate::verify) fn finish(self) -> Checked<Tiling> {
        let short_of = self.rows_wanted().filter(|&rows| self.rows_read < rows);
        let wrong_size =
            self.wrong_size.or(short_of.map(|rows| too_few_rows(self.rows_read, rows)));
        let outcome = self.broken_top.map_or_else(|| self.grid.finish(), |fault| Err(fault.into()));
        match (outcome, wrong_size) {
            (Ok(tiling), Some(_)) => Err(tiling.wrong_size(self.sizes).into()),
            (Err(Stop::Fault(_)), Some(fault)) => Err(fault.into()),
            (outcome, _) => outcome,
        }
    }
}

impl Tiling {
    /// The fault of a sound tiling that has none of `sizes`.
    pub(in crate::verify) fn wrong_size(&self, sizes: Sizes) -> Box<Fault> {
        let (wanted, remedy) = match sizes {
            Sizes::Only(size) => (size.to_string(), None),
            _ => ("2^k by 2^k".to_owned(), Some(Remedy::AnySize)),
        };
        let mut fault =
            Fault::new(FaultKind::WrongSize, format!("the tiling is {}, not {wanted}", self.size));
        fault.remedies.extend(remedy);
        fault
    }
}
