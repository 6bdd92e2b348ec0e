//! Running someone's solver on a case as a judge would, for `test` and `bench`.
//!
//! A [`Convention`] turns a board into a [`TestCase`]. `process` runs a [`Program`] on that in a
//! `workplace`, and `verdict` judges what it wrote. `detect` finds the convention of a program by
//! trying it out.

mod case;
mod convention;
mod detect;
mod failure;
pub mod memory;
mod process;
mod program;
mod template;
mod verdict;
mod workplace;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail};
pub use case::TestCase;
pub use convention::Convention;
pub use detect::Detection;
pub use failure::{Failure, FailureKind};
pub use program::Program;
use tromino::explain::Sample;
use tromino::{Cell, Options};

use super::text;

/// A program that writes this many times our answer, and a little more, is in a loop.
const MAX_OUTPUT_RATIO: u64 = 16;
const SPARE_OUTPUT_BYTES: u64 = 64 << 20;
/// An answer that is searched or compared is held in memory.
const MAX_HELD_BYTES: u64 = 64 << 20;
/// How much a failure keeps of the answer, and of each end of stderr.
const KEPT_ANSWER_BYTES: u64 = 1 << 20;
const KEPT_STDERR_BYTES: u64 = 2000;
/// A trial is of a small board, and a program that waits for more input may prompt for ever.
const MAX_TRIAL_BYTES: u64 = 256 << 10;

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub convention: &'a Convention,
    /// Where scratch files go.
    pub folder: &'a Path,
    pub timeout: Duration,
    pub is_exact: bool,
    /// For checking the answer.
    pub options: &'a Options,
    /// Once this is set, a running program is killed, and the error is
    /// [`tromino::Error::Cancelled`].
    pub cancel: &'a AtomicBool,
}

/// A run whose answer was right.
pub struct Success {
    pub seconds: f64,
    pub answer_bytes: u64,
}

/// A run on a small board that is looked at, and not judged.
pub struct Trial {
    /// The seconds that it took, or how it ended badly.
    pub ending: Result<f64, FailureKind>,
    pub answer: Vec<u8>,
    /// The last board in the answer, right or wrong.
    pub board: Option<Sample>,
    stderr_end: String,
}

impl Trial {
    fn hole_of_a_tiling(&self) -> Option<Cell> {
        let board = self.board.as_ref().filter(|board| board.fault().is_none())?;
        let (hole, cols) = (board.hole()?, board.size().cols());
        // Read as colours, a board that still lacks a tile is a tiling too.
        let cells = (0..board.size().rows() * cols).map(|at| Cell::new(at / cols, at % cols));
        let alike = cells.filter(|&cell| board.label(cell) == board.label(hole));
        (alike.count() == 1).then_some(hole)
    }
}

impl Runner<'_> {
    /// The answer is checked outside the time. If `is_unwanted` comes to hold, the run is cancelled.
    pub fn run(
        &self,
        program: &Program,
        case: &TestCase,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Result<Success, Box<Failure>>> {
        let run = self.execute(program, &[], case, most_bytes_for(case)?, is_unwanted)?;
        let mut failure = match (run.ending, &run.answer) {
            (Ok(seconds), Some(answer)) => match self.judge(case, &mut &*answer)? {
                Some(failure) => failure,
                None => return Ok(Ok(Success { seconds, answer_bytes: answer.metadata()?.len() })),
            },
            (Ok(_), None) => {
                let verdict = format!("it wrote no file {}", self.file_name("out"));
                Failure::new(FailureKind::WrongAnswer, verdict)
            }
            (Err(failure), _) => failure,
        };
        if failure.kind != FailureKind::TooMuchOutput {
            self.check_room()?;
        }
        if let Some(answer) = &run.answer {
            failure.answer = bytes_from(answer, 0, KEPT_ANSWER_BYTES)?;
        }
        failure.stderr_start = text::of_output(&bytes_from(&run.stderr, 0, KEPT_STDERR_BYTES)?);
        failure.stderr_end = end_of(&run.stderr)?;
        Ok(Err(Box::new(self.look_closer(case, failure))))
    }

    pub fn try_out(&self, program: &Program, case: &TestCase) -> Result<Trial> {
        let run = self.execute(program, &[], case, MAX_TRIAL_BYTES, &|| false)?;
        let ending = run.ending.map_err(|failure| failure.kind);
        let answer = match &run.answer {
            Some(answer) => bytes_from(answer, 0, MAX_TRIAL_BYTES)?,
            None => Vec::new(),
        };
        let board = match ending {
            Err(FailureKind::TooMuchOutput) => None,
            _ => Sample::read_loose(&answer[..]).ok(),
        };
        Ok(Trial { ending, answer, board, stderr_end: end_of(&run.stderr)? })
    }

    /// Fails for a case that could get no verdict, before any program is run.
    pub fn check_limits(&self, case: &TestCase) -> Result<()> {
        if self.is_exact && case.is_hole_open {
            bail!("--exact needs a hole: add {{row}} and {{col}} to the template");
        }
        if (self.convention.loose || self.is_exact) && case.answer_len()? > MAX_HELD_BYTES {
            bail!(
                "--loose and --exact take answers of up to 64 MiB, and that of a {} board is larger",
                case.size
            );
        }
        Ok(())
    }

    /// A shell command that runs `program` on `case`.
    pub fn repeat_command(&self, program: &Program, case: &TestCase) -> String {
        let mut command = program.for_a_shell();
        for argument in &case.arguments {
            command = format!("{command} {}", text::for_a_shell(argument));
        }
        let format = case.input.replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n");
        let input = format!("printf {}", text::for_a_shell(&format));
        if self.convention.files {
            let name = self.file_name("in");
            format!("{input} | tee {name} > {} && {command}", name.to_lowercase())
        } else {
            format!("{input} | {command}")
        }
    }

    fn file_name(&self, extension: &str) -> String {
        let name = self.convention.dialect.as_ref().map_or("textbook", |dialect| dialect.name());
        format!("{}.{extension}", text::capitalized(name))
    }
}

fn most_bytes_for(case: &TestCase) -> Result<u64> {
    Ok(case.answer_len()?.saturating_mul(MAX_OUTPUT_RATIO) + SPARE_OUTPUT_BYTES)
}

fn end_of(stderr: &File) -> Result<String> {
    let start = stderr.metadata()?.len().saturating_sub(KEPT_STDERR_BYTES);
    Ok(text::of_output(&bytes_from(stderr, start, KEPT_STDERR_BYTES)?))
}

fn bytes_from(mut file: &File, start: u64, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
