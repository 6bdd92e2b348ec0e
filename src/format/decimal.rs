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

/// Makes `low`, which is below 10,000, ready to be added to [`Digits`].
pub(super) fn biased(low: u16) -> u32 {
    to_digits(low) + 0xF6F6_F6F6
}

pub(super) fn to_digits(id: u16) -> Digits {
    u32::from_le_bytes([id % 10, id / 10 % 10, id / 100 % 10, id / 1000].map(|digit| digit as u8))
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
