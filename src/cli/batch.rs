//! `tromino batch`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Args};
use tromino::batch::{self, Jobs, Summary};
use tromino::judge::Dialect;
use tromino::{Error, Format, Shard};

use super::args::{Global, LayoutArgs, NumberingArgs, SizeArgs, StatementArgs, WriteArgs};
use super::{ANSWER_IS_NO, console, emit, progress, signals};

const EXAMPLES: &str = "\
The table has the columns k (or n), row, col and optionally name. Holes count from 0.

Examples:
  printf 'k,row,col\\n3,1,2\\n10,511,512\\n' | tromino batch - --out-dir boards
  tromino batch -k 8 --random 50 --seed 7 --out-dir arrays --format npy
  tromino batch -k 4 --all-holes --dialect chessboard --out-dir tests --resume";

/// Write many boards to a folder
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("source").required(true))]
pub struct Batch {
    /// A CSV table of jobs, or - for standard input
    #[arg(group = "source", conflicts_with_all = ["k", "size"])]
    jobs: Option<PathBuf>,
    #[command(flatten)]
    size: SizeArgs,
    /// Draw this many distinct holes
    #[arg(long, value_name = "COUNT", group = "source")]
    random: Option<u64>,
    /// Which holes --random draws; the same on every platform and in every release [default: 0]
    #[arg(long, conflicts_with_all = ["jobs", "all_holes"])]
    seed: Option<u64>,
    /// A board for every hole
    #[arg(long, group = "source")]
    all_holes: bool,
    /// The folder for the boards and index.csv; it is created if need be
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out_dir: Option<PathBuf>,
    /// text, csv, raw, npy or tiles [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// Write NAME.in and NAME.out as this judge would; see `tromino judge --list`
    #[arg(long, conflicts_with = "format")]
    dialect: Option<Dialect>,
    /// Keep the finished boards of an earlier run with the same options
    #[arg(long)]
    resume: bool,
    /// Only share I of N of the jobs; shares may write to one folder at once
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the exact size instead of writing
    #[arg(long)]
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
        let batch = self.batch()?;
        let in_table =
            |error| console::input_error(self.jobs.as_deref().unwrap_or(Path::new("-")), error);
        let locate = |error| {
            if matches!(error, Error::Input { .. }) { in_table(error) } else { anyhow!(error) }
        };
        let Some(folder) = self.out_dir.as_deref().filter(|_| !self.dry_run) else {
            let (jobs, tiles, bytes) =
                (batch.job_count(), batch.tile_count(), batch.byte_len().map_err(locate)?);
            console::print(format!("jobs: {jobs}\ntiles: {tiles}\nbytes: {bytes}\n"))?;
            return Ok(ExitCode::SUCCESS);
        };
        if batch.labels_touch() {
            emit::warn_of_touching_labels();
        }
        let start = Instant::now();
        let summary = signals::cleanly(self.write.options(global), |options| {
            progress::show(
                !global.quiet,
                options,
                || batch.byte_len().ok(),
                |options, bar| {
                    batch.run(folder, &options, |error| bar.above(|| console::error(error)))
                },
            )
        });
        let summary = summary.map_err(locate)?;
        if !global.quiet {
            console::note(describe(summary, folder, start));
        }
        Ok(if summary.failed() == 0 { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }

    fn batch(&self) -> Result<batch::Batch> {
        let batch = match self.dialect.clone() {
            Some(dialect) => {
                let dialect = self.statement.apply(dialect)?;
                batch::Batch::for_dialect(self.jobs()?, dialect)
            }
            None if self.statement.is_given() => {
                bail!("--reads, --base and --cases shape a dialect's .in files: add --dialect")
            }
            None => batch::Batch::new(self.jobs()?, self.format.unwrap_or_default()),
        };
        let NumberingArgs { quadrants, numbering } = self.numbering;
        let batch = quadrants.into_iter().fold(batch, batch::Batch::with_quadrants);
        let batch = numbering.into_iter().fold(batch, batch::Batch::with_numbering);
        Ok(batch
            .with_layout(self.layout.layout())?
            .with_shard(self.shard.unwrap_or_default())
            .with_resume(self.resume))
    }

    fn jobs(&self) -> Result<Jobs> {
        let k = || self.size.required_board().map(|board| board.k());
        Ok(match (&self.jobs, self.random) {
            (Some(path), _) if console::is_dash(path) => {
                console::read(path, |table| Jobs::from_table(table))?
            }
            (Some(path), _) => {
                Jobs::from_path(path).map_err(|error| console::input_error(path, error))?
            }
            (_, Some(count)) => Jobs::random(k()?, count, self.seed.unwrap_or(0))?,
            _ => Jobs::all_holes(k()?)?,
        })
    }
}

fn describe(summary: Summary, folder: &Path, start: Instant) -> String {
    let (written, kept, failed) = (summary.written(), summary.kept(), summary.failed());
    let boards = if written == 1 { "board" } else { "boards" };
    let seconds = start.elapsed().as_secs_f64();
    let mut line = format!("wrote {written} {boards} to {} in {seconds:.2} s", folder.display());
    if kept > 0 {
        line += &format!("; kept {kept}");
    }
    if failed > 0 {
        line += &format!("; {failed} failed, which --resume tries again");
    }
    line
}
