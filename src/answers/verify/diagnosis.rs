//! What is wrong with a label, from the cells that it covers.

use super::{Fault, FaultKind};
use crate::answers::fault::list;
use crate::engine::board::Cell;
use crate::support::quoting;

/// Where an ID is.
pub(super) struct Spread {
    /// In row-major order.
    cells: Vec<Cell>,
    /// The cells that have a neighbour both across and along, as a tile's elbow does.
    elbows: usize,
    /// Whether a tile has the label too, in rows that are no longer kept.
    has_earlier_tile: bool,
    is_hole_mark: bool,
}

impl Spread {
    /// `least_tiles` is how many tiles are known to have the label, among `cells` or not.
    pub(super) fn new(mut cells: Vec<Cell>, least_tiles: usize, is_hole_mark: bool) -> Self {
        cells.sort_unstable();
        let has = |row, col| cells.binary_search(&Cell::new(row, col)).is_ok();
        let is_elbow = |&&Cell { row, col }: &&Cell| {
            (has(row.wrapping_sub(1), col) || has(row + 1, col))
                && (has(row, col.wrapping_sub(1)) || has(row, col + 1))
        };
        let elbows = cells.iter().filter(is_elbow).count();
        // The two boxes of a T share one elbow, so only a count of cells can rule them out.
        let has_earlier_tile = match least_tiles {
            0 => false,
            1 => elbows == 0,
            _ => cells.len() == 3,
        };
        Self { cells, elbows, has_earlier_tile, is_hole_mark }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len() + 3 * usize::from(self.has_earlier_tile)
    }

    /// For a label that covers more than one cell and is not one tile.
    pub(super) fn fault(&self, label: String, base: u64, hole: Option<Cell>) -> Box<Fault> {
        let count = self.cell_count();
        let name = shown(&label);
        let earlier = if self.has_earlier_tile { " and an earlier tile" } else { "" };
        let cells = list(&self.cells, base) + earlier;
        let tiles = self.elbows + usize::from(self.has_earlier_tile);
        let are_tiles =
            count.is_multiple_of(3) && 3 * tiles >= count && (count == 6 || 3 * tiles == count);
        let (kind, detail) = match count {
            // A board starts out full of zeros, or of the hole's mark.
            5.. if self.is_hole_mark || label == "0" && !(are_tiles && count == 6) => {
                let detail =
                    format!("{count} cells are still {name}, and look never covered: {cells}");
                (FaultKind::SeveralHoles, detail)
            }
            3 if !self.is_hole_mark || label == "0" => {
                (FaultKind::WrongShape, format!("label {name} covers {cells}, which is not an L"))
            }
            _ if self.is_hole_mark => {
                let hint = match (count, tiles) {
                    (4, 1..) => "; if three of them are a tile, it needs a label of its own",
                    _ => "",
                };
                (
                    FaultKind::SeveralHoles,
                    format!("the mark {name} is on {count} cells, {cells}{hint}"),
                )
            }
            2 => (FaultKind::TooFewCells, format!("label {name} covers only {cells}")),
            _ if are_tiles => (FaultKind::IdUsedTwice, format!("label {name} covers {cells}")),
            _ => (FaultKind::TooManyCells, format!("label {name} covers {count} cells, {cells}")),
        };
        let is_at_fault = |cell: &Cell| !(self.is_hole_mark && hole == Some(*cell));
        let cells: Vec<_> = self.cells.iter().copied().filter(is_at_fault).collect();
        Fault::new(kind, detail).about(Some(label), &cells)
    }
}

/// For joined cells of one colour that are neither a tile nor the hole.
pub(super) fn patch_fault(label: String, cells: &[Cell], base: u64) -> Box<Fault> {
    let name = shown(&label);
    let listed = list(cells, base);
    let (kind, detail) = match cells.len() {
        2 => (FaultKind::TooFewCells, format!("a patch of {name} covers only {listed}")),
        3 => {
            (FaultKind::WrongShape, format!("a patch of {name} covers {listed}, which is not an L"))
        }
        _ => (
            FaultKind::TooManyCells,
            format!("a patch of {name} covers {listed}; tiles that touch need other colours"),
        ),
    };
    Fault::new(kind, detail).about(Some(label), cells)
}

/// A label in a message: a number as it is, and anything else in quotes.
pub(super) fn shown(label: &str) -> String {
    if label.parse::<i128>().is_ok() { label.to_owned() } else { quoting::quote(label) }
}
