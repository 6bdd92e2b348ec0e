//! Timing someone's own solver beside ours, as a judge would run them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Result, anyhow, bail};
use tromino::judge::{Dialect, Statement};
use tromino::{Options, Rectangle, Size};

use super::measurement::{self, Experiment, Measurement, Timing};
use crate::cli::os::{self, Family};

/// How often a running program is checked on.
const PATIENCE: Duration = Duration::from_millis(10);
/// A program that prints this many times our answer, and a little more, is in a loop.
const MAX_OUTPUT_RATIO: u64 = 16;
const SPARE_OUTPUT_BYTES: u64 = 64 << 20;

pub struct Program {
    name: &'static str,
    words: Vec<OsString>,
}

impl Program {
    pub fn theirs(line: &str) -> Result<Self> {
        let words = os::split_command(line).filter(|words| !words.is_empty());
        let words =
            words.ok_or_else(|| anyhow!("--against needs a program, with any quotes closed"))?;
        if let Some(word) = words.iter().find(|word| ["|", "<", ">", "&&"].contains(&word.as_str()))
        {
            bail!("--against runs no shell, so {word} means nothing: use a script, or sh -c '...'");
        }
        Ok(Self { name: "yours", words: words.into_iter().map(Into::into).collect() })
    }

    pub fn ours(dialect: &Dialect, options: &Options) -> Result<Self> {
        let words =
            ["judge", dialect.name(), "-j", &options.threads().to_string()].map(OsString::from);
        Ok(Self {
            name: "tromino",
            words: [std::env::current_exe()?.into()].into_iter().chain(words).collect(),
        })
    }
}

/// Why a program gets no time.
#[derive(Debug)]
struct Rejected(String);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

pub struct Contest<'a> {
    pub dialect: &'a Dialect,
    /// For the input and the answers, which have no names and so outlast nothing.
    pub folder: &'a Path,
    pub timeout: Duration,
    pub runs: u16,
    pub options: &'a Options,
    pub cancel: &'a AtomicBool,
}

impl Contest<'_> {
    /// Every run's answer is checked, outside its time.
    pub fn measure(&self, program: &Program, k: u32) -> Result<Measurement> {
        let input = self.input(k)?;
        let statement = Statement::read(self.dialect, input.as_bytes())?;
        let our_bytes = statement.clone().into_answer().byte_len()? as u64;
        let (mut bytes, mut peak_bytes) = (0, None);
        let timing = Timing::of(self.runs, || {
            let mut answer = tempfile::tempfile_in(self.folder)?;
            let (seconds, peak) = self.run(
                program,
                &input,
                &answer,
                our_bytes * MAX_OUTPUT_RATIO + SPARE_OUTPUT_BYTES,
            )?;
            (bytes, peak_bytes) = (answer.metadata()?.len(), peak_bytes.max(peak));
            answer.rewind()?;
            match statement.check(answer, self.options)? {
                Some(fault) => Err(Rejected(format!("wrong answer: {fault}")).into()),
                None => Ok(seconds),
            }
        });
        let timing = match timing {
            Ok(timing) => Ok(timing),
            Err(error) => Err(error.downcast::<Rejected>()?.0),
        };
        let (experiment, name, peak_bytes) =
            (Experiment::Against, program.name.to_owned(), peak_bytes.filter(|_| timing.is_ok()));
        Ok(Measurement {
            experiment,
            k,
            name,
            format: None,
            threads: None,
            bytes,
            peak_bytes,
            timing,
        })
    }

    /// A dialect whose boards have no hole gets the nearest square that has a tiling.
    fn input(&self, k: u32) -> Result<String> {
        let side = (1u64 << k).next_multiple_of(6);
        let whole = Rectangle::new(Size::new(side, side)?, None)?;
        Ok(self
            .dialect
            .input_for(measurement::board(k)?.into())
            .or_else(|_| self.dialect.input_for(whole))?)
    }

    /// The seconds and the peak memory of a run that ends well.
    fn run(
        &self,
        program: &Program,
        input: &str,
        answer: &File,
        most_bytes: u64,
    ) -> Result<(f64, Option<u64>)> {
        let mut stdin = tempfile::tempfile_in(self.folder)?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&program.words[0]);
        command
            .args(&program.words[1..])
            .stdin(stdin)
            .stdout(answer.try_clone()?)
            .stderr(Stdio::null());

        let start = Instant::now();
        let family = Family::start(&mut command)
            .map_err(|error| anyhow!("cannot run {}: {error}", program.words[0].display()))?;
        let reason_to_stop = || -> Option<anyhow::Error> {
            if self.cancel.load(Ordering::Relaxed) {
                Some(tromino::Error::Cancelled.into())
            } else if start.elapsed() > self.timeout {
                Some(Rejected(format!("timed out after {} s", self.timeout.as_secs_f64())).into())
            } else {
                let is_endless = answer.metadata().is_ok_and(|found| found.len() > most_bytes);
                is_endless
                    .then(|| Rejected("wrong answer: it prints far too much".to_owned()).into())
            }
        };
        let seconds = watch(&family, reason_to_stop).map(|()| start.elapsed().as_secs_f64());
        let (status, peak_bytes) = family.finish()?;
        let seconds = seconds?;
        if !status.success() {
            return Err(Rejected(format!("crashed, with {status}")).into());
        }
        Ok((seconds, peak_bytes))
    }
}

/// Waits for the program to end, and ends it if there is a reason to.
fn watch(family: &Family, reason_to_stop: impl Fn() -> Option<anyhow::Error>) -> Result<()> {
    thread::scope(|scope| {
        let (end, ended) = channel();
        thread::Builder::new().spawn_scoped(scope, move || end.send(family.wait()))?;
        loop {
            match ended.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                waited => return Ok(waited??),
            }
            if let Some(reason) = reason_to_stop() {
                family.kill();
                return Err(reason);
            }
        }
    })
}
