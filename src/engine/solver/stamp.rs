//! What a format must do for a board's rows to be written in it.

use std::ops::Range;

use super::blocks::block::UNIT;
use super::{Plan, TemplateRow, TwoRanges};
use crate::engine::board::{Area, Cover, TileMark};

/// The columns in each block of a [`BlockRow`].
pub(crate) const BLOCK_WIDTH: usize = UNIT as usize;

/// Turns leaves into bytes. Each method writes at the start of `out` and returns how far it got.
pub(crate) trait Stamp: Send + Sized {
    /// What a template is made of.
    type Local: Send;
    /// Whatever can be worked out once for a whole leaf.
    type Base: Send;

    /// What the cells show.
    fn mark(&self) -> TileMark;

    /// Adds the template for some cells. A cell's value is its ID within its leaf, or its letter.
    fn extend_template(&self, values: &[u16], template: &mut Vec<Self::Local>);

    /// Prepares for the IDs `base + 1 ..= last_id`.
    fn prepare(&self, base: u64, last_id: u64) -> Self::Base;

    /// Whether all of that leaf's own cells take the same room.
    fn is_even(&self, base: &Self::Base) -> bool;

    /// Writes those cells of a template, which are counted in row-major order.
    fn run(
        &self,
        base: &Self::Base,
        template: &[Self::Local],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize;

    /// [`Stamp::run`] for each leaf of a row. A format may set up its kernel once for them all.
    #[inline]
    fn run_row(&self, row: &TemplateRow<'_, Self>, out: &mut [u8]) -> usize {
        row.write(
            out,
            #[inline(always)]
            |base, template, cells, out| self.run(base, template, cells, out),
        )
    }

    /// As [`Stamp::run`] under row-major numbering, where a leaf's IDs have no single base.
    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[Self::Local],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize;

    /// Whether [`Stamp::run_blocks`] can write that leaf.
    fn can_run_blocks(&self, base: &Self::Base) -> bool {
        self.is_even(base)
    }

    /// What a [`PlacedBlock`] keeps of the number of IDs that come before it in its leaf.
    #[inline]
    fn prepare_block(&self, _base: &Self::Base, ids_before: u16) -> u32 {
        ids_before.into()
    }

    /// As [`Stamp::run`], through the blocks of a variant's leaf.
    fn run_blocks(
        &self,
        base: &Self::Base,
        row: &BlockRow<'_, Self::Local>,
        out: &mut [u8],
    ) -> usize;

    /// Writes a cell that is not the leaf's own.
    fn single(&self, cover: Cover, out: &mut [u8]) -> usize;

    /// The most bytes in any cell but the hole's, and the bytes in that. Each has its separator.
    fn cell_lens(&self) -> [usize; 2];

    /// The size of these cells, the hole aside.
    fn tiled_len(&self, plan: &Plan, cells: &Area) -> u128;
}

/// A block in a leaf of a variant.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct PlacedBlock {
    /// Its first cell among those of the templates.
    pub(in crate::engine) start: u32,
    /// From [`Stamp::prepare_block`].
    pub(in crate::engine) prepared: u32,
}

/// One row through blocks that lie side by side.
pub(crate) struct BlockRow<'a, Local> {
    pub(in crate::engine) blocks: &'a [PlacedBlock],
    pub(in crate::engine) templates: &'a [Local],
    /// Where the row starts among each block's cells.
    pub(in crate::engine) first_cell: usize,
}
