//! Holding a file to the bytes that it should have.
//!
//! Every byte is compared. A name and a size would also pass a file that a power cut left full of
//! zeros, or one from an earlier batch with other settings.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::listing;
use crate::engine::output::Output;
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::options::{Options, Writer};
use crate::support::os;

/// Small enough that what is read is still in the cache when it is compared.
const PIECE: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Same,
    /// There is no regular file of that name.
    Nothing,
    /// The file has this many bytes in common with what it should be, and no more.
    SameFor(u64),
}

/// Compares the file at `path` with what `write` gives.
pub(super) fn compare(
    path: &Path,
    write: impl FnOnce(&mut Comparer) -> Result<()>,
) -> Result<Found> {
    // Opening a FIFO would stall.
    if listing::regular_file(path)?.is_none() {
        return Ok(Found::Nothing);
    }
    let mut comparer =
        Comparer { file: File::open(path)?, piece: Vec::new(), same: 0, differs: false };
    let written = write(&mut comparer);
    if !comparer.differs {
        written?;
        comparer.differs = input::fill(&mut comparer.file, &mut [0])? > 0;
    }
    Ok(if comparer.differs { Found::SameFor(comparer.same) } else { Found::Same })
}

pub(super) fn compare_output(path: &Path, output: &Output, options: &Options) -> Result<Found> {
    let streamed = options.clone().with_writer(Writer::Buffered);
    compare(path, |comparer| output.write_to(comparer, &streamed))
}

/// Whether the file is right as it stands, and on the disk if that is asked for.
pub(super) fn can_keep(path: &Path, output: &Output, options: &Options) -> Result<bool> {
    match compare_output(path, output, options) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        Ok(Found::Same) => Ok(!options.sync || os::sync_existing(path).is_ok()),
        _ => Ok(false),
    }
}

/// Fails as soon as what is written to it differs from the file.
pub(super) struct Comparer {
    file: File,
    piece: Vec<u8>,
    same: u64,
    differs: bool,
}

impl Comparer {
    /// Passes on the bytes of `expected`, comparing them on the way.
    pub(super) fn watching<'a>(
        &'a mut self,
        expected: impl Read + Send,
        options: &'a Options,
    ) -> impl Read + Send {
        Watched { expected, comparer: self, options }
    }
}

impl Write for Comparer {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        let expected = &expected[..expected.len().min(PIECE)];
        if !self.differs {
            self.piece.resize(expected.len(), 0);
            let len = input::fill(&mut self.file, &mut self.piece)?;
            if self.piece[..len] == *expected {
                self.same += len as u64;
                return Ok(len);
            }
            let pairs = self.piece[..len].iter().zip(expected);
            self.same += pairs.take_while(|(found, expected)| found == expected).count() as u64;
            self.differs = true;
        }
        Err(ErrorKind::InvalidData.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Watched<'a, R> {
    expected: R,
    comparer: &'a mut Comparer,
    options: &'a Options,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let room = out.len().min(PIECE);
        let len = self.expected.read(&mut out[..room])?;
        self.options.count(len);
        self.comparer.write_all(&out[..len]).map(|()| len)
    }
}
