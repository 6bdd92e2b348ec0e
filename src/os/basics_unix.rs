//! What every Unix offers.

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt, fchown};
use std::path::Path;

use rustix::fs::{Access, access, statvfs};
use rustix::process::{Resource, getrlimit};

use super::Volume;

pub(crate) fn stdout_file() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub(crate) fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    Ok(access(path, Access::WRITE_OK)?)
}

/// Gives a new file the owner and mode of the one it replaces, as far as the system allows.
pub(crate) fn inherit_access(file: &File, old: &Metadata) {
    if fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
        fchown(file, None, Some(old.gid())).ok();
    }
    file.set_permissions(old.permissions()).ok();
}

/// Whether this path stands for a descriptor that is already open.
pub(crate) fn names_a_descriptor(path: &Path) -> bool {
    let folder = path.parent().filter(|folder| folder.ends_with("fd"));
    folder
        .and_then(|folder| folder.canonicalize().ok())
        .is_some_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

/// Whether this name, alone or with an extension, cannot be a plain file's in any folder.
pub(crate) fn is_reserved_name(_name: &str) -> bool {
    false
}

pub(crate) fn is_fifo(file: &Metadata) -> bool {
    file.file_type().is_fifo()
}

pub(crate) fn is_on_disk(file: &Metadata) -> bool {
    file.is_file() || file.file_type().is_block_device()
}

pub(crate) fn replace(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// Waits until no other process has locked `folder`. The lock lasts as long as the result.
pub(crate) fn lock_folder(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Flushes a file that is only being read.
pub(crate) fn sync_existing(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// Flushes the name that `file` has in `folder`.
pub(crate) fn sync_name(folder: &Path, file: &File) -> io::Result<()> {
    match File::open(folder) {
        // A folder may allow writing and not reading.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => super::sync_volume(file),
        opened => opened?.sync_all(),
    }
}

pub(crate) fn file_size_limit() -> Option<u64> {
    getrlimit(Resource::Fsize).current
}

pub(super) fn measure_space(folder: &Path, volume: &mut Volume) {
    let Ok(stat) = statvfs(folder) else { return };
    // A total of zero means that the file system does not keep count.
    volume.available_bytes =
        (stat.f_blocks > 0).then(|| stat.f_bavail.saturating_mul(stat.f_frsize));
    volume.available_files = (stat.f_files > 0).then_some(stat.f_favail);
    // Network file systems report their transfer size, which no file is rounded up to.
    volume.block_size = if stat.f_frsize <= 4096 { stat.f_frsize } else { 0 };
}
