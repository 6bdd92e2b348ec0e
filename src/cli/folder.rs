//! Filling a folder, for `batch`, `solve` and `resume`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use tromino::batch::{Batch, Summary};
use tromino::{Options, Shard};

use super::args::Global;
use super::dry_run::{DryRunArgs, Facts, Load};
use super::emit::{LABELS_TOUCH, WriteArgs};
use super::{ANSWER_IS_NO, console, resume, signals, text};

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
    /// Check the whole job and write only its manifest, for `tromino resume` to carry out
    #[arg(long, requires = "out_dir", conflicts_with = "dry_run", hide_short_help = true)]
    prepare: bool,
    #[command(flatten)]
    pub dry: DryRunArgs,
}

impl FolderArgs {
    pub fn apply(&self, batch: Batch) -> Result<Batch> {
        if self.out_dir.as_deref().is_some_and(console::is_dash) {
            bail!("a folder cannot go to standard output: name one, or use -o -");
        }
        Ok(batch.with_resume(self.resume).with_overwrite(self.overwrite))
    }

    /// Prints the `facts` with the batch's size. Fails if the run itself would be refused.
    pub fn describe(&self, mut facts: Facts, batch: &Batch, global: &Global) -> Result<ExitCode> {
        let bytes = batch.byte_len()?;
        facts.number("bytes", bytes);
        let Some(folder) = &self.out_dir else { return self.dry.print(&facts, None, global) };
        let (_, left) = batch.left_in(folder, &Options::new())?;
        if self.resume {
            facts.number("bytes_left", left);
        }
        self.dry.print(&facts, Some(Load::of_batch(batch, bytes, folder)), global)
    }

    /// Runs or prepares the batch.
    pub fn carry_out(
        &self,
        batch: &Batch,
        folder: &Path,
        flags: &WriteArgs,
        global: &Global,
    ) -> Result<ExitCode> {
        if batch.labels_touch() {
            console::warning(LABELS_TOUCH);
        }
        if self.prepare {
            prepare(batch, folder, global)
        } else {
            fill(batch, folder, flags, global)
        }
    }
}

fn prepare(batch: &Batch, folder: &Path, global: &Global) -> Result<ExitCode> {
    let whole = batch.clone().with_shard(Shard::default());
    // A batch may be too large to size exactly, and still fit.
    if let Ok(bytes) = whole.byte_len() {
        Load::of_batch(&whole, bytes, folder).tell(global.quiet);
    }
    let prepare = |options| whole.prepare(folder, &options);
    warn_of_another(&signals::cleanly(Some(folder), global.options(), prepare)?, folder);
    if !global.quiet {
        console::note(format_args!("prepared; to write it: {}", resume::command_for(folder, None)));
    }
    Ok(ExitCode::SUCCESS)
}

pub fn fill(batch: &Batch, folder: &Path, flags: &WriteArgs, global: &Global) -> Result<ExitCode> {
    let start = Instant::now();
    let total = |options: &Options| batch.byte_len_with(options).ok();
    let summary = flags.run(global, Some(folder), total, |options, bar| {
        batch.run(folder, options, |error| bar.above(|| console::error(error)))
    })?;
    warn_of_another(&summary, folder);
    Ok(conclude(batch, &summary, folder, start, global))
}

fn warn_of_another(summary: &Summary, folder: &Path) {
    let folder = console::input_name(folder);
    match summary.left_by_another() {
        None => {}
        Some(0) => console::warning(format_args!("{folder} held another batch, which is replaced")),
        Some(left) => console::warning(format_args!(
            "{folder} held another batch, whose indexes are removed; {left} of its boards remain"
        )),
    }
}

/// Says what a run into `target` did.
pub fn conclude(
    batch: &Batch,
    summary: &Summary,
    target: &Path,
    start: Instant,
    global: &Global,
) -> ExitCode {
    let written =
        text::counted(summary.written(), if batch.is_in_parts() { "part" } else { "board" });
    let (target, seconds) = (console::input_name(target), start.elapsed().as_secs_f64());
    let mut line = format!("wrote {written} to {target} in {seconds:.2} s");
    if summary.kept() > 0 {
        line += &format!("; kept {}", summary.kept());
    }
    if summary.failed() > 0 {
        line += &format!("; {} failed, which `tromino resume` tries again", summary.failed());
    }
    if !global.quiet {
        console::note(line);
    }
    if summary.failed() == 0 { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() }
}
