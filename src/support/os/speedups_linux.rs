//! What Linux offers to write faster and fail more cleanly.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

use memmap2::{Advice, MmapMut};
use once_cell::race::OnceBool;
use rustix::fs::{
    AtFlags, CWD, FallocateFlags, Mode, OFlags, StatxAttributes, StatxFlags, fadvise, fallocate,
    fcntl_getfl, fstatfs, linkat, open, statx, syncfs, tell,
};
use rustix::io::Errno;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

pub(crate) use super::huge_pages_linux::prefer_huge_pages;
pub(crate) use super::lending_linux::FreshPage;
pub(crate) use super::memory_linux::{memory_size, threads_that_fit};
pub(crate) use super::writeback_linux::{finish_writeback, start_writeback};

const EXT4_MAGIC: u32 = 0xEF53;
const TMPFS_MAGIC: u32 = 0x0102_1994;
const OVERLAY_MAGIC: u32 = 0x794C_7630;
/// btrfs, ZFS and bcachefs. They write to new blocks anyway, and on btrfs a file that was allocated
/// ahead is not compressed.
const COPY_ON_WRITE_MAGICS: [u32; 3] = [0x9123_683E, 0x2FC1_2FC1, 0xCA45_1A4E];
pub(super) const HUGE_PAGE: usize = 2 << 20;

fn file_system(file: &File) -> Option<u32> {
    fstatfs(file).ok().map(|stat| stat.f_type as u32)
}

/// Whether mapping was measured to beat writing on this file's file system.
pub(crate) fn maps_quickly(file: &File) -> bool {
    file_system(file) == Some(EXT4_MAGIC)
}

/// Whether allocating this file ahead reserves its space, and does no harm. In memory it would only
/// touch every page twice.
pub(crate) fn allocates_ahead(file: &File) -> bool {
    file_system(file)
        .is_some_and(|magic| magic != TMPFS_MAGIC && !COPY_ON_WRITE_MAGICS.contains(&magic))
}

pub(super) fn is_on_overlay(file: &File) -> bool {
    file_system(file) == Some(OVERLAY_MAGIC)
}

pub(crate) fn is_mount_point(path: &Path) -> bool {
    statx(CWD, path, AtFlags::empty(), StatxFlags::empty())
        .is_ok_and(|found| found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

/// Flushes the whole file system that `file` is on.
pub(super) fn sync_volume(file: &File) -> io::Result<()> {
    Ok(syncfs(file)?)
}

/// Drops the cached pages of a file that is on the disk.
pub(crate) fn release_pages(file: &File) {
    fadvise(file, 0, None, rustix::fs::Advice::DontNeed).ok();
}

/// A file in `folder` that vanishes with the process unless it is given a name.
pub(crate) fn create_unnamed(folder: &Path) -> Option<File> {
    static CAN_NAME: OnceBool = OnceBool::new();
    let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
    if !CAN_NAME.get_or_init(|| Path::new("/proc/self/fd").exists()) {
        return None;
    }
    open(folder, flags, Mode::from_raw_mode(0o666)).ok().map(File::from)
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

/// Reserves the file's blocks, where its file system can.
pub(crate) fn allocate(file: &File, size: u64) -> io::Result<()> {
    match fallocate(file, FallocateFlags::empty(), 0, size) {
        Err(errno @ (Errno::NOSPC | Errno::DQUOT | Errno::FBIG)) => Err(errno.into()),
        _ => Ok(()),
    }
}

/// Reserves blocks for the next `len` bytes of a stream, and leaves the file's length as it is. If
/// that fails, the writes will either work or say why not.
pub(crate) fn allocate_next(file: &File, len: u64) {
    if let Ok(start) = tell(file) {
        fallocate(file, FallocateFlags::KEEP_SIZE, start, len).ok();
    }
}

pub(crate) fn is_appended_to(file: &File) -> bool {
    fcntl_getfl(file).is_ok_and(|flags| flags.contains(OFlags::APPEND))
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
pub(crate) fn current_core() -> usize {
    sched_getcpu()
}

/// Moves the calling thread to the allowed core that is `steps` after `core`, and leaves it free to
/// move again.
pub(crate) fn move_to_core_after(core: usize, steps: usize) {
    let Ok(allowed) = sched_getaffinity(None) else { return };
    let cores = (0..CpuSet::MAX_CPU).map(|step| (core + step) % CpuSet::MAX_CPU);
    let mut chosen = CpuSet::new();
    chosen.set(cores.filter(|&core| allowed.is_set(core)).cycle().nth(steps).unwrap_or(0));
    if sched_setaffinity(None, &chosen).is_ok() {
        sched_setaffinity(None, &allowed).ok();
    }
}
