//! Refusing a batch that cannot fit, before its folder exists.

use std::fs;
use std::path::Path;

use super::Batch;
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::os::Volume;

/// Returns about how many bytes the batch takes.
pub(super) fn check(batch: &Batch, folder: &Path, options: &Options) -> Result<u128> {
    let volume =
        Volume::of(folder.ancestors().find(|path| path.is_dir()).unwrap_or(Path::new(".")));
    let on_disk = |bytes: u128| bytes.next_multiple_of(volume.block_size.max(1).into());
    let answers = batch.own_files().end - batch.own_files().start;
    let inputs = if batch.dialect.is_some() { answers } else { 0 };
    let of_board = |bytes| if batch.files.cases_each == 1 { on_disk(bytes) } else { bytes };
    let total = batch.estimate(of_board, options)? + on_disk(1) * u128::from(inputs);
    let mut bytes = total;
    let mut files = answers + inputs;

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
    })?;
    Ok(total)
}
