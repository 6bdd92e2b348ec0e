//! Finding the size of a raw array, which has no header and may come through a pipe.
//!
//! Where the length is known, that gives the size. Otherwise the first two rows do: a cell can
//! equal the one below it, but no cell two or more columns along.

use super::{Array, IntegerType};
use crate::answers::fault::{Fault, FaultKind};
use crate::answers::read::reading::MAX_K;
use crate::answers::read::{MAX_SIDE, Reading, Sizes};
use crate::engine::board::Size;
use crate::engine::format::{Dtype, Format, TileMark};
use crate::support::quoting::counted;

/// Two rows of the largest board. Any longer array has a side of 2^10 or more.
pub(in crate::answers) const HEAD: usize = 2 * 8 * MAX_SIDE;
const LEAST_LARGE_K: u32 = 10;

pub(in crate::answers) fn find_array(
    head: &[u8],
    len: Option<u64>,
    reading: &Reading,
) -> Result<Array, Box<Fault>> {
    let given =
        reading.dtype.or((reading.mark != TileMark::Id).then_some(Dtype::U8)).map(Dtype::bytes);
    let array = |size, bytes| {
        let integer = IntegerType { bytes, is_signed: false, is_big_endian: false };
        Array { format: Format::Raw, size, layers: None, integer, is_transposed: false }
    };
    if let Sizes::Only(size) = reading.sizes {
        let fits =
            |&bytes: &usize| Some(size.area().cell_count() * bytes as u128) == len.map(u128::from);
        let by_length = match reading.dtype {
            Some(_) => None,
            None => [1, 2, 4, 8].into_iter().find(fits),
        };
        // In a row of three cells or fewer, two cells on is already the row below.
        let by_rows = if size.cols() > 3 { id_bytes(head) } else { 4 };
        return Ok(array(size, by_length.or(given).unwrap_or(by_rows)));
    }
    let by_length = given.map_or(vec![4, 8], |bytes| vec![bytes]).into_iter().find_map(|bytes| {
        let side = (len? / bytes as u64).isqrt();
        (side > 0 && Some(side * side * bytes as u64) == len).then_some((side, bytes))
    });
    let by_rows = || {
        // Only IDs have rows that show their length.
        if given.is_some_and(|bytes| bytes < 4) {
            return None;
        }
        size_by_rows(head, if head.len() <= HEAD { 2 } else { LEAST_LARGE_K })
    };
    let square = |(side, bytes)| Some(array(Size::new(side, side).ok()?, bytes));
    by_length.or_else(by_rows).and_then(square).ok_or_else(|| {
        let start = len.map_or("the first rows".to_owned(), |len| counted(len, "byte"));
        let advice = "a raw array of another size needs that size given";
        let cause = if head.is_empty() { FaultKind::CutOff } else { FaultKind::WrongSize };
        Fault::new(cause, format!("{start} cannot be a square of integers; {advice}"))
    })
}

/// The side, and the bytes in a cell.
pub(in crate::answers) fn size_by_rows(head: &[u8], least_k: u32) -> Option<(u64, usize)> {
    let bytes = id_bytes(head);
    (least_k..=MAX_K)
        .map(|k| (1 << k, bytes))
        .find(|&(side, bytes)| repeats_after(head, side as usize, bytes))
}

/// Whether IDs take 4 bytes or 8. No tile spans three columns, so 4-byte words that repeat two
/// places on are not IDs: they are the halves of 8-byte ones.
fn id_bytes(head: &[u8]) -> usize {
    if repeats_after(head, 2, 4) { 8 } else { 4 }
}

/// In a tiling, half of the top row equals the row below. A quarter leaves room for faults.
fn repeats_after(head: &[u8], cells: usize, bytes: usize) -> bool {
    let labels = || head.chunks_exact(bytes);
    let span = cells.max(8);
    labels().zip(labels().skip(cells)).take(span).filter(|(a, b)| a == b).count() >= span / 4
}
