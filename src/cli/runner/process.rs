//! One run of a program: its files, its limits and its end.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::workplace::FolderCopy;
use super::{Failure, Outcome, Program, Runner, TestCase};
use crate::cli::os::Family;
use crate::cli::text;

/// How often a running program is checked on: soon at first, to catch a flood, and then less often.
const FIRST_PATIENCE: Duration = Duration::from_millis(1);
const PATIENCE: Duration = Duration::from_millis(10);
/// If more than this passes between two checks, we were suspended, and that time does not count.
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
/// A folder that cannot take this much is full.
const LEAST_ROOM_BYTES: usize = 64 << 10;
/// How much an outcome keeps of the answer, and of each end of stderr.
const KEPT_ANSWER_BYTES: u64 = 1 << 20;
const KEPT_STDERR_BYTES: u64 = 2000;

/// The most bytes that a run may write.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) answer: u64,
    /// All else that it prints.
    pub(super) logs: u64,
}

impl Runner<'_> {
    /// Also returns the whole answer, unless that belongs in a file and there is no such file.
    pub(super) fn execute(
        &self,
        program: &Program,
        prefix: &[OsString],
        case: &TestCase,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<(Outcome, Option<File>)> {
        let cannot_write = |error| self.cannot_write(&error);
        let copy = program.workplaces.as_ref().map(|all| all.take(self.folder));
        let copy = copy.transpose().map_err(cannot_write)?;
        let folder = copy.as_ref().map_or(Path::new("."), FolderCopy::path);
        let stdout = self.file_with(b"")?;
        let stderr = self.file_with(b"")?;
        let mut command = program.command(prefix, case, folder);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if self.convention.files {
            self.put_input_in(folder, case).map_err(cannot_write)?;
            command.stdin(Stdio::null());
        } else {
            command.stdin(self.file_with(case.input.as_bytes())?);
        }

        let answer_path = || self.files_in(folder, "out").next().filter(|path| path.is_file());
        let is_flooding = || {
            let len_of = |file: io::Result<Metadata>| file.map_or(0, |file| file.len());
            let (answer, logs) = match self.convention.files {
                true => (answer_path().map(fs::metadata), len_of(stdout.metadata())),
                false => (Some(stdout.metadata()), 0),
            };
            answer.map_or(0, len_of) > limits.answer
                || logs + len_of(stderr.metadata()) > limits.logs
        };
        let start = Instant::now();
        let family = Family::start(command).map_err(|error| program.cannot_run(&error))?;
        let mut outcome = self.watch(&Arc::new(family), start, is_unwanted, &is_flooding)?;
        let answer = match self.convention.files {
            true => answer_path().map(File::open).transpose()?,
            false => Some(stdout),
        };
        if let Some(answer) = &answer {
            outcome.answer = bytes_from(answer, 0, KEPT_ANSWER_BYTES)?;
            outcome.answer_len = answer.metadata()?.len();
        }
        let end = stderr.metadata()?.len().saturating_sub(KEPT_STDERR_BYTES);
        outcome.stderr_start = text::of_output(&bytes_from(&stderr, 0, KEPT_STDERR_BYTES)?);
        outcome.stderr_end = text::of_output(&bytes_from(&stderr, end, KEPT_STDERR_BYTES)?);
        if let (Some(all), Some(copy)) = (&program.workplaces, copy) {
            all.give_back(copy);
        }
        Ok((outcome, answer))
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

    /// Under each spelling that a program may ask for, in place of any earlier input and answer.
    fn put_input_in(&self, folder: &Path, case: &TestCase) -> io::Result<()> {
        for path in self.files_in(folder, "in").chain(self.files_in(folder, "out")) {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        let name = self.convention.file_name("in");
        for name in [name.to_lowercase(), name.to_uppercase(), name] {
            fs::write(folder.join(name), &case.input)?;
        }
        Ok(())
    }

    /// The dialect's file with that extension, in any case of letters.
    fn files_in(&self, folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
        let name = self.convention.file_name(extension);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(move |it| it.file_name().eq_ignore_ascii_case(&name)).map(|it| it.path())
    }

    fn watch(
        &self,
        family: &Arc<Family>,
        start: Instant,
        is_unwanted: &dyn Fn() -> bool,
        is_flooding: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let mut wait = || -> Result<()> {
            let (end, ended) = channel();
            let waited_for = Arc::clone(family);
            // Nothing joins this thread, since a program that cannot be killed may never end.
            thread::Builder::new().spawn(move || {
                end.send(waited_for.wait().map(|()| start.elapsed().as_secs_f64()))
            })?;
            let mut waited = Duration::ZERO;
            let mut last_check = start;
            while outcome.failure.is_none() {
                let seconds = match ended.recv_timeout(waited.clamp(FIRST_PATIENCE, PATIENCE)) {
                    Err(RecvTimeoutError::Timeout) => None,
                    outcome => Some(outcome??),
                };
                waited += last_check.elapsed().min(LONGEST_PAUSE);
                last_check = Instant::now();
                if is_unwanted() || self.cancel.load(Ordering::Relaxed) {
                    return Err(tromino::Error::Cancelled.into());
                } else if is_flooding() {
                    outcome.fail(Failure::TooMuchOutput, "wrong answer: it prints far too much");
                } else if let Some(seconds) = seconds {
                    outcome.seconds = seconds;
                    break;
                } else if waited > self.timeout {
                    let seconds = self.timeout.as_secs_f64();
                    outcome.fail(Failure::TimedOut, format_args!("timed out after {seconds} s"));
                }
            }
            Ok(())
        };
        let waited = wait();
        let status = family.finish()?;
        if let Some(status) = status.filter(|it| !it.success() && outcome.failure.is_none()) {
            outcome.fail(Failure::Crashed, format_args!("crashed, with {status}"));
        }
        waited.map(|()| outcome)
    }
}

fn bytes_from(mut file: &File, start: u64, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
