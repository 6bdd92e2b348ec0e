//! A set of label codes that takes almost no memory when they come in runs.
//!
//! Low numbers are bits in pages, and a page that has filled up is replaced by a note that it is
//! full. Pages are only made as far as the count of numbers justifies, so scattered labels cost no
//! page each. Those are 64-bit words in a hash table.

use foldhash::HashMap;

use crate::answers::read::{FIRST_NEGATIVE, FIRST_WORD, out_of_memory};
use crate::support::error::Result;

const PAGE_WORDS: usize = 512;
const PAGE_BITS: u64 = 64 * PAGE_WORDS as u64;
/// Enough for every label of k = 18.
const MAX_PAGES: u64 = 1 << 20;
/// This many pages, which is 16 MiB, are made however few numbers there are.
const FREE_PAGES: u64 = 1 << 12;
/// What stands in place of a slot, for a page that was never made and for one that has filled up.
const ABSENT: u32 = u32::MAX;
const FULL: u32 = u32::MAX - 1;

#[derive(Default)]
pub(super) struct Seen {
    numbers: Bits,
    words: Bits,
    negatives: Bits,
}

impl Seen {
    /// False if the code was already there.
    #[inline(always)]
    pub(super) fn insert(&mut self, code: u64) -> bool {
        match code {
            ..FIRST_WORD => self.numbers.insert(code),
            FIRST_NEGATIVE.. => self.negatives.insert(!code),
            _ => self.words.insert(code - FIRST_WORD),
        }
    }

    /// Returns the place of the first that was there already, or that comes twice.
    pub(super) fn insert_until_a_repeat(
        &mut self,
        codes: &[impl Copy + Into<u64>],
    ) -> Option<usize> {
        let mut place = 0;
        while let Some(&first) = codes.get(place) {
            let first = first.into();
            if !self.insert(first) {
                return Some(place);
            }
            place += 1;
            // Neighbouring tiles are mostly on one page, which is then looked up only once.
            let slot = self.numbers.slot_of(first);
            let Some(page) = self.numbers.pages.get_mut(slot as usize) else { continue };
            while let Some(&next) = codes.get(place)
                && let number = next.into()
                && number / PAGE_BITS == first / PAGE_BITS
            {
                if !set_bit(&mut page[(number / 64) as usize % PAGE_WORDS], number) {
                    return Some(place);
                }
                place += 1;
            }
        }
        None
    }

    pub(super) fn contains(&self, code: u64) -> bool {
        match code {
            ..FIRST_WORD => self.numbers.contains(code),
            FIRST_NEGATIVE.. => self.negatives.contains(!code),
            _ => self.words.contains(code - FIRST_WORD),
        }
    }

    /// Fails if a code could not be kept, after which no answer of this set can be trusted.
    pub(super) fn check_memory(&self) -> Result<()> {
        let sets = [&self.numbers, &self.words, &self.negatives];
        if sets.iter().any(|set| set.is_out_of_memory) { Err(out_of_memory()) } else { Ok(()) }
    }
}

#[derive(Default)]
struct Bits {
    /// For each page of numbers, its slot in `pages`.
    slots: Vec<u32>,
    pages: Vec<[u64; PAGE_WORDS]>,
    free_slots: Vec<u32>,
    scattered: HashMap<u64, u64>,
    /// How many numbers have come that had no page.
    misses: u64,
    is_out_of_memory: bool,
}

impl Bits {
    #[inline(always)]
    fn slot_of(&self, number: u64) -> u32 {
        usize::try_from(number / PAGE_BITS)
            .ok()
            .and_then(|page| self.slots.get(page))
            .map_or(ABSENT, |&slot| slot)
    }

    #[inline(always)]
    fn insert(&mut self, number: u64) -> bool {
        let slot = self.slot_of(number);
        match self.pages.get_mut(slot as usize) {
            Some(page) => set_bit(&mut page[(number / 64) as usize % PAGE_WORDS], number),
            None => slot != FULL && self.insert_without_page(number),
        }
    }

    fn contains(&self, number: u64) -> bool {
        let word = match self.slot_of(number) {
            FULL => u64::MAX,
            ABSENT => self.scattered.get(&(number / 64)).map_or(0, |&word| word),
            slot => self.pages[slot as usize][(number / 64) as usize % PAGE_WORDS],
        };
        word >> (number % 64) & 1 == 1
    }

    #[inline(never)]
    fn insert_without_page(&mut self, number: u64) -> bool {
        self.misses += 1;
        if let Some(slot) = self.add_page(number / PAGE_BITS) {
            return set_bit(&mut self.pages[slot][(number / 64) as usize % PAGE_WORDS], number);
        }
        self.is_out_of_memory = self.is_out_of_memory || self.scattered.try_reserve(1).is_err();
        self.is_out_of_memory || set_bit(self.scattered.entry(number / 64).or_default(), number)
    }

    fn add_page(&mut self, page: u64) -> Option<usize> {
        if page >= MAX_PAGES {
            return None;
        }
        if self.free_slots.is_empty() {
            self.find_room()?;
        }
        let page = page as usize;
        self.slots.try_reserve((page + 1).saturating_sub(self.slots.len())).ok()?;
        self.slots.resize(self.slots.len().max(page + 1), ABSENT);
        let slot = self.free_slots.pop()?;
        self.slots[page] = slot;
        for (index, word) in ((page * PAGE_WORDS) as u64..).zip(&mut self.pages[slot as usize]) {
            *word = if self.scattered.is_empty() {
                0
            } else {
                self.scattered.remove(&index).unwrap_or(0)
            };
        }
        Some(slot as usize)
    }

    /// Frees the pages that are full, and adds a quarter more so that this is seldom done.
    fn find_room(&mut self) -> Option<()> {
        let count = self.pages.len();
        if count as u64 >= FREE_PAGES + self.misses / PAGE_WORDS as u64 {
            return None;
        }
        self.free_slots.try_reserve(2 * count + 1).ok()?;
        for slot in self.slots.iter_mut().filter(|slot| **slot < FULL) {
            if self.pages[*slot as usize].iter().all(|&word| word == u64::MAX) {
                self.free_slots.push(std::mem::replace(slot, FULL));
            }
        }
        let more = (count / 4 + 1).saturating_sub(self.free_slots.len());
        self.pages.try_reserve_exact(more).ok()?;
        self.pages.resize(count + more, [0; PAGE_WORDS]);
        self.free_slots.extend(count as u32..(count + more) as u32);
        Some(())
    }
}

#[inline(always)]
fn set_bit(word: &mut u64, number: u64) -> bool {
    let before = *word;
    *word |= 1 << (number % 64);
    *word != before
}
