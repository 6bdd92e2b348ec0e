//! `tromino batch`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Args};
use tromino::batch::{self, Holes, Jobs, Summary};
use tromino::judge::Dialect;
use tromino::{Cell, Error, Format, Shard};

use super::args::{Global, LayoutArgs, NumberingArgs, SIZE_IS_MISSING, StatementArgs, WriteArgs};
use super::sizes::SizeListArgs;
use super::values::{self, named};
use super::{ANSWER_IS_NO, console, emit, progress, signals};

const EXAMPLES: &str = "\
The table has the columns k (or n), row, col and optionally name. Holes count from 0.

Examples:
  printf 'k,row,col\\n3,1,2\\n10,511,512\\n' | tromino batch - --out-dir boards
  tromino batch -k 1-10 --edge-holes --random 2 --dialect chessboard --numbered --out-dir data
  tromino batch -k 4 --all-holes --dialect chessboard --out-dir tests --resume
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
    /// The folder for the boards and index.csv; it is created if need be
    #[arg(long, value_name = "DIR", required_unless_present_any = ["dry_run", "output"])]
    out_dir: Option<PathBuf>,
    /// Write boards of one size as one array, and not to a folder
    #[arg(short, long, value_name = "FILE.npy")]
    #[arg(conflicts_with_all = ["out_dir", "dialect", "numbered"])]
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
    /// Keep the finished boards of an earlier run with the same options
    #[arg(long)]
    resume: bool,
    /// Do only part I of N of the jobs; several parts may write to one folder at once
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    shard: Option<Shard>,
    /// Print the exact size instead of writing
    #[arg(long, hide_short_help = true)]
    dry_run: bool,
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
        if self.out_dir.as_deref().is_some_and(console::is_dash) {
            bail!("a folder cannot go to standard output: name one, or stack the boards with -o -");
        }
        if let (Some(table), Some(file)) = (&self.jobs, &self.output) {
            console::check_not_input(table, file)?;
        }
        let batch = self.batch()?;
        let start = Instant::now();
        if self.dry_run {
            return self.print_size(&batch);
        }
        let (target, summary) = match (&self.output, &self.out_dir) {
            (Some(file), _) if console::is_dash(file) => return self.stream(&batch, global),
            (Some(file), _) => (file, self.stack(&batch, file, global)),
            (None, Some(folder)) => (folder, self.fill_folder(&batch, folder, global)),
            (None, None) => unreachable!("clap insists on --out-dir, -o or --dry-run"),
        };
        let summary = summary.map_err(|error| self.with_table_name(error))?;
        if summary.replaced_an_index() {
            console::warning(format_args!(
                "{} held another batch, whose boards the index no longer lists; give each batch \
                 a folder of its own, or name several sizes in one",
                target.display()
            ));
        }
        if !global.quiet {
            console::note(describe(summary, target, start));
        }
        Ok(if summary.failed() == 0 { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }

    fn print_size(&self, batch: &batch::Batch) -> Result<ExitCode> {
        let bytes = match self.output {
            Some(_) => batch.stacked().and_then(|stack| stack.byte_len()),
            None => batch.byte_len(),
        };
        let bytes = bytes.map_err(|error| self.with_table_name(error))?;
        let jobs = batch.job_count();
        let tiles = batch.tile_count();
        console::print(format!("jobs: {jobs}\ntiles: {tiles}\nbytes: {bytes}\n"))?;
        Ok(ExitCode::SUCCESS)
    }

    fn fill_folder(
        &self,
        batch: &batch::Batch,
        folder: &Path,
        global: &Global,
    ) -> tromino::Result<Summary> {
        if batch.labels_touch() {
            emit::warn_of_touching_labels();
        }
        signals::cleanly(self.write.options(global), |options| {
            let total = || batch.byte_len_with(&options).ok();
            progress::show(!global.quiet, options.clone(), total, |options, bar| {
                batch.run(folder, &options, |error| bar.above(|| console::error(error)))
            })
        })
    }

    fn stack(
        &self,
        batch: &batch::Batch,
        file: &Path,
        global: &Global,
    ) -> tromino::Result<Summary> {
        signals::cleanly_for(Some(file), self.write.options(global), |options| {
            let total = || batch.stacked().and_then(|stack| stack.byte_len_with(&options)).ok();
            progress::show(!global.quiet, options.clone(), total, |options, _| {
                batch.run_stacked(file, &options)
            })
        })
    }

    fn stream(&self, batch: &batch::Batch, global: &Global) -> Result<ExitCode> {
        if self.resume {
            bail!("standard output cannot be resumed: name a file");
        }
        let stack = batch.stacked().map_err(|error| self.with_table_name(error))?;
        emit::emit(&stack, true, None, self.write.options(global), global)?;
        Ok(ExitCode::SUCCESS)
    }

    fn with_table_name(&self, error: Error) -> anyhow::Error {
        match (&error, &self.jobs) {
            (Error::Input { .. }, Some(table)) => console::input_error(table, error),
            _ => anyhow!(error),
        }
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
        if let Some(quadrants) = self.numbering.quadrants {
            batch = batch.with_quadrants(quadrants);
        }
        if let Some(numbering) = self.numbering.numbering {
            batch = batch.with_numbering(numbering);
        }
        if self.numbered {
            batch = batch.with_numbered_names()?;
        }
        if let Some(extension) = &self.answer_ext {
            batch = batch
                .with_answer_extension(extension)
                .map_err(|error| anyhow!("--answer-ext: {error}"))?;
        }
        if let Some(cases) = self.cases_per_file {
            batch = batch
                .with_cases_per_file(cases)
                .map_err(|error| anyhow!("--cases-per-file: {error}"))?;
        }
        Ok(batch
            .with_layout(self.layout.layout())?
            .with_shard(self.shard.unwrap_or_default())
            .with_resume(self.resume))
    }

    fn format(&self) -> Result<Format> {
        let Some(file) = &self.output else { return Ok(self.format.unwrap_or_default()) };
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
        // Whether names must differ is for the batch to say, as it may not use them.
        let jobs = match &self.jobs {
            Some(path) if console::is_dash(path) => {
                console::read(path, |table| Jobs::from_table_with_repeats(table))?
            }
            Some(path) => Jobs::from_path_with_repeats(path)
                .map_err(|error| console::input_error(path, error))?,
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

fn describe(summary: Summary, target: &Path, start: Instant) -> String {
    let written = summary.written();
    let kept = summary.kept();
    let failed = summary.failed();
    let boards = if written == 1 { "board" } else { "boards" };
    let seconds = start.elapsed().as_secs_f64();
    let mut line = format!("wrote {written} {boards} to {} in {seconds:.2} s", target.display());
    if kept > 0 {
        line += &format!("; kept {kept}");
    }
    if failed > 0 {
        line += &format!("; {failed} failed, which --resume tries again");
    }
    line
}
