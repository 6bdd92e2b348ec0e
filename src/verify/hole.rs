//! The hole of a sound tiling, and whether it is the one asked for.

use super::fault::Checked;
use super::{Excerpt, Fault, FaultKind};
use crate::board::Cell;
use crate::input;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hole {
    /// The board's.
    pub(super) side: u64,
    pub(super) cell: Cell,
    /// Only a grid has these.
    pub(super) label: Option<String>,
    pub(super) excerpt: Option<Excerpt>,
}

impl Hole {
    pub(super) fn expect_at(self, wanted: Option<Cell>) -> Checked<Self> {
        let Some(wanted) = wanted.filter(|&wanted| wanted != self.cell) else { return Ok(self) };
        let (found, mix_up) = (self.cell, self.mix_up(wanted));
        let detail = format!("it is at ({found}) and should be at ({wanted}){mix_up}");
        self.fault(FaultKind::MisplacedHole, detail)
    }

    pub(super) fn expect_marked(self, mark: &str) -> Checked<Self> {
        let Some(label) = self.label.as_deref().filter(|&label| label != mark) else {
            return Ok(self);
        };
        let (found, label, mark) = (self.cell, input::quote(label), input::quote(mark));
        self.fault(FaultKind::WrongHoleMark, format!("({found}) is {label} and should be {mark}"))
    }

    fn fault(self, kind: FaultKind, detail: String) -> Checked<Self> {
        Err(Fault::new(kind, detail).about(self.label, &[self.cell]).showing(self.excerpt).into())
    }

    fn mix_up(&self, wanted: Cell) -> &'static str {
        let found = self.cell;
        let is_one_off = |Cell { row, col }| {
            row.abs_diff(found.row) == 1
                && row.wrapping_sub(found.row) == col.wrapping_sub(found.col)
        };
        let swapped = Cell::new(wanted.col, wanted.row);
        if found == swapped {
            "; row and column look swapped"
        } else if is_one_off(wanted) {
            "; row and column look off by one, as when one side counts from 0 and the other from 1"
        } else if is_one_off(swapped) {
            "; row and column look swapped, and off by one"
        } else if found.row.abs_diff(wanted.row) <= 1 && found.col.abs_diff(wanted.col) <= 1 {
            "; that is off by one"
        } else if wanted == Cell::new(self.side - 1 - found.row, found.col) {
            "; the rows look counted from the bottom"
        } else if wanted.row.max(wanted.col) >= self.side {
            ", which is off this board"
        } else {
            ""
        }
    }
}
