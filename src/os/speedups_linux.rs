//! What Linux offers to write faster and fail more cleanly.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::LazyLock;

use memmap2::{Advice, MmapMut};
use rustix::fs::{AtFlags, CWD, FallocateFlags, Mode, OFlags, fallocate, fstatfs, linkat, open};
use rustix::io::Errno;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::Volume;

const EXT4_MAGIC: u32 = 0xEF53;
const TMPFS_MAGIC: u32 = 0x0102_1994;
const NFS_MAGIC: u32 = 0x6969;
const HUGE_PAGE: usize = 2 << 20;

fn magic(file: &File) -> Option<u32> {
    fstatfs(file).ok().map(|stat| stat.f_type as u32)
}

pub(super) fn identify(file: &File, volume: &mut Volume) {
    let magic = magic(file);
    volume.maps_quickly = magic == Some(EXT4_MAGIC);
    volume.is_in_memory = magic == Some(TMPFS_MAGIC);
}

/// A file in `folder` that vanishes with the process unless it is given a name.
pub(crate) fn create_unnamed(folder: &Path) -> Option<File> {
    static CAN_NAME: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/self/fd").exists());
    let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
    CAN_NAME.then(|| open(folder, flags, Mode::from_raw_mode(0o666)).ok()).flatten().map(File::from)
}

pub(crate) fn name_unnamed(file: &File, path: &Path) -> io::Result<()> {
    match linkat(file, "", CWD, path, AtFlags::EMPTY_PATH) {
        // Before Linux 6.10 only root may take the direct way.
        Err(Errno::NOENT | Errno::PERM) => {
            let by_number = format!("/proc/self/fd/{}", file.as_raw_fd());
            Ok(linkat(CWD, by_number, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
        }
        other => Ok(other?),
    }
}

/// Waits for the writes that NFS holds back, as closing the file would, and reports their errors.
pub(crate) fn flush_to_server(file: &File) -> io::Result<()> {
    if magic(file) == Some(NFS_MAGIC) { file.sync_data() } else { Ok(()) }
}

/// Reserves the file's blocks, where its file system can.
pub(crate) fn allocate(file: &File, size: u64) -> io::Result<()> {
    match fallocate(file, FallocateFlags::empty(), 0, size) {
        Err(errno @ (Errno::NOSPC | Errno::DQUOT | Errno::FBIG)) => Err(errno.into()),
        _ => Ok(()),
    }
}

/// Faults in every page for writing. False if the kernel is too old to do that.
pub(crate) fn populate(mapping: &MmapMut) -> io::Result<bool> {
    if mapping.len().is_multiple_of(HUGE_PAGE) {
        mapping.advise(Advice::HugePage).ok();
    }
    match mapping.advise(Advice::PopulateWrite) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Ok(false),
        other => other.map(|()| true),
    }
}

/// Asks for a 1 MiB pipe, ignores a refusal, and says whether this is a pipe at all.
pub(crate) fn enlarge_pipe(file: &File) -> bool {
    rustix::pipe::fcntl_setpipe_size(file, 1 << 20) != Err(Errno::BADF)
}

/// The core that the calling thread is on.
pub(crate) fn current_core() -> Option<usize> {
    Some(sched_getcpu())
}

/// Moves the calling thread to any other allowed core, and leaves it free to move again.
pub(crate) fn leave_core(core: usize) {
    let Ok(allowed) = sched_getaffinity(None) else { return };
    let mut others = allowed;
    if core < CpuSet::MAX_CPU {
        others.unset(core);
    }
    if sched_setaffinity(None, &others).is_ok() {
        sched_setaffinity(None, &allowed).ok();
    }
}
