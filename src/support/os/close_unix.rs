//! A `close` whose error is seen. Dropping a file discards it.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::IntoRawFd;

pub(crate) fn close(file: File) -> io::Result<()> {
    // SAFETY: `file` gives up the descriptor, so nothing uses it or closes it again.
    if unsafe { libc::close(file.into_raw_fd()) } == 0 {
        Ok(())
    } else {
        Err(io::Error::last_os_error())
    }
}
