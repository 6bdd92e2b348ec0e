//! A whole grid in memory, and the tiling that it shows.

use foldhash::HashMap;

use crate::board::{Cell, Size};
use crate::format::TileMark;
use crate::verify::Fault;
use crate::verify::check::GridCheck;
use crate::verify::fault::{Checked, Stop};
use crate::verify::labels::Labels;
use crate::verify::rules::Rules;

/// The letters, and a mark for the hole.
const MOST_COLOUR_LABELS: u64 = 27;
/// Stands for a shape that a small board lacks.
const UNUSED_CODE: u64 = 1 << 62;

pub(super) struct Grid {
    pub(super) size: Size,
    /// In row-major order.
    pub(super) codes: Vec<u64>,
    pub(super) labels: Labels,
    /// The line of each row, from 1, if it is text.
    pub(super) lines: Vec<u64>,
}

/// What a grid's labels amount to.
pub(super) struct Shown {
    pub(super) mark: TileMark,
    pub(super) hole: Option<Cell>,
    /// For each cell, the corner that its tile lacks, from 1; or 0. Two tilings are the same
    /// exactly when these are.
    pub(super) shapes: Vec<u8>,
    pub(super) fault: Option<Box<Fault>>,
}

impl Grid {
    /// `None` unless there are rows, all of one length.
    pub(super) fn of_rows<'a>(
        rows: impl Iterator<Item = Option<(u64, Vec<&'a str>)>>,
    ) -> Option<Self> {
        let (mut codes, mut labels, mut lines) = (Vec::new(), Labels::default(), Vec::new());
        for row in rows {
            let (line, cells) =
                row.filter(|(_, cells)| cells.len() * lines.len() == codes.len())?;
            lines.push(line);
            for cell in cells {
                codes.push(labels.code(cell).ok()?);
            }
        }
        let size =
            Size::new(lines.len() as u64, codes.len().checked_div(lines.len())? as u64).ok()?;
        Some(Self { size, codes, labels, lines })
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(index as u64 / self.size.cols(), index as u64 % self.size.cols())
    }

    pub(super) fn text(&self, cell: Cell) -> String {
        self.labels.text(self.codes[(cell.row * self.size.cols() + cell.col) as usize])
    }

    /// As IDs if those are a tiling, else as colours, else as shapes in any order.
    pub(super) fn shown(&self) -> Shown {
        let in_boxes =
            |mark, hole, fault| Shown { mark, hole, shapes: self.shapes_of_boxes(), fault };
        let as_ids = match self.check(TileMark::Id, None) {
            Ok(hole) => return in_boxes(TileMark::Id, hole, None),
            Err(stop) => stop,
        };
        let mut counts = HashMap::<u64, usize>::default();
        for &code in &self.codes {
            *counts.entry(code).or_default() += 1;
        }
        let (labels, tiles) = (counts.len() as u64, self.size.tile_count());
        let as_colours = self.check(TileMark::Colour, None);
        // With nearly an ID for each tile, a repeat is a mistake and not a colour.
        if labels <= MOST_COLOUR_LABELS.min(tiles)
            && let Ok(hole) = as_colours
        {
            return in_boxes(TileMark::Colour, hole, None);
        }
        let repeated = counts.iter().filter(|(_, count)| **count > 1).map(|(&code, _)| code);
        if let Some(shown) = self.as_shapes(repeated.collect()) {
            return shown;
        }
        let (mark, stop) = match as_colours {
            Err(stop) if 4 * labels < tiles => (TileMark::Colour, stop),
            _ => (TileMark::Id, as_ids),
        };
        let alone = self.codes.iter().position(|code| counts[code] == 1);
        let fault = if let Stop::Fault(fault) = stop { Some(fault) } else { None };
        in_boxes(mark, alone.map(|index| self.cell(index)), fault)
    }

    /// The tiling in which these labels stand for the shapes, in whichever order gives one.
    fn as_shapes(&self, mut labels: Vec<u64>) -> Option<Shown> {
        if labels.len() > 4 {
            return None;
        }
        labels.sort_unstable();
        labels.extend(UNUSED_CODE..UNUSED_CODE + 4);
        permutations().find_map(|order| {
            let codes = order.map(|place| labels[place]);
            let hole = self.check(TileMark::Shape, Some(codes)).ok()?;
            let shape =
                |code| codes.iter().position(|one| one == code).map_or(0, |at| at as u8 + 1);
            let shapes = self.codes.iter().map(shape).collect();
            Some(Shown { mark: TileMark::Shape, hole, shapes, fault: None })
        })
    }

    fn check(&self, mark: TileMark, shapes: Option<[u64; 4]>) -> Checked<Option<Cell>> {
        let alphabet = shapes.map(|shapes| shapes.map(|code| self.labels.text(code)).to_vec());
        let rules = Rules { mark, alphabet, ..Rules::default() };
        let mut check = GridCheck::new(self.size.cols(), &rules, self.labels.clone())?;
        self.codes.chunks(self.size.cols() as usize).try_for_each(|row| check.push(row))?;
        Ok(check.finish()?.hole)
    }

    fn shapes_of_boxes(&self) -> Vec<u8> {
        let cols = self.size.cols() as usize;
        let mut shapes = vec![0; self.codes.len()];
        for first in (0..self.codes.len() - cols).filter(|first| first % cols + 1 < cols) {
            let corners = [first, first + 1, first + cols, first + cols + 1];
            for missing in 0..4 {
                let is_tile =
                    |corner: usize| self.codes[corners[corner]] == self.codes[corners[3 - missing]];
                if (0..4).all(|corner| is_tile(corner) == (corner != missing)) {
                    (0..4)
                        .filter(|&corner| corner != missing)
                        .for_each(|corner| shapes[corners[corner]] = missing as u8 + 1);
                }
            }
        }
        shapes
    }
}

/// All 24 orders of four things, the plain one first.
pub(super) fn permutations() -> impl Iterator<Item = [usize; 4]> {
    let all = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| digits >> shift & 3));
    all.filter(|order| (0..4).all(|place| order.contains(&place)))
}
