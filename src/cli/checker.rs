//! `tromino checker`

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use tromino::checker::{Outcome, Protocol};
use tromino::judge::{Dialect, Statement};

use super::args::{Global, LayoutArgs, StatementArgs};
use super::values::{self, named};
use super::{console, text};

const EXAMPLES: &str = "\
Protocols:
  testlib  INPUT OUTPUT ANSWER [REPORT [-appes]]; exits 0 right, 1 wrong, 2 unreadable, 3 failure
  kattis   INPUT ANSWER FEEDBACK_DIR, with the output on standard input; exits 42 right, 43 wrong
  hustoj   INPUT ANSWER OUTPUT; exits 0 right, 1 wrong
ANSWER is never read: any tiling passes.

Examples:
  echo 8 2 3 > case.in && tromino judge chessboard case.in -o case.out
  tromino checker chessboard --protocol testlib case.in case.out case.out
  tromino checker chessboard --protocol kattis case.in case.out . < case.out || test $? = 42
  tromino checker chessboard --protocol testlib --emit-cpp > checker.cpp";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Checker {
    /// The judge's conventions; see `tromino judge --list`
    #[arg(value_parser = values::dialects(), hide_possible_values = true)]
    dialect: Dialect,
    /// How the judge calls a checker
    #[arg(long, value_parser = named!(Protocol))]
    protocol: Protocol,
    /// The protocol's arguments
    #[arg(value_name = "FILE", allow_negative_numbers = true)]
    files: Vec<PathBuf>,
    /// Print this checker as one C++11 file, for a judge that takes no other program
    #[arg(long, conflicts_with = "files")]
    emit_cpp: bool,
    /// testlib passes these, and they change nothing
    #[arg(long, hide = true, allow_hyphen_values = true)]
    testset: Option<String>,
    #[arg(long, hide = true, allow_hyphen_values = true)]
    group: Option<String>,
    /// testlib's -appes: write the report as XML
    #[arg(long, hide = true)]
    appes: bool,
    #[command(flatten)]
    statement: StatementArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

/// What a protocol's arguments stand for.
struct ProtocolFiles<'a> {
    input: &'a Path,
    output: &'a Path,
    report: Option<PathBuf>,
}

struct Judgement {
    outcome: Outcome,
    reason: String,
}

impl Checker {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        if self.emit_cpp {
            console::print(self.dialect()?.cpp_checker(self.protocol)?)?;
            return Ok(ExitCode::SUCCESS);
        }
        let report = self.judge_and_report(global).unwrap_or_else(Judgement::of_failure);
        // Some judges read the verdict from there, so it is never left out.
        if self.protocol == Protocol::Testlib {
            console::note(report.for_testlib());
        } else if report.outcome == Outcome::Failed || !global.quiet {
            console::note(report.plain().trim_end());
        }
        Ok(self.protocol.status(report.outcome).into())
    }

    pub fn has_its_files(&self) -> bool {
        self.files().is_ok()
    }

    fn dialect(&self) -> Result<Dialect> {
        Ok(self.statement.apply(self.dialect.clone())?.with_layout(self.layout.layout())?)
    }

    fn judge_and_report(&self, global: &Global) -> Result<Judgement> {
        let files = self.files()?;
        let report = self.judge(&files, global).unwrap_or_else(Judgement::of_failure);
        if let Some(path) = &files.report {
            let text = if self.appes { report.as_xml() } else { report.plain() };
            tromino::write_file(path, text, &global.options())?;
        }
        Ok(report)
    }

    fn judge(
        &self,
        &ProtocolFiles { input, output, .. }: &ProtocolFiles<'_>,
        global: &Global,
    ) -> Result<Judgement> {
        let dialect = self.dialect()?;
        let statement = console::read(input, |input| Statement::read(&dialect, input))?;
        let check = |output: &mut (dyn Read + Send)| statement.check(output, &global.options());
        // A program that wrote no file gave an empty answer.
        let is_missing =
            !console::is_dash(output) && output.try_exists().is_ok_and(|exists| !exists);
        let fault =
            if is_missing { check(&mut io::empty())? } else { console::read(output, check)? };
        let reason = match &fault {
            None => "accepted".to_owned(),
            Some(_) if is_missing => format!("there is no file {}", console::input_name(output)),
            Some(fault) => fault.to_string(),
        };
        Ok(Judgement { outcome: Outcome::of(fault.as_ref()), reason })
    }

    fn files(&self) -> Result<ProtocolFiles<'_>> {
        Ok(match (self.protocol, &self.files[..]) {
            (Protocol::Testlib, [input, output, _]) | (Protocol::Hustoj, [input, _, output]) => {
                ProtocolFiles { input, output, report: None }
            }
            (Protocol::Testlib, [input, output, _, report]) => {
                for file in &self.files[..3] {
                    console::check_not_input(file, report)?;
                }
                ProtocolFiles { input, output, report: Some(report.clone()) }
            }
            // The problem's own validator flags come last, and are for the default validator.
            (Protocol::Kattis, [input, _, feedback, ..]) => ProtocolFiles {
                input,
                output: Path::new("-"),
                report: Some(feedback.join("judgemessage.txt")),
            },
            (Protocol::Testlib, _) => {
                bail!("the testlib protocol takes INPUT OUTPUT ANSWER [REPORT]")
            }
            (Protocol::Kattis, _) => bail!("the kattis protocol takes INPUT ANSWER FEEDBACK_DIR"),
            _ => bail!("the hustoj protocol takes INPUT ANSWER OUTPUT"),
        })
    }
}

impl Judgement {
    fn of_failure(error: anyhow::Error) -> Self {
        Self { outcome: Outcome::Failed, reason: console::describe(&error) }
    }

    /// The outcome in each form of report: plain, testlib's, and testlib's XML.
    fn wording(&self) -> [&'static str; 3] {
        match self.outcome {
            Outcome::Accepted => ["", "ok", "accepted"],
            Outcome::Wrong => ["wrong answer: ", "wrong answer", "wrong-answer"],
            Outcome::Unreadable => {
                ["unreadable output: ", "wrong output format", "presentation-error"]
            }
            _ => ["error: ", "FAIL", "fail"],
        }
    }

    fn plain(&self) -> String {
        let [outcome, ..] = self.wording();
        format!("{outcome}{}\n", self.reason)
    }

    fn for_testlib(&self) -> String {
        let [_, outcome, _] = self.wording();
        format!("{outcome} {}", self.reason)
    }

    fn as_xml(&self) -> String {
        let ([.., outcome], reason) = (self.wording(), text::for_xml(&self.reason));
        format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \
             \"{outcome}\">{reason}</result>\n"
        )
    }
}

/// Whether these arguments, which may not even parse, come from a judge with that protocol.
pub fn is_called_as(arguments: &[OsString], protocol: Protocol) -> bool {
    let mentions = |word: &str| {
        arguments.iter().any(|given| given == word || *given == *format!("--protocol={word}"))
    };
    mentions("checker") && mentions(&protocol.to_string())
}

/// testlib spells one flag with a single dash, which clap would read as five letters.
pub fn respell_testlib_flags(arguments: &mut [OsString]) {
    if let Some(last) = arguments.last_mut().filter(|last| last.eq_ignore_ascii_case("-appes")) {
        *last = "--appes".into();
    }
}
