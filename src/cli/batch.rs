//! `tromino batch`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Args};
use tromino::batch::{self, Holes, Jobs};
use tromino::judge::Dialect;
use tromino::{Cell, Error, Format, Options, Shard};

use super::args::{Global, IfGiven, LayoutArgs, NumberingArgs, SIZE_IS_MISSING, StatementArgs};
use super::console;
use super::dry_run::{Facts, Load};
use super::emit::WriteArgs;
use super::folder::{self, FolderArgs};
use super::sizes::SizeListArgs;
use super::values::{self, named};

const EXAMPLES: &str = "\
The table has the columns k (or n), row, col and optionally name and variant. Holes count from 0.

Examples:
  printf 'k,row,col\\n3,1,2\\n10,511,512\\n' | tromino batch - --out-dir boards
  tromino batch -k 1-10 --edge-holes --random 2 --dialect chessboard --numbered --out-dir data
  tromino batch -k 4 --all-holes --dialect chessboard --out-dir tests --resume
  tromino batch -k 4 --all-holes --format npy --boards-per-file 100 --out-dir arrays
  tromino batch -k 7 --random 100 --variant 1 --dtype u16 -o boards.npy
  tromino batch -k 3 --hole 1,2 --variant 1-1000 -o boards.npy";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
#[command(group = ArgGroup::new("source").required(true).multiple(true))]
pub struct Batch {
    /// A CSV table of jobs, or - for standard input
    #[arg(group = "source")]
    #[arg(conflicts_with_all = ["k", "size", "random", "all_holes", "edge_holes", "no_hole"])]
    #[arg(conflicts_with = "hole")]
    jobs: Option<PathBuf>,
    #[command(flatten)]
    sizes: SizeListArgs,
    /// One board with this hole for each size: row and column, from 0
    #[arg(long, value_name = "R,C", group = "source", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["random", "seed", "edge_holes", "all_holes", "no_hole"])]
    hole: Option<Cell>,
    /// Draw this many distinct holes for each size
    #[arg(long, value_name = "COUNT", group = "source")]
    random: Option<u64>,
    /// Which holes --random draws; the same on every platform and in every release [default: 0]
    #[arg(long, requires = "random", conflicts_with_all = ["jobs", "all_holes", "no_hole"])]
    #[arg(hide_short_help = true)]
    seed: Option<u64>,
    /// Put holes at the corners, the centre and the middle of each side, before any --random ones
    #[arg(long, group = "source")]
    edge_holes: bool,
    /// A board for every hole
    #[arg(long, group = "source", conflicts_with_all = ["random", "edge_holes"])]
    all_holes: bool,
    /// One board with no hole for each size
    #[arg(long, group = "source", conflicts_with_all = ["random", "edge_holes", "all_holes"])]
    #[arg(hide_short_help = true)]
    no_hole: bool,
    /// Make each job once for each of these variants, such as 1-5 or 0,7
    #[arg(long, value_name = "V,...", value_delimiter = ',', value_parser = values::variant_range)]
    #[arg(allow_negative_numbers = true)]
    variant: Vec<RangeInclusive<u64>>,
    #[command(flatten)]
    folder: FolderArgs,
    /// Write boards of one size as one array, and not to a folder
    #[arg(short, long, value_name = "FILE.npy")]
    #[arg(conflicts_with_all = ["out_dir", "dialect", "numbered", "boards_per_file"])]
    output: Option<PathBuf>,
    /// How each board is written [default: text]
    #[arg(long, value_parser = named!(Format), hide_short_help = true)]
    format: Option<Format>,
    /// Write NAME.in and NAME.out as this judge would; see `tromino judge --list`
    #[arg(long, conflicts_with = "format")]
    #[arg(value_parser = values::dialects(), hide_possible_values = true)]
    dialect: Option<Dialect>,
    /// Name the files 1, 2, 3, ... in job order
    #[arg(long, hide_short_help = true)]
    numbered: bool,
    /// The extension of a dialect's answers, such as ans [default: out]
    #[arg(long, value_name = "EXT", hide_short_help = true)]
    answer_ext: Option<String>,
    /// Put T cases in each file, for a dialect that has several
    #[arg(long, value_name = "T", hide_short_help = true)]
    cases_per_file: Option<u64>,
    /// With --format npy, make each file an array of up to N boards
    #[arg(long, value_name = "N", hide_short_help = true)]
    boards_per_file: Option<u64>,
    /// Do only part I of N of the jobs; several parts may write to one folder at once
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    shard: Option<Shard>,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    statement: StatementArgs,
    #[command(flatten)]
    numbering: NumberingArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Batch {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        if let (Some(table), Some(file)) = (&self.jobs, &self.output) {
            console::check_not_input(table, file)?;
        }
        self.carry_out(&self.batch()?, global).map_err(|error| {
            match (error.downcast(), &self.jobs) {
                (Ok(error @ Error::Input { .. }), Some(table)) => {
                    console::input_error(table, error)
                }
                (error, _) => error.map_or_else(|other| other, anyhow::Error::from),
            }
        })
    }

    fn carry_out(&self, batch: &batch::Batch, global: &Global) -> Result<ExitCode> {
        let (file, folder) = (self.output.as_deref(), self.folder.out_dir.as_deref());
        match (file, folder) {
            _ if self.folder.dry.dry_run => self.describe(batch, global),
            (None, None) => bail!("the boards need a place: --out-dir DIR, or -o FILE.npy"),
            (None, Some(folder)) => self.folder.carry_out(batch, folder, &self.write, global),
            (Some(file), _) if !console::is_dash(file) => {
                let start = Instant::now();
                let total = |options: &Options| batch.stacked().ok()?.byte_len_with(options).ok();
                let write = |options: &Options, _: &_| batch.run_stacked(file, options);
                let summary = self.write.run(global, Some(file), total, write)?;
                Ok(folder::conclude(batch, &summary, file, start, global))
            }
            _ if self.folder.resume => bail!("standard output cannot be resumed: name a file"),
            _ => {
                self.write.emit(&batch.stacked()?, true, None, global)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }

    fn describe(&self, batch: &batch::Batch, global: &Global) -> Result<ExitCode> {
        let mut facts = Facts::default();
        facts.number("jobs", batch.job_count());
        facts.number("tiles", batch.tile_count());
        let Some(file) = &self.output else { return self.folder.describe(facts, batch, global) };
        let array = batch.stacked()?;
        let bytes = array.byte_len()?;
        facts.number("bytes", bytes);
        let is_kept =
            self.folder.resume && file.metadata().is_ok_and(|it| bytes == it.len().into());
        if self.folder.resume {
            facts.number("bytes_left", if is_kept { 0 } else { bytes });
        }
        let load = Load::of_file(&array, bytes, Some(file)).filter(|_| !is_kept);
        self.folder.dry.print(&facts, load, global)
    }

    fn batch(&self) -> Result<batch::Batch> {
        let mut batch = match self.dialect.clone() {
            Some(dialect) => {
                let dialect = self.statement.apply(dialect)?;
                batch::Batch::for_dialect(self.jobs()?, dialect)
            }
            None if self.statement.is_given() => {
                bail!("--reads, --base and --cases shape a dialect's .in files: add --dialect")
            }
            None => batch::Batch::new(self.jobs()?, self.format()?),
        };
        if self.numbered {
            batch = batch.with_numbered_names()?;
        }
        let batch = batch
            .if_given(self.numbering.quadrants, batch::Batch::with_quadrants)
            .if_given(self.numbering.numbering, batch::Batch::with_numbering)
            .if_given(self.table_file(), batch::Batch::with_input_file)
            .try_if_given(self.answer_ext.as_deref(), batch::Batch::with_answer_extension)
            .map_err(|error| anyhow!("--answer-ext: {error}"))?
            .try_if_given(self.cases_per_file, batch::Batch::with_cases_per_file)
            .map_err(|error| anyhow!("--cases-per-file: {error}"))?
            .try_if_given(self.boards_per_file, batch::Batch::with_boards_per_file)
            .map_err(|error| anyhow!("--boards-per-file: {error}"))?
            .with_layout(self.layout.layout())?;
        self.folder.apply(batch.with_shard(self.shard.unwrap_or_default()))
    }

    /// The table's file, even if it is in the folder and comes through standard input.
    fn table_file(&self) -> Option<PathBuf> {
        match self.jobs.clone()? {
            dash if console::is_dash(&dash) => console::stdin_in(self.folder.out_dir.as_ref()?),
            path => Some(path),
        }
    }

    fn format(&self) -> Result<Format> {
        let Some(file) = &self.output else { return Ok(self.format.unwrap_or_default()) };
        if self.format.is_none() {
            Format::for_new_file(file)?;
        }
        let is_named_otherwise =
            file.extension().is_some() && Format::from_path(file) != Format::Npy;
        if self.format.map_or(is_named_otherwise, |format| format != Format::Npy) {
            bail!(
                "-o stacks the boards in one array, so it needs a .npy file; --out-dir takes any \
                 format"
            );
        }
        Ok(Format::Npy)
    }

    fn jobs(&self) -> Result<Jobs> {
        let jobs = match &self.jobs {
            Some(path) => console::read(path, |table| Jobs::from_table(table))?,
            None => {
                let has_jobs = |size| self.holes().suit(size, self.dialect.as_ref());
                let Some(sizes) = self.sizes.sizes(has_jobs)? else { bail!(SIZE_IS_MISSING) };
                Jobs::generate(&sizes, self.holes()).map_err(|error| match error {
                    Error::OffBoard { .. } => anyhow!("the hole {error}"),
                    _ => error.into(),
                })?
            }
        };
        Ok(if self.variant.is_empty() { jobs } else { jobs.with_variants(self.variant.clone())? })
    }

    fn holes(&self) -> Holes {
        let holes = match self.random {
            Some(count) => Holes::random(count, self.seed.unwrap_or(0)),
            None if self.all_holes => Holes::all(),
            None => self.hole.map_or_else(Holes::none, Holes::one),
        };
        if self.edge_holes { holes.after_edges() } else { holes }
    }
}
