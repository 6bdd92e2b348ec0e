//! Distinct random holes, any one of which is found without the others.
//!
//! Hole i is number i put through a Feistel network, which is a permutation whatever its round
//! function. It permutes a power of four of numbers, and is applied again until the result is in
//! range. Released seeds must keep their holes, so nothing here may ever change.

use crate::support::mix::mix;

const ROUNDS: u64 = 8;

/// A permutation of the numbers below `count`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shuffle {
    last: u64,
    half_bits: u32,
    seed: u64,
}

impl Shuffle {
    /// `count` goes from 1 to 2^64.
    pub(super) fn new(count: u128, seed: u64) -> Self {
        Self {
            last: (count - 1) as u64,
            half_bits: count.next_power_of_two().ilog2().div_ceil(2),
            seed,
        }
    }

    pub(super) fn forward(self, number: u64) -> u64 {
        self.walk(number, |halves| {
            (0..ROUNDS).fold(halves, |(high, low), round| (low, self.scramble(high, low, round)))
        })
    }

    pub(super) fn backward(self, number: u64) -> u64 {
        self.walk(number, |halves| {
            (0..ROUNDS)
                .rev()
                .fold(halves, |(high, low), round| (self.scramble(low, high, round), high))
        })
    }

    fn scramble(self, half: u64, other: u64, round: u64) -> u64 {
        (half ^ mix(mix(self.seed) ^ (round << 32 | other))) % (1 << self.half_bits)
    }

    fn walk(self, mut number: u64, step: impl Fn((u64, u64)) -> (u64, u64)) -> u64 {
        loop {
            let (high, low) = step((number >> self.half_bits, number % (1 << self.half_bits)));
            number = high << self.half_bits | low;
            if number <= self.last {
                return number;
            }
        }
    }
}
