//! What is in a folder already.

use std::fs;
use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;

use super::files::Role;
use super::{Batch, name};
use crate::support::error::{Result, with_file};
use crate::support::options::Options;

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

impl Batch {
    /// Calls `each` for those of `files` that are in the folder, in order.
    pub(super) fn for_each_present(
        &self,
        folder: &Path,
        files: Range<u64>,
        options: &Options,
        mut each: impl FnMut(Present) -> Result<()>,
    ) -> Result<()> {
        let mut hashes = Vec::new();
        for_each_name(folder, |name| {
            if self.naming_table().is_some() || name::may_be_generated(&name.to_lowercase()) {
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
            for &role in self.roles() {
                let name = self.file_name(file, role);
                if hashes.binary_search(&hash(&name)).is_err() {
                    continue;
                }
                let path = folder.join(&name);
                if let Some(found) = path.metadata().ok().filter(fs::Metadata::is_file) {
                    each(Present { file, role, name, path, len: found.len() })?;
                }
            }
        }
        Ok(())
    }
}
