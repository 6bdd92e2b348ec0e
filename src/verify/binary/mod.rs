//! Checking grids of binary integers.

mod npy;
mod raw;

use std::io::Read;

pub(super) use npy::check_npy;
pub(super) use raw::check_raw;

use super::fault::{Checked, counted};
use super::grid::GridCheck;
use super::names::Names;
use super::{Fault, FaultKind, Hole};
use crate::input;
use crate::options::Options;

#[derive(Clone, Copy, Debug)]
struct Integer {
    /// 1, 2, 4 or 8.
    bytes: usize,
    is_signed: bool,
    is_big_endian: bool,
}

impl Integer {
    fn unsigned(bytes: usize) -> Self {
        Self { bytes, is_signed: false, is_big_endian: false }
    }

    fn widen(self, bytes: &[u8], labels: &mut [u64]) {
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

fn check_rows(
    input: &mut dyn Read,
    side: u64,
    integer: Integer,
    is_transposed: bool,
    options: &Options,
) -> Checked<Hole> {
    let mut grid = GridCheck::new(side, Names::of_integers(integer.is_signed), is_transposed)?;
    let row_len = grid.side() * integer.bytes;
    let mut row = vec![0; row_len];
    while !grid.is_full() {
        options.check_cancelled()?;
        let len = input::fill(input, &mut row)?;
        if len < row_len {
            let cells = counted(grid.rows_read() * grid.side() + len / integer.bytes, "cell");
            let detail = format!("the data ends after {cells} of {side}x{side}");
            return Err(grid.interrupt(Fault::new(FaultKind::CutOff, detail)));
        }
        grid.push_with(|labels| integer.widen(&row, labels))?;
    }
    if input::fill(input, &mut [0])? > 0 {
        let detail = format!("there are more bytes after the {side}x{side} cells");
        return Err(grid.interrupt(Fault::new(FaultKind::WrongSize, detail)));
    }
    grid.finish()
}
