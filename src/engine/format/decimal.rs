//! Counting and adding decimal digits.

use std::ops::Range;

/// The number of values that [`Digits`] can hold.
pub(super) const DIGITS_RANGE: u64 = 10_000;

/// The digits in `u64::MAX`.
pub(crate) const MAX_DIGITS: usize = 20;

pub(crate) fn digit_count(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// The digits in all these numbers together.
pub(super) fn digit_total(numbers: Range<u64>) -> u128 {
    if numbers.is_empty() {
        return 0;
    }
    let shortest = digit_count(numbers.start);
    let reaching = |power: usize| u128::from(numbers.end - 10u64.pow(power as u32));
    let extra: u128 = (shortest..digit_count(numbers.end - 1)).map(reaching).sum();
    u128::from(numbers.end - numbers.start) * shortest as u128 + extra
}

/// Four decimal digits, one in each byte, with the ones in the lowest.
///
/// A binary addition adds two of these as decimals if one has 246 added to each byte: a byte then
/// overflows into the next exactly when its digits reach ten. Afterwards a byte that carried holds
/// its digit, and one that did not holds its digit minus ten, so its sign bit tells which.
pub(super) type Digits = u32;

/// Makes `low` ready to be added to [`Digits`]. From 10,000 on it has carried already.
#[inline]
pub(super) fn biased(low: u16) -> u32 {
    to_digits(low).wrapping_add(0xF6F6_F6F6)
}

/// As [`biased`], from -10,000 on. A negative number has negative thousands.
#[inline]
pub(super) fn biased_signed(low: i16) -> u32 {
    biased((low + DIGITS_RANGE as i16) as u16).wrapping_sub(10 << 24)
}

/// From 10,000 on, the thousands are more than one digit's worth.
#[inline]
pub(super) fn to_digits(id: u16) -> Digits {
    const PAIRS: [u16; 1 + u16::MAX as usize / 100] = {
        let mut pairs = [0; _];
        let mut number = 0;
        while number < pairs.len() {
            pairs[number] = (((number / 10) << 8) | (number % 10)) as u16;
            number += 1;
        }
        pairs
    };
    u32::from(PAIRS[usize::from(id / 100)]) << 16 | u32::from(PAIRS[usize::from(id % 100)])
}

/// [`to_digits`] for many, with no table, so that the loop is vectorised.
#[inline(always)]
pub(super) fn split_into_digits(ids: &[u16], out: &mut [Digits]) {
    // Each ten moves up into the next byte, where it is worth 256.
    let pair = |number: u16| u32::from(number + number / 10 * (256 - 10));
    for (digits, &id) in out.iter_mut().zip(ids) {
        *digits = pair(id / 100) << 16 | pair(id % 100);
    }
}

pub(super) fn from_digits(digits: Digits) -> u16 {
    digits.to_be_bytes().into_iter().fold(0, |number, digit| number * 10 + u16::from(digit))
}

/// The low four digits of a sum, and whether it carried out of them.
#[inline]
pub(super) fn add(digits: Digits, biased: u32) -> (Digits, bool) {
    let sum = digits.wrapping_add(biased);
    let not_carried = (sum >> 7) & 0x0101_0101;
    (sum - not_carried * 0xF6, sum >> 31 == 0)
}
