//! What Linux offers to write faster and fail more cleanly.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::LazyLock;

use memmap2::{Advice, MmapMut};
use rustix::fs::{
    AtFlags, CWD, FallocateFlags, Mode, OFlags, StatxAttributes, StatxFlags, fadvise, fallocate,
    fstatfs, linkat, open, statfs, statx, syncfs,
};
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::Volume;
pub(crate) use super::writeback_linux::{finish_writeback, start_writeback};

const EXT4_MAGIC: u32 = 0xEF53;
const TMPFS_MAGIC: u32 = 0x0102_1994;
const NFS_MAGIC: u32 = 0x6969;
/// btrfs, ZFS and bcachefs. They write to new blocks anyway, and on btrfs a file that was allocated
/// ahead is not compressed.
const COPY_ON_WRITE_MAGICS: [u32; 3] = [0x9123_683E, 0x2FC1_2FC1, 0xCA45_1A4E];
const HUGE_PAGE: usize = 2 << 20;

pub(super) fn identify(folder: &Path, volume: &mut Volume) {
    let Ok(magic) = statfs(folder).map(|stat| stat.f_type as u32) else { return };
    volume.maps_quickly = magic == EXT4_MAGIC;
    // In memory, allocating ahead would only touch every page twice.
    volume.allocates_ahead = magic != TMPFS_MAGIC && !COPY_ON_WRITE_MAGICS.contains(&magic);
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
    let is_on_nfs = fstatfs(file).is_ok_and(|stat| stat.f_type as u32 == NFS_MAGIC);
    if is_on_nfs { file.sync_data() } else { Ok(()) }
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

/// The machine's memory, or the container's if that is less.
pub(crate) fn memory_size() -> Option<u64> {
    let info = rustix::system::sysinfo();
    let machine = (info.totalram as usize as u64).saturating_mul(info.mem_unit.into());
    let limit = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
    Some(limit.and_then(|limit| limit.trim().parse().ok()).unwrap_or(machine).min(machine))
}

/// How many threads can work within `ulimit -v` and `ulimit -d`. A thread that starts and then
/// cannot allocate would abort the process.
pub(crate) fn threads_that_fit() -> usize {
    /// A limit, its field in `statm`, and what a thread may take of it. glibc maps 128 MiB to set
    /// up each thread's heap; a stack and buffers come on top.
    const LIMITS: [(Resource, usize, u64); 2] =
        [(Resource::As, 0, 160 << 20), (Resource::Data, 5, 32 << 20)];
    let in_use = |field| {
        let statm = std::fs::read_to_string("/proc/self/statm").ok()?;
        let pages: u64 = statm.split(' ').nth(field)?.parse().ok()?;
        Some(pages * rustix::param::page_size() as u64)
    };
    let fitting = LIMITS.into_iter().filter_map(|(resource, field, each)| {
        Some(getrlimit(resource).current?.saturating_sub(in_use(field).unwrap_or(0)) / each)
    });
    fitting.min().map_or(usize::MAX, |threads| threads as usize)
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
