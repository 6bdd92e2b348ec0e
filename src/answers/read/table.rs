//! A whole answer in memory.

use super::{Form, Labels, Sink};
use crate::answers::fault::Checked;
use crate::engine::board::{Cell, Size};
use crate::engine::format::Format;
use crate::support::error::{Error, Result};
use crate::support::os;

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub(in crate::answers) form: Form,
    /// Row after row. A tile that has no ID gets its number in the list.
    pub(in crate::answers) codes: Vec<u64>,
    /// The line of each row, from 1, if it is text.
    pub(in crate::answers) lines: Vec<u32>,
}

impl Table {
    /// Growing a table copies it, which takes longer than reading it does.
    pub(in crate::answers) fn with_room_for(size: Size) -> Self {
        let mut table = Self::default();
        // If there is no such room, a later row will say so.
        let cells = usize::try_from(size.area().cell_count() + 1).unwrap_or(0);
        table.codes.try_reserve_exact(cells).ok();
        os::prefer_huge_pages(table.codes.spare_capacity_mut());
        table
    }

    /// Turns a list of tiles into the grid of their IDs, leaves a grid as it is, and gives the size.
    pub(in crate::answers) fn make_grid(&mut self, base: u64) -> Result<Size> {
        if self.form.format != Format::Tiles {
            return Size::new(self.rows().len() as u64, self.form.cols);
        }
        let tiles = self.codes.as_chunks::<7>().0;
        let cells = || {
            let cells = tiles
                .iter()
                .flat_map(|&[id, a, b, c, d, e, f]| [(id, a, b), (id, c, d), (id, e, f)]);
            cells.map(|(id, row, col)| (id, row.wrapping_sub(base), col.wrapping_sub(base)))
        };
        let (row, col) =
            cells().fold((0, 0), |last, (_, row, col)| (row.max(last.0), col.max(last.1)));
        let size = Size::new(row.saturating_add(1), col.saturating_add(1)).ok();
        let size = size.filter(|size| size.tile_count() <= 2 * tiles.len() as u64);
        let size = size.ok_or_else(|| {
            Error::setting(
                "this is no tiling: the tiles are far too few for the cells that they name",
            )
        })?;
        let mut codes = vec![0; size.area().cell_count() as usize];
        cells().for_each(|(id, row, col)| codes[(row * size.cols() + col) as usize] = id);
        self.codes = codes;
        Ok(size)
    }

    pub(in crate::answers) fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.codes.chunks(self.form.cols as usize)
    }

    pub(in crate::answers) fn feed(&self, sink: &mut dyn Sink) -> Checked {
        sink.start(self.form.clone())?;
        let mut lines = self.lines.iter().map(|&line| line.into());
        self.rows().try_for_each(|row| sink.push(row, lines.next()))?;
        sink.finish(false).map(drop)
    }
}

impl Sink for Table {
    fn start(&mut self, form: Form) -> Checked {
        self.form = form;
        self.codes.clear();
        self.lines.clear();
        Ok(())
    }

    fn labels(&mut self) -> &mut Labels {
        &mut self.form.labels
    }

    fn push(&mut self, row: &[u64], line: Option<u64>) -> Checked {
        if self.form.cols == 1 && !self.codes.is_empty() {
            return Err(Error::setting("there is no grid here, but one column").into());
        }
        let room = self.codes.try_reserve(row.len() + 1).and(self.lines.try_reserve(1));
        room.map_err(|_| Error::limit("out of memory: a whole answer takes 8 bytes a cell"))?;
        self.lines.extend(line.map(|line| line as u32));
        if self.form.format == Format::Tiles && row.len() < self.form.cols as usize {
            self.codes.push(self.lines.len() as u64);
        }
        self.codes.extend(row);
        Ok(())
    }

    fn finish(&mut self, _is_unended: bool) -> Checked<Option<Cell>> {
        if self.form.is_transposed
            && let Some(size) = self.form.size
        {
            let stored = |row, col| self.codes[(col * size.rows() + row) as usize];
            self.codes = size.area().cells().map(|cell| stored(cell.row, cell.col)).collect();
            self.form.cols = size.cols();
            self.form.is_transposed = false;
        }
        Ok(None)
    }
}
