//! Finding the size of a raw array, which has no header and may come through a pipe.
//!
//! A small one is read whole and sized by its length. A large one is sized by its first two rows:
//! a cell can equal the one below it, but no cell two or more columns along.

use std::io::Read;

use super::{Integer, check_rows};
use crate::input;
use crate::options::Options;
use crate::verify::fault::{Checked, counted};
use crate::verify::{Fault, FaultKind, Hole, MAX_K, MAX_SIDE};

/// Two rows of the largest board. Any longer array has a side of 2^10 or more.
const HEAD: usize = 2 * 8 * MAX_SIDE;
const LEAST_LARGE_K: u32 = 10;

pub(in crate::verify) fn check_raw(mut input: &mut dyn Read, options: &Options) -> Checked<Hole> {
    let head = input::read_head(&mut input, HEAD + 1)?;
    let (side, bytes) = match head.len() {
        len @ ..=HEAD => size_by_length(len).or_else(|| size_by_rows(&head, 2)).ok_or_else(|| {
            let detail =
                format!("{} cannot be 2^k by 2^k integers of 4 or 8 bytes", counted(len, "byte"));
            Fault::new(if len == 0 { FaultKind::CutOff } else { FaultKind::WrongSize }, detail)
        }),
        _ => size_by_rows(&head, LEAST_LARGE_K).ok_or_else(|| {
            let detail = format!("the first rows are no tiling's, at any side up to {MAX_SIDE}");
            Fault::new(FaultKind::WrongSize, detail)
        }),
    }?;
    check_rows(
        &mut head.as_slice().chain(input),
        side as u64,
        Integer::unsigned(bytes),
        false,
        options,
    )
}

/// The side, and the bytes in a cell.
fn size_by_length(len: usize) -> Option<(usize, usize)> {
    let k = (len.is_power_of_two() && len >= 4).then(|| (len.ilog2() - 2) / 2)?;
    Some((1 << k, len >> (2 * k)))
}

fn size_by_rows(head: &[u8], least_k: u32) -> Option<(usize, usize)> {
    // In a tiling, half of the top row equals the row below. A quarter leaves room for faults.
    let repeats_after = |cells: usize, bytes: usize| {
        let labels = || head.chunks_exact(bytes);
        let span = cells.max(8);
        labels().zip(labels().skip(cells)).take(span).filter(|(a, b)| a == b).count() >= span / 4
    };
    // Read as halves, 64-bit neighbours that are equal would be two columns apart.
    let bytes = if repeats_after(2, 4) { 8 } else { 4 };
    (least_k..=MAX_K).map(|k| (1 << k, bytes)).find(|&(side, bytes)| repeats_after(side, bytes))
}
