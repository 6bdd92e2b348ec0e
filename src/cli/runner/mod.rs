//! Running someone's solver on a case as a judge would, for `test` and `bench`.

mod case;
mod failure;
mod program;
mod verdict;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
pub use case::TestCase;
pub use failure::{Failure, FailureKind};
pub use program::Program;
use tempfile::TempDir;
use tromino::Options;
use tromino::judge::Dialect;

use super::os::Family;
use super::text;

/// How often a running program is checked on.
const PATIENCE: Duration = Duration::from_millis(10);
/// A program that writes this many times our answer, and a little more, is in a loop.
const MAX_OUTPUT_RATIO: u64 = 16;
const SPARE_OUTPUT_BYTES: u64 = 64 << 20;
/// How much of either stream a failure keeps.
const SHOWN_BYTES: u64 = 2000;

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub dialect: &'a Dialect,
    /// Where scratch files go.
    pub folder: &'a Path,
    pub timeout: Duration,
    /// Whether the input and the answer are in the statement's files.
    pub uses_files: bool,
    pub is_loose: bool,
    pub is_exact: bool,
    /// For checking the answer.
    pub options: &'a Options,
}

/// A run whose answer was right.
pub struct Success {
    pub seconds: f64,
    pub answer_bytes: u64,
    pub peak_bytes: Option<u64>,
}

impl Runner<'_> {
    /// The answer is checked outside the time. If `is_unwanted` comes to hold, the program is
    /// killed, and the error is [`tromino::Error::Cancelled`].
    pub fn run(
        &self,
        program: &Program,
        case: &TestCase,
        is_unwanted: impl Fn() -> bool,
    ) -> Result<Result<Success, Box<Failure>>> {
        let unnamed = || {
            let file = tempfile::tempfile_in(self.folder);
            file.map_err(|error| {
                anyhow!("cannot write in {}: {}", self.folder.display(), error.kind())
            })
        };
        let mut stdin = unnamed()?;
        let stdout = unnamed()?;
        let stderr = unnamed()?;
        let scratch = self.uses_files.then(|| self.folder_with(case)).transpose()?;
        let mut command = program.command(self.uses_files);
        if let Some(scratch) = &scratch {
            command.current_dir(scratch).stdin(Stdio::null());
        } else {
            stdin.write_all(case.input.as_bytes())?;
            stdin.rewind()?;
            command.stdin(stdin);
        }
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let written = || {
            let files = scratch
                .iter()
                .flat_map(fs::read_dir)
                .flatten()
                .flatten()
                .map(|entry| entry.metadata());
            files
                .chain([stdout.metadata(), stderr.metadata()])
                .flatten()
                .map(|found| found.len())
                .sum::<u64>()
        };
        let most_bytes = case.answer_len.saturating_mul(MAX_OUTPUT_RATIO) + SPARE_OUTPUT_BYTES;
        let ending = self.watch(&mut command, is_unwanted, || written() > most_bytes)?;
        let answer = match &scratch {
            Some(scratch) => self.answer_in(scratch.path())?,
            None => Some(stdout),
        };
        let failure = match (ending, &answer) {
            (Ok((seconds, peak_bytes)), Some(answer)) => match self.judge(case, answer)? {
                None => {
                    return Ok(Ok(Success {
                        seconds,
                        answer_bytes: answer.metadata()?.len(),
                        peak_bytes,
                    }));
                }
                Some(failure) => failure,
            },
            (Ok(_), None) => Failure::new(
                FailureKind::WrongAnswer,
                format!("it wrote no file {}", self.file_name("out")),
            ),
            (Err(failure), _) => failure,
        };
        let output =
            answer.as_ref().map(|answer| text_from(answer, 0)).transpose()?.unwrap_or_default();
        let stderr = text_from(&stderr, stderr.metadata()?.len().saturating_sub(SHOWN_BYTES))?;
        Ok(Err(Box::new(Failure { output, stderr, ..failure })))
    }

    /// Fails for a case that could get no verdict, before any program is run.
    pub fn check_limits(&self, case: &TestCase) -> Result<()> {
        if (self.is_loose || self.is_exact) && case.answer_len > TestCase::MAX_HELD_BYTES {
            bail!(
                "--loose and --exact take answers of up to 64 MiB, and that of a {} board is larger",
                case.size
            );
        }
        Ok(())
    }

    /// A shell command that runs `program` on `case`.
    pub fn repeat_command(&self, program: &Program, case: &TestCase) -> String {
        let input = format!("printf '{}'", case.input.replace('\n', r"\n"));
        if self.uses_files {
            format!(
                "{input} | tee {} > {} && {program}",
                self.file_name("in"),
                self.file_name("in").to_lowercase()
            )
        } else {
            format!("{input} | {program}")
        }
    }

    fn file_name(&self, extension: &str) -> String {
        format!("{}.{extension}", text::capitalized(self.dialect.name()))
    }

    /// Has the input under each spelling that a program may ask for.
    fn folder_with(&self, case: &TestCase) -> Result<TempDir> {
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

    /// The seconds and the peak memory of a run that ends well. No process of it is left.
    fn watch(
        &self,
        command: &mut Command,
        is_unwanted: impl Fn() -> bool,
        is_flooding: impl Fn() -> bool,
    ) -> Result<Result<(f64, Option<u64>), Failure>> {
        let start = Instant::now();
        let family = Family::start(command).map_err(|error| {
            anyhow!(
                "cannot run {}: {error}",
                text::printable(&command.get_program().to_string_lossy())
            )
        })?;
        let ended = thread::scope(|scope| -> Result<_> {
            let (end, ended) = channel();
            let wait = || family.wait().map(|()| start.elapsed().as_secs_f64());
            thread::Builder::new().spawn_scoped(scope, move || end.send(wait()))?;
            let stop = loop {
                let seconds = match ended.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Timeout) => None,
                    waited => Some(waited??),
                };
                if is_unwanted() {
                    break Err(tromino::Error::Cancelled.into());
                } else if is_flooding() {
                    break Ok(Err(Failure::new(
                        FailureKind::TooMuchOutput,
                        "wrong answer: it prints far too much",
                    )));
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
        let (status, peak_bytes) = family.finish()?;
        Ok(match ended? {
            Ok(seconds) if status.success() => Ok((seconds, peak_bytes)),
            Ok(_) => Err(Failure::new(FailureKind::Crashed, format!("crashed, with {status}"))),
            Err(failure) => Err(failure),
        })
    }
}

fn text_from(mut file: &File, start: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(SHOWN_BYTES).read_to_end(&mut bytes)?;
    Ok(text::printable(&String::from_utf8_lossy(&bytes).replace("\r\n", "\n")))
}
