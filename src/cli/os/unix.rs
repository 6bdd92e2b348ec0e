//! What the command, and not the library, needs of Unix.

#![allow(unsafe_code)]

#[path = "family_unix.rs"]
mod family;
#[cfg_attr(target_os = "linux", path = "watch_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "watch_portable.rs")]
mod watch;

use std::ffi::c_int;
use std::fs::{Metadata, OpenOptions, Permissions};
use std::io::{self, IsTerminal};
use std::mem::MaybeUninit;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use signal_hook::consts::{
    SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
};
use tempfile::TempDir;

pub use family::Family;
pub use tromino::escaping::for_a_posix_shell as quote;
pub use watch::Watch;

// With the unwinder linked in, a start has one shared library fewer to load.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

/// Only the progress bar would call the C maths library, and loading that takes 3% of the time of a
/// 1024x1024 file. So it gets this instead, and the rest of the command uses the crate `libm` too.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
// SAFETY: this has the signature and the meaning of the C function whose name it takes.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// The signals that ask a process to end, less those that its parent told it to ignore, as `nohup`
/// and a script's `&` do.
pub fn ending_signals() -> Vec<c_int> {
    let is_ignored = |signal| {
        let mut action = MaybeUninit::<libc::sigaction>::zeroed();
        // SAFETY: with no new action the call only writes `action`, which is valid even as zeros.
        let action = unsafe {
            libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
            action.assume_init()
        };
        action.sa_sigaction == libc::SIG_IGN
    };
    // Schedulers end a job with the last four too.
    let signals = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    signals.into_iter().filter(|&signal| !is_ignored(signal)).collect()
}

/// Makes a write past `ulimit -f` fail with an error, where it would kill the process.
pub fn survive_the_file_size_limit() {
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default()).ok();
}

pub fn is_terminal_device(path: &Path) -> bool {
    // Opening a FIFO just to ask would end its reader's input, so only these names are tried.
    let is_named_like_one = |path: &Path| {
        path.starts_with("/dev/pts") || path.to_string_lossy().starts_with("/dev/tty")
    };
    path.metadata().is_ok_and(|found| !found.is_file())
        && path.canonicalize().is_ok_and(|path| is_named_like_one(&path))
        && OpenOptions::new().write(true).open(path).is_ok_and(|device| device.is_terminal())
}

pub fn processor_name() -> Option<String> {
    if cfg!(target_os = "macos") {
        let mut sysctl = Command::new("/usr/sbin/sysctl");
        return String::from_utf8(
            sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?.stdout,
        )
        .ok();
    }
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.to_owned())
}

/// Runs the command, which must be this process's only child, for the most bytes that it has
/// resident.
pub fn peak_bytes_of(command: &mut Command) -> Option<u64> {
    // SAFETY: the hook does nothing. Having one makes `Command` fork, where it would otherwise lend
    // the child all of this process's memory, which the system would count.
    unsafe { command.pre_exec(|| Ok(())) };
    command.status().ok()?;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Some(usage_of(libc::RUSAGE_CHILDREN).ru_maxrss as u64 * unit)
}

fn usage_of(who: c_int) -> libc::rusage {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the call only writes `usage`, which is valid even as zeros.
    unsafe {
        libc::getrusage(who, usage.as_mut_ptr());
        usage.assume_init()
    }
}

/// The processor time of all this process's threads so far.
pub fn own_cpu_seconds() -> Option<f64> {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Some(time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9)
}

/// The processor time of the programs that have been run to their end.
pub fn childrens_cpu_seconds() -> Option<f64> {
    let usage = usage_of(libc::RUSAGE_CHILDREN);
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 * 1e-6;
    Some(seconds(usage.ru_utime) + seconds(usage.ru_stime))
}

pub fn kernel_release() -> Option<String> {
    Some(rustix::system::uname().release().to_string_lossy().into_owned())
}

pub fn load_average() -> Option<f64> {
    let mut load = 0.0;
    // SAFETY: the call writes at most the one number that it is asked for.
    (unsafe { libc::getloadavg(&raw mut load, 1) } == 1).then_some(load)
}

/// Such as `ext4`. `None` where there is no `/proc`.
pub fn file_system_of(folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let mounts = std::fs::read_to_string("/proc/self/mounts").ok()?;
    let holders = mounts.lines().filter_map(|line| {
        let mut fields = line.split(' ').skip(1);
        let place = fields.next()?.replace(r"\040", " ");
        folder.starts_with(&place).then_some((place.len(), fields.next()?))
    });
    // Of mounts in one place, the last hides the others.
    holders.max_by_key(|&(depth, _)| depth).map(|(_, kind)| kind.to_owned())
}

/// The most that the stack of a program that is started from here may take.
pub fn stack_bytes() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Stack).current
}

/// The words of a command line, as a shell would part them.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

pub fn is_program(file: &Metadata) -> bool {
    file.is_file() && file.mode() & 0o111 != 0
}

/// False where the folder is mounted `noexec`.
pub fn can_run_programs_in(folder: &Path) -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(mount) = rustix::fs::statvfs(folder) {
        return !mount.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC);
    }
    let _ = folder;
    true
}

/// A new folder in `parent`, which nobody else can enter from its first moment.
pub fn private_folder(prefix: &str, parent: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(prefix).permissions(private()).tempdir_in(parent)
}

/// Gives the owner every right to a folder, and others none.
pub fn make_private(folder: &Path) -> io::Result<()> {
    std::fs::set_permissions(folder, private())
}

fn private() -> Permissions {
    Permissions::from_mode(0o700)
}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// It changes when a file does.
pub type Stamp = [i64; 7];

/// The time of the last change tells of a write even if the program put the file's own time back.
pub fn stamp(file: &Metadata) -> Stamp {
    let [len, inode, mode] = [file.len(), file.ino(), file.mode().into()].map(|it| it as i64);
    [len, inode, mode, file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()]
}

/// The shell has done this already.
pub fn expand_wildcards<T>(names: Vec<T>) -> Vec<T> {
    names
}
