//! Running someone's solver on a case as a judge would, for `test` and `bench`.
//!
//! A [`Convention`] turns a board into a [`TestCase`]. `process` runs a [`Program`] on that in a
//! `workplace`, and `verdict` judges what it wrote. `detect` finds the convention of a program by
//! trying it out.

mod case;
mod convention;
mod detect;
pub mod memory;
mod outcome;
mod process;
mod program;
mod template;
mod verdict;
mod workplace;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail};
pub use case::TestCase;
pub use convention::Convention;
pub use detect::{Detection, Origin};
pub use outcome::{Failure, Outcome};
pub use program::Program;
use tromino::Options;
use tromino::explain::Sample;

use super::text;

/// A program that writes this many times our answer, and a little more, is in a loop.
const MAX_OUTPUT_RATIO: u64 = 16;
const SPARE_OUTPUT_BYTES: u64 = 64 << 20;
/// An answer that is searched or compared is held in memory.
const MAX_HELD_BYTES: u64 = 64 << 20;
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

impl Runner<'_> {
    /// The answer is checked outside the time. If `is_unwanted` comes to hold, the run is cancelled.
    pub fn run(
        &self,
        program: &Program,
        case: &TestCase,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        let (mut outcome, answer) =
            self.execute(program, &[], case, most_bytes_for(case)?, is_unwanted)?;
        match (outcome.failure, &answer) {
            (None, Some(answer)) => self.judge(case, answer, &mut outcome)?,
            (None, None) => {
                let verdict = format!("it wrote no file {}", self.file_name("out"));
                outcome.fail(Failure::WrongAnswer, verdict);
            }
            _ => {}
        }
        // The answer is still open, so it takes up as much room as it did while the program ran.
        if outcome.failure.is_some_and(|failure| failure != Failure::TooMuchOutput) {
            self.check_room()?;
        }
        if outcome.failure.is_some() {
            self.look_closer(case, &mut outcome);
        }
        Ok(outcome)
    }

    /// A run on a small board, whose answer is looked at and not judged.
    pub fn try_out(&self, program: &Program, case: &TestCase) -> Result<Outcome> {
        let (mut trial, _) = self.execute(program, &[], case, MAX_TRIAL_BYTES, &|| false)?;
        if trial.failure != Some(Failure::TooMuchOutput) {
            trial.board = Sample::read_loose(&trial.answer[..]).ok();
        }
        Ok(trial)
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
