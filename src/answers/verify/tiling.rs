//! A sound tiling, and whether its hole is the one asked for.

use super::{Excerpt, Fault, FaultKind, Remedy};
use crate::answers::fault::{Checked, list};
use crate::answers::read::Sizes;
use crate::engine::board::{Cell, Size};
use crate::support::quoting;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::answers) struct Tiling {
    pub(in crate::answers) size: Size,
    pub(in crate::answers) hole: Option<Cell>,
    /// Only a grid has these.
    pub(super) hole_label: Option<String>,
    pub(super) excerpt: Option<Excerpt>,
}

impl Tiling {
    /// Messages count rows and columns from `base`.
    pub(in crate::answers) fn expect_hole_at(
        self,
        wanted: Option<Cell>,
        base: u64,
    ) -> Checked<Self> {
        let Some(wanted) = wanted.filter(|&wanted| Some(wanted) != self.hole) else {
            return Ok(self);
        };
        let should_be = list(&[wanted], base);
        let Some(found) = self.hole else {
            return self
                .fault(FaultKind::NoHole, format!("every cell is covered, {should_be} too"));
        };
        let at = list(&[found], base);
        let cause = mix_up(found, wanted, self.size);
        self.fault(
            FaultKind::MisplacedHole,
            format!("it is at {at} and should be at {should_be}{cause}"),
        )
    }

    pub(in crate::answers) fn expect_hole_marked(self, mark: &str, base: u64) -> Checked<Self> {
        let Some(label) = self.hole_label.as_deref().filter(|&label| label != mark) else {
            return Ok(self);
        };
        let at = list(self.hole.as_slice(), base);
        let label = quoting::quote(label);
        let mark = quoting::quote(mark);
        self.fault(FaultKind::WrongHoleMark, format!("{at} is {label} and should be {mark}"))
    }

    /// The fault of a sound tiling that has none of `sizes`.
    pub(super) fn wrong_size(&self, sizes: Sizes) -> Box<Fault> {
        let mut fault =
            Fault::new(FaultKind::WrongSize, format!("the tiling is {}, not {sizes}", self.size));
        fault.remedies.extend((sizes == Sizes::PowerOfTwo).then_some(Remedy::AnySize));
        fault
    }

    fn fault(self, kind: FaultKind, detail: String) -> Checked<Self> {
        Err(Fault::new(kind, detail)
            .about(self.hole_label, self.hole.as_slice())
            .showing(self.excerpt)
            .into())
    }
}

/// The likely cause of a hole in the wrong place, as the end of a sentence.
pub(crate) fn mix_up(found: Cell, wanted: Cell, size: Size) -> &'static str {
    let is_one_off = |Cell { row, col }| {
        row.abs_diff(found.row) == 1 && row.wrapping_sub(found.row) == col.wrapping_sub(found.col)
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
    } else if wanted == Cell::new(size.rows() - 1 - found.row, found.col) {
        "; the rows look counted from the bottom"
    } else if !size.area().contains(wanted) {
        ", which is off this board"
    } else {
        ""
    }
}
