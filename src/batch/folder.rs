//! Putting files in a batch's folder.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{compare, listing};
use crate::engine::board::Shard;
use crate::engine::output::{Destination, Output, TEMPORARY_PREFIX, TEMPORARY_SUFFIX, Writeback};
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;

pub(super) struct Folder<'a> {
    pub(super) path: &'a Path,
    /// Each shard has its own, so that it clears away no file that another is still writing.
    temporary_prefix: String,
    resumes: bool,
    writeback: Option<Writeback>,
}

impl<'a> Folder<'a> {
    pub(super) fn create(
        path: &'a Path,
        shard: Shard,
        resumes: bool,
        writeback: Option<Writeback>,
    ) -> Result<Self> {
        let Shard { part, parts } = shard;
        let share = if parts == 1 { String::new() } else { format!("{part}-of-{parts}-") };
        let folder = Self {
            path,
            temporary_prefix: format!("{TEMPORARY_PREFIX}batch-{share}"),
            resumes,
            writeback,
        };
        with_file("create the folder", path, || {
            if path.as_os_str().is_empty() {
                return Err(Error::setting("the folder's name is empty: use . for this folder"));
            }
            fs::create_dir_all(path).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => io::Error::other("a file has that name"),
                _ => error,
            })?;
            Ok(())
        })?;
        Ok(folder)
    }

    /// Clears away what a run of this shard left when it was killed.
    pub(super) fn remove_temporaries(&self) -> Result<()> {
        listing::for_each_name(self.path, |name| {
            if name.starts_with(&self.temporary_prefix) && name.ends_with(TEMPORARY_SUFFIX) {
                fs::remove_file(self.path.join(name)).ok();
            }
        })
    }

    /// Returns false if the file was kept.
    pub(super) fn put(&self, name: &str, output: &Output, options: &Options) -> Result<bool> {
        let path = self.path.join(name);
        with_file("write", &path, || {
            if self.resumes && compare::can_keep(&path, output, options)? {
                return Ok(false);
            }
            output.write_destination(self.open(&path)?, self.writeback.as_ref(), options)?;
            Ok(true)
        })
    }

    pub(super) fn replace(
        &self,
        name: &str,
        options: &Options,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let path = self.path.join(name);
        with_file("write", &path, || self.open(&path)?.write_whole(options, write))
    }

    fn open(&self, path: &Path) -> io::Result<Destination> {
        Destination::open_as(path, Some(&self.temporary_prefix))
    }
}
