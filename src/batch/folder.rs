//! A batch's folder: putting files in it, or finding them already there.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{manifest, resume};
use crate::engine::board::Shard;
use crate::engine::output::{Destination, Output, TEMPORARY_PREFIX, TEMPORARY_SUFFIX, Writeback};
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;
use crate::support::os;

/// While this lives, no batch with other options can write to the folder.
pub(super) struct Claim {
    _locked_manifest: File,
    /// Whether the folder was last written with other options.
    pub(super) follows_another: bool,
}

pub(super) struct Folder<'a> {
    path: &'a Path,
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

    /// Records the batch's options, unless a batch with others is at work here.
    ///
    /// Every running batch holds a shared lock on the manifest, and a lock on the folder makes
    /// looking and writing one step. A file system that has no locks goes without them.
    pub(super) fn claim(&self, ours: &str, options: &Options) -> Result<Claim> {
        let _turn = os::lock_folder(self.path);
        let path = self.path.join(manifest::FILE_NAME);
        let theirs = manifest::read(self.path)?;
        let difference = theirs.as_deref().and_then(|theirs| manifest::difference(theirs, ours));
        let is_in_use = || {
            let file = OpenOptions::new().read(true).write(true).open(&path);
            file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
        };
        if let Some(difference) = &difference
            && (self.resumes || is_in_use())
        {
            let what = if self.resumes { "resume" } else { "join the batch that is running in" };
            return Err(Error::setting(format!(
                "cannot {what} {}: {difference}",
                self.path.display()
            )));
        }
        if self.resumes {
            with_file("clear", self.path, || Ok(self.remove_temporaries()?))?;
        }
        let write = |out: &mut dyn Write| Ok(out.write_all(ours.as_bytes())?);
        if !resume::holds(&path, ours.len() as u128, options, write)? {
            self.replace(manifest::FILE_NAME, options, write)?;
        }
        let file = with_file("read", &path, || Ok(File::open(&path)?))?;
        file.lock_shared().ok();
        Ok(Claim { _locked_manifest: file, follows_another: difference.is_some() })
    }

    fn remove_temporaries(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.path)? {
            let name = entry?.file_name();
            let text = name.to_string_lossy();
            if text.starts_with(&self.temporary_prefix) && text.ends_with(TEMPORARY_SUFFIX) {
                fs::remove_file(self.path.join(&name))?;
            }
        }
        Ok(())
    }

    /// Returns false if the file was kept.
    pub(super) fn put_board(&self, name: &str, output: &Output, options: &Options) -> Result<bool> {
        let path = self.path.join(name);
        with_file("write", &path, || {
            if self.resumes && resume::holds_output(&path, output, options)? {
                return Ok(false);
            }
            output.write_destination(self.open(&path)?, self.writeback.as_ref(), options)?;
            Ok(true)
        })
    }

    /// Returns false if the file was kept.
    pub(super) fn put_bytes(&self, name: &str, bytes: &[u8], options: &Options) -> Result<bool> {
        let write = |out: &mut dyn Write| Ok(out.write_all(bytes)?);
        if self.resumes
            && resume::holds(&self.path.join(name), bytes.len() as u128, options, write)?
        {
            return Ok(false);
        }
        self.replace(name, options, write).map(|()| true)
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
