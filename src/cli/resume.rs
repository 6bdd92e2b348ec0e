//! `tromino resume`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;
use tromino::batch::Batch;
use tromino::{Options, Shard};

use super::args::Global;
use super::dry_run::{DryRunArgs, Facts, Load};
use super::emit::WriteArgs;
use super::{console, folder, solve, text};

const EXAMPLES: &str = "\
The folder's manifest says what its files are. Those that are right are kept.

Examples:
  tromino solve -k 10 --hole 7,9 --parts 8 --out-dir parts --prepare
  tromino resume parts --dry-run
  tromino resume parts --shard 3/4
  tromino resume parts";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Resume {
    /// A folder that `solve --out-dir` or `batch` began
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Do only share I of N of its files; several shares may run at once
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    dry: DryRunArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl Resume {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        if !self.folder.is_dir() {
            bail!("cannot resume {}: there is no such folder", console::input_name(&self.folder));
        }
        let batch = batch_in(&self.folder, self.shard.unwrap_or_default())?.with_resume(true);
        if !self.dry.dry_run {
            return folder::fill(&batch, &self.folder, &self.write, global);
        }
        let (files_left, bytes_left) = batch.left_in(&self.folder, &Options::new())?;
        let (command, bytes) = (batch.command(), batch.byte_len()?);
        let mut facts = Facts::default();
        facts.add("command", command.as_deref().unwrap_or("none"), &json!(command));
        facts.number("files", batch.file_count());
        facts.number("bytes", bytes);
        facts.number("files_left", files_left);
        facts.number("bytes_left", bytes_left);
        self.dry.print(&facts, Some(Load::of_batch(&batch, bytes, &self.folder)), global)
    }
}

/// A shard of the batch that any release began in `folder`.
pub fn batch_in(folder: &Path, shard: Shard) -> Result<Batch> {
    let batch = match solve::script_parts(folder)? {
        // The script's record shows that the parts are its own, as a manifest would.
        Some(parts) => parts.batch().map(|batch| batch.with_shard(shard).with_overwrite(true)),
        None => Batch::of_folder(folder, shard),
    };
    batch.map_err(|error| console::input_error(folder, error))
}

/// As a shell would have to be given it.
pub fn command_for(folder: &Path, shard: Option<Shard>) -> String {
    let name = folder.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    let shard = shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
    format!("tromino resume {}{shard}", text::for_a_shell(&name))
}
