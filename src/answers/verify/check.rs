//! The check that rows are read into, whichever form they turn out to have.

use super::sized::SizedGrid;
use super::tiling::Tiling;
use super::{GridCheck, TileCheck};
use crate::answers::fault::{Checked, Fault, Stop};
use crate::answers::read::{Form, Labels, Reading, Sink};
use crate::engine::board::Cell;
use crate::engine::format::{Format, TileLine};

/// Whether a tiling keeps some of its cells, for a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Brief,
    Full,
}

enum State {
    Grid(Box<SizedGrid>),
    List(Box<TileCheck>, Labels),
}

pub(super) struct Check<'a> {
    reading: &'a Reading,
    /// Where the hole should be. It only words a fault.
    hole: Option<Cell>,
    detail: Detail,
    state: Option<State>,
    /// The last answer that was finished and found sound.
    pub(super) tiling: Option<Tiling>,
}

impl<'a> Check<'a> {
    pub(super) fn new(reading: &'a Reading, hole: Option<Cell>, detail: Detail) -> Self {
        Self { reading, hole, detail, state: None, tiling: None }
    }

    fn state(&mut self) -> &mut State {
        self.state.as_mut().expect("an answer was started")
    }
}

impl Sink for Check<'_> {
    fn start(&mut self, form: Form) -> Checked {
        let Reading { base, sizes, .. } = *self.reading;
        self.state = Some(if form.format == Format::Tiles {
            let line = TileLine { base, ..TileLine::default() };
            State::List(TileCheck::new(line, sizes).into(), form.labels)
        } else {
            let mut grid = GridCheck::new(form.clone(), self.reading, self.hole)?;
            grid.is_brief = self.detail == Detail::Brief;
            State::Grid(SizedGrid::new(grid, &form, sizes).into())
        });
        Ok(())
    }

    fn labels(&mut self) -> &mut Labels {
        match self.state() {
            State::Grid(sized) => &mut sized.grid.labels,
            State::List(_, labels) => labels,
        }
    }

    fn push(&mut self, row: &[u64], line: Option<u64>) -> Checked {
        match self.state() {
            State::Grid(grid) => grid.push(row, line),
            State::List(tiles, _) => tiles.push(row, line.unwrap_or(0)),
        }
    }

    fn is_hopeless(&self) -> bool {
        matches!(&self.state, Some(State::Grid(sized)) if sized.grid.has_several_oddities())
    }

    fn interrupt(&mut self, fault: Box<Fault>) -> Stop {
        match self.state() {
            State::Grid(grid) => grid.interrupt(fault),
            State::List(..) => fault.into(),
        }
    }

    fn finish(&mut self, is_unended: bool) -> Checked<Option<Cell>> {
        let tiling = match self.state() {
            State::Grid(grid) => grid.finish(is_unended),
            State::List(tiles, _) => tiles.finish(),
        }?;
        Ok(self.tiling.insert(tiling).hole)
    }
}
