//! Cells as colours or shapes, in text or as integers.
//!
//! These do not depend on a leaf's IDs. So a template can hold the very bytes of its leaf, and a
//! run is one copy.

use std::ops::Range;

use super::TileMark;
use super::vector::Kernel;
use crate::engine::board::{Area, Cover};
use crate::engine::solver::{BLOCK_WIDTH, BlockRow, MAX_COLOURS, Plan, Stamp, TwoRanges};

/// Templates of longer cells would not stay in the cache.
const MAX_COPIED_CELL: usize = 8;

pub(super) struct Letters {
    mark: TileMark,
    /// The whole cell of each letter.
    cells: Vec<Vec<u8>>,
    hole: Vec<u8>,
    /// The length of every cell, if templates hold bytes. If not, they hold places in `cells`.
    copied_len: Option<usize>,
    kernel: Option<Kernel>,
}

impl Letters {
    pub(super) fn new(mark: TileMark, cells: Vec<Vec<u8>>, hole: Vec<u8>) -> Self {
        let copied_len = common_len(&cells).filter(|&len| len <= MAX_COPIED_CELL);
        Self { mark, cells, hole, copied_len, kernel: Kernel::best() }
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

/// `$function` for cells of `$len` bytes. A copy of a known length is one or two moves.
macro_rules! for_len {
    ($len:expr, $function:ident) => {
        match $len {
            1 => $function::<1>,
            2 => $function::<2>,
            3 => $function::<3>,
            4 => $function::<4>,
            5 => $function::<5>,
            6 => $function::<6>,
            7 => $function::<7>,
            _ => $function::<MAX_COPIED_CELL>,
        }
    };
}

/// Writes the cell of each letter.
fn spell<const LEN: usize>(cells: &[Vec<u8>], letters: &[u16], out: &mut [u8]) {
    let mut by_letter = [[0; LEN]; MAX_COLOURS];
    for (bytes, cell) in by_letter.iter_mut().zip(cells) {
        bytes.copy_from_slice(cell);
    }
    for (place, &letter) in out.as_chunks_mut().0.iter_mut().zip(letters) {
        *place = by_letter[usize::from(letter) % MAX_COLOURS];
    }
}

fn copy_blocks<const LEN: usize>(row: &BlockRow<'_, u8>, out: &mut [u8]) -> usize {
    let templates = &row.templates.as_chunks::<LEN>().0[row.first_cell..];
    let places = out.as_chunks_mut::<LEN>().0.as_chunks_mut::<BLOCK_WIDTH>().0;
    for (place, block) in places[..row.blocks.len()].iter_mut().zip(row.blocks) {
        let start = block.start as usize;
        place.copy_from_slice(&templates[start..start + BLOCK_WIDTH]);
    }
    row.blocks.len() * BLOCK_WIDTH * LEN
}

impl Stamp for Letters {
    type Local = u8;
    type Base = ();

    fn mark(&self) -> TileMark {
        self.mark
    }

    fn extend_template(&self, letters: &[u16], template: &mut Vec<u8>) {
        match self.copied_len {
            Some(len) => {
                let start = template.len();
                template.resize(start + letters.len() * len, 0);
                let out = &mut template[start..];
                let done = self.kernel.map_or(0, |kernel| kernel.spell(&self.cells, letters, out));
                for_len!(len, spell)(&self.cells, &letters[done..], &mut out[done * len..]);
            }
            None => template.extend(letters.iter().map(|&letter| letter as u8)),
        }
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

    #[inline]
    fn run_blocks(&self, (): &(), row: &BlockRow<'_, u8>, out: &mut [u8]) -> usize {
        let len = self.copied_len.expect("only even cells are written by the block");
        for_len!(len, copy_blocks)(row, out)
    }

    fn single(&self, cover: Cover, out: &mut [u8]) -> usize {
        copy(if cover.id == 0 { &self.hole } else { &self.cells[self.mark.letter(cover)] }, out)
    }

    fn cell_lens(&self) -> [usize; 2] {
        [self.cells.iter().map(Vec::len).max().unwrap_or(1), self.hole.len()]
    }

    fn tiled_len(&self, plan: &Plan, cells: &Area) -> u128 {
        match common_len(&self.cells) {
            Some(len) => plan.tiled_cells(cells) * len as u128,
            None => plan.weigh_marks(cells, |cover| self.cells[self.mark.letter(cover)].len()),
        }
    }
}
