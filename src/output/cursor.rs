//! Any byte range of an output.
//!
//! Encoders work in whole items, but the kernel's page cache is much quicker with writes that
//! start and end on round offsets. The cursor converts: it seeks by sizing items, and lets the
//! item that straddles a boundary spill into a small buffer.

use super::Output;
use crate::format::Encoder;

/// This close to its target, a seek writes items and drops them instead of sizing them.
const NEAR_ITEMS: usize = 16;

/// A position in an output, which only moves forward.
pub(super) struct Cursor<'a> {
    output: &'a Output,
    next_case: usize,
    encoder: Option<Box<dyn Encoder>>,
    next_item: u128,
    /// Bytes that come before `next_item`, of which the first `spill_taken` are behind us.
    spill: Vec<u8>,
    spill_taken: usize,
    position: u64,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(output: &'a Output) -> Self {
        Self {
            output,
            next_case: 0,
            encoder: None,
            next_item: 0,
            spill: Vec::new(),
            spill_taken: 0,
            position: 0,
        }
    }

    /// Fills `out` with the bytes from `offset`. Returns how many there were, which is fewer only
    /// at the end of the output.
    pub(super) fn read_at(&mut self, offset: u64, out: &mut [u8]) -> usize {
        self.skip(offset - self.position);
        let mut filled = 0;
        loop {
            let spilled = self.take_spill((out.len() - filled) as u64);
            out[filled..][..spilled.len()].copy_from_slice(spilled);
            filled += spilled.len();
            filled += self.encode_while_roomy(&mut out[filled..]);
            if filled == out.len() || !self.refill_spill() {
                self.position = offset + filled as u64;
                return filled;
            }
        }
    }

    fn skip(&mut self, mut gap: u64) {
        loop {
            gap -= self.take_spill(gap).len() as u64;
            gap -= self.skip_items(gap);
            if gap == 0 || !self.refill_spill() {
                return;
            }
        }
    }

    fn take_spill(&mut self, most: u64) -> &[u8] {
        let start = self.spill_taken;
        self.spill_taken += most.min((self.spill.len() - start) as u64) as usize;
        &self.spill[start..self.spill_taken]
    }

    fn encode_while_roomy(&mut self, out: &mut [u8]) -> usize {
        let Some(encoder) = &mut self.encoder else { return 0 };
        let mut written = 0;
        loop {
            let fitting = encoder.room().items_in(out.len() - written) as u128;
            let end = encoder.item_count().min(self.next_item + fitting);
            if end == self.next_item {
                return written;
            }
            written += encoder.encode(self.next_item..end, &mut out[written..]);
            self.next_item = end;
        }
    }

    /// Passes nearly all the items that fit in `gap` bytes, and returns their size. Each guess
    /// assumes that they are as long as those of the guess before, which is rarely far wrong.
    fn skip_items(&mut self, gap: u64) -> u64 {
        let Some(encoder) = &self.encoder else { return 0 };
        let mut left = u128::from(gap);
        let mut guess = left / encoder.room().per_item as u128;
        loop {
            guess = guess.min(encoder.item_count() - self.next_item);
            if guess < NEAR_ITEMS as u128 {
                return gap - left as u64;
            }
            let len = encoder.byte_len(self.next_item..self.next_item + guess);
            if len <= left {
                self.next_item += guess;
                left -= len;
            }
            guess = guess * left / len.max(1);
        }
    }

    /// Puts the next few items, or the next board's header, in the spill. False at the end.
    fn refill_spill(&mut self) -> bool {
        match &mut self.encoder {
            Some(encoder) if self.next_item < encoder.item_count() => {
                let end = encoder.item_count().min(self.next_item + NEAR_ITEMS as u128);
                self.spill.resize(encoder.room().for_items(NEAR_ITEMS), 0);
                let len = encoder.encode(self.next_item..end, &mut self.spill);
                self.spill.truncate(len);
                self.next_item = end;
            }
            _ => {
                let Some((header, encoder)) = self.output.part(self.next_case) else {
                    return false;
                };
                (self.spill, self.encoder, self.next_item) = (header, Some(encoder), 0);
                self.next_case += 1;
            }
        }
        self.spill_taken = 0;
        true
    }
}
