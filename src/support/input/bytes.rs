//! Reading a bounded number of bytes.

use std::io::{self, Read};

use crate::support::error::{Error, Result};

/// Reads the first `len` bytes, or all there are.
pub(crate) fn read_head(reader: &mut dyn Read, len: usize) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(len as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// Reads all of an input, or refuses one of over `most` bytes with the words that `limit` gives.
pub(crate) fn read_up_to(
    mut reader: impl Read,
    most: usize,
    limit: impl FnOnce() -> String,
) -> Result<Vec<u8>> {
    let bytes = read_head(&mut reader, most + 1)?;
    if bytes.len() > most { Err(Error::limit(limit())) } else { Ok(bytes) }
}

/// Reads until `buffer` is full or the input ends, and returns how far it got.
pub(crate) fn fill(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match reader.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(more) => filled += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}
