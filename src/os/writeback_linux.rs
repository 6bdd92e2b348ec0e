//! `sync_file_range`, for which there is no safe wrapper in rustix.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::num::NonZeroU64;
use std::ops::Range;
use std::os::fd::AsRawFd;

use libc::{SYNC_FILE_RANGE_WAIT_AFTER, SYNC_FILE_RANGE_WAIT_BEFORE, SYNC_FILE_RANGE_WRITE};
use rustix::fs::{Advice, fadvise};

/// The cache holds a file in pieces of up to this size, and releases only whole ones.
const LARGEST_FOLIO: u64 = 2 << 20;

/// Starts to write these bytes to the disk, and does not wait.
pub(crate) fn start_writeback(file: &File, bytes: &Range<u64>) -> io::Result<()> {
    sync_range(file, bytes, SYNC_FILE_RANGE_WRITE)
}

/// Waits until these bytes are written, and releases their pages.
pub(crate) fn finish_writeback(file: &File, bytes: &Range<u64>) -> io::Result<()> {
    let flags = SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER;
    sync_range(file, bytes, flags)?;
    let start = bytes.start - bytes.start % LARGEST_FOLIO;
    fadvise(file, start, NonZeroU64::new(bytes.end - start), Advice::DontNeed).ok();
    Ok(())
}

/// A failed write is reported only once, so an error here must not be dropped. Any other error
/// only means that this file or this system lacks the call.
fn sync_range(file: &File, bytes: &Range<u64>, flags: u32) -> io::Result<()> {
    let (start, len) = (bytes.start as i64, (bytes.end - bytes.start) as i64);
    // SAFETY: the call takes no pointer, and the descriptor stays open while `file` is borrowed.
    if unsafe { libc::sync_file_range(file.as_raw_fd(), start, len, flags) } == 0 {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    match error.raw_os_error() {
        Some(libc::EIO | libc::ENOSPC | libc::EDQUOT) => Err(error),
        _ => Ok(()),
    }
}
