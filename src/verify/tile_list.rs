//! Checking a list of tiles, in any order.

use super::fault::{Checked, counted, list};
use super::seen::Seen;
use super::text::Line;
use super::{Fault, FaultKind, Hole, MAX_SIDE, names, too_large};
use crate::board::{Cell, Rect};
use crate::format::Fields;
use crate::input;

/// How many uncovered cells a fault names.
const NAMED_HOLES: usize = 7;

pub(super) struct TileCheck {
    kind: Fields,
    /// The number of the first row and column.
    base: u64,
    /// Known from a statement, or else found from the tiles.
    side: Option<u64>,
    count: u64,
    ids: Seen,
    covered: Seen,
    /// Of the covered cells' codes. A whole board's codes cancel out, which leaves the hole's.
    parity: u64,
    /// The smallest side that holds every cell so far, and the line and cell that called for it.
    reach: (u64, u64, Cell),
}

impl TileCheck {
    pub(super) fn new(kind: Fields, base: u64, side: Option<u64>) -> Self {
        let (ids, covered) = Default::default();
        Self { kind, base, side, count: 0, ids, covered, parity: 0, reach: (1, 0, Cell::default()) }
    }

    pub(super) fn is_full(&self) -> bool {
        self.side.is_some_and(|side| self.count == side * side / 3)
    }

    pub(super) fn push(&mut self, line: &Line<'_>) -> Checked {
        let (id, cells) = self.parse(line)?;
        let fault = |kind, detail: String, cells: &[Cell]| {
            Err(Fault::on_line(kind, line.number, detail)
                .about(id.map(|id| id.to_string()), cells)
                .into())
        };
        for cell in cells {
            self.place(cell, line)?;
        }
        if !is_l(cells) {
            let detail = format!("has the cells {}, which are not an L", list(&cells));
            return fault(FaultKind::WrongShape, detail, &cells);
        }
        if let Some(id) = id.filter(|&id| !self.ids.insert(id)) {
            let detail = format!("gives {} the ID {id}, as an earlier line does", list(&cells));
            return fault(FaultKind::IdUsedTwice, detail, &cells);
        }
        for cell in cells {
            let code = interleave(cell);
            self.parity ^= code;
            if !self.covered.insert(code) {
                return fault(FaultKind::Overlap, format!("covers ({cell}) again"), &[cell]);
            }
        }
        self.count += 1;
        Ok(self.ids.check_memory().and(self.covered.check_memory())?)
    }

    fn parse(&self, line: &Line<'_>) -> Checked<(Option<u64>, [Cell; 3])> {
        let typed_numbers;
        let numbers = match line.numbers {
            Some(numbers) => numbers,
            None => {
                typed_numbers = read_numbers(line)?;
                &typed_numbers
            }
        };
        // Anything before the first row or column wraps around, and so is far off the board.
        let cell = |row: u64, col: u64| {
            Cell::new(row.wrapping_sub(self.base), col.wrapping_sub(self.base))
        };
        match (self.kind, numbers) {
            (Fields::IdAndCells, &[id, a, b, c, d, e, f]) => {
                Ok((Some(id), [cell(a, b), cell(c, d), cell(e, f)]))
            }
            (Fields::Cells, &[a, b, c, d, e, f]) => {
                Ok((None, [cell(a, b), cell(c, d), cell(e, f)]))
            }
            (Fields::Elbow, &[row, col, shape @ 1..=4]) => {
                // Both arms point toward the missing corner.
                let arm =
                    |from: u64, is_back| from.wrapping_add_signed(if is_back { -1 } else { 1 });
                Ok((
                    None,
                    [
                        cell(row, col),
                        cell(arm(row, shape <= 2), col),
                        cell(row, arm(col, shape % 2 == 1)),
                    ],
                ))
            }
            (Fields::Elbow, [_, _, _]) => {
                let detail = format!("is {}, but shapes go from 1 to 4", line.quoted());
                Err(Fault::on_line(FaultKind::WrongShape, line.number, detail).into())
            }
            _ => {
                let wanted = self.kind.number_count();
                let is_cut_off = !line.is_ended && numbers.len() < wanted;
                let kind = if is_cut_off { FaultKind::CutOff } else { FaultKind::Ragged };
                let detail = format!("is {}, but a tile has {wanted} numbers", line.quoted());
                Err(Fault::on_line(kind, line.number, detail).into())
            }
        }
    }

    fn place(&mut self, cell: Cell, line: &Line<'_>) -> Checked {
        let farthest = cell.row.max(cell.col);
        if farthest >= self.side.unwrap_or(1 << 32) {
            let range = match self.side {
                Some(side) => format!("go from {} to {}", self.base, side - 1 + self.base),
                None => "count from 0".to_owned(),
            };
            let detail = format!("is {}, but rows and columns {range}", line.quoted());
            return Err(Fault::on_line(FaultKind::OffBoard, line.number, detail).into());
        }
        if farthest >= MAX_SIDE as u64 {
            return Err(too_large(&format!("line {} has the cell ({cell})", line.number)).into());
        }
        if farthest >= self.reach.0 {
            self.reach = ((farthest + 1).next_power_of_two(), line.number, cell);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Checked<Hole> {
        let (reach, line, farthest) = self.reach;
        let (side, tiles, cells) =
            (self.side.unwrap_or(reach), counted(self.count, "tile"), 3 * self.count + 1);
        if cells == side * side {
            let cell = Cell::new(even_bits(self.parity >> 1), even_bits(self.parity));
            return Ok(Hole { side, cell, label: None, excerpt: None });
        }
        if self.count == 0 {
            return Err(Fault::new(FaultKind::CutOff, "there are no tiles").into());
        }
        let filled = cells.isqrt();
        if self.side.is_none() && filled * filled == cells && filled.is_power_of_two() {
            let detail = format!(
                "covers ({farthest}), but a list of {tiles} is for a {filled}x{filled} board, \
                 counted from 0"
            );
            return Err(Fault::on_line(FaultKind::OffBoard, line, detail)
                .about(None, &[farthest])
                .into());
        }
        let is_bare = |&cell: &Cell| !self.covered.contains(interleave(cell));
        let bare: Vec<_> =
            Rect::new(0..side, 0..side).cells().filter(is_bare).take(NAMED_HOLES).collect();
        let detail = format!(
            "the list ends after {tiles} of {}, and leaves {} uncovered",
            side * side / 3,
            list(&bare)
        );
        Err(Fault::new(FaultKind::SeveralHoles, detail).about(None, &bare).into())
    }
}

/// The first few numbers of a line that is not plain. A negative one wraps around, to far off the
/// board.
fn read_numbers(line: &Line<'_>) -> Checked<Vec<u64>> {
    let number = |token| {
        let stray = || {
            Fault::on_line(
                FaultKind::StrayText,
                line.number,
                format!("has {}, which is not a number", input::quote(token)),
            )
        };
        let fits_64_bits = |number: &i128| *number >= i64::MIN.into();
        Ok(names::integer(token).filter(fits_64_bits).ok_or_else(stray)? as u64)
    };
    input::tokens(&line.text()).take(8).map(number).collect()
}

/// Three different cells of one 2x2 box.
fn is_l([a, b, c]: [Cell; 3]) -> bool {
    let are_near =
        |p: Cell, q: Cell| p != q && p.row.abs_diff(q.row) <= 1 && p.col.abs_diff(q.col) <= 1;
    are_near(a, b) && are_near(b, c) && are_near(a, c)
}

/// Row and column bit by bit in turn, which numbers any 2^k board's cells densely, whatever k is.
fn interleave(cell: Cell) -> u64 {
    let spread = |number: u64| {
        [16, 8, 4, 2, 1]
            .into_iter()
            .fold(number, |bits, shift| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1)))
    };
    spread(cell.row) << 1 | spread(cell.col)
}

fn even_bits(code: u64) -> u64 {
    (0..32).map(|bit| (code >> (2 * bit) & 1) << bit).sum()
}
