//! Distinct random holes, any one of which is found without the others.
//!
//! Hole i is cell i put through a Feistel network, which is a permutation of the cells whatever
//! its round function. Released seeds must keep their holes, so nothing here may ever change.

use crate::board::Cell;

const ROUNDS: u64 = 8;

/// The output function of SplitMix64.
fn mix(state: u64) -> u64 {
    let state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let state = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ (state >> 31)
}

pub(super) fn shuffle(cell: Cell, side: u64, seed: u64) -> Cell {
    (0..ROUNDS).fold(cell, |Cell { row, col }, round| {
        let noise = mix(mix(seed) ^ (round << 32 | col));
        Cell::new(col, (row ^ noise) % side)
    })
}
