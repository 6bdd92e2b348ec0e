//! Cells as colours or shapes, in text or as integers.
//!
//! These do not depend on a leaf's IDs. So a template can hold the very bytes of its leaf, and a
//! run is one copy.

use std::ops::Range;

use super::TileMark;
use super::grid::GridFormat;
use crate::engine::board::{Area, Cover};
use crate::engine::solver::{Plan, Stamp, TwoRanges, template_of};

/// Templates of longer cells would not stay in the cache.
const MAX_COPIED_CELL: usize = 8;

pub(super) struct Letters {
    mark: TileMark,
    /// The whole cell of each letter.
    cells: Vec<Vec<u8>>,
    hole: Vec<u8>,
    /// The length of every cell, if templates hold bytes. If not, they hold places in `cells`.
    copied_len: Option<usize>,
}

impl Letters {
    pub(super) fn new(mark: TileMark, cells: Vec<Vec<u8>>, hole: Vec<u8>) -> Self {
        let copied_len = common_len(&cells).filter(|&len| len <= MAX_COPIED_CELL);
        Self { mark, cells, hole, copied_len }
    }
}

/// The length of the cells, if they all have the same.
fn common_len(cells: &[Vec<u8>]) -> Option<usize> {
    let len = cells[0].len();
    cells.iter().all(|cell| cell.len() == len).then_some(len)
}

#[inline]
fn copy(bytes: &[u8], out: &mut [u8]) -> usize {
    out[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

impl Stamp for Letters {
    type Local = u8;
    type Base = ();
    type Out = u8;

    const MAY_SHOW_COLOURS: bool = true;

    fn template(&self, leaf: &Plan) -> Vec<u8> {
        let letters = template_of(leaf, |cover| self.mark.letter(cover) as u8);
        if self.copied_len.is_none() {
            return letters;
        }
        letters.into_iter().flat_map(|letter| &self.cells[usize::from(letter)]).copied().collect()
    }

    fn prepare(&self, _base: u64, _last_id: u64) {}

    fn is_even(&self, (): &()) -> bool {
        self.copied_len.is_some()
    }

    #[inline]
    fn run(&self, (): &(), template: &[u8], cells: Range<usize>, out: &mut [u8]) -> usize {
        match self.copied_len {
            Some(len) => copy(&template[cells.start * len..cells.end * len], out),
            None => template[cells].iter().fold(0, |written, &letter| {
                written + copy(&self.cells[usize::from(letter)], &mut out[written..])
            }),
        }
    }

    fn run_row_major(
        &self,
        _ids: &TwoRanges,
        template: &[u8],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize {
        self.run(&(), template, cells, out)
    }

    fn single(&self, cover: Cover, out: &mut [u8]) -> usize {
        copy(if cover.id == 0 { &self.hole } else { &self.cells[self.mark.letter(cover)] }, out)
    }
}

impl GridFormat for Letters {
    fn longest_cell(&self) -> usize {
        self.cells.iter().map(Vec::len).max().unwrap_or(1)
    }

    fn hole_len(&self) -> usize {
        self.hole.len()
    }

    fn tiled_len(&self, plan: &Plan, cells: &Area) -> u128 {
        match common_len(&self.cells) {
            Some(len) => plan.tiled_cells(cells) * len as u128,
            None => plan.weigh_marks(cells, |cover| self.cells[self.mark.letter(cover)].len()),
        }
    }
}
