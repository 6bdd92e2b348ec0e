//! An ordered stream into a file, a pipe or a device.
//!
//! A file that the shell opened is not ours: another process may follow it or share it. So it gets
//! only plain writes, and its length never runs ahead of its bytes.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::sync::Arc;

use super::Writeback;
use crate::support::os;

/// Space is allocated, and bytes are sent to the disk, this much at a time. It is also the most
/// that SIGKILL can leave allocated past the end of a file.
const STRETCH: u64 = 32 << 20;

pub(super) struct FileStream<'a> {
    file: &'a Arc<File>,
    /// The bytes to come that have space already, and those that are still to get it.
    allocated: u64,
    unallocated: u128,
    writeback: Option<&'a Writeback>,
    /// The bytes that the writeback has not been told of.
    unsent: u64,
}

impl<'a> FileStream<'a> {
    pub(super) fn new(file: &'a Arc<File>, writeback: Option<&'a Writeback>) -> Self {
        Self { file, allocated: 0, unallocated: 0, writeback, unsent: 0 }
    }

    /// For a stream of exactly `len` bytes. Allocated blocks take writes faster.
    pub(super) fn allocating_ahead(mut self, len: u128) -> Self {
        self.unallocated = len;
        self
    }

    /// Sends all up to a multiple of `step`, so that no page is sent while it is half written.
    fn send_to_disk(&mut self, step: u64) -> io::Result<()> {
        let Some(writeback) = &self.writeback else { return Ok(()) };
        // The shell may have opened the file anywhere, or for appending.
        let position = (&**self.file).stream_position()?;
        let start = position.saturating_sub(self.unsent);
        let end = (position - position % step).max(start);
        self.unsent = position - end;
        if start < end { writeback.written(self.file, start..end) } else { Ok(()) }
    }
}

impl Write for FileStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsent >= STRETCH {
            self.send_to_disk(STRETCH)?;
        }
        if self.allocated < bytes.len() as u64 && self.unallocated > 0 {
            let more = self.unallocated.min(STRETCH.into());
            self.unallocated -= more;
            self.allocated += more as u64;
            os::allocate_next(self.file, self.allocated);
        }
        let len = loop {
            match (&**self.file).write(bytes) {
                // Whoever shares the descriptor may have made it non-blocking.
                Err(error) if error.kind() == ErrorKind::WouldBlock => os::await_room(self.file)?,
                other => break other?,
            }
        };
        self.allocated = self.allocated.saturating_sub(len as u64);
        self.unsent += len as u64;
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send_to_disk(1)
    }
}

impl Drop for FileStream<'_> {
    /// Gives back the space that a stream which ended early did not use.
    fn drop(&mut self) {
        if self.allocated > 0
            && let Ok(found) = self.file.metadata()
        {
            self.file.set_len(found.len()).ok();
        }
    }
}
