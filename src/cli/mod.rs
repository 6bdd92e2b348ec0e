//! The command line: which subcommand to run, and how its outcome becomes an exit status.

mod args;
mod batch;
mod bench;
mod checker;
mod console;
mod emit;
mod judge;
mod manual;
mod progress;
mod query;
mod remedies;
mod render;
mod signals;
mod solve;
mod values;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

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

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Judge(judge::Judge),
    Batch(batch::Batch),
    Query(query::Query),
    Verify(verify::Verify),
    Checker(checker::Checker),
    Render(render::Render),
    Bench(bench::Bench),
    Completions(manual::Completions),
    Man(manual::Manual),
}

impl Command {
    fn run(self, global: &Global) -> Result<ExitCode> {
        let done = |()| ExitCode::SUCCESS;
        match self {
            Self::Solve(solve) => solve.run(global).map(done),
            Self::Judge(judge) => judge.run(global).map(done),
            Self::Batch(batch) => batch.run(global),
            Self::Query(query) => query.run().map(done),
            Self::Verify(verify) => verify.run(global),
            Self::Checker(checker) => Ok(checker.run(global)),
            Self::Render(render) => render.run(global).map(done),
            Self::Bench(bench) => bench.run(global).map(done),
            Self::Completions(completions) => completions.run(Cli::command()).map(done),
            Self::Man(manual) => manual.run(Cli::command()).map(done),
        }
    }
}

pub fn run() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let Cli { command, global } = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => {
            error.print().ok();
            return if error.use_stderr() { checker::usage_status(&arguments) } else { 0 }.into();
        }
    };
    signals::survive_the_file_size_limit();
    command.run(&global).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(tromino::Error::is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        console::error(console::describe(&error));
        ExitCode::from(BAD_USAGE_OR_IO)
    })
}
