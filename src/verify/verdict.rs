//! The outcome of checking one answer.

use std::fmt;
use std::ops::RangeInclusive;

use super::fault::{Checked, ENDLESS_LINE, Stop, counted};
use super::find::PassedOver;
use super::tiling::Tiling;
use super::{Excerpt, Fault};
use crate::board::{Cell, Size};
use crate::error::{Error, Result};

/// Whether an answer is a tiling. Prints as one line that starts with `valid` or `invalid`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    outcome: Result<Tiling, Box<Fault>>,
    passed_over: PassedOver,
}

impl Verdict {
    pub(super) fn new(outcome: Checked<Tiling>, passed_over: PassedOver) -> Result<Self> {
        match outcome {
            Ok(tiling) => Ok(Self { outcome: Ok(tiling), passed_over }),
            Err(Stop::Fault(fault)) => Ok(Self { outcome: Err(fault), passed_over }),
            Err(Stop::Error(error)) => Err(error),
            Err(Stop::EndlessLine) => Err(Error::limit(ENDLESS_LINE)),
        }
    }

    /// Whether there is no fault.
    pub fn is_valid(&self) -> bool {
        self.outcome.is_ok()
    }

    /// The first fault.
    pub fn fault(&self) -> Option<&Fault> {
        self.outcome.as_ref().err().map(Box::as_ref)
    }

    /// A valid tiling's size.
    pub fn size(&self) -> Option<Size> {
        self.outcome.as_ref().ok().map(|tiling| tiling.size)
    }

    /// The exponent of a valid tiling's side, if it is a 2^k square.
    pub fn k(&self) -> Option<u32> {
        self.size()?.k()
    }

    /// A valid tiling's hole, if it has one.
    pub fn hole(&self) -> Option<Cell> {
        self.outcome.as_ref().ok()?.hole
    }

    /// The lines, counted from 1, that hold something and were not taken as part of the answer.
    /// Of a very long list, only the start is kept.
    pub fn passed_over(&self) -> &[RangeInclusive<u64>] {
        self.passed_over.ranges()
    }

    /// The part of the grid that holds the fault, or else the hole.
    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.outcome
            .as_ref()
            .map_or_else(|fault| fault.excerpt.as_ref(), |tiling| tiling.excerpt.as_ref())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outcome {
            Ok(Tiling { size, hole, .. }) => {
                let hole = hole.map_or("no hole".to_owned(), |hole| format!("hole at {hole}"));
                write!(f, "valid: {size}, {}, {hole}", counted(size.tile_count(), "tile"))?;
            }
            Err(fault) => write!(f, "invalid: {fault}")?,
        }
        self.passed_over.fmt(f)
    }
}
