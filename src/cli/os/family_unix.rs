//! Someone else's program, and all that it starts.
//!
//! It gets a process group of its own. On Linux, what leaves the group is not lost either: this
//! process adopts every orphan, and so can find it.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

pub struct Family(Child);

/// The programs that are running. Holding the lock keeps a new one from being taken for an orphan.
fn running() -> MutexGuard<'static, Vec<Pid>> {
    static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid())).ok();
        let mut running = running();
        let family = Self(command.process_group(0).spawn()?);
        running.push(family.pid());
        Ok(family)
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    /// Returns as soon as the program ends. It is not reaped, so its number cannot be reused.
    pub fn wait(&self) -> io::Result<()> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        retry_on_intr(|| process::waitid(WaitId::Pid(self.pid()), options))?;
        Ok(())
    }

    pub fn kill(&self) {
        process::kill_process_group(self.pid(), Signal::KILL).ok();
        process::kill_process(self.pid(), Signal::KILL).ok();
    }

    /// Kills what is left. Returns how the program ended, and the most bytes that it had resident.
    pub fn finish(self) -> io::Result<(ExitStatus, Option<u64>)> {
        self.kill();
        self.wait()?;
        let mut running = running();
        running.retain(|&pid| pid != self.pid());
        let mut status = 0;
        let mut usage = MaybeUninit::<libc::rusage>::zeroed();
        // SAFETY: both pointers are to live values of the right types, and `usage` is valid as
        // zeros.
        let (reaped, usage) = unsafe {
            let reaped =
                libc::wait4(self.0.id() as libc::pid_t, &mut status, 0, usage.as_mut_ptr());
            (reaped, usage.assume_init())
        };
        if reaped < 0 {
            return Err(io::Error::last_os_error());
        }
        kill_orphans(&running);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok((ExitStatus::from_raw(status), Some(usage.ru_maxrss as u64 * unit)))
    }
}

/// Each one's own children are adopted in turn as it dies.
fn kill_orphans(running: &[Pid]) {
    let is_orphan = |pid: &Pid| {
        !running.contains(pid)
            && process::getpgid(Some(*pid)).is_ok_and(|group| !running.contains(&group))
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
