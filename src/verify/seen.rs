//! A set of 64-bit numbers that takes a bit for each when they are dense.
//!
//! Low numbers are bits of an array. The array only grows as far as the count of numbers
//! justifies, so one huge label costs nothing. The rest are 64-bit words in a hash table, where a
//! dense run still shares its words.

use foldhash::HashMap;

use crate::error::{Error, Result};

/// 4 MiB, which holds every label of k = 13.
const FREE_WORDS: u64 = 1 << 19;

#[derive(Default)]
pub(super) struct Seen {
    dense: Vec<u64>,
    sparse: HashMap<u64, u64>,
    /// How many numbers have come that `dense` had no room for.
    misses: u64,
    is_out_of_memory: bool,
}

impl Seen {
    /// False if the number was already there.
    #[inline(always)]
    pub(super) fn insert(&mut self, number: u64) -> bool {
        match usize::try_from(number / 64).ok().and_then(|index| self.dense.get_mut(index)) {
            Some(word) => set_bit(word, number),
            None => self.insert_beyond(number),
        }
    }

    pub(super) fn contains(&self, number: u64) -> bool {
        let in_dense = usize::try_from(number / 64).ok().and_then(|index| self.dense.get(index));
        in_dense
            .or_else(|| self.sparse.get(&(number / 64)))
            .is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Fails if a number could not be kept, after which no answer of this set can be trusted.
    pub(super) fn check_memory(&self) -> Result<()> {
        if self.is_out_of_memory {
            return Err(Error::limit(
                "out of memory: labels take a bit each when dense, and about 40 bytes when sparse",
            ));
        }
        Ok(())
    }

    #[inline(never)]
    fn insert_beyond(&mut self, number: u64) -> bool {
        let index = number / 64;
        self.misses += 1;
        // Growing by a quarter at least keeps the moves out of the table few.
        let wanted = (index + 1).max(self.dense.len() as u64 * 5 / 4);
        if wanted <= FREE_WORDS + self.misses && self.grow(wanted as usize) {
            return set_bit(&mut self.dense[index as usize], number);
        }
        self.is_out_of_memory = self.is_out_of_memory || self.sparse.try_reserve(1).is_err();
        self.is_out_of_memory || set_bit(self.sparse.entry(index).or_default(), number)
    }

    fn grow(&mut self, words: usize) -> bool {
        if self.dense.try_reserve_exact(words - self.dense.len()).is_err() {
            return false;
        }
        self.dense.resize(words, 0);
        for (index, word) in self.sparse.extract_if(|&index, _| index < words as u64) {
            self.dense[index as usize] = word;
        }
        true
    }
}

#[inline(always)]
fn set_bit(word: &mut u64, number: u64) -> bool {
    let before = *word;
    *word |= 1 << (number % 64);
    *word != before
}
