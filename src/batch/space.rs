//! Refusing a batch that cannot fit, before its folder exists.

use std::path::Path;

use super::{Batch, listing, size};
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::os::Volume;

pub(super) struct Room {
    /// About how many bytes the batch takes.
    pub(super) needed: u128,
    pub(super) available: Option<u64>,
}

pub(super) fn check(batch: &Batch, folder: &Path, options: &Options) -> Result<Room> {
    let volume =
        Volume::of(folder.ancestors().find(|path| path.is_dir()).unwrap_or(Path::new(".")));
    let on_disk = |bytes: u128| bytes.next_multiple_of(volume.block_size.max(1).into());
    let mut files = batch.file_count();
    let total = size::estimate(batch, on_disk, options)?;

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
    if shortage(total, files).is_err() {
        // The batch's own files that are there already are kept or replaced, and need no more room.
        let mut bytes = total;
        listing::for_each_present(batch, folder, batch.own_files(), options, |present| {
            bytes = bytes.saturating_sub(on_disk(present.len.into()));
            files -= 1;
            Ok(())
        })?;
        shortage(bytes, files)?;
    }
    Ok(Room { needed: total, available: volume.available_bytes })
}
