//! The fast parser, for lines of nothing but digits and ASCII separators.
//!
//! Vector compares find where the numbers start in 64 bytes. Each number is then loaded as one or
//! two words and converted by three multiplications for each, with no loop over its digits. Any
//! other line is left to the general reader in [`crate::typed`].

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::verify::MAX_SIDE;

const STEP: usize = 64;
/// The bytes past a line's end that may be read. The first must not be a digit.
pub(in crate::verify) const OVERREAD: usize = STEP + 16;
const ONES: u64 = u64::MAX / 0xFF;

/// Appends the numbers in the first `len` bytes of `text`. False if the line is not plain, has a
/// number of 16 digits or more, or has more numbers than any row.
pub(in crate::verify) fn parse(
    level: Level,
    text: &[u8],
    len: usize,
    numbers: &mut Vec<u64>,
) -> bool {
    let start = numbers.len();
    let is_plain = dispatch!(level, simd => parse_with(simd, text, len, numbers));
    if !is_plain {
        numbers.truncate(start);
    }
    is_plain
}

#[inline(always)]
fn parse_with<S: Simd>(simd: S, text: &[u8], len: usize, numbers: &mut Vec<u64>) -> bool {
    let most = numbers.len() + MAX_SIDE;
    let (mut follows_a_digit, mut is_too_long) = (0, false);
    let mut found = [0; STEP / 2];
    for at in (0..len).step_by(STEP) {
        let window = &text[at..][..OVERREAD];
        let bytes = u8x64::from_slice(simd, &window[..STEP]);
        let in_line = u64::MAX >> STEP.saturating_sub(len - at);
        let digits = (bytes - u8x64::splat(simd, b'0')).simd_lt(10).to_bitmask() & in_line;
        let separators =
            bytes.simd_eq(b' ') | bytes.simd_eq(b',') | bytes.simd_eq(b'\t') | bytes.simd_eq(b';');
        if (digits | separators.to_bitmask()) & in_line != in_line || numbers.len() > most {
            return false;
        }
        let mut starts = digits & !(digits << 1 | follows_a_digit);
        follows_a_digit = digits >> 63;
        let count = starts.count_ones() as usize;
        for number in &mut found[..count] {
            *number = leading_number(
                &window[starts.trailing_zeros() as usize % STEP..],
                &mut is_too_long,
            );
            starts &= starts - 1;
        }
        // A copy of fixed length is much the quicker, and most steps have few numbers.
        let end = numbers.len() + count;
        if count <= 12 {
            numbers.extend_from_slice(&found[..12])
        } else {
            numbers.extend_from_slice(&found)
        }
        numbers.truncate(end);
    }
    !is_too_long
}

#[inline(always)]
fn leading_number(text: &[u8], is_too_long: &mut bool) -> u64 {
    let (high, high_digits) = digit_values(text);
    if high_digits < 8 {
        return value(high, high_digits);
    }
    let (low, low_digits) = digit_values(&text[8..]);
    if low_digits == 0 {
        return value(high, 8);
    }
    *is_too_long |= low_digits == 8;
    const POWERS: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
    value(high, 8) * POWERS[low_digits as usize % 8] + value(low, low_digits)
}

/// Eight bytes less `'0'`, and how many digits they start with.
#[inline(always)]
fn digit_values(text: &[u8]) -> (u64, u32) {
    let word = u64::from_le_bytes(text[..8].try_into().expect("eight bytes")) ^ (ONES * 0x30);
    let over_nine = (word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80);
    (word, over_nine.trailing_zeros() / 8)
}

/// The number in the first `digits` bytes, joined as pairs, then fours, then all eight.
#[inline(always)]
fn value(word: u64, digits: u32) -> u64 {
    let ones = word.wrapping_shl(64 - 8 * digits);
    let pairs = ones.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
