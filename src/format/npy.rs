//! The header that `numpy.save` writes.

use crate::board::Rect;

pub(crate) const MAGIC: &[u8; 6] = b"\x93NUMPY";
/// NumPy pads to a multiple of 64 bytes, which is this for every shape that a board can have.
const HEADER_LEN: usize = 128;

pub(super) fn header(id_bytes: usize, cells: &Rect) -> Vec<u8> {
    const VERSION: [u8; 2] = [1, 0];
    const DICTIONARY_LEN: u16 = (HEADER_LEN - MAGIC.len() - VERSION.len() - 2) as u16;
    let (rows, cols) = (cells.height(), cells.width());
    let dictionary =
        format!("{{'descr': '<u{id_bytes}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    let mut header =
        [&MAGIC[..], &VERSION, &DICTIONARY_LEN.to_le_bytes(), dictionary.as_bytes()].concat();
    header.resize(HEADER_LEN - 1, b' ');
    header.push(b'\n');
    header
}
