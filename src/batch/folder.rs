//! A batch's folder: putting files in it, or finding them already there.
//!
//! A resumed run keeps a file only if every byte is right. A name and a size would also pass a
//! file that a power cut left full of zeros, or one from an earlier batch with other settings.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::board::Shard;
use crate::error::{Error, Result, with_file};
use crate::options::{Options, Writer};
use crate::output::{Destination, Output, TEMPORARY_PREFIX, TEMPORARY_SUFFIX};

pub(super) struct Folder<'a> {
    path: &'a Path,
    /// Each shard has its own, so that it clears away no file that another is still writing.
    temporary_prefix: String,
    resumes: bool,
}

impl<'a> Folder<'a> {
    pub(super) fn create(path: &'a Path, shard: Shard, resumes: bool) -> Result<Self> {
        let Shard { part, parts } = shard;
        let share = if parts == 1 { String::new() } else { format!("{part}-of-{parts}-") };
        let folder =
            Self { path, temporary_prefix: format!("{TEMPORARY_PREFIX}batch-{share}"), resumes };
        with_file("create the folder", path, || {
            if path.as_os_str().is_empty() {
                return Err(Error::setting("the folder's name is empty: use . for this folder"));
            }
            fs::create_dir_all(path).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => io::Error::other("a file has that name"),
                _ => error,
            })?;
            Ok(if resumes { folder.remove_temporaries() } else { Ok(()) }?)
        })?;
        Ok(folder)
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
            let streamed = || options.clone().with_writer(Writer::Buffered);
            let write = |out: &mut dyn Write| output.write_to(out, &streamed());
            if self.resumes && holds(&path, output.byte_len()?, options, write) {
                return Ok(false);
            }
            output.write_destination(Destination::open(&path, &self.temporary_prefix)?, options)?;
            Ok(true)
        })
    }

    /// Returns false if the file was kept.
    pub(super) fn put_bytes(&self, name: &str, bytes: &[u8], options: &Options) -> Result<bool> {
        let write = |out: &mut dyn Write| Ok(out.write_all(bytes)?);
        if self.resumes && holds(&self.path.join(name), bytes.len() as u128, options, write) {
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
        Destination::write_whole(&self.path.join(name), &self.temporary_prefix, options.sync, write)
    }
}

/// Whether `path` is a file of exactly the `len` bytes that `write` gives.
fn holds(
    path: &Path,
    len: u128,
    options: &Options,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> bool {
    let is_as_long =
        path.metadata().is_ok_and(|found| found.is_file() && len == found.len().into());
    is_as_long
        && File::open(path).is_ok_and(|file| {
            write(&mut Comparer { file: &file, found: Vec::new() }).is_ok()
                && (!options.sync || file.sync_all().is_ok())
        })
}

/// Fails as soon as what is written differs from the file.
struct Comparer<'a> {
    file: &'a File,
    found: Vec<u8>,
}

impl Write for Comparer<'_> {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        self.found.resize(expected.len(), 0);
        self.file.read_exact(&mut self.found)?;
        if self.found == expected { Ok(expected.len()) } else { Err(ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
