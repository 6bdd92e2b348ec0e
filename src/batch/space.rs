//! Refusing a batch that cannot fit, before its folder exists.

use std::fs::{self, File};
use std::path::Path;

use super::plan::Size;
use crate::error::{Error, Result};
use crate::os::Volume;

/// `small_files` is the number of one-block files beside each board.
pub(super) fn check(folder: &Path, sizes: &[Size], small_files: u64) -> Result<()> {
    let nearest = folder.ancestors().find(|path| path.is_dir()).unwrap_or(Path::new("."));
    let Ok(volume) = File::open(nearest).map(|opened| Volume::of(&opened)) else { return Ok(()) };
    let on_disk = |bytes: u128| bytes.next_multiple_of(volume.block_size.max(1).into());
    let job_bytes = |size: &Size| on_disk(size.bytes) + on_disk(1) * u128::from(small_files);
    let mut bytes: u128 = sizes.iter().map(|size| job_bytes(size) * u128::from(size.count)).sum();
    let mut files: u64 = sizes.iter().map(|size| size.count * (1 + small_files)).sum();

    let shortage = |needed: u128, files: u64| match (volume.available_bytes, volume.available_files)
    {
        (Some(available), _) if needed > available.into() => {
            Err(Error::NoSpace { path: folder.to_owned(), needed, available })
        }
        (_, Some(available)) if files > available => Err(Error::limit(format!(
            "no space for {}: it needs {files} files and the file system has room for \
             {available}; write fewer, or write elsewhere",
            folder.display()
        ))),
        _ => Ok(()),
    };
    shortage(bytes, files).or_else(|_| {
        // What is there already may be kept or replaced, and so need no more room.
        let entries = fs::read_dir(folder).into_iter().flatten();
        for found in entries.filter_map(|entry| entry.ok()?.metadata().ok()) {
            bytes = bytes.saturating_sub(on_disk(found.len().into()));
            files = files.saturating_sub(1);
        }
        shortage(bytes, files)
    })
}
