//! The command line: which subcommand to run, and how its outcome becomes an exit status.
//!
//! Start with [`Command`]. Each subcommand has a module with its flags and a `run`, and `solve` is
//! the shortest way through. This is part of the binary, and uses only the library's public API.

mod args;
mod batch;
mod bench;
mod checker;
mod console;
mod dry_run;
mod emit;
mod explain;
mod folder;
mod judge;
mod manual;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(not(unix), path = "os/portable.rs")]
mod os;
mod progress;
mod query;
mod render;
mod resume;
mod runner;
mod signals;
mod sizes;
mod solve;
mod test;
mod text;
mod values;
mod verify;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use tromino::checker::{Outcome, Protocol};

use args::Global;

const ANSWER_IS_NO: u8 = 1;
const BAD_USAGE_OR_IO: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  tromino solve -k 3 --hole 1,2                      # an 8x8 board
  tromino solve -n 1024 --hole 511,512 -o board.txt  # a large one
  tromino verify board.txt                           # check an answer
  tromino render -k 3 --hole 1,2                     # draw a board
  echo 3 1 2 | tromino judge padded                  # answer a judge

Rows and columns count from 0, from the top left. `tromino COMMAND --help` tells more.";

/// Cover a board that lacks one cell with numbered L-shaped tiles
#[derive(Parser)]
#[command(name = "tromino", version, arg_required_else_help = true, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

// Only the flags of the subcommand that is called are built, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Write one board, or a part of one
    Solve(solve::Solve),
    /// Write many boards, to a folder or as one array
    Batch(Box<batch::Batch>),
    /// Finish or mend a folder, from its manifest alone
    Resume(resume::Resume),
    /// Measure this machine, the steps of the design, or your own solver
    Bench(bench::Bench),
    /// Find one tile without making the board
    Query(query::Query),
    /// Check that a grid or a list of tiles is a tiling
    Verify(verify::Verify),
    /// Answer a problem statement's input as its judge expects
    Judge(judge::Judge),
    /// Run a program on many cases, and show its smallest failure
    Test(test::Test),
    /// Find the command that writes an answer, or why two answers differ
    Explain(explain::Explain),
    /// Be an online judge's special checker
    Checker(checker::Checker),
    /// Draw a board in the terminal, or as PNG or SVG
    Render(render::Render),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Manual),
}

impl Command {
    fn run(self, global: &Global) -> Result<ExitCode> {
        let done = |()| ExitCode::SUCCESS;
        match self {
            Self::Solve(solve) => solve.run(global),
            Self::Judge(judge) => judge.run(global).map(done),
            Self::Batch(batch) => batch.run(global),
            Self::Resume(resume) => resume.run(global),
            Self::Query(query) => query.run().map(done),
            Self::Verify(verify) => verify.run(global),
            Self::Test(test) => test.run(global),
            Self::Explain(explain) => explain.run(),
            Self::Checker(checker) => checker.run(global),
            Self::Render(render) => render.run(global).map(done),
            Self::Bench(bench) => bench.run(global),
            Self::Completions(completions) => completions.run(Cli::command()).map(done),
            Self::Man(manual) => manual.run(Cli::command()).map(done),
        }
    }
}

pub fn run() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let Some(status) = runner::memory::measure_if_asked(&arguments) {
        return status;
    }
    let is_testlib_call = checker::is_called_as(&arguments, Protocol::Testlib);
    if is_testlib_call {
        checker::respell_testlib_flags(&mut arguments);
    }
    let parsed = Cli::try_parse_from(&arguments);
    let Cli { command, global } =
        match parsed.or_else(|stop| without_kattis_flags(&arguments).ok_or(stop)) {
            Ok(cli) => cli,
            Err(stop) => return print_usage(&stop, is_testlib_call),
        };
    os::survive_the_file_size_limit();
    let finish = |status| Ok(tromino::finish_stdout().map(|()| status)?);
    command.run(&global).and_then(finish).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(tromino::Error::is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        console::error(console::describe(&error));
        ExitCode::from(BAD_USAGE_OR_IO)
    })
}

/// Kattis ends a checker's arguments with the problem's own flags, which may look like anything.
fn without_kattis_flags(arguments: &[OsString]) -> Option<Cli> {
    let is_whole =
        |cli: &Cli| matches!(&cli.command, Command::Checker(checker) if checker.has_its_files());
    if !checker::is_called_as(arguments, Protocol::Kattis) {
        return None;
    }
    let lengths = (1..arguments.len()).rev();
    lengths.filter_map(|len| Cli::try_parse_from(&arguments[..len]).ok()).find(is_whole)
}

/// Prints the help, the version, or why the arguments did not parse.
fn print_usage(stop: &clap::Error, is_testlib_call: bool) -> ExitCode {
    if is_testlib_call && stop.use_stderr() {
        // Under testlib, 2 would blame the contestant.
        console::note(format_args!("FAIL {}", stop.to_string().trim_end()));
        return Protocol::Testlib.status(Outcome::Failed).into();
    }
    match stop.print() {
        _ if stop.use_stderr() => BAD_USAGE_OR_IO.into(),
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            console::error(format_args!("cannot write to standard output: {error}"));
            BAD_USAGE_OR_IO.into()
        }
        _ => ExitCode::SUCCESS,
    }
}
