//! Finding the size of a raw array, which has no header and may come through a pipe.
//!
//! Where the length is known, that gives the size. Otherwise the first two rows do: a cell can
//! equal the one below it, but no cell two or more columns along.

use std::io::Read;

use super::{Array, Integer, check_array};
use crate::board::Size;
use crate::format::{Dtype, TileMark};
use crate::input;
use crate::options::Options;
use crate::verify::check::too_few_rows;
use crate::verify::fault::{Checked, counted};
use crate::verify::rules::{MAX_K, MAX_SIDE, Rules, Sizes};
use crate::verify::tiling::Tiling;
use crate::verify::{Fault, FaultKind};

/// Two rows of the largest board. Any longer array has a side of 2^10 or more.
const HEAD: usize = 2 * 8 * MAX_SIDE;
const LEAST_LARGE_K: u32 = 10;

pub(in crate::verify) fn check_raw(
    mut input: &mut dyn Read,
    len: Option<u64>,
    rules: &Rules,
    options: &Options,
) -> Checked<Tiling> {
    let head = input::read_head(&mut input, HEAD + 1)?;
    let len = if head.len() <= HEAD { Some(head.len() as u64) } else { len };
    let array = find_array(&head, len, rules)?;
    check_array(&mut head.as_slice().chain(input), array, rules, options).map_err(|stop| {
        // A quarter of a board is as long as a whole one of half the side.
        let (cols, bytes) =
            size_by_rows(&head, 2).filter(|_| rules.mark == TileMark::Id).unwrap_or((1, 1));
        let row_len = cols * bytes as u64;
        match len.filter(|len| len.is_multiple_of(row_len) && len / row_len < cols) {
            Some(len) => stop.amended(|fault| *fault = *too_few_rows(len / row_len, cols)),
            None => stop,
        }
    })
}

pub(crate) fn find_array(head: &[u8], len: Option<u64>, rules: &Rules) -> Checked<Array> {
    let given = rules.dtype.or((rules.mark != TileMark::Id).then_some(Dtype::U8)).map(Dtype::bytes);
    let array =
        |size, bytes| Array { size, integer: Integer::unsigned(bytes), is_transposed: false };
    if let Sizes::Only(size) = rules.sizes {
        let fits =
            |&bytes: &usize| Some(size.area().cell_count() * bytes as u128) == len.map(u128::from);
        let by_length = [1, 2, 4, 8].into_iter().find(fits).filter(|_| rules.dtype.is_none());
        let by_rows = if size.cols() > 3 && repeats_after(head, 2, 4) { 8 } else { 4 };
        return Ok(array(size, by_length.or(given).unwrap_or(by_rows)));
    }
    let by_length = given.map_or(vec![4, 8], |bytes| vec![bytes]).into_iter().find_map(|bytes| {
        let side = (len? / bytes as u64).isqrt();
        (side > 0 && Some(side * side * bytes as u64) == len).then_some((side, bytes))
    });
    let by_rows = || {
        size_by_rows(head, if head.len() <= HEAD { 2 } else { LEAST_LARGE_K })
            .filter(|_| given.is_none_or(|bytes| bytes >= 4))
    };
    let Some((side, bytes)) = by_length.or_else(by_rows) else {
        let start = len.map_or("the first rows".to_owned(), |len| counted(len, "byte"));
        let detail = format!(
            "{start} cannot be a square of integers; a raw array of another size needs that size \
             given"
        );
        return Err(Fault::new(
            if head.is_empty() { FaultKind::CutOff } else { FaultKind::WrongSize },
            detail,
        )
        .into());
    };
    Ok(array(Size::new(side, side)?, bytes))
}

/// The side, and the bytes in a cell.
fn size_by_rows(head: &[u8], least_k: u32) -> Option<(u64, usize)> {
    // Read as halves, 64-bit neighbours that are equal would be two columns apart.
    let bytes = if repeats_after(head, 2, 4) { 8 } else { 4 };
    (least_k..=MAX_K)
        .map(|k| (1 << k, bytes))
        .find(|&(side, bytes)| repeats_after(head, side as usize, bytes))
}

/// In a tiling, half of the top row equals the row below. A quarter leaves room for faults.
fn repeats_after(head: &[u8], cells: usize, bytes: usize) -> bool {
    let (labels, span) = (|| head.chunks_exact(bytes), cells.max(8));
    labels().zip(labels().skip(cells)).take(span).filter(|(a, b)| a == b).count() >= span / 4
}
