//! The check that rows are read into, whichever form they turn out to have.

use super::sized::SizedGrid;
use super::tiling::Tiling;
use super::{Checked, Fault, GridCheck, Stop, TileCheck};
use crate::answers::read::{Form, Labels, Misfit, Reading, Sink, Table};
use crate::engine::board::Cell;
use crate::engine::format::{Format, TileLine};
use crate::support::error::Result;

pub(super) enum Check {
    Grid(Box<SizedGrid>),
    List(Box<TileCheck>, Labels),
}

impl Check {
    /// If `is_brief`, a tiling keeps none of its cells for a picture.
    pub(super) fn new(
        form: Form,
        reading: &Reading,
        hole: Option<Cell>,
        is_brief: bool,
    ) -> Checked<Self> {
        if form.format == Format::Tiles {
            let line = TileLine { base: reading.base, ..TileLine::default() };
            return Ok(Self::List(TileCheck::new(line, reading.sizes).into(), form.labels));
        }
        let mut grid = GridCheck::new(form.clone(), reading, hole)?;
        grid.is_brief = is_brief;
        Ok(Self::Grid(SizedGrid::new(grid, &form, reading.sizes).into()))
    }
}

impl Sink for Check {
    type Output = Tiling;
    type Reason = Box<Fault>;

    fn labels(&mut self) -> &mut Labels {
        match self {
            Self::Grid(sized) => &mut sized.grid.labels,
            Self::List(_, labels) => labels,
        }
    }

    fn push(&mut self, row: &[u64], line: Option<u64>) -> Checked {
        match self {
            Self::Grid(grid) => grid.push(row, line),
            Self::List(tiles, _) => tiles.push(row, line.unwrap_or(0)),
        }
    }

    fn interrupt(&mut self, misfit: Misfit) -> Stop {
        match self {
            Self::Grid(grid) => grid.interrupt(misfit.into()),
            Self::List(..) => misfit.into(),
        }
    }

    fn finish(self, is_unended: bool) -> Checked<Tiling> {
        match self {
            Self::Grid(grid) => grid.finish(is_unended),
            Self::List(tiles, _) => tiles.finish(),
        }
    }
}

/// The hole of an answer that is in memory, or else its fault.
pub(crate) fn check_table(
    table: &Table,
    reading: &Reading,
) -> Result<Result<Option<Cell>, Box<Fault>>> {
    let check = || {
        let mut check = Check::new(table.form.clone(), reading, None, true)?;
        let mut lines = table.lines.iter().map(|&line| line.into());
        table.rows().try_for_each(|row| check.push(row, lines.next()))?;
        check.finish(false)
    };
    check().map_or_else(|stop| stop.into_fault().map(Err), |tiling| Ok(Ok(tiling.hole)))
}
