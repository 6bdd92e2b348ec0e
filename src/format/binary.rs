//! IDs as integers: little-endian ones for `raw` and `npy`, and native ones for a slice.

use std::marker::PhantomData;
use std::ops::Range;

use super::grid::GridFormat;
use crate::board::{Cover, Rect};
use crate::solver::{Plan, Stamp, TwoRanges, id_template};

/// A way to store an ID that is known to fit. The trait cannot be named outside the crate.
pub trait Integer: Copy + Send + 'static {
    /// What the output is a slice of.
    type Out;

    /// The first `count` integers of `out`.
    fn slots(out: &mut [Self::Out], count: usize) -> &mut [Self];

    /// `base + local`, added in this type's own width so that a loop of them is vectorised.
    fn sum(base: u64, local: u16) -> Self;
}

macro_rules! native {
    ($($type:ty),+) => {$(
        impl Integer for $type {
            type Out = Self;

            #[inline]
            fn slots(out: &mut [Self], count: usize) -> &mut [Self] {
                &mut out[..count]
            }

            #[inline]
            fn sum(base: u64, local: u16) -> Self {
                base as Self + Self::from(local)
            }
        }
    )+};
}

macro_rules! little_endian {
    ($($type:ty),+) => {$(
        impl Integer for [u8; size_of::<$type>()] {
            type Out = u8;

            #[inline]
            fn slots(out: &mut [u8], count: usize) -> &mut [Self] {
                &mut out.as_chunks_mut().0[..count]
            }

            #[inline]
            fn sum(base: u64, local: u16) -> Self {
                (base as $type + local as $type).to_le_bytes()
            }
        }
    )+};
}

native!(u32, u64);
little_endian!(u8, u16, u32, u64);

pub(crate) struct Integers<T>(PhantomData<T>);

impl<T: Integer> Integers<T> {
    const OUT_PER_CELL: usize = size_of::<T>() / size_of::<T::Out>();

    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    fn store(locals: &[u16], out: &mut [T::Out], id: impl Fn(u16) -> T) -> usize {
        for (slot, &local) in T::slots(out, locals.len()).iter_mut().zip(locals) {
            *slot = id(local);
        }
        locals.len() * Self::OUT_PER_CELL
    }
}

impl<T: Integer> Stamp for Integers<T> {
    type Local = u16;
    type Base = u64;
    type Out = T::Out;

    fn template(&self, leaf: &Plan) -> Vec<u16> {
        id_template(leaf)
    }

    fn prepare(&self, base: u64, _last_id: u64) -> u64 {
        base
    }

    fn is_even(&self, _base: &u64) -> bool {
        true
    }

    #[inline]
    fn run(&self, &base: &u64, template: &[u16], cells: Range<usize>, out: &mut [T::Out]) -> usize {
        Self::store(&template[cells], out, |local| T::sum(base, local))
    }

    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[u16],
        cells: Range<usize>,
        out: &mut [T::Out],
    ) -> usize {
        let TwoRanges { first_own, bases: [above, own], .. } = *ids;
        Self::store(&template[cells], out, |local| {
            T::sum(if local < first_own { above } else { own }, local)
        })
    }

    #[inline]
    fn single(&self, cover: Cover, out: &mut [T::Out]) -> usize {
        Self::store(&[0], out, |local| T::sum(cover.id, local))
    }
}

impl<T: Integer<Out = u8>> GridFormat for Integers<T> {
    fn longest_cell(&self) -> usize {
        size_of::<T>()
    }

    fn hole_len(&self) -> usize {
        size_of::<T>()
    }

    fn tiled_len(&self, plan: &Plan, cells: &Rect) -> u128 {
        plan.tiled_cells(cells) * size_of::<T>() as u128
    }
}
