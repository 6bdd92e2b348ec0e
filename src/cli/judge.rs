//! `tromino judge`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use tromino::Format;
use tromino::judge::{Dialect, Statement};

use super::args::{Global, IfGiven, LayoutArgs, NumberingArgs, StatementArgs, VariantArgs};
use super::emit::WriteArgs;
use super::{console, text, values};

const EXAMPLES: &str = "\
Examples:
  tromino judge --list
  echo 3 1 2 | tromino judge padded
  echo 4 2 2 > Chessboard.in && tromino judge chessboard --files
  echo 4 0 0 8 1 2 | tromino judge textbook --reads n --base 0 --cases until-eof";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Judge {
    /// The judge's conventions; --list shows them
    #[arg(required_unless_present = "list")]
    #[arg(value_parser = values::dialects(), hide_possible_values = true)]
    dialect: Option<Dialect>,
    /// The statement's input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Read DIALECT.in from this folder, and write DIALECT.out in the same letter case
    #[arg(long, conflicts_with_all = ["input", "output"])]
    files: bool,
    /// List the dialects
    #[arg(long, conflicts_with = "dialect")]
    list: bool,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    statement: StatementArgs,
    #[command(flatten)]
    numbering: NumberingArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Judge {
    pub fn run(self, global: &Global) -> Result<()> {
        let Some(dialect) = self.dialect else { return list() };
        let dialect = self
            .statement
            .apply(dialect)?
            .if_given(self.numbering.quadrants, Dialect::with_quadrants)
            .if_given(self.numbering.numbering, Dialect::with_numbering)
            .with_layout(self.layout.layout())?
            .with_variant(self.variant.variant)?;
        let (input, output) = if self.files {
            let input = find_input(dialect.name())?;
            (input.clone(), Some(input.with_extension("out")))
        } else {
            (self.input, self.output)
        };
        if let Some(output) = &output {
            console::check_not_input(&input, output)?;
            Format::for_new_file(output)?;
        }
        let answer = read(&dialect, &input)?.into_answer();
        self.write.emit(&answer, false, output.as_deref(), global)
    }
}

fn list() -> Result<()> {
    let line = |dialect: Dialect| format!("{:<14} {}\n", dialect.name(), dialect.summary());
    console::print(Dialect::all().map(line).collect::<String>())
}

fn read(dialect: &Dialect, input: &Path) -> Result<Statement> {
    let is_typed_live = console::is_dash(input) && io::stdin().is_terminal();
    console::read(input, |reader| {
        if is_typed_live {
            Statement::read_interactive(dialect, io::BufReader::new(reader))
        } else {
            Statement::read(dialect, reader)
        }
    })
}

fn find_input(dialect: &str) -> Result<PathBuf> {
    let wanted = format!("{dialect}.in");
    let entries =
        std::fs::read_dir(".").map_err(|error| anyhow!("cannot read this folder: {error}"))?;
    let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut found: Vec<_> = names.filter(|name| name.eq_ignore_ascii_case(&wanted)).collect();
    found.sort();
    // Copies leave no doubt about the input.
    found.dedup_by_key(|name| std::fs::read(&name).map_err(|_| name.clone()));
    match &found[..] {
        [name] => Ok(name.into()),
        [] => {
            let capitalized = text::capitalized(&wanted);
            bail!(
                "there is no {capitalized} or {wanted} in this folder: create one, or name the \
                 input without --files"
            )
        }
        _ => bail!(
            "{} are both here: remove one, or name the input without --files",
            found.join(" and ")
        ),
    }
}
