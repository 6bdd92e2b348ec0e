//! IDs as little-endian integers, for `raw`, `npy` and a caller's slice.

use std::ops::Range;

use crate::engine::board::{Area, Cover, TileMark};
use crate::engine::solver::{BLOCK_WIDTH, BlockRow, Plan, Stamp, TwoRanges};

/// A way to store an ID that is known to fit.
pub(super) trait Sum<const BYTES: usize> {
    /// `base + local`, added in the type's own width so that a loop of them is vectorised.
    fn sum(base: u64, local: u16) -> [u8; BYTES];
}

macro_rules! little_endian {
    ($($type:ty),+) => {$(
        impl Sum<{ size_of::<$type>() }> for Integers<{ size_of::<$type>() }> {
            #[inline]
            fn sum(base: u64, local: u16) -> [u8; size_of::<$type>()] {
                (base as $type + local as $type).to_le_bytes()
            }
        }
    )+};
}

little_endian!(u8, u16, u32, u64);

pub(super) struct Integers<const BYTES: usize>;

impl<const BYTES: usize> Integers<BYTES> {
    #[inline(always)]
    fn store(locals: &[u16], out: &mut [u8], id: impl Fn(u16) -> [u8; BYTES]) -> usize {
        for (slot, &local) in out.as_chunks_mut().0[..locals.len()].iter_mut().zip(locals) {
            *slot = id(local);
        }
        locals.len() * BYTES
    }
}

impl<const BYTES: usize> Stamp for Integers<BYTES>
where
    Self: Sum<BYTES>,
{
    type Local = u16;
    type Base = u64;

    fn mark(&self) -> TileMark {
        TileMark::Id
    }

    fn extend_template(&self, values: &[u16], template: &mut Vec<u16>) {
        template.extend_from_slice(values);
    }

    fn prepare(&self, base: u64, _last_id: u64) -> u64 {
        base
    }

    fn is_even(&self, _base: &u64) -> bool {
        true
    }

    #[inline]
    fn run(&self, &base: &u64, template: &[u16], cells: Range<usize>, out: &mut [u8]) -> usize {
        Self::store(&template[cells], out, |local| Self::sum(base, local))
    }

    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[u16],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize {
        let TwoRanges { first_own, bases: [above, own], .. } = *ids;
        Self::store(&template[cells], out, |local| {
            Self::sum(if local < first_own { above } else { own }, local)
        })
    }

    #[inline]
    fn run_blocks(&self, &base: &u64, row: &BlockRow<'_, u16>, out: &mut [u8]) -> usize {
        let templates = &row.templates[row.first_cell..];
        let places = out.as_chunks_mut::<BYTES>().0.as_chunks_mut::<BLOCK_WIDTH>().0;
        for (place, block) in places[..row.blocks.len()].iter_mut().zip(row.blocks) {
            let start = block.start as usize;
            let base = base + u64::from(block.prepared);
            let locals = &templates[start..start + BLOCK_WIDTH];
            // Two halves that overlap, each of which is one vector.
            for half in [0..4, BLOCK_WIDTH - 4..BLOCK_WIDTH] {
                let mut ids = [[0; BYTES]; 4];
                for (id, &local) in ids.iter_mut().zip(&locals[half.clone()]) {
                    *id = Self::sum(base, local);
                }
                place[half].copy_from_slice(&ids);
            }
        }
        row.blocks.len() * BLOCK_WIDTH * BYTES
    }

    #[inline]
    fn single(&self, cover: Cover, out: &mut [u8]) -> usize {
        Self::store(&[0], out, |local| Self::sum(cover.id, local))
    }

    fn cell_lens(&self) -> [usize; 2] {
        [BYTES; 2]
    }

    fn tiled_len(&self, plan: &Plan, cells: &Area) -> u128 {
        plan.tiled_cells(cells) * BYTES as u128
    }
}
