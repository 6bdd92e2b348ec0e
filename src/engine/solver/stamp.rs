//! What a format must do for a board's rows to be written in it.

use std::ops::Range;

use super::blocks::block::UNIT;
use super::blocks::search::MAX_SIDE;
use super::{Plan, TwoRanges};
use crate::engine::board::Cover;

/// The columns in each block of a [`BlockRow`].
pub(crate) const BLOCK_WIDTH: usize = UNIT as usize;

/// Turns leaves into output. Each method writes at the start of `out` and returns how far it got.
pub(crate) trait Stamp: Sized {
    /// What a template is made of.
    type Local;
    /// Whatever can be worked out once for a whole leaf.
    type Base;
    type Out;

    /// Whether a template depends on its tiles' colours.
    const MAY_SHOW_COLOURS: bool = false;

    /// The template for a leaf, which is given as a board of its own.
    fn template(&self, leaf: &Plan) -> Vec<Self::Local>;

    /// Prepares for the IDs `base + 1 ..= last_id`.
    fn prepare(&self, base: u64, last_id: u64) -> Self::Base;

    /// Whether all of that leaf's own cells take the same room.
    fn is_even(&self, base: &Self::Base) -> bool;

    /// Writes those cells of a leaf, which are counted in row-major order.
    fn run(
        &self,
        base: &Self::Base,
        template: &[Self::Local],
        cells: Range<usize>,
        out: &mut [Self::Out],
    ) -> usize;

    /// As [`Stamp::run`] under row-major numbering, where a leaf's IDs have no single base.
    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[Self::Local],
        cells: Range<usize>,
        out: &mut [Self::Out],
    ) -> usize;

    /// What a [`PlacedBlock`] keeps of the `local` IDs that come before it in its leaf. A stamp
    /// may change the number only for leaves that it does not write [`BlockRow::run_singly`].
    fn prepare_block(&self, _leaf: &Self::Base, local: u16) -> u32 {
        local.into()
    }

    /// As [`Stamp::run`], through the blocks of a variant's leaf.
    #[inline]
    fn run_blocks(
        &self,
        _leaf: &Self::Base,
        row: &BlockRow<'_, Self::Local>,
        out: &mut [Self::Out],
    ) -> usize {
        row.run_singly(self, out)
    }

    /// Writes a cell that is not the leaf's own.
    fn single(&self, cover: Cover, out: &mut [Self::Out]) -> usize;
}

/// A block in a leaf of a variant.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlacedBlock {
    /// Where its template starts.
    pub(crate) start: u32,
    /// From [`Stamp::prepare_block`].
    pub(crate) prepared: u32,
}

impl PlacedBlock {
    /// Writes those of its cells, whose IDs follow `base`.
    #[inline(always)]
    pub(super) fn run<S: Stamp>(
        self,
        stamp: &S,
        base: u64,
        templates: &[S::Local],
        cells: Range<usize>,
        out: &mut [S::Out],
    ) -> usize {
        let prepared = stamp.prepare(base, base + MAX_SIDE * MAX_SIDE / 3);
        stamp.run(&prepared, &templates[self.start as usize..], cells, out)
    }
}

/// One row through blocks that lie side by side.
pub(crate) struct BlockRow<'a, Local> {
    pub(crate) blocks: &'a [PlacedBlock],
    pub(crate) templates: &'a [Local],
    /// Where the row starts among each block's cells.
    pub(crate) first_cell: usize,
    /// One less than the leaf's first ID.
    pub(super) base: u64,
}

impl<Local> BlockRow<'_, Local> {
    /// Writes each block as a leaf of its own.
    #[inline]
    pub(crate) fn run_singly<S: Stamp<Local = Local>>(
        &self,
        stamp: &S,
        out: &mut [S::Out],
    ) -> usize {
        self.blocks.iter().fold(0, |written, block| {
            let cells = self.first_cell..self.first_cell + BLOCK_WIDTH;
            let base = self.base + u64::from(block.prepared);
            written + block.run(stamp, base, self.templates, cells, &mut out[written..])
        })
    }
}
