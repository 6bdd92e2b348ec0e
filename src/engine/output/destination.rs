//! The one way to open an output: regular files appear whole or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use crate::support::error::{Result, with_file};
use crate::support::options::Options;
use crate::support::os;

const TEMPORARY_PREFIX: &str = ".tromino-";
pub(crate) const TEMPORARY_SUFFIX: &str = ".tmp";
/// What an error calls standard output, after the word "write".
pub(super) const STDOUT: &str = "to standard output";
/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

/// Writes a small file by the same rules as [`Output::write_path`](crate::Output::write_path):
/// whole or not at all.
pub fn write_file(
    path: impl AsRef<Path>,
    bytes: impl AsRef<[u8]>,
    options: &Options,
) -> Result<()> {
    let path = path.as_ref();
    with_file("write", path, || {
        Destination::open(path)?.write_whole(options, |out| Ok(out.write_all(bytes.as_ref())?))
    })
}

/// Reports a write to standard output that failed late. Call it once all is written, since some
/// file systems report a full disk only when the file is closed.
pub fn finish_stdout() -> Result<()> {
    with_file("write", Path::new(STDOUT), || Ok(Destination::stdout()?.commit(false)?))
}

/// An open output. Dropping it without [`Destination::commit`] leaves a regular file untouched.
pub(crate) struct Destination {
    /// Shared and never duplicated: a duplicate that is dropped could take an error with it.
    file: Arc<File>,
    /// `None` for a device, pipe or inherited descriptor, which is written through.
    staging: Option<Staging>,
}

struct Staging {
    target: PathBuf,
    replaces_a_file: bool,
    temporary_prefix: String,
    /// `None` while the file has no name, in which case not even SIGKILL leaves it behind.
    temporary: Option<TempPath>,
}

impl Destination {
    pub(super) fn stdout() -> io::Result<Self> {
        io::stdout().flush()?;
        Ok(Self { file: os::stdout_file()?.into(), staging: None })
    }

    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let mut target = path.to_owned();
        for _ in 0..MAX_SYMLINKS {
            // `/dev/stdout` under `>>` leads to a regular file that must not be replaced.
            if os::names_a_descriptor(&target) {
                return Self::through(&target, true);
            }
            match what_is_at(&target)? {
                None if names_a_folder(&target) => return Err(ErrorKind::IsADirectory.into()),
                None => return Self::stage(target, None, TEMPORARY_PREFIX),
                Some(found) if found.is_symlink() => {
                    target = folder_of(&target).join(fs::read_link(&target)?);
                }
                Some(found) if found.is_file() => {
                    return Self::stage(target, Some(found), TEMPORARY_PREFIX);
                }
                Some(_) => break,
            }
        }
        Self::through(path, false)
    }

    /// A batch writes only regular files, and only in its folder. So a link is itself replaced.
    pub(crate) fn open_in_batch(path: &Path, temporary_prefix: &str) -> io::Result<Self> {
        match what_is_at(path)?.filter(|found| !found.is_symlink()) {
            Some(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Some(found) if !found.is_file() => {
                Err(io::Error::other("a FIFO or a device has that name; remove it"))
            }
            existing => Self::stage(path.to_owned(), existing, temporary_prefix),
        }
    }

    /// Writes the file in one go.
    pub(crate) fn write_whole(
        self,
        options: &Options,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let mut writer = io::BufWriter::with_capacity(64 << 10, &*self.file);
        write(&mut writer)?;
        writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(self.commit(options.sync)?)
    }

    fn through(path: &Path, append: bool) -> io::Result<Self> {
        let file = OpenOptions::new().write(true).append(append).open(path)?;
        Ok(Self { file: file.into(), staging: None })
    }

    fn stage(
        target: PathBuf,
        existing: Option<Metadata>,
        temporary_prefix: &str,
    ) -> io::Result<Self> {
        if existing.is_some() {
            // A rename would replace even a file that the user may not write.
            os::check_writable(&target)?;
            if os::is_mount_point(&target) {
                return Err(io::Error::other(
                    "it is mounted on its own, and so cannot be replaced; mount its folder \
                     instead, or send standard output to it",
                ));
            }
        }
        let folder = folder_of(&target);
        let (file, temporary) = match os::create_unnamed(folder) {
            Some(file) => (file, None),
            None => {
                // Unlike tempfile's own mode of 0600, this honours the umask.
                let create = |path: &Path| File::create_new(path);
                let (file, path) =
                    temporary_name(temporary_prefix).make_in(folder, create)?.into_parts();
                (file, Some(path))
            }
        };
        if let Some(existing) = &existing {
            os::inherit_access(&file, existing);
        }
        let temporary_prefix = temporary_prefix.to_owned();
        let staging =
            Staging { target, replaces_a_file: existing.is_some(), temporary_prefix, temporary };
        Ok(Self { file: file.into(), staging: Some(staging) })
    }

    pub(super) fn file(&self) -> &Arc<File> {
        &self.file
    }

    /// The regular file that this will become, if it is not written through.
    pub(super) fn staged_for(&self) -> Option<&Path> {
        self.staging.as_ref().map(|staging| staging.target.as_path())
    }

    pub(super) fn replaces_a_file(&self) -> bool {
        self.staging.as_ref().is_some_and(|staging| staging.replaces_a_file)
    }

    /// Gives a staged file its name, in one step.
    pub(super) fn commit(self, sync: bool) -> io::Result<()> {
        let Self { file, staging } = self;
        if sync && (staging.is_some() || file.metadata().is_ok_and(|found| os::is_on_disk(&found)))
        {
            os::sync_file(&file)?;
            os::release_pages(&file);
        }
        // A file system that writes late reports a full disk to the first `close`. A duplicate is
        // closed, because a file that has no name yet must stay open to be given one.
        os::close(file.try_clone()?)?;
        let close = |file| Arc::into_inner(file).map_or(Ok(()), os::close);
        let Some(Staging { target, replaces_a_file, temporary_prefix, temporary }) = staging else {
            return close(file);
        };
        let folder = folder_of(&target);
        match temporary {
            Some(temporary) => rename(temporary, &target)?,
            None => match os::name_unnamed(&file, &target) {
                // A link cannot replace a file, but a rename can.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let link = |path: &Path| os::name_unnamed(&file, path);
                    let linked = temporary_name(&temporary_prefix).make_in(folder, link)?;
                    rename(linked.into_temp_path(), &target)?;
                }
                other => other?,
            },
        }
        if sync {
            os::sync_name(folder, &file)?;
        }
        close(file).inspect_err(|_| {
            if !replaces_a_file {
                fs::remove_file(&target).ok();
            }
        })
    }
}

fn what_is_at(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// On Windows tempfile's own `persist` fails on a long path, where the standard library does not.
fn rename(mut temporary: TempPath, target: &Path) -> io::Result<()> {
    os::replace(&temporary, target)?;
    temporary.disable_cleanup(true);
    Ok(())
}

fn temporary_name(prefix: &str) -> tempfile::Builder<'_, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).suffix(TEMPORARY_SUFFIX);
    builder
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn names_a_folder(path: &Path) -> bool {
    path.as_os_str()
        .as_encoded_bytes()
        .last()
        .is_none_or(|&last| std::path::is_separator(last.into()))
}
