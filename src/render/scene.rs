//! What is in each cell: its tile and its colour.

use std::collections::HashMap;
use std::ops::Range;

use super::palette::{Paint, TILE_COLOURS};
use crate::board::{Board, Cell, Rect};
use crate::error::{Error, Result};
use crate::solver::Numbers;
use crate::verify::{Excerpt, Verdict};

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// Equal for the cells of one tile.
    pub(super) id: u64,
    pub(super) paint: Paint,
}

#[derive(Clone, Debug)]
pub(super) enum Scene {
    Board {
        board: Board,
        depth: u32,
    },
    /// A patch's ID is its place in `labels`.
    Excerpt {
        area: Rect,
        patches: Vec<Patch>,
        labels: Vec<String>,
    },
}

/// Gives a row's patches, with `None` where there is no cell.
pub(super) type Rows<'a> = Box<dyn FnMut(u64) -> Vec<Option<Patch>> + 'a>;

impl Scene {
    /// Anyone's tiling has no rule for its colours, so each label takes the first that is free.
    pub(super) fn of_excerpt(excerpt: &Excerpt, verdict: &Verdict) -> Self {
        let area = excerpt.area.clone();
        let mut cells_of: HashMap<&str, Vec<Cell>> = HashMap::new();
        for cell in area.cells() {
            cells_of.entry(excerpt.label(cell).unwrap_or_default()).or_default().push(cell);
        }
        let faulty = verdict.fault().map_or(&[][..], |fault| fault.cells());
        let (mut painted, mut labels) = (HashMap::<&str, Patch>::new(), Vec::new());
        let mut patch_of = |cell| {
            let label = excerpt.label(cell).unwrap_or_default();
            if let Some(&patch) = painted.get(label) {
                return patch;
            }
            let cells = &cells_of[label];
            let near = cells.iter().flat_map(|&cell| {
                Rect::square(cell, 1)
                    .grown(1)
                    .cells()
                    .filter(move |near| near.row == cell.row || near.col == cell.col)
            });
            let taken: Vec<_> =
                near.filter_map(|near| Some(painted.get(excerpt.label(near)?)?.paint)).collect();
            let paint = if cells.iter().any(|cell| faulty.contains(cell)) {
                Paint::Fault
            } else if excerpt.hole == Some(cell) {
                Paint::Hole
            } else {
                (0..TILE_COLOURS)
                    .map(Paint::Tile)
                    .find(|paint| !taken.contains(paint))
                    .unwrap_or(Paint::Tile(0))
            };
            let patch = Patch { id: labels.len() as u64, paint };
            labels.push(Excerpt::shown(label));
            painted.insert(label, patch);
            patch
        };
        let patches = area.cells().map(&mut patch_of).collect();
        Self::Excerpt { area, patches, labels }
    }

    /// The board, and the depth shown.
    pub(super) fn board_mut(&mut self) -> Result<(&Board, &mut u32)> {
        match self {
            Self::Board { board, depth } => Ok((board, depth)),
            Self::Excerpt { .. } => {
                Err(Error::setting("only a board's picture has a window or a depth"))
            }
        }
    }

    /// The distance between split lines.
    pub(super) fn split_side(&self) -> u64 {
        match self {
            Self::Board { board, depth } => board.side() >> depth,
            Self::Excerpt { .. } => 1,
        }
    }

    /// What to write in a cell, if anything.
    pub(super) fn label(&self, patch: Patch) -> Option<String> {
        match self {
            Self::Board { .. } => {
                matches!(patch.paint, Paint::Tile(_)).then(|| patch.id.to_string())
            }
            Self::Excerpt { labels, .. } => Some(labels[patch.id as usize].clone()),
        }
    }

    /// Rows hold the columns `cols` and one more on either side.
    pub(super) fn rows(&self, cols: Range<u64>) -> Rows<'_> {
        let with_margin = (cols.start..cols.end + 2).map(|col| col.wrapping_sub(1));
        match self {
            Self::Board { board, depth } => {
                // Whole 2x2 blocks, from which colours follow.
                let scanned = cols.start.saturating_sub(1) & !1
                    ..(cols.end + 1).next_multiple_of(2).min(board.side());
                let mut scanner = Numbers::scanner(board, scanned.clone());
                let mut ids =
                    [(); 2].map(|()| vec![0; (scanned.end - scanned.start).max(2) as usize]);
                Box::new(move |row| {
                    for (row, ids) in [row, row ^ 1]
                        .into_iter()
                        .zip(&mut ids)
                        .filter(|(row, _)| *row < board.side())
                    {
                        scanner.scan(row, scanned.clone(), ids);
                    }
                    let patch = |cell: Cell| {
                        let at = (cell.col - scanned.start) as usize;
                        let id = ids[0][at];
                        let fills_a_block = id == ids[0][at ^ 1] || id == ids[1][at];
                        Patch { id, paint: paint(cell, id, fills_a_block, board.k() - depth) }
                    };
                    let cells = with_margin.clone().map(|col| Cell::new(row, col));
                    cells.map(|cell| board.area().contains(cell).then(|| patch(cell))).collect()
                })
            }
            Self::Excerpt { area, patches, .. } => Box::new(move |row| {
                with_margin
                    .clone()
                    .map(|col| Some(patches[area.index_of(Cell::new(row, col))?]))
                    .collect()
            }),
        }
    }
}

/// The smallest tiles each lie in one aligned 2x2 block, and take two colours like a chessboard's
/// squares. The others lie across four blocks and never meet, so a third colour does for them all.
fn paint(cell: Cell, id: u64, fills_a_block: bool, hidden_levels: u32) -> Paint {
    let (level, colour) = if fills_a_block {
        (1, ((cell.row ^ cell.col) >> 1) as u8 & 1)
    } else {
        // The tile straddles the middle of its square.
        (cell.row.next_multiple_of(2).trailing_zeros() + 1, 2)
    };
    match id {
        0 => Paint::Hole,
        _ if level <= hidden_levels => Paint::Bare,
        _ => Paint::Tile(colour),
    }
}
