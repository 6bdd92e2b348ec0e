//! The header that `numpy.save` writes.

pub(crate) const MAGIC: &[u8; 6] = b"\x93NUMPY";
/// NumPy pads to a multiple of 64 bytes, which is this for every shape that a board can have.
pub(crate) const HEADER_LEN: usize = 128;

pub(super) fn header(id_bytes: usize, shape: &[u64]) -> Vec<u8> {
    const VERSION: [u8; 2] = [1, 0];
    const DICTIONARY_LEN: u16 = (HEADER_LEN - MAGIC.len() - VERSION.len() - 2) as u16;
    let order = if id_bytes == 1 { '|' } else { '<' };
    let shape = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    let dictionary =
        format!("{{'descr': '{order}u{id_bytes}', 'fortran_order': False, 'shape': ({shape}), }}");
    let mut header =
        [&MAGIC[..], &VERSION, &DICTIONARY_LEN.to_le_bytes(), dictionary.as_bytes()].concat();
    header.resize(HEADER_LEN - 1, b' ');
    header.push(b'\n');
    header
}
