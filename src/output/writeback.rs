//! Keeping the disk busy while a file is written, and the page cache small.
//!
//! Left alone, the kernel lets gigabytes pile up before it writes any, and then keeps them all. So
//! each stretch of a file is sent to the disk as soon as it is written, and some way behind, its
//! pages are waited for and released.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::options::Options;
use crate::os;

/// How much may be on its way to the disk.
const MAX_BYTES_IN_FLIGHT: u64 = 256 << 20;
/// Each stretch may hold a file open.
const MAX_STRETCHES: usize = 128;
/// A stream is sent on in stretches of this length.
const STRETCH: u64 = 32 << 20;
/// Less than this stays cached on any machine, so nothing need be asked.
const ALWAYS_CACHED: u128 = 64 << 20;

/// The stretches that are on their way to the disk, oldest first. The files of a batch share one.
#[derive(Default)]
pub(crate) struct Writeback(Mutex<VecDeque<(Arc<File>, Range<u64>)>>);

impl Writeback {
    /// For that many bytes, if they must reach the disk anyway: because the caller asks for that,
    /// or because Linux by default lets only a fifth of memory wait to be written.
    pub(crate) fn if_needed(bytes: u128, options: &Options) -> Option<Self> {
        let is_too_large = || os::memory_size().is_some_and(|memory| bytes > (memory / 5).into());
        (options.sync || bytes > ALWAYS_CACHED && is_too_large()).then(Self::default)
    }

    pub(super) fn trail(&self, file: &File) -> io::Result<Trail<'_>> {
        Ok(Trail { writeback: self, file: Arc::new(file.try_clone()?) })
    }
}

/// One file's part in a [`Writeback`].
pub(super) struct Trail<'a> {
    writeback: &'a Writeback,
    file: Arc<File>,
}

impl Trail<'_> {
    /// Sends these bytes to the disk, and waits if too many are on their way.
    pub(super) fn written(&self, bytes: Range<u64>) -> io::Result<()> {
        os::start_writeback(&self.file, &bytes)?;
        let lock = || self.writeback.0.lock().unwrap_or_else(PoisonError::into_inner);
        lock().push_back((Arc::clone(&self.file), bytes));
        let overdue = || {
            let mut stretches = lock();
            let total: u64 = stretches.iter().map(|(_, bytes)| bytes.end - bytes.start).sum();
            let is_full = total > MAX_BYTES_IN_FLIGHT || stretches.len() > MAX_STRETCHES;
            is_full.then(|| stretches.pop_front()).flatten()
        };
        while let Some((file, bytes)) = overdue() {
            os::finish_writeback(&file, &bytes)?;
        }
        Ok(())
    }
}

/// A stream into a file, which tells its [`Trail`] what has been written.
pub(super) struct Trailed<'a> {
    trail: Trail<'a>,
    unsent: u64,
}

impl<'a> Trailed<'a> {
    pub(super) fn new(trail: Trail<'a>) -> Self {
        Self { trail, unsent: 0 }
    }

    /// Sends all up to a multiple of `step`, so that no page is sent while it is half written.
    fn send(&mut self, step: u64) -> io::Result<()> {
        // The shell may have opened the file anywhere, or for appending.
        let position = (&*self.trail.file).stream_position()?;
        let start = position.saturating_sub(self.unsent);
        let end = (position - position % step).max(start);
        self.unsent = position - end;
        if start < end { self.trail.written(start..end) } else { Ok(()) }
    }
}

impl Write for Trailed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsent >= STRETCH {
            self.send(STRETCH)?;
        }
        let len = (&*self.trail.file).write(bytes)?;
        self.unsent += len as u64;
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(1)
    }
}
