//! Filling a folder, for `batch` and `solve`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use tromino::Options;
use tromino::batch::Batch;

use super::args::Global;
use super::emit::{LABELS_TOUCH, WriteArgs};
use super::facts::Facts;
use super::{ANSWER_IS_NO, console};

#[derive(Args)]
#[group(skip)]
pub struct FolderArgs {
    /// Write into this folder, with a manifest and an index; it is created if need be
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// Keep the finished files of an earlier run with the same options
    #[arg(long)]
    pub resume: bool,
    /// Replace files in the folder that are not this run's own
    #[arg(long, requires = "out_dir", hide_short_help = true)]
    pub overwrite: bool,
    /// Print the exact size instead of writing
    #[arg(long)]
    pub dry_run: bool,
    /// Print the facts of --dry-run as JSON
    #[arg(long, requires = "dry_run", hide_short_help = true)]
    json: bool,
}

impl FolderArgs {
    pub fn apply(&self, batch: Batch) -> Result<Batch> {
        if self.out_dir.as_deref().is_some_and(console::is_dash) {
            bail!("a folder cannot go to standard output: name one, or use -o -");
        }
        Ok(batch.with_resume(self.resume).with_overwrite(self.overwrite))
    }

    /// Adds the batch's size. Fails if the run itself would be refused.
    pub fn add_size(&self, facts: &mut Facts, batch: &Batch) -> tromino::Result<()> {
        facts.number("bytes", batch.byte_len()?);
        if let Some(folder) = &self.out_dir {
            let left = batch.bytes_left_in(folder, &Options::new())?;
            if self.resume {
                facts.number("bytes_left", left);
            }
        }
        Ok(())
    }

    pub fn print(&self, facts: &Facts) -> Result<ExitCode> {
        console::print(if self.json { facts.to_json() } else { facts.to_lines() })?;
        Ok(ExitCode::SUCCESS)
    }

    /// Runs the batch into `target`, which is one array unless there is a folder. It says what it
    /// did in terms of `noun`.
    pub fn fill(
        &self,
        batch: &Batch,
        target: &Path,
        noun: &str,
        flags: &WriteArgs,
        global: &Global,
    ) -> Result<ExitCode> {
        if batch.labels_touch() {
            console::warning(LABELS_TOUCH);
        }
        let start = Instant::now();
        let total = |options: &Options| match self.out_dir {
            Some(_) => batch.byte_len_with(options).ok(),
            None => batch.stacked().ok()?.byte_len_with(options).ok(),
        };
        let summary =
            flags.run(global, Some(target), total, |options, bar| match self.out_dir {
                Some(_) => batch.run(target, options, |error| bar.above(|| console::error(error))),
                None => batch.run_stacked(target, options),
            })?;
        let target = console::input_name(target);
        if let Some(left) = summary.left_by_another() {
            console::warning(format_args!(
                "{target} held another batch, whose indexes are removed; {left} of its boards remain"
            ));
        }
        let written = summary.written();
        let plural = if written == 1 { "" } else { "s" };
        let seconds = start.elapsed().as_secs_f64();
        let mut line = format!("wrote {written} {noun}{plural} to {target} in {seconds:.2} s");
        if summary.kept() > 0 {
            line += &format!("; kept {}", summary.kept());
        }
        if summary.failed() > 0 {
            line += &format!("; {} failed, which --resume tries again", summary.failed());
        }
        if !global.quiet {
            console::note(line);
        }
        Ok(if summary.failed() == 0 { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }
}
