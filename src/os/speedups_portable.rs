//! The same calls as on Linux, each declining, so that callers take their plain path.

use std::fs::File;
use std::io;
use std::path::Path;

use memmap2::MmapMut;

use super::Volume;

pub(super) fn identify(_file: &File, _volume: &mut Volume) {}

pub(crate) fn create_unnamed(_folder: &Path) -> Option<File> {
    None
}

pub(crate) fn name_unnamed(_file: &File, _path: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn flush_to_server(_file: &File) -> io::Result<()> {
    Ok(())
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

pub(crate) fn current_core() -> Option<usize> {
    None
}

pub(crate) fn leave_core(_core: usize) {}
