//! What every Unix offers.

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Access, access, fsync};
use rustix::io::retry_on_intr;
use rustix::process::{Resource, getrlimit};

use super::Volume;
pub(crate) use super::close_unix::close;

pub(crate) fn stdout_file() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub(crate) fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// Waits until a non-blocking descriptor takes bytes again, or has an error to report.
pub(crate) fn await_room(file: &File) -> io::Result<()> {
    retry_on_intr(|| poll(&mut [PollFd::new(file, PollFlags::OUT)], None))?;
    Ok(())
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

pub(crate) fn is_a_loop_of_links(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::ELOOP)
}

pub(crate) fn is_on_disk(file: &Metadata) -> bool {
    file.is_file() || file.file_type().is_block_device()
}

pub(crate) fn replace(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// A locked file, which is removed when it is let go.
pub(crate) struct NameLock {
    path: PathBuf,
    _file: File,
}

impl Drop for NameLock {
    fn drop(&mut self) {
        std::fs::remove_file(&self.path).ok();
    }
}

/// Waits until no other process has a lock under this name. `None` if there can be no such lock.
pub(crate) fn lock_name(path: &Path) -> Option<NameLock> {
    /// Each try but the last waits for one holder, and so this is more than can be waiting.
    const MOST_TRIES: usize = 1 << 20;

    let open = |may_create| {
        let mut options = File::options();
        options.read(true).write(true).create(may_create).custom_flags(libc::O_NOFOLLOW).open(path)
    };
    let inode = |file: &File| file.metadata().ok().map(|found| found.ino());
    for _ in 0..MOST_TRIES {
        let file = open(true).ok()?;
        let locked = file.lock();
        // Its last holder may have removed it while we waited. Only opening it makes NFS look again.
        if inode(&file).is_some() && inode(&file) == open(false).ok().as_ref().and_then(inode) {
            let lock = NameLock { path: path.to_owned(), _file: file };
            return locked.is_ok().then_some(lock);
        }
    }
    None
}

/// Whether a flush failed because there is no such thing here, and not because bytes were lost.
fn is_unsupported(error: &io::Error) -> bool {
    let codes = [libc::EINVAL, libc::EBADF, libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// On macOS the standard library asks for `F_FULLFSYNC`, which network volumes refuse.
pub(crate) fn sync_file(file: &File) -> io::Result<()> {
    or_plain_sync(file.sync_all(), file)
}

fn or_plain_sync(full_sync: io::Result<()>, file: &File) -> io::Result<()> {
    match full_sync {
        Err(error) if is_unsupported(&error) => Ok(retry_on_intr(|| fsync(file))?),
        other => other,
    }
}

/// Flushes a file that is only being read.
pub(crate) fn sync_existing(path: &Path) -> io::Result<()> {
    sync_file(&File::open(path)?)
}

/// Flushes the name that `file` has in `folder`.
pub(crate) fn sync_name(folder: &Path, file: &File) -> io::Result<()> {
    match File::open(folder).and_then(|folder| sync_file(&folder)) {
        // A folder may allow writing and not reading.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => super::sync_volume(file),
        // Shared and network folders often have no flush of their own.
        Err(error) if is_unsupported(&error) => Ok(()),
        other => other,
    }
}

pub(crate) fn file_size_limit() -> Option<u64> {
    getrlimit(Resource::Fsize).current
}

impl Volume {
    /// The file system of a folder.
    pub(crate) fn of(folder: &Path) -> Self {
        // Apple's `statvfs` counts blocks in 32 bits.
        #[cfg(target_vendor = "apple")]
        let found =
            rustix::fs::statfs(folder).map(|stat| (stat, stat.f_bsize.into(), stat.f_ffree));
        #[cfg(not(target_vendor = "apple"))]
        let found = rustix::fs::statvfs(folder).map(|stat| {
            let block_size = stat.f_frsize;
            let files = stat.f_favail;
            (stat, block_size, files)
        });
        // A total of zero means that the file system does not keep count.
        found.map_or(Self::default(), |(stat, block_size, files)| Self {
            available_bytes: (stat.f_blocks > 0).then(|| stat.f_bavail.saturating_mul(block_size)),
            available_files: (stat.f_files > 0).then_some(files),
            // Network file systems report their transfer size, which no file is rounded up to.
            block_size: if block_size <= 4096 { block_size } else { 0 },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_flush_that_is_refused_gives_way_to_a_plain_one_but_lost_bytes_do_not() {
        let file = tempfile::tempfile().unwrap();
        let after = |code| or_plain_sync(Err(io::Error::from_raw_os_error(code)), &file);
        assert!([libc::ENOTSUP, libc::ENOTTY, libc::EINVAL].map(after).iter().all(Result::is_ok));
        assert_eq!(after(libc::EIO).unwrap_err().raw_os_error(), Some(libc::EIO));
    }
}
