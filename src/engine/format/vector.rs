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
//!
//! For example, the base 129,995 has the patterns `120000 ` and `130000 `. In bytes, from the
//! thousands to the ones:
//!
//! | | Local ID 3 | Local ID 7 |
//! |---|---|---|
//! | The template | `00 00 00 03` | `00 00 00 07` |
//! | The base's 9995, with `F6` added to each byte | `FF FF FF FB` | `FF FF FF FB` |
//! | Their sum | `FF FF FF FE` | `00 00 00 02` |
//! | The sign of the thousands picks | `12` | `13` |
//! | Each low digit is added to | `3A 3A 3A 3A` | `30 30 30 30` |
//! | The text | `129998` | `130002` |
//!
//! Under row-major numbering a row has two ranges of IDs. Each cell then picks its range's low digits,
//! and those of the second are chosen to carry, so that its cells take the second pattern.
//! In a variant, each block brings its own template and the low digits of its own base.
//!
//! The same shuffle looks up the cells of colours and shapes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, i32x8, u8x16, u8x32, u16x16, u32x4, u32x8};

use super::decimal::{self, Digits};
use super::pattern::{Pattern, STORE};
use crate::engine::solver::{BLOCK_WIDTH, BlockRow, RUN_OVERREAD};

/// The cells that one step loads.
const LOAD: usize = 4;
/// The steps in one turn of the main loop.
const STEPS: usize = 4;
const _: () = assert!(LOAD <= RUN_OVERREAD + 1);

/// An instruction set that has a byte shuffle, found at run time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(pub(super) Level);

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

    /// The plain loop, compiled for this instruction set.
    pub(super) fn split_into_digits(self, ids: &[u16], out: &mut [Digits]) {
        dispatch!(self.0, _simd => decimal::split_into_digits(ids, out));
    }

    /// Writes the `cells` of the first `letters`, and returns of how many. That is none if the cells,
    /// which all have one length, are too long for a shuffle's table.
    pub(super) fn spell(self, cells: &[Vec<u8>], letters: &[u16], out: &mut [u8]) -> usize {
        let len = cells[0].len();
        if len > 2 {
            return 0;
        }
        debug_assert!(cells.iter().all(|cell| cell.len() == len), "cells have one length");
        debug_assert!(letters.iter().all(|&at| usize::from(at) < 16 / len), "the table has each");
        let mut table = [0; 16];
        for (place, cell) in table.chunks_mut(len).zip(cells) {
            place.copy_from_slice(cell);
        }
        dispatch!(self.0, simd => {
            let table = u8x32::block_splat(u8x16::from_slice(simd, &table));
            for (letters, out) in letters.chunks_exact(32 / len).zip(out.chunks_exact_mut(32)) {
                let first = u16x16::from_slice(simd, &letters[..16]);
                let places = match len {
                    1 => first.narrow(u16x16::from_slice(simd, &letters[16..])),
                    // The letter l is at 2l and 2l + 1.
                    _ => (first * 0x0202 + 0x0100).to_bytes(),
                };
                table.swizzle_dyn_within_blocks(places).store_slice(out);
            }
        });
        letters.len() - letters.len() % (32 / len)
    }

    /// As [`stamp`], through blocks.
    #[inline(always)]
    pub(super) fn stamp_blocks(
        self,
        row: &BlockRow<'_, Digits>,
        shuffle: &DigitPlaces,
        base: &Base,
        out: &mut [u8],
    ) {
        dispatch!(self.0, simd => match shuffle.cells {
            3.. => stamp_blocks::<_, 3>(simd, row, shuffle, base, out),
            2 => stamp_blocks::<_, 2>(simd, row, shuffle, base, out),
            _ => stamp_blocks::<_, 1>(simd, row, shuffle, base, out),
        });
    }
}

/// Where the digits go, for IDs of one length that is four or more.
pub(super) struct DigitPlaces {
    /// For each byte of text, the byte of the four sums that decides it.
    sources: [u8; STORE],
    /// All ones at the low digits.
    is_low_digit: [u8; STORE],
    cells: usize,
}

impl DigitPlaces {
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

/// The number that is added to a template.
pub(super) struct Base {
    /// Its low digits, ready for the addition.
    pub(super) biased: u32,
    /// For the IDs with its high digits, and for those with the next.
    pub(super) same: Pattern,
    pub(super) carried: Pattern,
}

/// One row of one leaf: the first `count` of `template`.
pub(super) struct LeafRow<'a> {
    pub(super) template: &'a [Digits],
    pub(super) count: usize,
    pub(super) shuffle: &'a DigitPlaces,
}

/// What stays in registers for a whole run.
struct Registers<S: Simd> {
    simd: S,
    sources: u8x32<S>,
    is_low_digit: u8x32<S>,
    first_own: i32x8<S>,
    lows: [u32x8<S>; 2],
    if_negative: u8x32<S>,
    if_positive: u8x32<S>,
}

impl<S: Simd> Registers<S> {
    #[inline(always)]
    fn new(simd: S, shuffle: &DigitPlaces, base: &Base, lows: [u32; 2], first_own: Digits) -> Self {
        debug_assert!(base.same.digits >= 4, "a cell has four low digits");
        debug_assert_eq!(base.same.cell_len, base.carried.cell_len, "cells have one length");
        debug_assert_eq!(shuffle.cells, base.same.cells_per_store(), "the shuffle fits the cells");
        let is_low_digit = u8x32::from_slice(simd, &shuffle.is_low_digit);
        let tens = is_low_digit & u8x32::splat(simd, 10);
        Self {
            simd,
            sources: u8x32::from_slice(simd, &shuffle.sources),
            is_low_digit,
            first_own: i32x8::splat(simd, first_own as i32),
            lows: [u32x8::splat(simd, lows[0]), u32x8::splat(simd, lows[1])],
            if_negative: u8x32::from_slice(simd, &base.same.bytes) + tens,
            if_positive: u8x32::from_slice(simd, &base.carried.bytes),
        }
    }

    /// Writes the cells of the first few `locals` with one store.
    #[inline(always)]
    fn write<const HAS_TWO_RANGES: bool>(&self, locals: &[Digits], out: &mut [u8]) {
        let is_decimal = |local: &Digits| local.to_le_bytes().iter().all(|&digit| digit < 10);
        debug_assert!(is_decimal(&locals[0]), "a template has one decimal digit in each byte");
        let locals = u32x8::block_splat(u32x4::from_slice(self.simd, &locals[..LOAD]));
        let mut low = self.lows[0];
        if HAS_TWO_RANGES {
            low = locals.bitcast::<i32x8<S>>().simd_lt(self.first_own).select(low, self.lows[1]);
        }
        let placed = (locals + low).to_bytes().swizzle_dyn_within_blocks(self.sources);
        let is_negative = placed.bitcast::<i8x32<S>>().simd_lt(0);
        let text =
            is_negative.select(self.if_negative, self.if_positive) + (placed & self.is_low_digit);
        text.store_slice(&mut out[..STORE]);
    }
}

/// Writes a run of cells of equal length. Of a wide cell, writes only the patterns' part.
///
/// `lows` stand for the base's low digits. If it `HAS_TWO_RANGES`, the second is for local IDs from
/// `first_own` on.
#[inline(always)]
pub(super) fn stamp<S: Simd, const HAS_TWO_RANGES: bool>(
    simd: S,
    run: &LeafRow<'_>,
    base: &Base,
    (lows, first_own): ([u32; 2], Digits),
    out: &mut [u8],
) {
    let registers = Registers::new(simd, run.shuffle, base, lows, first_own);
    debug_assert!(run.template.len() >= run.count + LOAD - 1, "a load may pass the last cell");
    let cells = run.shuffle.cells.min(LOAD);
    let step = cells * usize::from(base.same.cell_len);
    let mut locals = &run.template[..run.count + LOAD - 1];
    let mut out = &mut out[base.same.skipped.into()..];
    // Bounds checks would be half the work, so several steps share one.
    while step <= STORE && locals.len() >= STEPS * LOAD && out.len() >= STEPS * STORE {
        for index in 0..STEPS {
            registers.write::<HAS_TWO_RANGES>(&locals[index * cells..], &mut out[index * step..]);
        }
        locals = &locals[STEPS * cells..];
        out = &mut out[STEPS * step..];
    }
    let mut at = 0;
    while locals.len() >= LOAD {
        registers.write::<HAS_TWO_RANGES>(locals, &mut out[at..]);
        locals = &locals[cells..];
        at += step;
    }
}

/// Each step writes `CELLS` cells, which divides a block's row.
#[inline(always)]
fn stamp_blocks<S: Simd, const CELLS: usize>(
    simd: S,
    row: &BlockRow<'_, Digits>,
    shuffle: &DigitPlaces,
    base: &Base,
    out: &mut [u8],
) {
    let mut registers = Registers::new(simd, shuffle, base, [base.biased; 2], 0);
    debug_assert!(BLOCK_WIDTH.is_multiple_of(CELLS), "no step crosses two blocks");
    let steps = BLOCK_WIDTH / CELLS;
    let step = CELLS * usize::from(base.same.cell_len);
    let templates = &row.templates[row.first_cell..];
    let mut at = usize::from(base.same.skipped);
    for block in row.blocks {
        registers.lows[0] = u32x8::splat(simd, block.prepared);
        let start = block.start as usize;
        let locals = &templates[start..start + BLOCK_WIDTH - CELLS + LOAD];
        let out = &mut out[at..at + (steps - 1) * step + STORE];
        for index in 0..steps {
            registers.write::<false>(&locals[index * CELLS..], &mut out[index * step..]);
        }
        at += steps * step;
    }
}
