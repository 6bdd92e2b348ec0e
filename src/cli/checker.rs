//! `tromino checker`

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum};
use tromino::judge::Dialect;
use tromino::verify::Fault;

use super::args::{Global, LayoutArgs, StatementArgs};
use super::{BAD_USAGE_OR_IO, console};

const TESTLIB_FAILURE: u8 = 3;

const EXAMPLES: &str = "\
ANSWER is never read: any tiling passes.

Examples:
  echo 8 2 3 > case.in && tromino judge chessboard case.in -o case.out
  tromino checker chessboard --protocol testlib case.in case.out case.out
  tromino checker chessboard --protocol hustoj case.in case.out case.out
  tromino checker chessboard --protocol kattis case.in case.out . < case.out || test $? = 42";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Protocol {
    /// INPUT OUTPUT ANSWER [REPORT]; exits 0 accepted, 1 wrong, 2 unreadable, 3 own failure
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input; exits 42 accepted, 43 wrong
    Kattis,
    /// INPUT ANSWER OUTPUT; exits 0 accepted, 1 wrong
    Hustoj,
}

/// Be an online judge's special checker
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Checker {
    /// The judge's conventions; see `tromino judge --list`
    dialect: Dialect,
    /// How the judge calls a checker
    #[arg(long)]
    protocol: Protocol,
    /// The protocol's arguments
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    statement: StatementArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

/// What a protocol's arguments stand for.
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    report: Option<PathBuf>,
}

impl Checker {
    pub fn run(self, global: &Global) -> ExitCode {
        let status = self.judge(global).unwrap_or_else(|error| {
            console::error(error);
            if self.protocol == Protocol::Testlib { TESTLIB_FAILURE } else { BAD_USAGE_OR_IO }
        });
        status.into()
    }

    fn judge(&self, global: &Global) -> Result<u8> {
        let Files { input, output, report } = self.files()?;
        let dialect =
            self.statement.apply(self.dialect.clone())?.with_layout(self.layout.layout())?;
        let boards = console::read(input, |input| dialect.read(input))?;
        let check = |output: &mut (dyn std::io::Read + Send)| {
            dialect.check(&boards, output, &global.options())
        };
        // A program that wrote no file gave an empty answer.
        let is_missing =
            !console::is_dash(output) && output.try_exists().is_ok_and(|exists| !exists);
        let fault =
            if is_missing { check(&mut std::io::empty())? } else { console::read(output, check)? };

        let (status, verdict) = self.protocol.verdict(fault.as_ref());
        let message = match fault {
            _ if is_missing => format!("{verdict}: there is no file {}\n", output.display()),
            Some(fault) => format!("{verdict}: {fault}\n"),
            None => format!("{verdict}\n"),
        };
        if let Some(report) = report {
            fs::write(&report, &message)
                .map_err(|error| anyhow!("cannot write {}: {error}", report.display()))?;
        }
        if !global.quiet {
            console::note(message.trim_end());
        }
        Ok(status)
    }

    fn files(&self) -> Result<Files<'_>> {
        Ok(match (self.protocol, &self.files[..]) {
            (Protocol::Testlib, [input, output, _]) | (Protocol::Hustoj, [input, _, output]) => {
                Files { input, output, report: None }
            }
            (Protocol::Testlib, [input, output, _, report]) => {
                self.files[..3]
                    .iter()
                    .try_for_each(|file| console::check_not_input(file, report))?;
                Files { input, output, report: Some(report.clone()) }
            }
            (Protocol::Kattis, [input, _, feedback]) => Files {
                input,
                output: Path::new("-"),
                report: Some(feedback.join("judgemessage.txt")),
            },
            (Protocol::Testlib, _) => {
                bail!("the testlib protocol takes INPUT OUTPUT ANSWER [REPORT]")
            }
            (Protocol::Kattis, _) => bail!("the kattis protocol takes INPUT ANSWER FEEDBACK_DIR"),
            (Protocol::Hustoj, _) => bail!("the hustoj protocol takes INPUT ANSWER OUTPUT"),
        })
    }
}

impl Protocol {
    fn verdict(self, fault: Option<&Fault>) -> (u8, &'static str) {
        let (accepted, wrong, unreadable) = match self {
            Self::Testlib => (0, 1, 2),
            Self::Kattis => (42, 43, 43),
            Self::Hustoj => (0, 1, 1),
        };
        match fault {
            None => (accepted, "accepted"),
            Some(fault) if fault.kind().is_unreadable() => (unreadable, "unreadable output"),
            Some(_) => (wrong, "wrong answer"),
        }
    }
}

/// The status for arguments that did not parse. Under testlib, 2 would blame the contestant.
pub fn usage_status(arguments: &[OsString]) -> u8 {
    let mentions = |word: &str| {
        arguments.iter().any(|given| given == word || *given == *format!("--protocol={word}"))
    };
    if mentions("checker") && mentions("testlib") { TESTLIB_FAILURE } else { BAD_USAGE_OR_IO }
}
