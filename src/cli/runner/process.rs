//! One run of a program: its files, its limits and its end.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tempfile::TempDir;

use super::{Failure, FailureKind, Runner, TestCase, program};
use crate::cli::os::Family;

/// How often a running program is checked on.
const PATIENCE: Duration = Duration::from_millis(10);
/// A folder that cannot take this much is full.
const LEAST_ROOM_BYTES: usize = 64 << 10;

/// What a program left behind. None of its processes is still alive.
pub(super) struct Run {
    /// The seconds that it took, if it ended well.
    pub(super) ending: Result<f64, Failure>,
    /// `None` if the answer belongs in a file, and there is no such file.
    pub(super) answer: Option<File>,
    pub(super) stderr: File,
}

impl Runner<'_> {
    pub(super) fn execute(
        &self,
        mut command: Command,
        case: &TestCase,
        most_bytes: u64,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let stdout = self.file_with(b"")?;
        let stderr = self.file_with(b"")?;
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let scratch = if self.convention.files {
            let scratch = self.folder_with(case).map_err(|error| self.cannot_write(&error))?;
            command.current_dir(&scratch).stdin(Stdio::null());
            Some(scratch)
        } else {
            command.stdin(self.file_with(case.input.as_bytes())?);
            None
        };

        let is_flooding = || {
            let entries = scratch.iter().flat_map(fs::read_dir).flatten().flatten();
            let files = entries.map(|entry| entry.metadata());
            let written = files.chain([stdout.metadata(), stderr.metadata()]).flatten();
            written.map(|file| file.len()).sum::<u64>() > most_bytes
        };
        let ending = self.watch(command, is_unwanted, &is_flooding)?;
        let answer = match &scratch {
            Some(scratch) => self.answer_in(scratch.path())?,
            None => Some(stdout),
        };
        Ok(Run { ending, answer, stderr })
    }

    /// Fails if the folder is full, for then a failure may be no fault of the program's.
    pub(super) fn check_room(&self) -> Result<()> {
        self.file_with(&vec![b' '; LEAST_ROOM_BYTES]).map(drop)
    }

    pub(super) fn cannot_write(&self, error: &io::Error) -> anyhow::Error {
        anyhow!("cannot write in {}: {}", self.folder.display(), error.kind())
    }

    /// A file with no name, to be read from its start.
    fn file_with(&self, bytes: &[u8]) -> Result<File> {
        let create = || {
            let mut file = tempfile::tempfile_in(self.folder)?;
            file.write_all(bytes)?;
            file.rewind()?;
            Ok(file)
        };
        create().map_err(|error| self.cannot_write(&error))
    }

    /// Has the input under each spelling that a program may ask for.
    fn folder_with(&self, case: &TestCase) -> io::Result<TempDir> {
        let scratch = TempDir::with_prefix_in("tromino-run-", self.folder)?;
        let name = self.file_name("in");
        for name in [name.to_lowercase(), name.to_uppercase(), name] {
            fs::write(scratch.path().join(name), &case.input)?;
        }
        Ok(scratch)
    }

    fn answer_in(&self, scratch: &Path) -> Result<Option<File>> {
        let is_answer = |entry: &fs::DirEntry| {
            entry.file_name().eq_ignore_ascii_case(self.file_name("out"))
                && entry.file_type().is_ok_and(|kind| kind.is_file())
        };
        let entry = fs::read_dir(scratch)?.flatten().find(is_answer);
        Ok(entry.map(|entry| File::open(entry.path())).transpose()?)
    }

    fn watch(
        &self,
        command: Command,
        is_unwanted: &dyn Fn() -> bool,
        is_flooding: &dyn Fn() -> bool,
    ) -> Result<Result<f64, Failure>> {
        let name = command.get_program().to_owned();
        let start = Instant::now();
        let family = Family::start(command).map_err(|error| program::cannot_run(&name, &error))?;
        let ended = thread::scope(|scope| -> Result<_> {
            let (end, ended) = channel();
            let wait = || family.wait().map(|()| start.elapsed().as_secs_f64());
            thread::Builder::new().spawn_scoped(scope, move || end.send(wait()))?;
            let stop = loop {
                let seconds = match ended.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) => None,
                    waited => Some(waited??),
                };
                if is_unwanted() || self.cancel.load(Ordering::Relaxed) {
                    break Err(tromino::Error::Cancelled.into());
                } else if is_flooding() {
                    let verdict = "wrong answer: it prints far too much";
                    break Ok(Err(Failure::new(FailureKind::TooMuchOutput, verdict)));
                } else if let Some(seconds) = seconds {
                    break Ok(Ok(seconds));
                } else if start.elapsed() > self.timeout {
                    let verdict = format!("timed out after {} s", self.timeout.as_secs_f64());
                    break Ok(Err(Failure::new(FailureKind::TimedOut, verdict)));
                }
            };
            family.kill();
            stop
        });
        let status = family.finish()?;
        Ok(match ended? {
            Ok(_) if !status.success() => {
                Err(Failure::new(FailureKind::Crashed, format!("crashed, with {status}")))
            }
            ending => ending,
        })
    }
}
