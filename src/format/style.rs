//! A format with all its settings: everything about an output except the board.

use super::binary::Binary;
use super::grid::Grid;
use super::labels::Labels;
use super::text::Text;
use super::tile_line::Lines;
use super::tile_list::{MAX_TILE_SEPARATOR, TileList};
use super::vector::Kernel;
use super::{Encoder, Format, Layout, TileLine, Width, npy};
use crate::board::{Board, Rect, Shard};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) layout: Layout,
    /// The least that an automatic width comes to.
    pub(crate) least_auto_width: usize,
    pub(crate) tile_line: TileLine,
    /// The number of the first row and column in a tile list.
    pub(crate) coordinate_base: u64,
    /// The text before each board's number, on a line above it.
    pub(crate) heading: Option<&'static str>,
}

impl Style {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Overrides what `layout` sets, unless the format would have to ignore it.
    pub(crate) fn with_layout(mut self, layout: Layout) -> Result<Self> {
        layout.check()?;
        let format = self.format;
        let pads_or_marks =
            layout.width.is_some() || layout.align.is_some() || layout.hole_mark.is_some();
        if format.is_binary() && (pads_or_marks || layout.separator.is_some()) {
            return Err(Error::setting(format!(
                "{format} holds plain integers, with 0 for the hole: \
                 a separator, width, alignment or hole mark needs text or csv"
            )));
        }
        let has_long_separator =
            layout.separator.as_ref().is_some_and(|text| text.len() > MAX_TILE_SEPARATOR);
        if format == Format::Tiles && (pads_or_marks || has_long_separator) {
            return Err(Error::setting(format!(
                "a list of tiles takes only a separator, of up to {MAX_TILE_SEPARATOR} bytes: \
                 a width, alignment or hole mark needs a grid, as text or csv"
            )));
        }
        if layout.width.is_some() {
            self.least_auto_width = 0;
        }
        self.layout = layout.or(self.layout);
        Ok(self)
    }

    /// The width that a statement names, in which a contestant's numbers may touch.
    pub(crate) fn stated_width(&self) -> Option<usize> {
        match self.layout.width? {
            Width::Fixed(width) => Some(width),
            Width::Auto => Some(self.least_auto_width).filter(|&width| width > 0),
        }
    }

    /// Whether some label fills its cell, with nothing to part it from the next.
    pub(crate) fn labels_touch(&self, board: &Board) -> bool {
        matches!(self.format, Format::Text | Format::Csv) && Labels::new(self, board).touch(board)
    }

    /// The bytes before the items of the `case`th board, counted from 0.
    pub(crate) fn header(
        &self,
        board: &Board,
        case: usize,
        window: &Rect,
        shard: Shard,
    ) -> Vec<u8> {
        match (self.format, self.heading) {
            (Format::Npy, _) => npy::header(Binary::id_bytes(board), &rows_of(window, shard)),
            (_, Some(heading)) => format!("{heading}{}\n", case + 1).into_bytes(),
            (_, None) => Vec::new(),
        }
    }

    pub(crate) fn encoder(&self, board: &Board, window: &Rect, shard: Shard) -> Box<dyn Encoder> {
        let cells = rows_of(window, shard);
        match self.format {
            Format::Text | Format::Csv => Box::new(Grid::new(
                board,
                cells,
                Text::new(Labels::new(self, board), Kernel::best()),
            )),
            Format::Raw | Format::Npy => Box::new(Grid::new(board, cells, Binary::new(board))),
            Format::Tiles => Box::new(TileList::new(
                board,
                shard.share_of(1..board.tile_count() + 1),
                Lines::new(self),
            )),
        }
    }
}

/// Grids are sharded by whole rows, so that every part is a grid too.
fn rows_of(window: &Rect, shard: Shard) -> Rect {
    Rect::new(shard.share_of(window.rows.clone()), window.cols.clone())
}
