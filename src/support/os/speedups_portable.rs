//! The same calls as on Linux, each declining, so that callers take their plain path.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use memmap2::MmapMut;

/// Only Linux lends pages to a pipe, so this type has no values.
pub(crate) enum FreshPage {}

impl FreshPage {
    pub(crate) fn new() -> Option<Self> {
        None
    }

    pub(crate) fn unlent_len(&self) -> usize {
        match *self {}
    }

    pub(crate) fn unlent(&mut self) -> &mut [u8] {
        match *self {}
    }

    pub(crate) fn lend(&mut self, _len: usize, _pipe: &File) -> usize {
        match *self {}
    }
}

pub(crate) fn maps_quickly(_file: &File) -> bool {
    false
}

pub(crate) fn allocates_ahead(_file: &File) -> bool {
    false
}

pub(crate) fn allocate_next(_file: &File, _len: u64) {}

pub(crate) fn is_appended_to(_file: &File) -> bool {
    false
}

pub(crate) fn is_mount_point(_path: &Path) -> bool {
    false
}

pub(super) fn sync_volume(_file: &File) -> io::Result<()> {
    Ok(())
}

pub(crate) fn release_pages(_file: &File) {}

pub(crate) fn start_writeback(_file: &File, _bytes: &Range<u64>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn finish_writeback(_file: &File, _bytes: &Range<u64>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn create_unnamed(_folder: &Path) -> Option<File> {
    None
}

pub(crate) fn name_unnamed(_file: &File, _path: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn allocate(_file: &File, _size: u64) -> io::Result<()> {
    Ok(())
}

pub(crate) fn populate(_mapping: &MmapMut) -> io::Result<bool> {
    Ok(false)
}

pub(crate) fn enlarge_pipe(_file: &File) -> bool {
    false
}

pub(crate) fn memory_size() -> Option<u64> {
    None
}

pub(crate) fn threads_that_fit() -> usize {
    usize::MAX
}

pub(crate) fn current_core() -> usize {
    0
}

pub(crate) fn move_to_core_after(_core: usize, _steps: usize) {}

pub(crate) fn prefer_huge_pages(_: &mut [std::mem::MaybeUninit<u64>]) {}
