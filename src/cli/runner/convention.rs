//! How a program is given its numbers, and how it writes its answer.

use anyhow::{Result, bail};
use clap::Args;
use tromino::batch::Holes;
use tromino::judge::{Dialect, Reads, Statement};
use tromino::{Cell, Size, TileMark};

use super::TestCase;
use super::template::{Numbers, Template};
use crate::cli::args::StatementArgs;
use crate::cli::text;
use crate::cli::values::{self, named};

/// clap turns `{n}` into a line break. A change of style inside it, which shows nothing, stops that.
const INPUT_HELP: &str = "What it reads in place of that input, such as '{k}\\n{row} {col}'

The names are {k}, {n\x1b[0m}, {rows}, {cols}, {row}, {col} and {row-from-bottom}. The last three \
count from --base. \\n is a line break, and \\t is a tab.";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The program's convention")]
pub struct Convention {
    /// The judge that it follows, from `tromino judge --list` [default: textbook]
    #[arg(long, value_parser = values::dialects(), hide_possible_values = true)]
    pub(super) dialect: Option<Dialect>,
    /// What it reads in place of that input, such as '{k}\n{row} {col}'
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true, long_help = INPUT_HELP)]
    #[arg(conflicts_with = "cases")]
    pub(super) input: Option<Template>,
    /// Words to add to its command, such as '{k} {row} {col}'
    ///
    /// Its standard input is then empty, unless --input is given too.
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true, conflicts_with = "cases")]
    pub(super) args: Option<Template>,
    /// It reads DIALECT.in and writes DIALECT.out, in a scratch folder
    #[arg(long)]
    pub files: bool,
    /// Look for its board among prompts and logs, and take any mark for the hole
    #[arg(long)]
    pub(super) loose: bool,
    /// With --loose, what a cell shows of its tile [default: the dialect's]
    #[arg(long, value_name = "MARK", value_parser = named!(TileMark))]
    #[arg(requires = "loose", hide_short_help = true)]
    pub(super) tile_mark: Option<TileMark>,
    /// With --loose, what its colours or shapes print as
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    #[arg(requires = "tile_mark", hide_short_help = true)]
    pub(super) alphabet: Option<String>,
    #[command(flatten)]
    pub(super) statement: StatementArgs,
}

impl Convention {
    /// Fails if the flags contradict each other.
    pub fn check(&self) -> Result<()> {
        self.dialect()?;
        let has = |name| self.templates().any(|template| template.has(name));
        match self.statement.reads {
            Some(Reads::K) if has("{n}") => bail!("--reads k contradicts {{n}}: drop --reads"),
            Some(Reads::N) if has("{k}") => bail!("--reads n contradicts {{k}}: drop --reads"),
            _ => Ok(()),
        }
    }

    pub fn dialect(&self) -> Result<Dialect> {
        let dialect = self.dialect.clone().map_or_else(|| "textbook".parse(), Ok)?;
        self.statement.apply(dialect)
    }

    /// What the user has said that a cell shows of its tile.
    pub fn marks(&self) -> TileMark {
        self.tile_mark.unwrap_or(TileMark::Id)
    }

    pub fn is_default(&self) -> bool {
        self.given_flags().is_empty()
    }

    pub fn has_holes(&self) -> bool {
        if self.has_templates() {
            return self.templates().any(Template::names_the_hole);
        }
        Size::from_k(1).is_ok_and(|size| Holes::all().suit(size, self.dialect.as_ref()))
    }

    /// A template with no hole in it, on a board that needs one, leaves the hole to the program.
    pub fn leaves_the_hole_open(&self, size: Size) -> bool {
        self.has_templates() && !self.has_holes() && Holes::all().suit(size, None)
    }

    /// Whether its boards are 2^k squares, unless others are asked for.
    pub fn prefers_powers_of_two(&self) -> bool {
        self.has_holes() || self.templates().any(|template| template.has("{k}"))
    }

    /// Whether the user has said what the program reads.
    pub(super) fn fixes_the_input(&self) -> bool {
        self.dialect.is_some() || self.has_templates()
    }

    pub(super) fn reading_nothing() -> Result<Self> {
        Ok(Self { input: Some("".parse()?), loose: true, ..Self::default() })
    }

    /// Whether a board of this size makes a case.
    pub fn suits(&self, size: Size) -> bool {
        let (holes, hole) = match self.has_holes() {
            true => (Holes::all(), Some(Cell::default())),
            false => (Holes::none(), None),
        };
        let has_answer = holes.suit(size, None) || holes.suit(size, self.dialect.as_ref());
        has_answer && self.case(size, hole).is_ok()
    }

    pub fn case(&self, size: Size, hole: Option<Cell>) -> Result<TestCase> {
        let dialect = self.dialect()?;
        let numbers = Numbers { size, hole, base: dialect.base() };
        let input = match (&self.input, &self.args) {
            (Some(template), _) => template.to_input(numbers)?,
            (None, Some(_)) => String::new(),
            (None, None) => dialect.input_for_size(size, hole)?,
        };
        let arguments = self.args.as_ref().map_or(Ok(Vec::new()), |it| it.to_arguments(numbers))?;
        let is_hole_open = self.leaves_the_hole_open(size);
        let hole = hole.filter(|_| !is_hole_open);
        // The statement then only gives the answer's length, for which any hole will do.
        let stand_in = is_hole_open.then(Cell::default);
        let statement = Statement::new(&dialect, size, hole.or(stand_in))?;
        Ok(TestCase { input, arguments, size, hole, is_hole_open, statement })
    }

    /// The flags that say all this, ready for a shell.
    pub fn flags(&self) -> String {
        if self.is_default() {
            "--dialect textbook".to_owned()
        } else {
            self.given_flags().join(" ")
        }
    }

    /// A program that does the same work as `tromino judge` with no flags but these.
    pub fn of_our_judge(&self) -> Self {
        let dialect = match self.has_holes() {
            true => self.dialect.clone(),
            false => "cses2423".parse().ok(),
        };
        Self { dialect, files: self.files, ..Self::default() }
    }

    /// Such as `Chessboard.in`.
    pub(super) fn file_name(&self, extension: &str) -> String {
        let name = self.dialect.as_ref().map_or("textbook", |dialect| dialect.name());
        format!("{}.{extension}", text::capitalized(name))
    }

    pub(super) fn has_templates(&self) -> bool {
        self.templates().next().is_some()
    }

    pub(super) fn templates(&self) -> impl Iterator<Item = &Template> {
        self.input.iter().chain(&self.args)
    }

    fn given_flags(&self) -> Vec<String> {
        fn flag(name: &str, value: &Option<impl ToString>) -> Option<String> {
            value
                .as_ref()
                .map(|value| format!("--{name} {}", text::for_a_shell(&value.to_string())))
        }
        let flags = [
            flag("dialect", &self.dialect.as_ref().map(Dialect::name)),
            flag("input", &self.input),
            flag("args", &self.args),
            flag("reads", &self.statement.reads),
            flag("base", &self.statement.base),
            flag("cases", &self.statement.cases),
            flag("tile-mark", &self.tile_mark),
            flag("alphabet", &self.alphabet),
            self.files.then(|| "--files".to_owned()),
            self.loose.then(|| "--loose".to_owned()),
        ];
        flags.into_iter().flatten().collect()
    }
}
