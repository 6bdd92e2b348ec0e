//! Checking a list of tiles, in any order.

use super::seen::Seen;
use super::tiling::Tiling;
use super::{Fault, FaultKind};
use crate::answers::fault::{Checked, list};
use crate::answers::read::{MAX_SIDE, Sizes, too_large};
use crate::engine::board::{Cell, Size, is_l};
use crate::engine::format::{Fields, TileLine};
use crate::support::quoting::counted;

/// How many uncovered cells a fault names.
const NAMED_HOLES: usize = 7;

#[derive(Default)]
pub(crate) struct TileCheck {
    form: TileLine,
    sizes: Sizes,
    count: u64,
    ids: Seen,
    covered: Seen,
    /// Of the covered cells' rows and columns. What a whole board's sums lack is the hole.
    sums: [u128; 2],
    /// The last row and the last column that are covered.
    reach: Cell,
    /// The cell that is farthest out, and its line.
    farthest: (Cell, u64),
}

impl TileCheck {
    pub(in crate::answers) fn new(form: TileLine, sizes: Sizes) -> Self {
        Self { form, sizes, ..Self::default() }
    }

    /// Takes the right number of numbers. A negative one has wrapped around, to far off the board.
    pub(in crate::answers) fn push(&mut self, numbers: &[u64], line: u64) -> Checked {
        let (id, cells) = self.parse(numbers, line)?;
        for cell in cells {
            self.place(cell, line)?;
        }
        let listed = |cells: &[Cell]| list(cells, self.form.base);
        let fault = |kind, detail: String, cells: &[Cell]| {
            Err(Fault::on_line(kind, line, detail).about(id.map(|id| id.to_string()), cells).into())
        };
        if !is_l(cells) {
            let detail = format!("has the cells {}, which are not an L", listed(&cells));
            return fault(FaultKind::WrongShape, detail, &cells);
        }
        if let Some(id) = id.filter(|&id| !self.ids.insert(id)) {
            let detail = format!("gives {} the ID {id}, as an earlier line does", listed(&cells));
            return fault(FaultKind::IdUsedTwice, detail, &cells);
        }
        for cell in cells {
            self.sums = [self.sums[0] + u128::from(cell.row), self.sums[1] + u128::from(cell.col)];
            if !self.covered.insert(Self::code(cell)) {
                return fault(
                    FaultKind::Overlap,
                    format!("covers {} again", listed(&[cell])),
                    &[cell],
                );
            }
        }
        self.count += 1;
        Ok(self.ids.check_memory().and(self.covered.check_memory())?)
    }

    fn parse(&self, numbers: &[u64], line: u64) -> Checked<(Option<u64>, [Cell; 3])> {
        let base = self.form.base;
        let cell = |row: u64, col: u64| Cell::new(row.wrapping_sub(base), col.wrapping_sub(base));
        match (self.form.fields, numbers) {
            (Fields::IdAndCells, &[id, a, b, c, d, e, f]) => {
                Ok((Some(id), [cell(a, b), cell(c, d), cell(e, f)]))
            }
            (Fields::IdAndCells | Fields::Cells, &[a, b, c, d, e, f]) => {
                Ok((None, [cell(a, b), cell(c, d), cell(e, f)]))
            }
            (Fields::Elbow, &[row, col, shape @ 1..=4]) => {
                // Both arms point toward the missing corner.
                let other_row = row.wrapping_add_signed(if shape <= 2 { -1 } else { 1 });
                let other_col = col.wrapping_add_signed(if shape % 2 == 1 { -1 } else { 1 });
                Ok((None, [cell(row, col), cell(other_row, col), cell(row, other_col)]))
            }
            _ => {
                let detail =
                    format!("has the shape {}, but shapes go from 1 to 4", numbers[2] as i64);
                Err(Fault::on_line(FaultKind::WrongShape, line, detail).into())
            }
        }
    }

    fn place(&mut self, cell: Cell, line: u64) -> Checked {
        let base = self.form.base;
        let distance = cell.row.max(cell.col);
        let range = match self.sizes {
            Sizes::Only(size) if size.area().contains(cell) => None,
            Sizes::Only(size) if size.rows() == size.cols() => {
                Some(format!("rows and columns go from {base} to {}", size.rows() - 1 + base))
            }
            Sizes::Only(size) => Some(format!("the board is {size}")),
            _ => (distance >= 1 << 32).then(|| format!("rows and columns count from {base}")),
        };
        if let Some(range) = range {
            let [row, col] = [cell.row, cell.col].map(|at| at.wrapping_add(base) as i64);
            return Err(Fault::on_line(
                FaultKind::OffBoard,
                line,
                format!("covers ({row},{col}), but {range}"),
            )
            .into());
        }
        if cell.col >= MAX_SIDE as u64 {
            return Err(too_large(&format!("line {line} has the cell ({cell})")).into());
        }
        if distance > self.reach.row.max(self.reach.col) {
            self.farthest = (cell, line);
        }
        self.reach = Cell::new(self.reach.row.max(cell.row), self.reach.col.max(cell.col));
        Ok(())
    }

    /// Row and column bit by bit in turn, which numbers any board's cells densely, whatever its
    /// size.
    fn code(cell: Cell) -> u64 {
        let spread = |number: u64| {
            [16, 8, 4, 2, 1].into_iter().fold(number, |bits, shift| {
                (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1))
            })
        };
        spread(cell.row) << 1 | spread(cell.col)
    }

    /// The tiling, if the tiles fill a board of this size that holds them.
    fn tiling_of(&self, size: Size) -> Option<Tiling> {
        let [rows, cols] = [size.rows(), size.cols()].map(u128::from);
        let hole = match size.area().cell_count() - 3 * u128::from(self.count) {
            0 => None,
            1 => Some(Cell::new(
                (cols * (rows * (rows - 1) / 2) - self.sums[0]) as u64,
                (rows * (cols * (cols - 1) / 2) - self.sums[1]) as u64,
            )),
            _ => return None,
        };
        Some(Tiling { size, hole, hole_label: None, excerpt: None })
    }

    pub(in crate::answers) fn finish(&self) -> Checked<Tiling> {
        let reached = Size::new(self.reach.row + 1, self.reach.col + 1)?;
        let side = reached.rows().max(reached.cols()).next_power_of_two();
        let size = match self.sizes {
            Sizes::PowerOfTwo => Size::new(side, side)?,
            Sizes::Any => reached,
            Sizes::Only(size) => size,
        };
        if let Some(tiling) = self.tiling_of(size) {
            return Ok(tiling);
        }
        if self.count == 0 {
            return Err(Fault::new(FaultKind::CutOff, "there are no tiles").into());
        }
        let tiles = counted(self.count, "tile");
        let filled = (3 * self.count + 1).isqrt();
        if self.sizes == Sizes::PowerOfTwo {
            if let Some(tiling) = self.tiling_of(reached) {
                return Err(tiling.wrong_size(self.sizes).into());
            }
            if filled * filled == 3 * self.count + 1 && filled.is_power_of_two() {
                let (cell, line) = self.farthest;
                let detail = format!(
                    "covers {}, but a list of {tiles} is for a {filled}x{filled} board, counted from {}",
                    list(&[cell], self.form.base),
                    self.form.base
                );
                return Err(Fault::on_line(FaultKind::OffBoard, line, detail)
                    .about(None, &[cell])
                    .into());
            }
        }
        let is_bare = |&cell: &Cell| !self.covered.contains(Self::code(cell));
        let bare: Vec<_> = size.area().cells().filter(is_bare).take(NAMED_HOLES).collect();
        let detail = format!(
            "the list ends after {tiles} of {}, and leaves {} uncovered",
            size.tile_count(),
            list(&bare, self.form.base)
        );
        Err(Fault::new(FaultKind::SeveralHoles, detail).about(None, &bare).into())
    }
}
