//! The same calls as on Unix, for Windows and any other system.

#[path = "watch_portable.rs"]
mod watch;

use std::ffi::c_int;
use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use process_wrap::std::{ChildWrapper, CommandWrap};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

pub use watch::Watch;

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

pub fn peak_bytes_of(_: &mut Command) -> Option<u64> {
    None
}

pub fn own_cpu_seconds() -> Option<f64> {
    None
}

pub fn childrens_cpu_seconds() -> Option<f64> {
    None
}

pub fn kernel_release() -> Option<String> {
    None
}

pub fn load_average() -> Option<f64> {
    None
}

pub fn file_system_of(_: &Path) -> Option<String> {
    None
}

pub fn stack_bytes() -> Option<u64> {
    None
}

/// A program and, on Windows, the job object that holds all that it starts.
pub struct Family(Mutex<Box<dyn ChildWrapper>>);

impl Family {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self(Mutex::new(command.spawn()?)))
    }

    fn job(&self) -> MutexGuard<'_, Box<dyn ChildWrapper>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns as soon as the program ends, whatever else is left in its job.
    pub fn wait(&self) -> io::Result<()> {
        while self.job().inner_mut().try_wait()?.is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    /// Kills what is left, and returns how the program ended. `None` if it may not be killed.
    pub fn finish(&self) -> io::Result<Option<ExitStatus>> {
        if self.job().start_kill().is_ok() {
            self.wait()?;
        }
        self.job().inner_mut().try_wait()
    }
}

pub fn is_program(file: &Metadata) -> bool {
    file.is_file()
}

pub fn can_run_programs_in(_: &Path) -> bool {
    true
}

/// On Windows the temporary folder is the user's own already.
pub fn private_folder(prefix: &str, parent: &Path) -> io::Result<TempDir> {
    TempDir::with_prefix_in(prefix, parent)
}

pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Windows lets few users make links, and the others get none.
pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(windows)]
    if target.is_file() {
        std::os::windows::fs::symlink_file(target, link).ok();
    } else {
        std::os::windows::fs::symlink_dir(target, link).ok();
    }
    Ok(())
}

/// It changes when a file does.
pub type Stamp = (u64, Option<SystemTime>, bool);

pub fn stamp(file: &Metadata) -> Stamp {
    (file.len(), file.modified().ok(), file.permissions().readonly())
}

/// Windows' shells leave `*` and `?` to the program. A name that matches nothing stays as it is.
///
/// Only lists of files are expanded, since `*` is also a usual mark for the hole.
pub fn expand_wildcards<T: AsRef<Path> + From<String>>(names: Vec<T>) -> Vec<T> {
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let expand = |name: T| {
        let pattern = name.as_ref().to_str().filter(|name| name.contains(['*', '?']));
        // To Windows, a bracket is just part of a name.
        let paths = pattern.and_then(|it| glob::glob_with(&it.replace('[', "[[]"), options).ok());
        let paths = paths.into_iter().flatten().flatten();
        let found: Vec<T> = paths.map(|path| path.to_string_lossy().into_owned().into()).collect();
        if found.is_empty() { vec![name] } else { found }
    };
    names.into_iter().flat_map(expand).collect()
}

/// `text` as one word for `cmd`, which knows only double quotes.
pub fn quote(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || r"-_./\:".contains(c));
    if is_plain && !text.is_empty() {
        text.to_owned()
    } else {
        format!("\"{}\"", text.replace('"', "\"\""))
    }
}

/// As on Unix, but a backslash is part of a path, and so is an apostrophe inside a word.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for c in line.chars() {
        match open_quote {
            Some(quote) if c == quote => open_quote = None,
            None if c.is_whitespace() => words.extend(word.take()),
            None if c == '"' || (c == '\'' && word.is_none()) => {
                open_quote = Some(c);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_keeps_its_backslashes_and_apostrophes() {
        let words = super::split_command(r#"C:\O'Neil\a.exe "it's here" 'b c'"#);
        assert_eq!(words.unwrap(), [r"C:\O'Neil\a.exe", "it's here", "b c"]);
        assert_eq!(super::split_command("a \"b"), None);
    }
}
