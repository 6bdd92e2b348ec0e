//! Putting files in a batch's folder.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use super::{Batch, compare, listing, manifest};
use crate::engine::board::Shard;
use crate::engine::output::{Destination, Output, TEMPORARY_SUFFIX, Writeback};
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;
use crate::support::os;

const LOCK_NAME: &str = ".tromino-lock.tmp";
const BATCH_PREFIX: &str = ".tromino-batch-";
/// Some mounts keep locks to one machine, so another shard's file must also have lain this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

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
        let folder =
            Self { path, temporary_prefix: format!("{BATCH_PREFIX}{share}"), resumes, writeback };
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

    /// Waits for its turn to look at the manifest or the indexes and change them. The turn lasts as
    /// long as the result. The lock is on a regular file, since NFS shares no lock on a folder.
    pub(super) fn lock(&self) -> Option<impl Sized + use<>> {
        os::lock_name(&self.path.join(LOCK_NAME))
    }

    /// Clears away what a run of this shard left when it was killed. If it `is_alone` in the folder,
    /// that of other shards goes too.
    pub(super) fn remove_temporaries(&self, is_alone: bool) -> Result<()> {
        listing::for_each_name(self.path, |name| {
            if !(name.starts_with(BATCH_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)) {
                return;
            }
            let path = self.path.join(name);
            let is_own =
                name.strip_prefix(&self.temporary_prefix).is_some_and(|it| !it.contains('-'));
            let idle = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
            if is_own || is_alone && idle() > Some(ABANDONED_AFTER) {
                fs::remove_file(&path).ok();
            }
        })
    }

    /// Boards can be made again, but the manifest cannot. So it is flushed, with its name.
    pub(super) fn write_manifest(&self, batch: &Batch, options: &Options) -> Result<()> {
        let flushed = options.clone().with_sync(true);
        self.replace(manifest::FILE_NAME, &flushed, |out| manifest::write(batch, out))
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => with_file("remove", &path, || Ok(removed?)),
        }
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
        Destination::open_in_batch(path, &self.temporary_prefix)
    }
}
