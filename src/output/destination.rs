//! The one way to open an output: regular files appear whole or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Result, with_file};
use crate::os;

pub(crate) const TEMPORARY_PREFIX: &str = ".tromino-";
pub(crate) const TEMPORARY_SUFFIX: &str = ".tmp";
/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

/// An open output. Dropping it without [`Destination::commit`] leaves a regular file untouched.
pub(crate) struct Destination {
    file: File,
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
    pub(crate) fn stdout() -> io::Result<Self> {
        io::stdout().flush()?;
        Ok(Self { file: os::stdout_file()?, staging: None })
    }

    /// Opens `path`. A temporary file beside it, if one is needed, starts with `temporary_prefix`.
    pub(crate) fn open(path: &Path, temporary_prefix: &str) -> io::Result<Self> {
        let mut target = path.to_owned();
        for _ in 0..MAX_SYMLINKS {
            let existing = match fs::symlink_metadata(&target) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                other => Some(other?),
            };
            match existing {
                None if names_a_folder(&target) => return Err(ErrorKind::IsADirectory.into()),
                None => return Self::stage(target, None, temporary_prefix),
                // `/dev/stdout` under `>>` leads to a regular file that must not be replaced.
                Some(_) if os::names_a_descriptor(&target) => return Self::through(&target, true),
                Some(found) if found.is_symlink() => {
                    target = folder_of(&target).join(fs::read_link(&target)?)
                }
                Some(found) if found.is_file() => {
                    return Self::stage(target, Some(found), temporary_prefix);
                }
                Some(_) => break,
            }
        }
        Self::through(path, false)
    }

    /// Writes a file in one go, with its name in any error.
    pub(crate) fn write_whole(
        path: &Path,
        temporary_prefix: &str,
        sync: bool,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        with_file("write", path, || {
            let destination = Self::open(path, temporary_prefix)?;
            let mut writer = io::BufWriter::new(destination.file());
            write(&mut writer)?;
            writer.into_inner().map_err(io::IntoInnerError::into_error)?;
            Ok(destination.commit(sync)?)
        })
    }

    fn through(path: &Path, append: bool) -> io::Result<Self> {
        Ok(Self { file: OpenOptions::new().write(true).append(append).open(path)?, staging: None })
    }

    fn stage(
        target: PathBuf,
        existing: Option<Metadata>,
        temporary_prefix: &str,
    ) -> io::Result<Self> {
        if existing.is_some() {
            // A rename would replace even a file that the user may not write.
            os::check_writable(&target)?;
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
        Ok(Self { file, staging: Some(staging) })
    }

    pub(crate) fn file(&self) -> &File {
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
    pub(crate) fn commit(self, sync: bool) -> io::Result<()> {
        let Self { file, staging } = self;
        if sync && os::is_on_disk(&file.metadata()?) {
            file.sync_all()?;
        }
        let Some(Staging { target, temporary_prefix, temporary, .. }) = staging else {
            return Ok(());
        };
        let folder = folder_of(&target);
        match temporary {
            Some(temporary) => {
                // Network file systems may report a failed write only now.
                os::flush_to_server(&file)?;
                temporary.persist(&target)?;
            }
            None => match os::name_unnamed(&file, &target) {
                // A link cannot replace a file, but a rename can.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let link = |path: &Path| os::name_unnamed(&file, path);
                    temporary_name(&temporary_prefix)
                        .make_in(folder, link)?
                        .into_temp_path()
                        .persist(&target)?;
                }
                other => other?,
            },
        }
        if sync { os::sync_folder(folder) } else { Ok(()) }
    }
}

fn temporary_name(prefix: &str) -> tempfile::Builder<'_, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).suffix(TEMPORARY_SUFFIX);
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn names_a_folder(path: &Path) -> bool {
    path.as_os_str()
        .as_encoded_bytes()
        .last()
        .is_none_or(|&last| std::path::is_separator(last.into()))
}
