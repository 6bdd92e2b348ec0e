//! The outcome of checking one answer, or many boards.

use std::fmt;

use super::tiling::Tiling;
use super::{Checked, Excerpt, Fault, FolderReport};
use crate::answers::read::PassedOver;
use crate::engine::board::{Cell, Size};
use crate::support::error::Result;
use crate::support::input::counted;

/// Whether an answer is a tiling. Prints as one line that starts with `valid` or `invalid`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Of many boards there is no one tiling.
    pub(super) outcome: Result<Option<Tiling>, Box<Fault>>,
    pub(super) passed_over: PassedOver,
    base: u64,
    /// The valid boards and all the boards, if there may be many.
    boards: Option<(u64, u64)>,
    pub(super) folder: Option<Box<FolderReport>>,
}

impl Verdict {
    pub(super) fn new(
        outcome: Checked<Tiling>,
        passed_over: PassedOver,
        base: u64,
    ) -> Result<Self> {
        let outcome = match outcome {
            Ok(tiling) => Ok(Some(tiling)),
            Err(stop) => Err(stop.into_fault()?),
        };
        Ok(Self { outcome, passed_over, base, boards: None, folder: None })
    }

    /// Whether there is no fault.
    pub fn is_valid(&self) -> bool {
        self.outcome.is_ok()
    }

    /// The first fault.
    pub fn fault(&self) -> Option<&Fault> {
        self.outcome.as_ref().err().map(Box::as_ref)
    }

    fn tiling(&self) -> Option<&Tiling> {
        self.outcome.as_ref().ok()?.as_ref()
    }

    /// A valid tiling's size.
    pub fn size(&self) -> Option<Size> {
        self.tiling().map(|tiling| tiling.size)
    }

    /// The exponent of a valid tiling's side, if it is a 2^k square.
    pub fn k(&self) -> Option<u32> {
        self.size()?.k()
    }

    /// A valid tiling's hole, if it has one.
    pub fn hole(&self) -> Option<Cell> {
        self.tiling()?.hole
    }

    /// For an array of boards or a batch's folder: how many are valid, and how many there should be.
    /// Of a board in parts, these count the parts.
    pub fn boards(&self) -> Option<(u64, u64)> {
        self.boards
    }

    pub(crate) fn of_folder(report: FolderReport) -> Self {
        Self {
            outcome: report.first_fault().map_or(Ok(None), Err),
            passed_over: PassedOver::default(),
            base: 0,
            boards: Some((report.valid, report.all)),
            folder: Some(report.into()),
        }
    }

    /// The part of the grid that holds the fault, or else the hole.
    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.fault().map_or_else(|| self.tiling()?.excerpt.as_ref(), |fault| fault.excerpt.as_ref())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_valid() { "valid: " } else { "invalid: " })?;
        if let Some(folder) = &self.folder {
            return folder.fmt(f);
        }
        if let Some((valid, all)) = self.boards {
            write!(f, "{valid} of {}", counted(all, "board"))?;
            f.write_str(if self.is_valid() { "" } else { " valid; " })?;
        }
        if let Some(Tiling { size, hole, .. }) = self.tiling() {
            let shown =
                |hole: Cell| format!("hole at {},{}", hole.row + self.base, hole.col + self.base);
            let hole = hole.map_or("no hole".to_owned(), shown);
            write!(f, "{size}, {}, {hole}", counted(size.tile_count(), "tile"))?;
        }
        self.fault().map_or(Ok(()), |fault| fault.fmt(f))?;
        self.passed_over.fmt(f)
    }
}

/// The outcomes of an array's boards, which may come in any order.
#[derive(Default)]
pub(super) struct Tally {
    valid: u64,
    all: u64,
    first_fault: Option<(u64, Box<Fault>)>,
}

impl Tally {
    pub(super) fn add_valid(&mut self) {
        self.valid += 1;
        self.all += 1;
    }

    /// Only the first fault is shown, so no other need be worded.
    pub(super) fn would_be_first(&self, index: u64) -> bool {
        self.first_fault.as_ref().is_none_or(|(first, _)| index < *first)
    }

    /// Counts `boards` boards, from that of `index` on.
    pub(super) fn add_invalid(&mut self, index: u64, boards: u64, fault: Option<Box<Fault>>) {
        self.all += boards;
        if let Some(mut fault) = fault.filter(|_| self.would_be_first(index)) {
            fault.detail.insert_str(0, &format!("in the board of index {index}, "));
            self.first_fault = Some((index, fault));
        }
    }

    pub(super) fn into_verdict(self) -> Verdict {
        Verdict {
            outcome: self.first_fault.map_or(Ok(None), |(_, fault)| Err(fault)),
            passed_over: PassedOver::default(),
            base: 0,
            boards: Some((self.valid, self.all)),
            folder: None,
        }
    }
}
