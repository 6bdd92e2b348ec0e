//! The outcome of checking one answer, or many boards.

use std::fmt;

use super::tiling::Tiling;
use super::{Excerpt, Fault, FolderReport};
use crate::answers::read::PassedOver;
use crate::engine::board::{Cell, Size};
use crate::support::quoting::counted;

/// Whether an answer is a tiling. Prints as one line that starts with `valid` or `invalid`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Of many boards there is no one tiling.
    pub(super) outcome: Result<Option<Tiling>, Box<Fault>>,
    pub(in crate::answers) passed_over: PassedOver,
    pub(super) base: u64,
    /// The valid boards and all the boards, if there may be many.
    pub(super) boards: Option<(u64, u64)>,
    pub(super) folder: Option<Box<FolderReport>>,
}

impl Verdict {
    pub(super) fn of(outcome: Result<Option<Tiling>, Box<Fault>>) -> Self {
        Self { outcome, passed_over: PassedOver::default(), base: 0, boards: None, folder: None }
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
        let verdict = Self::of(report.first_fault().map_or(Ok(None), Err));
        Self { boards: Some((report.valid, report.all)), folder: Some(report.into()), ..verdict }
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
