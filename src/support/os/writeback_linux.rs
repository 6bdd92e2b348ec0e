//! `sync_file_range`, for which there is no safe wrapper in rustix.
//!
//! overlayfs, which containers have, does not pass that call on to the file beneath. It does pass
//! on the advice to drop pages, which starts to write them, and a flush of the whole file.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::num::NonZeroU64;
use std::ops::Range;
use std::os::fd::AsRawFd;

use libc::{SYNC_FILE_RANGE_WAIT_AFTER, SYNC_FILE_RANGE_WAIT_BEFORE, SYNC_FILE_RANGE_WRITE};
use rustix::fs::{Advice, fadvise};

use super::{HUGE_PAGE, is_on_overlay};

/// Starts to write these bytes to the disk, and does not wait.
pub(crate) fn start_writeback(file: &File, bytes: &Range<u64>) -> io::Result<()> {
    if is_on_overlay(file) {
        release(file, bytes);
    }
    sync_range(file, bytes, SYNC_FILE_RANGE_WRITE)
}

/// Waits until these bytes are written, and releases their pages.
pub(crate) fn finish_writeback(file: &File, bytes: &Range<u64>) -> io::Result<()> {
    let flags = SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER;
    if is_on_overlay(file) { file.sync_data() } else { sync_range(file, bytes, flags) }?;
    release(file, &(bytes.start - bytes.start % HUGE_PAGE as u64..bytes.end));
    Ok(())
}

/// The cache holds a file in pieces of up to a huge page, and releases only whole ones.
fn release(file: &File, bytes: &Range<u64>) {
    fadvise(file, bytes.start, NonZeroU64::new(bytes.end - bytes.start), Advice::DontNeed).ok();
}

/// A failed write is reported only once, so an error here must not be dropped. Any other error
/// only means that this file or this system lacks the call.
fn sync_range(file: &File, bytes: &Range<u64>, flags: u32) -> io::Result<()> {
    let start = bytes.start as i64;
    let len = (bytes.end - bytes.start) as i64;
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
