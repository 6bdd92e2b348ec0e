//! The vector kernel for decimal text.
//!
//! A leaf's IDs span fewer than 10,000 values, so they share all but their last four digits, up to
//! one carry. Templates hold those four as [`Digits`], where one binary addition is a decimal one.
//! Each step adds the base to four cells, shuffles the digits to their places in the text, and
//! lets each byte's sign bit choose between two patterns:
//!
//! - a low digit that did not carry is ten short, so its pattern has `'0' + 10` and not `'0'`;
//! - any other byte takes the sign of its cell's thousands, which says whether the high digits
//!   are the base's or the next ones.
//!
//! There is no division and no table. A store holds only whole cells, up to 32 bytes of them, so
//! the shuffle and both patterns stay in registers for the whole run.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, u8x32, u32x4, u32x8};

use super::decimal::Digits;
use super::pattern::{Pattern, STORE};
use crate::solver::RUN_OVERREAD;

/// The cells that one step loads.
const LOAD: usize = 4;
/// The steps in one turn of the main loop.
const STEPS: usize = 4;
const _: () = assert!(LOAD <= RUN_OVERREAD + 1);

/// An instruction set that has a byte shuffle, found at run time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Level);

impl Kernel {
    /// The best that this processor has, if any. Without one, text takes the scalar path.
    pub(super) fn best() -> Option<Self> {
        Self::available().next()
    }

    /// All that this processor has, best first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let level = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [level.as_avx2().map(Level::Avx2), level.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [(!level.is_fallback()).then_some(level)];
        levels.into_iter().flatten().map(Self)
    }

    /// Writes `count` cells of equal length. Of a wide cell, writes only the patterns' part.
    #[inline]
    pub(super) fn stamp(self, run: &Run<'_>, count: usize, out: &mut [u8]) {
        dispatch!(self.0, simd => stamp(simd, run, count, out));
    }
}

/// Where the digits go, for IDs of one length that is four or more.
pub(super) struct Shuffle {
    /// For each byte of text, the byte of the four sums that decides it.
    sources: [u8; STORE],
    /// All ones at the low digits.
    is_low_digit: [u8; STORE],
    cells: usize,
}

impl Shuffle {
    pub(super) fn new(blank: &Pattern) -> Self {
        let cell_len = usize::from(blank.cell_len);
        let cell_of = |byte: usize| (byte / cell_len).min(LOAD - 1);
        let low_digit = |byte: usize| {
            (byte % cell_len).checked_sub(blank.low_start.into()).filter(|&at| at < 4)
        };
        Self {
            sources: std::array::from_fn(|byte| {
                (4 * cell_of(byte) + 3 - low_digit(byte).unwrap_or(0)) as u8
            }),
            is_low_digit: std::array::from_fn(
                |byte| if low_digit(byte).is_some() { 0xFF } else { 0 },
            ),
            cells: blank.cells_per_store(),
        }
    }
}

/// One row of one leaf.
pub(super) struct Run<'a> {
    pub(super) template: &'a [Digits],
    pub(super) biased_base: u32,
    pub(super) plain: &'a Pattern,
    pub(super) carried: &'a Pattern,
    pub(super) shuffle: &'a Shuffle,
}

#[inline(always)]
fn stamp<S: Simd>(simd: S, run: &Run<'_>, count: usize, out: &mut [u8]) {
    let base = u32x8::splat(simd, run.biased_base);
    let sources = u8x32::from_slice(simd, &run.shuffle.sources);
    let is_low_digit = u8x32::from_slice(simd, &run.shuffle.is_low_digit);
    let if_negative =
        u8x32::from_slice(simd, &run.plain.bytes) + (is_low_digit & u8x32::splat(simd, 10));
    let if_positive = u8x32::from_slice(simd, &run.carried.bytes);

    let write = |locals: &[Digits], out: &mut [u8]| {
        let sums = u32x8::block_splat(u32x4::from_slice(simd, &locals[..LOAD])) + base;
        let placed = sums.to_bytes().swizzle_dyn_within_blocks(sources);
        let is_negative = placed.bitcast::<i8x32<S>>().simd_lt(0);
        let text = is_negative.select(if_negative, if_positive) + (placed & is_low_digit);
        text.store_slice(&mut out[..STORE]);
    };

    let cells = run.shuffle.cells.min(LOAD);
    let step = cells * usize::from(run.plain.cell_len);
    let mut locals = &run.template[..count + LOAD - 1];
    let mut out = &mut out[run.plain.skipped.into()..];
    // Bounds checks would be half the work, so several steps share one.
    while step <= STORE && locals.len() >= STEPS * LOAD && out.len() >= STEPS * STORE {
        for index in 0..STEPS {
            write(&locals[index * cells..], &mut out[index * step..]);
        }
        (locals, out) = (&locals[STEPS * cells..], &mut out[STEPS * step..]);
    }
    let mut at = 0;
    while locals.len() >= LOAD {
        write(locals, &mut out[at..]);
        locals = &locals[cells..];
        at += step;
    }
}
