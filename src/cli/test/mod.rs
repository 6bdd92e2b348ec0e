//! `tromino test`

mod report;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use tromino::Size;
use tromino::batch::Holes;
use tromino::judge::Dialect;

use super::args::{Global, StatementArgs};
use super::runner::{Failure, Program, Runner, TestCase};
use super::sizes::SizeListArgs;
use super::{ANSWER_IS_NO, BAD_USAGE_OR_IO, console, progress, signals, text, values};
use report::Report;

/// Up to this side, every hole is tried.
const SMALL_SIDE: u64 = 8;
const MAX_CASES: usize = 100_000;

const EXAMPLES: &str = "\
Cases come smallest first: by default k from 1 to 5, with every hole up to 8x8. A command is split
into words, and runs with no shell and no sandbox. The exit status is 0 if all programs pass, 1 if
one fails, and 2 if there is no verdict.

Examples:
  tromino test 'tromino judge textbook'
  tromino test --dialect chessboard --files -k 1-6 'tromino judge chessboard --files'
  tromino test --loose --csv 'tromino judge textbook' 'tromino judge padded' || test $? = 1";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Test {
    /// The programs, each with its arguments, such as ./a.out or 'python3 mine.py'
    #[arg(value_name = "COMMAND", required = true)]
    commands: Vec<String>,
    /// The input that a program gets, and the answer that it owes; see `tromino judge --list`
    #[arg(long, default_value = "textbook")]
    #[arg(value_parser = values::dialects(), hide_possible_values = true)]
    dialect: Dialect,
    #[command(flatten)]
    sizes: SizeListArgs,
    /// Above 8x8, the holes to draw beside those at the edges
    #[arg(long, value_name = "COUNT", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_CASES as u64))]
    random: u64,
    /// Which holes are drawn
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use DIALECT.in and DIALECT.out in a scratch folder, in place of stdin and stdout
    #[arg(long)]
    files: bool,
    /// Look for the board among prompts and logs, and take any mark for the hole
    #[arg(long)]
    loose: bool,
    /// Insist on the bytes that `tromino judge` writes
    #[arg(long)]
    exact: bool,
    /// The longest that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    timeout: Duration,
    /// Print a line of JSON for each program
    #[arg(long)]
    json: bool,
    /// Print a header, and a row of CSV for each program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    statement: StatementArgs,
}

impl Test {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        let programs: Vec<_> =
            self.commands.iter().map(|line| Program::parse(line)).collect::<Result<_>>()?;
        let dialect = &self.statement.apply(self.dialect.clone())?;
        let folder = &std::env::temp_dir();
        let cases = self.cases(dialect)?;
        let threads = global.options().threads();
        signals::with_cancel_flag(|cancel| {
            let options = &global.options().with_threads(1).with_cancel_flag(cancel.clone());
            let Self { timeout, files: uses_files, loose: is_loose, exact: is_exact, .. } = self;
            let runner =
                Runner { dialect, folder, timeout, uses_files, is_loose, is_exact, options };
            cases.iter().try_for_each(|case| runner.check_limits(case))?;
            if self.csv {
                console::print(text::csv_line(report::CSV_HEADER))?;
            }
            let mut status = 0;
            for program in &programs {
                let outcome = progress::show_cases(!global.quiet, cases.len(), |done| {
                    first_failure(&runner, program, &cases, threads, done, &cancel)
                });
                if cancel.load(Relaxed) {
                    break;
                }
                status = status.max(match &outcome {
                    Ok(failure) => {
                        if failure.is_some() {
                            ANSWER_IS_NO
                        } else {
                            0
                        }
                    }
                    Err(_) => BAD_USAGE_OR_IO,
                });
                self.print(&Report { runner, program, cases: &cases, outcome }, global)?;
            }
            Ok(status.into())
        })
    }

    fn cases(&self, dialect: &Dialect) -> Result<Vec<TestCase>> {
        let have_holes = TestCase::have_holes(dialect);
        let has_jobs =
            |size| if have_holes { Holes::all() } else { Holes::none() }.suit(size, Some(dialect));
        let mut sizes = match self.sizes.sizes(has_jobs)? {
            Some(sizes) => sizes,
            None if have_holes => (1..=5).map(Size::from_k).collect::<Result<_, _>>()?,
            // No 2^k square has a tiling without a hole.
            None => {
                (0..100).map(|at| Size::new(1 + at / 10, 1 + at % 10)).collect::<Result<_, _>>()?
            }
        };
        sizes.sort_by_key(|size| (size.rows().saturating_mul(size.cols()), size.rows()));
        sizes.dedup();
        let mut cases = Vec::new();
        for size in sizes {
            let holes = match self.random {
                _ if size.rows().max(size.cols()) <= SMALL_SIDE => Holes::all(),
                0 => Holes::edges(),
                count => Holes::random(count, self.seed).after_edges(),
            };
            cases.extend(TestCase::all_of(size, holes, dialect)?);
            if cases.len() > MAX_CASES {
                bail!(
                    "a test has at most {MAX_CASES} cases: name fewer sizes, or draw fewer holes"
                );
            }
        }
        Ok(cases)
    }

    fn print(&self, report: &Report<'_>, global: &Global) -> Result<()> {
        if let Err(error) = &report.outcome {
            console::error(error);
        }
        console::print(match () {
            () if self.json => text::json_line(&report.to_json()),
            () if self.csv => text::csv_line(report.to_fields()),
            () if self.commands.len() > 1 || global.quiet => report.to_line(),
            () => report.to_line() + &report.details(),
        })
    }
}

/// The first case in order that fails, whichever does so first in time. Threads take the cases in
/// turn, and give up those that come after a failure.
fn first_failure(
    runner: &Runner<'_>,
    program: &Program,
    cases: &[TestCase],
    threads: usize,
    done: &AtomicU64,
    cancel: &AtomicBool,
) -> Result<Option<(usize, Box<Failure>)>> {
    let next = AtomicUsize::new(0);
    let first_failed = AtomicUsize::new(cases.len());
    let work = || loop {
        let index = next.fetch_add(1, Relaxed);
        let is_unwanted = || index >= first_failed.load(Relaxed) || cancel.load(Relaxed);
        if is_unwanted() {
            return None;
        }
        let Some(failure) =
            runner.run(program, &cases[index], is_unwanted).map(Result::err).transpose()
        else {
            done.fetch_add(1, Relaxed);
            continue;
        };
        first_failed.fetch_min(index, Relaxed);
        return Some((index, failure));
    };
    let failures =
        match rayon::ThreadPoolBuilder::new().num_threads(threads.min(cases.len())).build() {
            Ok(pool) => pool.broadcast(|_| work()),
            Err(_) => vec![work()],
        };
    let first = failures.into_iter().flatten().min_by_key(|&(index, _)| index);
    first.map(|(index, failure)| Ok((index, failure?))).transpose()
}
