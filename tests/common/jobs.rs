//! The jobs of small batches.

use tromino::Size;
use tromino::batch::{Holes, Jobs};

pub fn all_holes(k: u32) -> Jobs {
    Jobs::generate(&[Size::from_k(k).unwrap()], Holes::all()).unwrap()
}

pub fn random_holes(k: u32, count: u64, seed: u64) -> Jobs {
    Jobs::generate(&[Size::from_k(k).unwrap()], Holes::random(count, seed)).unwrap()
}
