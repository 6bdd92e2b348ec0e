//! Someone else's program, and all that it starts.
//!
//! It gets a process group of its own. On Linux, what leaves the group is not lost either: this
//! process adopts every orphan, and so can find it. And the group ends with this process, even if
//! that is killed.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

pub struct Family {
    pid: Pid,
    child: Mutex<Child>,
    _lifeline: Lifeline,
}

/// The programs that are running. Holding the lock keeps a new one from being taken for an orphan.
fn running() -> MutexGuard<'static, Vec<Pid>> {
    static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The process groups from before the first program: our own, and those of any children that a
/// shell left us, such as the `tee` of `> >(tee log)`. Nothing in them is ours to kill.
static SPARED_GROUPS: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    let theirs = children().into_iter().filter_map(|child| process::getpgid(Some(child)).ok());
    theirs.chain([process::getpgrp()]).collect()
});

fn prepare_to_be_a_parent() {
    // While SIGCHLD is ignored, the system discards a child's status. Any handler undoes that.
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default()).ok();
    LazyLock::force(&SPARED_GROUPS);
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid())).ok();
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(prepare_to_be_a_parent);
        let mut running = running();
        let (child, _lifeline) = spawn_with_lifeline(command.process_group(0))?;
        let pid = Pid::from_child(&child);
        running.push(pid);
        Ok(Self { pid, child: Mutex::new(child), _lifeline })
    }

    /// Returns as soon as the program ends. It is not reaped, so its number cannot be reused.
    pub fn wait(&self) -> io::Result<()> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        retry_on_intr(|| process::waitid(WaitId::Pid(self.pid), options))?;
        Ok(())
    }

    /// Kills what is left, and returns how the program ended. `None` if it may not be killed, as
    /// when it runs as another user.
    pub fn finish(&self) -> io::Result<Option<ExitStatus>> {
        process::kill_process_group(self.pid, Signal::KILL).ok();
        if process::kill_process(self.pid, Signal::KILL).is_ok() {
            self.wait()?;
        }
        let mut running = running();
        running.retain(|&pid| pid != self.pid);
        let status = self.child.lock().unwrap_or_else(PoisonError::into_inner).try_wait()?;
        kill_orphans(&running);
        Ok(status)
    }
}

type Lifeline = Option<io::PipeWriter>;

/// The program inherits a pipe whose other end only we hold. However that end is closed, Linux then
/// signals the whole group. A parent-death signal would reach only the child.
#[cfg(target_os = "linux")]
fn spawn_with_lifeline(command: &mut Command) -> io::Result<(Child, Lifeline)> {
    use std::os::fd::AsRawFd;

    /// Chooses the signal. The usual one is SIGIO, which Go's runtime ignores.
    const F_SETSIG: libc::c_int = 10;

    let (theirs, ours) = io::pipe()?;
    rustix::io::fcntl_setfd(&theirs, rustix::io::FdFlags::empty())?;
    let child = command.spawn()?;
    let group = -Pid::from_child(&child).as_raw_nonzero().get();
    // SAFETY: the descriptor is open, and the calls take only an integer.
    unsafe {
        libc::fcntl(theirs.as_raw_fd(), libc::F_SETOWN, group);
        libc::fcntl(theirs.as_raw_fd(), F_SETSIG, libc::SIGKILL);
        libc::fcntl(theirs.as_raw_fd(), libc::F_SETFL, libc::O_ASYNC);
    }
    Ok((child, Some(ours)))
}

#[cfg(not(target_os = "linux"))]
fn spawn_with_lifeline(command: &mut Command) -> io::Result<(Child, Lifeline)> {
    Ok((command.spawn()?, None))
}

/// Each one's own children are adopted in turn as it dies.
fn kill_orphans(running: &[Pid]) {
    let is_orphan = |pid: &Pid| {
        let is_abandoned = |group| !running.contains(&group) && !SPARED_GROUPS.contains(&group);
        !running.contains(pid) && process::getpgid(Some(*pid)).is_ok_and(is_abandoned)
    };
    loop {
        let mut orphans = children();
        orphans.retain(|pid| is_orphan(pid) && process::kill_process(*pid, Signal::KILL).is_ok());
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans {
            retry_on_intr(|| process::waitpid(Some(orphan), WaitOptions::empty())).ok();
        }
    }
}

/// None where there is no `/proc`.
fn children() -> Vec<Pid> {
    let child = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // Asking after a process that is no child of ours fails, and is quicker than any file.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        process::waitid(WaitId::Pid(pid), options).ok().map(|_| pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
