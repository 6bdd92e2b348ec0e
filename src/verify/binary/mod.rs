//! Checking grids of binary integers.

pub(crate) mod npy;
pub(crate) mod raw;

use std::io::Read;

pub(super) use raw::check_raw;

use super::check::{GridCheck, too_few_rows};
use super::fault::{Checked, Stop, counted};
use super::labels::Labels;
use super::rules::{Rules, Sizes};
use super::tiling::Tiling;
use super::{Fault, FaultKind};
use crate::board::Size;
use crate::input;
use crate::options::Options;

/// How much of an input shows whether it is text.
pub(crate) const TELLING_BYTES: usize = 1024;

/// Whether the start of a file has bytes that no text has, in any encoding.
pub(crate) fn may_be_raw(head: &[u8]) -> bool {
    let decoded =
        input::decode(head).and_then(|mut text| input::read_head(&mut text, TELLING_BYTES));
    !head.starts_with(crate::format::npy::MAGIC)
        && decoded.is_ok_and(|text| text.iter().any(|&byte| byte < b'\t'))
}

/// How an array is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Array {
    pub(crate) size: Size,
    pub(crate) integer: Integer,
    /// Whether it is stored column by column.
    pub(crate) is_transposed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Integer {
    /// 1, 2, 4 or 8.
    pub(crate) bytes: usize,
    pub(crate) is_signed: bool,
    is_big_endian: bool,
}

impl Integer {
    fn unsigned(bytes: usize) -> Self {
        Self { bytes, is_signed: false, is_big_endian: false }
    }

    pub(crate) fn widen(self, bytes: &[u8], labels: &mut [u64]) {
        match self.bytes {
            1 => self.widen_from::<1>(bytes, labels),
            2 => self.widen_from::<2>(bytes, labels),
            4 => self.widen_from::<4>(bytes, labels),
            _ => self.widen_from::<8>(bytes, labels),
        }
    }

    fn widen_from<const N: usize>(self, bytes: &[u8], labels: &mut [u64]) {
        let sign = u64::from(self.is_signed) << (8 * N - 1);
        for (label, &(mut stored)) in labels.iter_mut().zip(bytes.as_chunks::<N>().0) {
            if self.is_big_endian {
                stored.reverse();
            }
            let mut wide = [0; 8];
            wide[..N].copy_from_slice(&stored);
            *label = (u64::from_le_bytes(wide) ^ sign).wrapping_sub(sign);
        }
    }
}

pub(super) fn check_npy(input: &mut dyn Read, rules: &Rules, options: &Options) -> Checked<Tiling> {
    let array = npy::read_header(input)?;
    check_array(input, array, rules, options)
}

fn check_array(
    input: &mut dyn Read,
    array: Array,
    rules: &Rules,
    options: &Options,
) -> Checked<Tiling> {
    let size = array.size;
    let (rows, cols) = match rules.sizes {
        Sizes::PowerOfTwo if size.k().is_none() => (size.cols(), size.cols().next_power_of_two()),
        Sizes::Only(wanted) if wanted != size => (wanted.rows(), wanted.cols()),
        _ => return check_rows(input, array, rules, options),
    };
    // As with text, the verdict says whether it would pass as a rectangle.
    Err(match check_rows(input, array, rules, options) {
        Ok(tiling) => tiling.wrong_size(rules.sizes).into(),
        Err(Stop::Fault(_)) if size.cols() == cols && size.rows() < rows => {
            too_few_rows(size.rows(), rows).into()
        }
        Err(Stop::Fault(_)) => {
            let wanted = if let Sizes::Only(wanted) = rules.sizes {
                wanted.to_string()
            } else {
                "2^k by 2^k".to_owned()
            };
            Fault::new(FaultKind::WrongSize, format!("the array is {size}, not {wanted}")).into()
        }
        Err(other) => other,
    })
}

fn check_rows(
    input: &mut dyn Read,
    array: Array,
    rules: &Rules,
    options: &Options,
) -> Checked<Tiling> {
    let Array { size, integer, is_transposed } = array;
    let (rows, cols) =
        if is_transposed { (size.cols(), size.rows()) } else { (size.rows(), size.cols()) };
    let mut grid = GridCheck::new(cols, rules, Labels::of_array(integer.is_signed))?;
    if is_transposed {
        grid.transpose();
    }
    let (mut bytes, mut labels) = (vec![0; cols as usize * integer.bytes], vec![0; cols as usize]);
    for row in 0..rows {
        options.check_cancelled()?;
        let len = input::fill(input, &mut bytes)?;
        if len < bytes.len() {
            let cells = counted(row * cols + (len / integer.bytes) as u64, "cell");
            let detail = format!("the data ends after {cells} of {size}");
            return Err(grid.interrupt(Fault::new(FaultKind::CutOff, detail)));
        }
        integer.widen(&bytes, &mut labels);
        grid.push(&labels)?;
    }
    if input::fill(input, &mut [0])? > 0 {
        let detail = format!("there are more bytes after the {size} cells");
        return Err(grid.interrupt(Fault::new(FaultKind::WrongSize, detail)));
    }
    grid.finish()
}
