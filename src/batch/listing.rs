//! What is in a folder already.

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;

use super::files::Role;
use super::{Batch, name};
use crate::support::error::{Result, with_file};
use crate::support::options::Options;
use crate::support::os;

/// Calls `each` with every name in the folder. A folder that is not there has none.
pub(super) fn for_each_name(folder: &Path, mut each: impl FnMut(&str)) -> Result<()> {
    with_file("read", folder, || {
        let entries = match fs::read_dir(folder) {
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                return Ok(());
            }
            entries => entries?,
        };
        for entry in entries {
            each(&entry?.file_name().to_string_lossy());
        }
        Ok(())
    })
}

/// `None` if there is none at `path`. A disk that fails to say is an error, for a file that was
/// taken to be absent would be replaced.
pub(super) fn regular_file(path: &Path) -> Result<Option<fs::Metadata>> {
    let is_absent = |error: &io::Error| {
        [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind())
            || os::is_a_loop_of_links(error)
    };
    match path.metadata() {
        Err(error) if is_absent(&error) => Ok(None),
        found => with_file("read", path, || Ok(Some(found?).filter(fs::Metadata::is_file))),
    }
}

/// Stands for a name in a long list. Letter case does not count, as on some systems it does not.
pub(super) fn hash(name: &str) -> u64 {
    FixedState::default().hash_one(name.to_lowercase())
}

/// A regular file that lies under one of a batch's names, whatever it holds.
pub(super) struct Present {
    pub(super) file: u64,
    pub(super) role: Role,
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) len: u64,
}

/// Calls `each` for those of `files` that are in the folder, in order.
pub(super) fn for_each_present(
    batch: &Batch,
    folder: &Path,
    files: Range<u64>,
    options: &Options,
    mut each: impl FnMut(Present) -> Result<()>,
) -> Result<()> {
    let mut hashes = Vec::new();
    for_each_name(folder, |name| {
        if batch.naming_table().is_some() || name::may_be_generated(&name.to_lowercase()) {
            hashes.push(hash(name));
        }
    })?;
    // This spares a vast batch from naming all its files for a folder that has none of them.
    if hashes.is_empty() {
        return Ok(());
    }
    hashes.sort_unstable();
    for file in files {
        options.check_cancelled()?;
        for &role in batch.roles() {
            let name = batch.file_name(file, role);
            if hashes.binary_search(&hash(&name)).is_err() {
                continue;
            }
            let path = folder.join(&name);
            if let Some(found) = regular_file(&path)? {
                each(Present { file, role, name, path, len: found.len() })?;
            }
        }
    }
    Ok(())
}
