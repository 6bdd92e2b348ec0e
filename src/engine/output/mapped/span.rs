//! Mapping part of a file.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::{MmapMut, MmapOptions};

use crate::support::os;

/// Maps `len` bytes of a staged file, with storage behind every page, so that a full disk is an
/// error here and not a SIGBUS later.
pub(super) fn map_span(file: &File, offset: u64, len: usize) -> io::Result<MmapMut> {
    // SAFETY: the mapping is sound while nothing else resizes the file or touches these bytes. The
    // file is staged, so it has no name yet or a random one made for this call; its length is set
    // before the workers start; and each span belongs to one job only.
    let mapping = unsafe { MmapOptions::new().offset(offset).len(len).map_mut(file)? };
    if !os::populate(&mapping)? {
        os::write_all_at(file, &vec![0; len], offset)?;
    }
    Ok(mapping)
}
