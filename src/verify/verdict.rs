//! The outcome of checking one answer.

use std::fmt;

use super::fault::{Checked, Stop, counted};
use super::text::ENDLESS_LINE;
use super::{Excerpt, Fault, Hole};
use crate::board::Cell;
use crate::error::{Error, Result};

/// Whether an answer is a tiling. Prints as one line that starts with `valid` or `invalid`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict(Result<Hole, Box<Fault>>);

impl Verdict {
    pub(super) fn new(outcome: Checked<Hole>) -> Result<Self> {
        match outcome {
            Ok(hole) => Ok(Self(Ok(hole))),
            Err(Stop::Fault(fault)) => Ok(Self(Err(fault))),
            Err(Stop::Error(error)) => Err(error),
            Err(Stop::EndlessLine) => Err(Error::limit(ENDLESS_LINE)),
        }
    }

    /// Whether there is no fault.
    pub fn is_valid(&self) -> bool {
        self.0.is_ok()
    }

    /// The first fault.
    pub fn fault(&self) -> Option<&Fault> {
        self.0.as_ref().err().map(Box::as_ref)
    }

    /// The exponent of a valid tiling's side.
    pub fn k(&self) -> Option<u32> {
        self.0.as_ref().ok().map(|hole| hole.side.ilog2())
    }

    /// A valid tiling's hole.
    pub fn hole(&self) -> Option<Cell> {
        self.0.as_ref().ok().map(|hole| hole.cell)
    }

    /// The part of the grid that holds the fault, or else the hole.
    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.as_ref().map_or_else(|fault| fault.excerpt.as_ref(), |hole| hole.excerpt.as_ref())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ok(Hole { side, cell, .. }) => {
                write!(
                    f,
                    "valid: {side}x{side}, {}, hole at {cell}",
                    counted(side * side / 3, "tile")
                )
            }
            Err(fault) => write!(f, "invalid: {fault}"),
        }
    }
}
