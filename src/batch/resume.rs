//! Telling whether a file is finished.
//!
//! A resumed run keeps a file only if every byte is right. A name and a size would also pass a
//! file that a power cut left full of zeros, or one from an earlier batch with other settings.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::engine::output::Output;
use crate::support::error::{Error, Result};
use crate::support::options::{Options, Writer};
use crate::support::os;

pub(super) fn holds_output(path: &Path, output: &Output, options: &Options) -> Result<bool> {
    let streamed = options.clone().with_writer(Writer::Buffered);
    holds(path, output.byte_len_with(options)?, options, |out| output.write_to(out, &streamed))
}

/// Whether `path` is a file of exactly the `len` bytes that `write` gives.
pub(super) fn holds(
    path: &Path,
    len: u128,
    options: &Options,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<bool> {
    let is_as_long =
        path.metadata().is_ok_and(|found| found.is_file() && len == found.len().into());
    if !is_as_long {
        return Ok(false);
    }
    let Ok(file) = File::open(path) else { return Ok(false) };
    match write(&mut Comparer { file: &file, found: Vec::new() }) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        compared => Ok(compared.is_ok() && (!options.sync || os::sync_existing(path).is_ok())),
    }
}

/// Fails as soon as what is written differs from the file.
struct Comparer<'a> {
    file: &'a File,
    found: Vec<u8>,
}

impl Write for Comparer<'_> {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        self.found.resize(expected.len(), 0);
        self.file.read_exact(&mut self.found)?;
        if self.found == expected { Ok(expected.len()) } else { Err(ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
