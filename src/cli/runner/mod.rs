//! Running someone's solver on a case as a judge would, for `test` and `bench`.
//!
//! A [`Convention`] turns a board into a [`TestCase`]. `process` runs a [`Program`] on that in a
//! `workplace`, and `verdict` judges what it wrote. `detect` finds the convention of a program by
//! trying it out.

mod cannot_run;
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
pub use cannot_run::check_quoted;
pub use case::TestCase;
pub use convention::Convention;
pub use detect::{Detection, Origin};
pub use outcome::{Failure, Outcome};
use process::Limits;
pub use program::Program;
use tromino::Options;

use super::{os, text};

/// A program that writes this many times our answer, and a little more, is in a loop.
const MAX_OUTPUT_RATIO: u64 = 16;
const SPARE_ANSWER_BYTES: u64 = 1 << 20;
/// Where logs are allowed, they get more room.
const SPARE_LOG_BYTES: u64 = 64 << 20;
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
            self.execute(program, &[], case, self.limits_for(case)?, is_unwanted)?;
        match (outcome.failure, &answer) {
            (None, Some(answer)) => self.judge(case, answer, &mut outcome)?,
            (None, None) => {
                let verdict = format!("it wrote no file {}", self.convention.file_name("out"));
                outcome.fail(Failure::WrongAnswer, verdict);
            }
            _ => {}
        }
        // The answer is still open, so it takes up as much room as it did while the program ran.
        if outcome.failure.is_some_and(|failure| failure != Failure::TooMuchOutput) {
            self.check_room()?;
        }
        if outcome.failure.is_some() && !outcome.is_a_flood() {
            self.look_closer(case, &mut outcome);
        }
        if outcome.failure.is_none() || program.may_miss_its_folder() && outcome.shows_a_board() {
            program.note_a_board();
        }
        Ok(outcome)
    }

    /// A run on a small board, whose answer is looked at and not judged.
    pub fn try_out(&self, program: &Program, case: &TestCase) -> Result<Outcome> {
        let mut trial = self.try_unread(program, case)?;
        trial.board = trial.find_board();
        Ok(trial)
    }

    fn try_unread(&self, program: &Program, case: &TestCase) -> Result<Outcome> {
        let limits = Limits { answer: MAX_TRIAL_BYTES, logs: MAX_TRIAL_BYTES };
        Ok(self.execute(program, &[], case, limits, &|| false)?.0)
    }

    /// Fails if the program's copy could not be started.
    pub fn check_can_start(&self, program: &Program) -> Result<()> {
        if program.starts_from_its_copy() { self.check_can_run_copies() } else { Ok(()) }
    }

    /// For a program that has failed with that `outcome`: fails if the copy may be to blame, since
    /// there is then no verdict.
    pub fn check_copy_was_faithful(&self, program: &Program, outcome: &Outcome) -> Result<()> {
        let copies = program.workplaces.as_ref().filter(|_| program.may_miss_its_folder());
        let Some(copies) = copies else { return Ok(()) };
        if copies.contents().has_a_program() {
            self.check_can_run_copies()?;
        }
        let Some(left_out) = program.left_out() else { return Ok(()) };
        let remedy = match self.convention.files {
            true => "Move it to a smaller folder, since --in-place cannot go with --files",
            false => "Add --in-place to run it in the folder itself",
        };
        let last_words = outcome.stderr_end.lines().rfind(|line| !line.trim().is_empty());
        let last_words = last_words.map(|line| format!("; its stderr ends: {}", line.trim()));
        bail!(
            "{program} showed no board, but it ran in a copy of this folder that had no room for \
             {left_out}. {remedy}. In the copy: {}{}",
            outcome.verdict,
            last_words.unwrap_or_default()
        )
    }

    fn check_can_run_copies(&self) -> Result<()> {
        if !os::can_run_programs_in(self.folder) {
            bail!(
                "programs run in a copy of this folder, but {} is mounted noexec: set TMPDIR to \
                 another folder, or add --in-place",
                self.folder.display()
            );
        }
        Ok(())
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
            let name = self.convention.file_name("in");
            format!("{input} | tee {name} > {} && {command}", name.to_lowercase())
        } else {
            format!("{input} | {command}")
        }
    }

    fn limits_for(&self, case: &TestCase) -> Result<Limits> {
        let plenty = case.answer_len()?.saturating_mul(MAX_OUTPUT_RATIO);
        let spare = if self.convention.loose { SPARE_LOG_BYTES } else { SPARE_ANSWER_BYTES };
        Ok(Limits { answer: plenty + spare, logs: plenty + SPARE_LOG_BYTES })
    }
}
