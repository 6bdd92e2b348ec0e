//! `tromino test`

mod advice;
mod first_failure;
mod report;
mod squares;

use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, Command};
use tromino::Size;
use tromino::batch::Holes;

use super::args::Global;
use super::runner::{
    Convention, Detection, Failure, Origin, Program, Runner, TestCase, check_quoted,
};
use super::sizes::SizeListArgs;
use super::{ANSWER_IS_NO, BAD_USAGE_OR_IO, console, os, progress, signals, text, values};
use advice::Evidence;
use report::{FailedCase, Report};

/// Up to this side, every hole is tried.
const SMALL_SIDE: u64 = 8;
const MAX_CASES: usize = 100_000;

const EXAMPLES: &str = "\
Cases come smallest first: by default k from 1 to 5, with every hole up to 8x8. A command is split
into words, and runs with no shell, in a copy of the current folder. That is no sandbox. The exit
status is 0 if all programs pass, 1 if one fails, and 2 if there is no verdict.

Examples:
  tromino test --detect \"tromino judge chessboard\"
  tromino test --input \"{k} {col} {row}\" --loose --tile-mark colour \"tromino judge uva10230\"
  tromino test --dialect chessboard --files -k 1-6 \"tromino judge chessboard --files\"
  tromino test --loose --csv \"tromino judge textbook\" \"tromino judge padded --base 1\"";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Test {
    /// The programs, each with its arguments, such as ./a.out or "python3 mine.py"
    #[arg(value_name = "COMMAND", required = true)]
    commands: Vec<String>,
    /// Find each program's own convention, print it as flags, and test the program under those
    #[arg(long)]
    detect: bool,
    #[command(flatten)]
    sizes: SizeListArgs,
    /// How many random holes each board over 8x8 gets, beside those at its edges
    #[arg(long, value_name = "COUNT", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_CASES as u64))]
    random: u64,
    /// Which holes --random draws
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Insist on the bytes that `tromino judge` writes
    #[arg(long)]
    exact: bool,
    /// The longest that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    timeout: Duration,
    /// Run in the current folder itself and not in a copy, one case at a time
    #[arg(long, conflicts_with = "files")]
    in_place: bool,
    /// Print a line of JSON for each program
    #[arg(long)]
    json: bool,
    /// Print a header, and a row of CSV for each program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    convention: Convention,
}

impl Test {
    pub fn run(mut self, global: &Global) -> Result<ExitCode> {
        self.commands = os::expand_wildcards(self.commands);
        check_quoted(&self.commands)?;
        let programs = self.commands.iter().map(|line| Program::parse(line, self.in_place));
        let programs: Vec<_> = programs.collect::<Result<_>>()?;
        self.convention.check()?;
        signals::with_cancel_flag(|cancel| {
            let runner = Runner {
                convention: &self.convention,
                folder: &std::env::temp_dir(),
                timeout: self.timeout,
                is_exact: self.exact,
                options: &global.options().with_threads(1).with_cancel_flag(cancel.clone()),
                cancel: &cancel,
            };
            // Flags that could test no program are one error, and not one for each program.
            if !self.detect {
                self.cases(&runner)?;
            }
            programs.iter().try_for_each(|program| runner.check_can_start(program))?;
            let mut table = vec![report::csv_header(self.detect)];
            let mut status = 0;
            for program in programs {
                let report = self.test(runner, &program, global);
                if cancel.load(Relaxed) {
                    break;
                }
                status = status.max(match report.outcome {
                    Ok(None) => 0,
                    Ok(Some(_)) => ANSWER_IS_NO,
                    Err(_) => BAD_USAGE_OR_IO,
                });
                self.print(&report, global)?;
                table.push(report.to_fields());
            }
            if self.csv {
                console::print(text::csv_table(&table))?;
            }
            Ok(status.into())
        })
    }

    fn test<'a>(&self, runner: Runner<'_>, program: &'a Program, global: &Global) -> Report<'a> {
        let origin = if self.detect { Origin::NotDetected } else { Origin::Given };
        let mut report = Report::new(program, origin, self.convention.flags());
        report.outcome = self.fill_in(&mut report, runner, global);
        report
    }

    /// Notes the convention and the number of cases as they become known, and returns the outcome.
    fn fill_in(
        &self,
        report: &mut Report<'_>,
        runner: Runner<'_>,
        global: &Global,
    ) -> Result<Option<FailedCase>> {
        let program = report.program;
        let is_usable =
            |convention: &Convention| self.cases(&Runner { convention, ..runner }).is_ok();
        let Detection { convention, origin, shown } = if self.detect {
            let sizes = self.sizes.sizes(|_| true)?.unwrap_or_default();
            runner.detect(program, sizes.into_iter().min_by_key(area_and_height), &is_usable)?
        } else {
            Detection::new(self.convention.clone(), Origin::Given)
        };
        (report.origin, report.flags) = (origin, convention.flags());
        let runner = Runner { convention: &convention, ..runner };
        let cases = if shown.is_none() { self.cases(&runner)? } else { Vec::new() };
        report.case_count = cases.len();
        report.has_own_hole = cases.iter().any(|case| case.is_hole_open);
        report.largest = cases.last().map(|case| case.size);
        let threads = if self.in_place { 1 } else { global.options().threads() };
        let first = progress::show_cases(!global.quiet, cases.len(), |done| {
            first_failure::find(&runner, program, &cases, threads, done)
        })?;
        let (index, case, outcome) = match (first, shown) {
            (Some((index, outcome)), _) => (index, cases[index].clone(), outcome),
            (None, Some((case, outcome))) => (0, case, outcome),
            (None, None) => {
                if let Some(case) = cases.iter().find(|case| case.size.rows() > 1) {
                    report.other_hole_mark = runner.other_hole_mark(program, case)?;
                }
                return Ok(None);
            }
        };

        let mut other = None;
        // A table has no place for another convention, but that may show the program's board.
        let may_fit_another = !self.csv || program.may_miss_its_folder();
        if !self.detect && may_fit_another && outcome.failure != Some(Failure::NotExact) {
            other = runner.other_convention(program, &case, &is_usable)?;
        }
        runner.check_copy_was_faithful(program, &outcome)?;
        // A program that misreads its input shows no bug.
        let is_understood = other.is_none() || outcome.is_right_loosely;
        let mut advice = None;
        if is_understood && (self.json || self.csv || self.shows_details(global)) {
            let mut sizes = cases[..index].iter().map(|passed| passed.size);
            let largest_passed = sizes.rfind(|&size| size != case.size);
            let (case, outcome) = (&case, &outcome);
            advice = Evidence { runner, program, case, outcome, largest_passed }.advice()?;
        }
        let repeat_command = runner.repeat_command(program, &case);
        let better_command = other.map(|other| self.command_with(&other, program));
        Ok(Some(FailedCase { index, case, outcome, repeat_command, better_command, advice }))
    }

    /// The command that was typed, for this one program and under another convention.
    fn command_with(&self, convention: &Convention, program: &Program) -> String {
        let mut words = vec!["tromino".to_owned()];
        let mut typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let own_flags = Convention::augment_args(Command::new("convention"));
        while let Some(word) = typed.next() {
            let name = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
            match own_flags.get_arguments().find(|flag| name.is_some() && flag.get_long() == name) {
                Some(flag) if flag.get_action().takes_values() && !word.contains('=') => {
                    typed.next();
                }
                None if word != "--" && !self.commands.contains(&word) => {
                    words.push(text::for_a_shell(&word));
                }
                _ => {}
            }
        }
        words.push(convention.flags());
        words.push(text::for_a_shell(&program.to_string()));
        words.join(" ")
    }

    fn cases(&self, runner: &Runner<'_>) -> Result<Vec<TestCase>> {
        let convention = runner.convention;
        let mut sizes = match self.sizes.sizes(|size| convention.suits(size))? {
            Some(sizes) => sizes,
            None if convention.prefers_powers_of_two() => {
                (1..=5).map(Size::from_k).collect::<Result<_, _>>()?
            }
            // No 2^k square has a tiling without a hole.
            None => {
                let sizes = (0..100).flat_map(|at| Size::new(1 + at / 10, 1 + at % 10));
                sizes.filter(|&size| convention.suits(size)).collect()
            }
        };
        sizes.sort_by_key(area_and_height);
        sizes.dedup();
        let mut cases = Vec::new();
        for size in sizes {
            let holes = match self.random {
                _ if size.rows().max(size.cols()) <= SMALL_SIDE => Holes::all(),
                0 => Holes::edges(),
                count => Holes::random(count, self.seed).after_edges(),
            };
            cases.extend(TestCase::all_of(size, holes, convention)?);
            if cases.len() > MAX_CASES {
                bail!(
                    "a test has at most {MAX_CASES} cases: name fewer sizes, or draw fewer holes"
                );
            }
        }
        // Of each size, any one case stands for all.
        for same_size in cases.chunk_by(|a, b| a.size == b.size) {
            runner.check_limits(&same_size[0])?;
        }
        Ok(cases)
    }

    fn shows_details(&self, global: &Global) -> bool {
        !self.csv && self.commands.len() == 1 && !global.quiet
    }

    fn print(&self, report: &Report<'_>, global: &Global) -> Result<()> {
        if let Err(error) = &report.outcome {
            console::error(error);
        }
        console::print(if self.json {
            text::json_line(&report.to_json())
        } else if self.csv {
            String::new()
        } else if self.shows_details(global) {
            report.summary("") + &report.details()
        } else {
            report.summary(report.program.note_on_its_copy())
        })
    }
}

fn area_and_height(size: &Size) -> (u64, u64) {
    (size.rows().saturating_mul(size.cols()), size.rows())
}
