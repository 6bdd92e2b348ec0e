//! Grids of binary integers.

mod npy;
pub(super) mod raw;

use std::io::{self, Read};

pub(super) use npy::read_header;

use super::{Form, Labels, MAX_SIDE, Sink, too_large};
use crate::answers::fault::{Checked, Fault, FaultKind};
use crate::engine::board::Size;
use crate::engine::format::{Dtype, Format};
use crate::support::input;
use crate::support::options::Options;
use crate::support::quoting::counted;

/// How much of an input shows whether it is text.
pub(super) const TELLING_BYTES: usize = 1024;

/// Whether the start of a file has bytes that no text has, in any encoding.
pub(crate) fn may_be_raw(head: &[u8]) -> bool {
    let decoded =
        input::decode(head).and_then(|mut text| input::read_head(&mut text, TELLING_BYTES));
    !head.starts_with(crate::engine::format::npy::MAGIC)
        && decoded.is_ok_and(|text| text.iter().any(|&byte| byte < b'\t'))
}

/// How an array is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Array {
    pub(super) format: Format,
    pub(in crate::answers) size: Size,
    /// The number of boards, if it has three dimensions.
    pub(in crate::answers) layers: Option<u64>,
    pub(super) integer: IntegerType,
    /// Whether it is stored column by column.
    pub(super) is_transposed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct IntegerType {
    /// 1, 2, 4 or 8.
    pub(super) bytes: usize,
    pub(super) is_signed: bool,
    pub(super) is_big_endian: bool,
}

impl IntegerType {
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

impl Array {
    /// The `npy` array that `head` starts, if it does, and the length of its header.
    pub(in crate::answers) fn starting(head: &[u8]) -> Option<(Self, u64)> {
        let mut rest = head;
        let array = npy::read_header(&mut rest).ok()?;
        Some((array, (head.len() - rest.len()) as u64))
    }

    /// One of its boards, as an array of its own.
    pub(in crate::answers) fn layer(self) -> Self {
        Self { layers: None, ..self }
    }

    /// Whether its rows can be taken as they lie, as this processor's integers.
    pub(in crate::answers) fn is_stored_plainly(self) -> bool {
        !self.is_transposed && self.integer.is_big_endian == cfg!(target_endian = "big")
    }

    pub(in crate::answers) fn cell_bytes(self) -> usize {
        self.integer.bytes
    }

    pub(in crate::answers) fn file_len(self, header: u64) -> Option<u64> {
        self.board_len().checked_mul(self.layers.unwrap_or(1))?.checked_add(header)
    }

    /// The next cell, as text.
    pub(in crate::answers) fn read_label(self, input: &mut dyn Read) -> io::Result<String> {
        let mut code = [0];
        self.integer.widen(&input::read_head(input, self.integer.bytes)?, &mut code);
        Ok(Labels::of_array(self.integer.is_signed).text(code[0]))
    }

    pub(in crate::answers) fn board_len(self) -> u64 {
        (self.size.area().cell_count() * self.integer.bytes as u128).try_into().unwrap_or(u64::MAX)
    }

    /// Reads one board, which must be all that is left of `input`.
    pub(in crate::answers) fn read(
        self,
        input: &mut dyn Read,
        options: &Options,
        sink: &mut dyn Sink,
    ) -> Checked {
        let Self { format, size, layers, integer, is_transposed } = self;
        let (rows, cols) =
            if is_transposed { (size.cols(), size.rows()) } else { (size.rows(), size.cols()) };
        if let Some(layers) = layers {
            return Err(Fault::new(
                FaultKind::WrongSize,
                format!("the array has {layers} boards, not one"),
            )
            .into());
        }
        if cols > MAX_SIDE as u64 {
            return Err(too_large(&format!("a row has {cols} cells")).into());
        }
        let dtype = Some(Dtype::of_bytes(integer.bytes));
        let labels = Labels::of_array(integer.is_signed);
        sink.start(Form {
            labels,
            size: Some(size),
            dtype,
            is_transposed,
            ..Form::new(format, cols, None)
        })?;
        let mut bytes = vec![0; cols as usize * integer.bytes];
        let mut codes = vec![0; cols as usize];
        for row in 0..rows {
            options.check_cancelled()?;
            let len = input::fill(input, &mut bytes)?;
            if len < bytes.len() {
                let cells = counted(row * cols + (len / integer.bytes) as u64, "cell");
                return Err(sink.interrupt(Fault::new(
                    FaultKind::CutOff,
                    format!("the data ends after {cells} of {size}"),
                )));
            }
            integer.widen(&bytes, &mut codes);
            sink.push(&codes, None)?;
        }
        if input::fill(input, &mut [0])? > 0 {
            let detail = format!("there are more bytes after the {size} cells");
            return Err(sink.interrupt(Fault::new(FaultKind::WrongSize, detail)));
        }
        sink.finish(false).map(drop)
    }
}
