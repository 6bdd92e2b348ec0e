//! Cells with their high digits in place, and the scalar kernel that adds the low ones.

use super::cell_text::CellText;
use super::decimal::{self, Digits};

/// The bytes that the kernels store at once.
pub(super) const STORE: usize = 32;

/// The cell of an ID whose last four digits are all `0`.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// The cell, repeated as often as it fits. Of a wider cell, the part that has the digits.
    pub(super) bytes: [u8; STORE],
    /// The four bytes from `low_start`, as a big-endian word.
    low_text: u32,
    /// Where the last four digits start in `bytes`, or all the digits if there are fewer.
    pub(super) low_start: u8,
    pub(super) digits: u8,
    pub(super) cell_len: u16,
    /// The bytes of a wide cell that come before `bytes`.
    pub(super) skipped: u16,
}

impl Pattern {
    /// The pattern for IDs of this many digits, with every digit `0`.
    pub(super) fn blank(labels: &CellText, digits: usize) -> Self {
        let cell_len = labels.cell_len(digits);
        let mut cell = vec![0; cell_len];
        labels.write_digits(&[b'0'; 20][..digits], &mut cell);
        let skipped = labels.indent(digits).min(cell_len.saturating_sub(STORE));
        let mut repeated = cell.iter().cycle().skip(skipped).copied();
        let bytes: [u8; STORE] = std::array::from_fn(|_| repeated.next().unwrap_or_default());
        let low_start = labels.indent(digits) - skipped + digits.saturating_sub(4);
        let low_text = std::array::from_fn(|index| bytes[(low_start + index) % STORE]);
        Self {
            bytes,
            low_text: u32::from_be_bytes(low_text),
            low_start: low_start as u8,
            digits: digits as u8,
            cell_len: cell_len as u16,
            skipped: skipped as u16,
        }
    }

    /// The most whole cells that one vector store writes.
    pub(super) fn cells_per_store(&self) -> usize {
        (STORE / usize::from(self.cell_len)).clamp(1, 4)
    }

    /// This blank pattern with `high`, which is not 0, before its last four digits.
    pub(super) fn with_high_digits(mut self, high: u64) -> Self {
        let mut buffer = itoa::Buffer::new();
        let high = buffer.format(high).as_bytes();
        for cell in 0..self.cells_per_store() {
            let end = cell * usize::from(self.cell_len) + usize::from(self.low_start);
            self.bytes[end - high.len()..end].copy_from_slice(high);
        }
        self
    }

    /// Writes one cell of at most [`STORE`] bytes: store wide, advance by the true length.
    #[inline(always)]
    fn write(&self, low: Digits, out: &mut [u8]) -> usize {
        let out = &mut out[..STORE + 4];
        let low = low << (8 * (4 - self.digits.min(4)));
        out[..STORE].copy_from_slice(&self.bytes);
        out[usize::from(self.low_start) % STORE..][..4]
            .copy_from_slice(&(self.low_text + low).to_be_bytes());
        self.cell_len.into()
    }
}

/// Writes cells one at a time, each from the pattern that `pick` gives for its low digits and
/// their carry. It needs no vector unit, and cells may differ in length.
#[inline(always)]
pub(super) fn stamp<'a>(
    template: &[Digits],
    biased_base: u32,
    out: &mut [u8],
    pick: impl Fn(Digits, bool) -> &'a Pattern,
) -> usize {
    template.iter().fold(0, |written, &local| {
        let (low, carried) = decimal::add(local, biased_base);
        written + pick(low, carried).write(low, &mut out[written..])
    })
}
