//! A whole grid in memory, and the tiling that it shows.

use crate::answers::fault::Fault;
use crate::answers::read::{Reading, Table};
use crate::answers::verify::{Verifier, likeliest_mark};
use crate::engine::board::{Area, Cell, Corner, Size, TileMark};
use crate::support::error::Result;

#[derive(Clone)]
pub(super) struct Grid {
    /// For a list of tiles, its codes are the IDs on the board.
    pub(super) table: Table,
    pub(super) size: Size,
    pub(super) mark: TileMark,
    /// If the labels are shapes, the code of each.
    shape_codes: Vec<u64>,
    pub(super) hole: Option<Cell>,
    pub(super) fault: Option<Fault>,
}

impl Grid {
    /// For a table that is a tiling around `hole`, when it is read in that way.
    pub(super) fn of_tiling(
        mut table: Table,
        reading: &Reading,
        hole: Option<Cell>,
    ) -> Result<Self> {
        let size = table.make_grid(reading.base)?;
        let letters = if reading.mark == TileMark::Shape { reading.letters() } else { Vec::new() };
        let shape_codes =
            letters.iter().map(|letter| table.form.labels.code(letter)).collect::<Result<_>>()?;
        Ok(Self { table, size, mark: reading.mark, shape_codes, hole, fault: None })
    }

    /// For a table that may be no tiling. Its labels are taken for what most of them fit.
    pub(super) fn of_any(table: Table, base: u64) -> Result<Self> {
        let verifier = Verifier::new().with_any_size().with_tile_mark(likeliest_mark(&table));
        let verifier = verifier.with_base(base)?;
        let verdict = verifier.check_table(&table)?;
        let grid = Self::of_tiling(table, &verifier.reading, verdict.hole())?;
        let Some(fault) = verdict.fault().cloned() else { return Ok(grid) };
        Ok(Self { hole: grid.likeliest_hole(), fault: Some(fault), ..grid })
    }

    pub(super) fn code(&self, cell: Cell) -> u64 {
        self.table.codes[(cell.row * self.size.cols() + cell.col) as usize]
    }

    pub(super) fn text(&self, cell: Cell) -> String {
        self.table.form.labels.text(self.code(cell))
    }

    /// The corner that the tile over `cell` lacks. Two tilings are the same exactly when these are.
    pub(super) fn shape_at(&self, cell: Cell) -> Option<Corner> {
        let own = self.code(cell);
        if self.mark == TileMark::Shape {
            return Corner::ALL
                .into_iter()
                .zip(&self.shape_codes)
                .find(|&(_, &code)| code == own)
                .map(|(corner, _)| corner);
        }
        let boxes = Area::new(
            cell.row.saturating_sub(1)..(cell.row + 1).min(self.size.rows() - 1),
            cell.col.saturating_sub(1)..(cell.col + 1).min(self.size.cols() - 1),
        );
        boxes.cells().find_map(|origin| {
            let mut others = Corner::ALL
                .into_iter()
                .filter(|&corner| self.code(origin.toward(corner, 1)) != own);
            match (others.next(), others.next()) {
                (missing, None) => missing,
                _ => None,
            }
        })
    }

    /// For a grid that is no tiling: the first cell in no tile that is marked as holes are.
    fn likeliest_hole(&self) -> Option<Cell> {
        let is_marked = |cell: Cell| self.table.form.labels.looks_like_a_hole(self.code(cell));
        self.size.area().cells().find(|&cell| is_marked(cell) && self.shape_at(cell).is_none())
    }
}
