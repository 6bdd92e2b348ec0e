//! The same calls as on Unix, from the standard library alone.

use std::ffi::c_int;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

pub fn ending_signals() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

pub fn survive_the_file_size_limit() {}

pub fn is_terminal_device(path: &Path) -> bool {
    cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("CON")
}

pub fn processor_name() -> Option<String> {
    std::env::var("PROCESSOR_IDENTIFIER").ok()
}

/// A program and, as far as can be told, all that it starts.
pub struct Family(Mutex<Child>);

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self(Mutex::new(command.spawn()?)))
    }

    fn child(&self) -> MutexGuard<'_, Child> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait(&self) -> io::Result<()> {
        while self.child().try_wait()?.is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    pub fn kill(&self) {
        let mut child = self.child();
        let mut whole_tree = Command::new("taskkill");
        whole_tree.args(["/F", "/T", "/PID", &child.id().to_string()]);
        whole_tree.stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
        child.kill().ok();
    }

    /// How the program ended. Its memory is not known here.
    pub fn finish(self) -> io::Result<(ExitStatus, Option<u64>)> {
        Ok((self.child().wait()?, None))
    }
}

/// As on Unix, but a backslash is part of a path.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    shlex::split(&line.replace('\\', r"\\"))
}
