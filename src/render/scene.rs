//! What is in each cell: its tile and its colour.

use std::ops::Range;

use super::palette::Paint;
use crate::engine::board::{Area, Cell, Rectangle, TileMark};
use crate::engine::format::{Dtype, Style};
use crate::engine::solver::{Clip, Plan};
use crate::support::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// Equal for the cells of one tile.
    pub(super) id: u64,
    pub(super) paint: Paint,
}

/// A board, and how far its tiling has come.
#[derive(Clone, Debug)]
pub(super) struct Shown {
    pub(super) board: Rectangle,
    plan: Plan,
    /// The splits that are made, if they are drawn.
    pub(super) depth: Option<u32>,
    pub(super) last_id: u64,
    /// Colours or shapes and their alphabet, if those label the cells in place of IDs.
    pub(super) letters: Option<(TileMark, Vec<String>)>,
}

impl Shown {
    pub(super) fn new(board: Rectangle) -> Self {
        Self { board, plan: Plan::new(&board), depth: None, last_id: u64::MAX, letters: None }
    }

    /// Whether the tile over `cell` is shown. Its `colour` counts from 1.
    pub(super) fn is_laid(&self, cell: Cell, id: u64, colour: u8) -> bool {
        let is_deep_enough = |depth| self.plan.splits_to_lay(cell, colour - 1) <= depth;
        id <= self.last_id && self.depth.is_none_or(is_deep_enough)
    }

    fn label(&self, id: u64) -> Option<String> {
        let Some((mark, alphabet)) = &self.letters else { return Some(id.to_string()) };
        let tile = self.board.tile(id).ok()?;
        alphabet.get(mark.integer(tile.cover) as usize - 1).cloned()
    }

    fn patch(&self, cell: Cell, id: u64, colour: u8) -> Patch {
        let paint = match id {
            0 => Paint::Hole,
            _ if self.is_laid(cell, id, colour) => Paint::Tile(colour),
            _ => Paint::Bare,
        };
        Patch { id, paint }
    }

    fn rows(&self, cols: Range<u64>) -> Rows<'_> {
        let plan = &self.plan;
        let scanned = cols.start.saturating_sub(1)..(cols.end + 1).min(plan.cols);
        let encoder =
            |mark, dtype| Style::raw(mark, Some(dtype)).encoder(&self.board, scanned.clone());
        let mut id_encoder = encoder(TileMark::Id, Dtype::U64);
        let mut colour_encoder = encoder(TileMark::Colour, Dtype::U8);
        let mut colours = vec![0; (scanned.end - scanned.start) as usize];
        let mut ids = vec![[0; 8]; colours.len()];
        Box::new(move |row| {
            if row < plan.rows {
                let cells = Clip::Cells(Area::new(row..row + 1, scanned.clone()));
                id_encoder.encode(&cells, ids.as_flattened_mut());
                colour_encoder.encode(&cells, &mut colours);
            }
            let patch = |cell: Cell| {
                let index = (cell.col - scanned.start) as usize;
                self.patch(cell, u64::from_le_bytes(ids[index]), colours[index])
            };
            let cells = with_margins(&cols).map(|col| Cell::new(row, col));
            cells.map(|cell| plan.area().contains(cell).then(|| patch(cell))).collect()
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Scene {
    Board(Shown),
    /// A patch's ID is its place in `labels`.
    Excerpt {
        area: Area,
        patches: Vec<Patch>,
        labels: Vec<String>,
    },
}

/// Gives a row's patches, with `None` where there is no cell.
pub(super) type Rows<'a> = Box<dyn FnMut(u64) -> Vec<Option<Patch>> + 'a>;

impl Scene {
    pub(super) fn board_mut(&mut self) -> Result<&mut Shown> {
        match self {
            Self::Board(shown) => Ok(shown),
            Self::Excerpt { .. } => {
                Err(Error::setting("only a board's picture has a window, a depth or steps"))
            }
        }
    }

    /// Whether a split line runs above, and to the left of, `cell`.
    pub(super) fn is_cut_at(&self, cell: Cell) -> [bool; 2] {
        match self {
            Self::Board(Shown { plan, depth: Some(depth), .. }) => plan.is_cut_at(cell, *depth),
            _ => [false; 2],
        }
    }

    /// What to write in a cell, if anything.
    pub(super) fn label(&self, patch: Patch) -> Option<String> {
        match self {
            Self::Board(shown) if matches!(patch.paint, Paint::Tile(_)) => shown.label(patch.id),
            Self::Board(_) => None,
            Self::Excerpt { labels, .. } => Some(labels[patch.id as usize].clone()),
        }
    }

    /// Rows hold the columns `cols` and one more on either side.
    pub(super) fn rows(&self, cols: Range<u64>) -> Rows<'_> {
        match self {
            Self::Board(shown) => shown.rows(cols),
            Self::Excerpt { area, patches, .. } => Box::new(move |row| {
                let patch = |col| Some(patches[area.index_of(Cell::new(row, col))?]);
                with_margins(&cols).map(patch).collect()
            }),
        }
    }
}

/// `cols` and one more on either side. The one before column 0 wraps around, to far off the board.
fn with_margins(cols: &Range<u64>) -> impl Iterator<Item = u64> + use<> {
    (cols.start..cols.end + 2).map(|col| col.wrapping_sub(1))
}
