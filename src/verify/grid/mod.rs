//! Checking a grid a row at a time.
//!
//! A tile is a 2x2 box with exactly three equal labels. [`boxes`] finds those, and reports what is
//! odd: a cell that is in none, or a box whose label has been seen. A tiling has one such oddity,
//! its hole. Each is looked at closely, by [`diagnosis`], once a few more rows have come.

pub(super) mod boxes;
mod diagnosis;
mod kept;

use std::collections::VecDeque;

use boxes::{Boxes, Oddity};
use diagnosis::Sighting;
use fearless_simd::Level;
use kept::Kept;

use super::fault::{Checked, Stop, list};
use super::names::Names;
use super::seen::Seen;
use super::{Fault, FaultKind, Hole, MAX_SIDE, too_large};
use crate::board::Cell;

pub(super) struct GridCheck {
    pub(super) names: Names,
    kept: Kept,
    boxes: Boxes,
    seen: Seen,
    waiting: VecDeque<Oddity>,
    /// The first label to stand alone.
    hole: Option<(u64, Hole)>,
    /// A label with one cell too many. If nothing else is odd, that cell was to be the hole.
    surplus: Option<(u64, Box<Fault>)>,
}

impl GridCheck {
    /// `is_transposed` says that the rows to come are the grid's columns.
    pub(super) fn new(side: u64, names: Names, is_transposed: bool) -> Checked<Self> {
        if side > MAX_SIDE as u64 {
            return Err(too_large(&format!("the side is {side}")).into());
        }
        Ok(Self {
            names,
            kept: Kept::new(side as usize, is_transposed),
            boxes: Boxes::new(side as usize, Level::new()),
            seen: Seen::default(),
            waiting: VecDeque::new(),
            hole: None,
            surplus: None,
        })
    }

    pub(super) fn side(&self) -> usize {
        self.kept.side
    }

    pub(super) fn rows_read(&self) -> usize {
        self.kept.rows().end as usize
    }

    pub(super) fn is_full(&self) -> bool {
        self.rows_read() == self.side()
    }

    /// The label above the next row's last cell.
    pub(super) fn last_label(&self) -> Option<u64> {
        self.kept.rows().last().map(|row| self.kept.row(row)[self.side() - 1])
    }

    pub(super) fn push(&mut self, labels: &[u64]) -> Checked {
        self.push_with(|row| row.copy_from_slice(labels))
    }

    pub(super) fn push_with(&mut self, fill: impl FnOnce(&mut [u64])) -> Checked {
        let row = self.kept.rows().end;
        self.kept.push(fill);
        let above = row.checked_sub(1).map(|above| self.kept.row(above));
        let oddities = self.boxes.advance(row, above, self.kept.row(row), &mut self.seen);
        self.waiting.extend(oddities);
        self.seen.check_memory()?;
        self.examine_above(row.saturating_sub(self.kept.context))
    }

    /// Call when the grid is full.
    pub(super) fn finish(mut self) -> Checked<Hole> {
        self.waiting.extend(self.boxes.last_row(self.kept.rows().end - 1));
        self.examine_above(u64::MAX)?;
        match (self.surplus, self.hole) {
            (None, Some((_, hole))) => Ok(hole),
            (Some((_, mut fault)), _) => {
                fault.kind = FaultKind::NoHole;
                fault.detail.insert_str(0, "no label stands alone, and ");
                Err(fault.into())
            }
            (None, None) => unreachable!("4^k cells do not divide into threes"),
        }
    }

    /// Ends the check with a fault of the input's form, unless the rows before it had one.
    pub(super) fn interrupt(&mut self, fault: Box<Fault>) -> Stop {
        let earlier = self.examine_above(u64::MAX).err();
        earlier.unwrap_or_else(|| self.surplus.take().map_or(fault, |(_, fault)| fault).into())
    }

    fn examine_above(&mut self, row: u64) -> Checked {
        while let Some(&oddity) = self.waiting.front().filter(|oddity| oddity.cell.row < row) {
            self.waiting.pop_front();
            self.examine(oddity)?;
        }
        Ok(())
    }

    fn examine(&mut self, Oddity { cell, is_repeat }: Oddity) -> Checked {
        let label = self.kept.label(cell);
        if let Some((_, fault)) = self.surplus.take_if(|(surplus, _)| *surplus != label) {
            return Err(fault.into());
        }
        if let Some((_, fault)) = &self.surplus {
            let is_known = fault.cells().contains(&self.kept.true_place(cell));
            return if is_known { Ok(()) } else { Err(fault.clone().into()) };
        }
        let sighting = self.sight(label, cell, is_repeat);
        let (text, place) = (self.names.text(label), self.kept.true_place(cell));
        let hole = self.hole.as_ref().map(|(_, hole)| hole.cell);
        let hole = hole.or((sighting.cell_count() == 1).then_some(place));
        let excerpt = Some(self.kept.excerpt(cell, hole, &self.names));
        if sighting.cell_count() > 1 {
            let fault = sighting.fault(text).showing(excerpt);
            let has_other_hole = self.hole.as_ref().is_some_and(|(hole, _)| *hole != label);
            if sighting.cell_count() != 4 || fault.kind != FaultKind::TooManyCells || has_other_hole
            {
                return Err(fault.into());
            }
            self.surplus = Some((label, fault));
        } else if let Some((_, first)) = &self.hole {
            let cells = [first.cell, place];
            let labels = [first.label.as_deref().unwrap_or_default(), &text].map(diagnosis::shown);
            let detail =
                format!("{} and {} both stand alone, at {}", labels[0], labels[1], list(&cells));
            return Err(Fault::new(FaultKind::SeveralHoles, detail)
                .about(Some(text), &cells)
                .showing(excerpt)
                .into());
        } else {
            self.seen.insert(label);
            let side = self.side() as u64;
            self.hole = Some((label, Hole { side, cell: place, label: Some(text), excerpt }));
        }
        Ok(())
    }

    /// All that is known of where `label` is.
    fn sight(&self, label: u64, cell: Cell, is_repeat: bool) -> Sighting {
        let mut cells = self.kept.cells_labelled(label, cell);
        let hole = self.hole.as_ref().filter(|(hole, _)| *hole == label);
        let hole = hole.map(|(_, hole)| self.kept.true_place(hole.cell));
        cells.extend(hole.filter(|hole| !cells.contains(hole)));
        let is_mark = match label {
            0 => !self.kept.has(|other| self.names.is_usual_mark(other)),
            _ => self.names.is_usual_mark(label),
        };
        let is_mark = is_mark && (hole.is_some() || self.hole.is_none());
        let least_tiles = match hole {
            Some(_) => 0,
            None => usize::from(self.seen.contains(label)) + usize::from(is_repeat),
        };
        Sighting::new(
            cells.into_iter().map(|cell| self.kept.true_place(cell)).collect(),
            least_tiles,
            is_mark,
        )
    }
}
