//! The fast parsers, for lines of nothing but digits and ASCII separators, or of single characters.
//!
//! Vector compares find where the numbers end in 64 bytes, and the 16 bytes before each end are
//! copied out. A second pass, which has no branch and so is vectorised too, blanks what came before
//! each number and joins its digits. Any other line is tried by
//! [`parse_signed`], and then left to the reader in [`crate::support::input`].

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::answers::read::MAX_SIDE;
use crate::answers::read::labels::code_of_character;

const STEP: usize = 64;
/// The bytes before a line that may be read. The last must not be a digit.
pub(super) const UNDERREAD: usize = 16;
/// The bytes past a line's end that may be read.
pub(super) const OVERREAD: usize = STEP + 1;
/// Numbers are copied and converted this many at a time, whether or not there are so many.
const GROUP: usize = 8;
/// The numbers that wait for the second pass. They stay in the first-level cache.
const BATCH: usize = 256;
const ONES: u64 = u64::MAX / 0xFF;

/// The bytes that end with a number's last digit.
type Ending = [u8; UNDERREAD];

/// Like a `Vec`, but room that it has had before is not zeroed again.
#[derive(Default)]
pub(super) struct Numbers {
    values: Vec<u64>,
    len: usize,
}

impl Numbers {
    pub(super) fn as_slice(&self) -> &[u64] {
        &self.values[..self.len]
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// The `count` places after the last number.
    #[inline(always)]
    fn room(&mut self, count: usize) -> &mut [u64] {
        if self.values.len() < self.len + count {
            self.values.resize(self.len + count, 0);
        }
        &mut self.values[self.len..][..count]
    }
}

pub(super) struct NumberScanner {
    level: Level,
    endings: [Ending; BATCH + STEP / 2],
    /// Whether a number has had more than eight digits. Until then, half the work is saved.
    has_seen_long: bool,
}

impl NumberScanner {
    pub(super) fn new(level: Level) -> Self {
        Self { level, endings: [Ending::default(); BATCH + STEP / 2], has_seen_long: false }
    }

    /// Appends the numbers in `text[line]`. False if the line is not plain, has a number of 16
    /// digits or more, or has more numbers than any row.
    pub(super) fn parse(&mut self, text: &[u8], line: Range<usize>, numbers: &mut Numbers) -> bool {
        let start = numbers.len;
        let is_plain = dispatch!(self.level, simd => self.parse_with(simd, text, line, numbers));
        if !is_plain {
            numbers.len = start;
        }
        is_plain
    }

    #[inline(always)]
    fn parse_with<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        line: Range<usize>,
        numbers: &mut Numbers,
    ) -> bool {
        let most = numbers.len + MAX_SIDE;
        let mut follows_a_digit = 0;
        let mut waiting = 0;
        for at in (line.start..line.end + 1).step_by(STEP) {
            let window = &text[at - UNDERREAD..at + OVERREAD];
            let bytes = u8x64::from_slice(simd, &window[UNDERREAD..][..STEP]);
            let in_line = !u64::MAX.unbounded_shl((line.end - at) as u32);
            let digits = (bytes - u8x64::splat(simd, b'0')).simd_lt(10).to_bitmask() & in_line;
            let separators = bytes.simd_eq(b' ')
                | bytes.simd_eq(b',')
                | bytes.simd_eq(b'\t')
                | bytes.simd_eq(b';');
            if (digits | separators.to_bitmask()) & in_line != in_line {
                return false;
            }
            let mut ends = !digits & (digits << 1 | follows_a_digit);
            follows_a_digit = digits >> 63;
            let count = ends.count_ones() as usize;
            for group in
                &mut self.endings[waiting..].as_chunks_mut::<GROUP>().0[..count.div_ceil(GROUP)]
            {
                for ending in group {
                    ending.copy_from_slice(&window[ends.trailing_zeros() as usize..][..UNDERREAD]);
                    ends &= ends.wrapping_sub(1);
                }
            }
            waiting += count;
            if waiting >= BATCH || at + STEP > line.end {
                self.has_seen_long = self.has_seen_long || !self.convert::<false>(waiting, numbers);
                let is_too_long = self.has_seen_long && !self.convert::<true>(waiting, numbers);
                if is_too_long || numbers.len > most {
                    return false;
                }
                waiting = 0;
            }
        }
        true
    }

    /// Appends the first `count` numbers, or none if one has too many digits.
    #[inline(always)]
    fn convert<const IS_LONG: bool>(&self, count: usize, numbers: &mut Numbers) -> bool {
        let endings = &self.endings[..count.next_multiple_of(GROUP)];
        // `extend` would not be inlined, and so would lack this function's instruction set.
        let room = numbers.room(endings.len());
        for (number, ending) in room.iter_mut().zip(endings) {
            *number = value::<IS_LONG>(ending);
        }
        let all_fit = room[..count].iter().fold(0, |all, one| all | one) != u64::MAX;
        numbers.len += if all_fit { count } else { 0 };
        all_fit
    }
}

/// The number at the end, or `u64::MAX` if it has more than 8 digits, or 15 if `IS_LONG`.
#[inline(always)]
fn value<const IS_LONG: bool>(ending: &Ending) -> u64 {
    let halves = ending.as_chunks().0;
    let high = u64::from_le_bytes(halves[0]);
    let (low, low_is_full) = last_digits(u64::from_le_bytes(halves[1]));
    if !IS_LONG {
        let has_ninth_digit = low_is_full & ((high >> 56) ^ 0x30 < 10);
        return if has_ninth_digit { u64::MAX } else { low };
    }
    let (high, high_is_full) = last_digits(high);
    let long = if high_is_full { u64::MAX } else { high * 100_000_000 + low };
    if low_is_full { long } else { low }
}

/// The digits that eight bytes end with, and whether there is nothing else.
#[inline(always)]
fn last_digits(bytes: u64) -> (u64, bool) {
    let values = bytes ^ (ONES * 0x30);
    let others = (((values & (ONES * 0x7F)) + ONES * 0x76) | values) & (ONES * 0x80);
    let before = [8, 16, 32].into_iter().fold(others, |marks, shift| marks | marks >> shift);
    let ones = values & !(before - (before >> 7)) & (ONES * 0x0F);
    let pairs = (ones * 10 + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    ((fours & 0xFFFF) * 10_000 + (fours >> 32), others == 0)
}

/// Appends the numbers in a line that is plain but for minus signs, as two's complements. False if
/// it is not, or if a number is too long to be its own code.
pub(super) fn parse_signed(line: &[u8], numbers: &mut Numbers) -> bool {
    let start = numbers.len;
    for token in line.split(|byte| b" ,\t;".contains(byte)).filter(|token| !token.is_empty()) {
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        let is_number = (1..=11).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
        if !is_number || numbers.len - start == MAX_SIDE {
            numbers.len = start;
            return false;
        }
        let value = digits.iter().fold(0, |value: u64, digit| value * 10 + u64::from(digit - b'0'));
        numbers.room(1)[0] = if digits.len() < token.len() { value.wrapping_neg() } else { value };
        numbers.len += 1;
    }
    true
}

/// Appends the codes of a line in which every `STEP`th byte is a label, and any between are one
/// separator. False if the line is anything else, or is so short or so full of signs that it may be.
pub(super) fn parse_characters<const STEP: usize>(
    level: Level,
    line: &[u8],
    numbers: &mut Numbers,
) -> bool {
    let line = line.trim_ascii_end();
    let (cells, last) = line.as_chunks::<STEP>();
    let count = cells.len() + last.len();
    let [first, second, third, _, ..] = cells else { return false };
    let separator = first[STEP - 1];
    let is_separated = |cell: &[u8; STEP]| STEP == 1 || cell[STEP - 1] == separator;
    let may_be_decoration = !first[0].is_ascii_alphanumeric() && !second[0].is_ascii_alphanumeric();
    if STEP > 1 && !b" ,\t;".contains(&separator)
        || !is_separated(third)
        || may_be_decoration
        || count > MAX_SIDE
    {
        return false;
    }
    let is_label = |byte: u8| {
        // Not with `||`, whose branches would keep the loop from being vectorised.
        let is_sign = (byte == b'#') | (byte == b'*') | (byte == b'.') | (byte == b'@');
        ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | is_sign
    };
    let is_plain = dispatch!(level, _simd => {
        let are_plain = cells.iter().fold(true, |all, cell| all & is_label(cell[0]) & is_separated(cell));
        if are_plain {
            for (code, cell) in numbers.room(count).iter_mut().zip(cells) {
                *code = code_of_character(cell[0]);
            }
        }
        are_plain
    });
    if !is_plain || !last.iter().all(|&byte| is_label(byte)) {
        return false;
    }
    if let &[byte] = last {
        numbers.room(count)[count - 1] = code_of_character(byte);
    }
    numbers.len += count;
    true
}
