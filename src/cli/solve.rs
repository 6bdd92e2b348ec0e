//! `tromino solve`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::{Args, Parser};
use serde_json::json;
use tromino::batch::Batch;
use tromino::{Format, Layout, Output, Rectangle, Shard, Window};

use super::args::{BoardArgs, Global, LayoutArgs, WindowArgs};
use super::dry_run::{Facts, Load};
use super::emit::WriteArgs;
use super::folder::FolderArgs;
use super::values::named;
use super::{Cli, Command, console};

/// Where the cluster scripts of version 1.3 kept their command, in place of a manifest.
const SCRIPT_RECORD: &str = ".tromino-parts";

const EXAMPLES: &str = "\
Examples:
  tromino solve -k 3 --hole 1,2
  tromino solve -n 1024 --hole 511,512 -o board.txt
  tromino solve -k 10 -o board.npy
  tromino solve -k 3 --hole 1,2 --variant 7
  tromino solve -n 6x9 --no-hole --tile-mark colour --sep ''
  tromino solve -k 32 --hole 7,9 --rows 1000000..1000016 --cols 0..16
  tromino solve -k 10 --hole 7,9 --parts 8 --out-dir parts --resume
  tromino solve -k 10 --parts 64 --shard 3/8 --out-dir share
  tromino solve -k 18 --shard 3/64 --dry-run";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["out_dir", "parts"])]
    output: Option<PathBuf>,
    /// How the board is written [default: from .csv, .bin or .npy, else text]
    #[arg(long, value_parser = named!(Format))]
    format: Option<Format>,
    #[command(flatten)]
    window: WindowArgs,
    /// Only part I of N, counted from 1; joined in order, the parts are the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write N parts, as files in --out-dir; --shard then takes a share of the parts
    #[arg(long, value_name = "N")]
    parts: Option<u64>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

/// All that decides the bytes of a board in parts.
#[derive(PartialEq)]
pub struct Parts {
    board: Rectangle,
    format: Format,
    layout: Layout,
    window: Window,
    count: u64,
}

impl Parts {
    pub fn batch(&self) -> tromino::Result<Batch> {
        Batch::in_parts(self.board, self.format, self.window, self.count)?
            .with_layout(self.layout.clone())
    }
}

impl Solve {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        let parts = self.parts()?;
        if self.folder.out_dir.is_some() || self.parts.is_some() && self.folder.dry.dry_run {
            return self.fill_folder(&parts, global);
        }
        if self.parts.is_some() || self.folder.resume {
            bail!("--parts and --resume are for a folder: add --out-dir DIR");
        }
        let Parts { board, format, layout, window, .. } = parts;
        let output = Output::new(board, format)
            .with_layout(layout)?
            .with_window(window)?
            .with_shard(self.shard.unwrap_or_default())?;
        if self.folder.dry.dry_run {
            let mut facts = facts(&board, format);
            let bytes = output.byte_len()?;
            facts.number("bytes", bytes);
            let load = Load::of_file(&output, bytes, self.output.as_deref());
            return self.folder.dry.print(&facts, load, global);
        }
        let path = self.output.as_deref();
        let is_named_csv = path.is_some_and(|path| Format::from_path(path) == Format::Csv);
        if is_named_csv && format == Format::Tiles && self.layout.sep.is_none() {
            console::warning("the tiles will be parted by spaces, in spite of .csv; add --sep ,");
        }
        self.write.emit(&output, format.is_binary(), path, global)?;
        Ok(ExitCode::SUCCESS)
    }

    fn parts(&self) -> Result<Parts> {
        let board = self.board.board()?;
        let format = match (self.format, &self.output) {
            (None, Some(path)) => Format::for_new_file(path)?,
            (format, _) => format.unwrap_or_default(),
        };
        let count = self.parts.unwrap_or(self.shard.unwrap_or_default().parts());
        Ok(Parts {
            board,
            format,
            layout: self.layout.layout(),
            window: self.window.window(),
            count,
        })
    }

    fn fill_folder(&self, parts: &Parts, global: &Global) -> Result<ExitCode> {
        let mut batch =
            self.folder.apply(parts.batch()?)?.with_shard(self.shard.unwrap_or_default());
        let folder = self.folder.out_dir.as_deref();
        let to_write = folder.filter(|_| !self.folder.dry.dry_run);
        if let Some(begun) = folder.map(script_parts).transpose()?.flatten() {
            if begun != *parts && !self.folder.overwrite {
                bail!(
                    "the folder's {SCRIPT_RECORD} shows that it was begun with other arguments: \
                     finish it with `tromino resume`, or use another folder (try --overwrite)"
                );
            } else if let Some(folder) = to_write.filter(|_| begun != *parts) {
                // A manifest names its parts, so that they are removed like those of any batch.
                begun.batch()?.with_overwrite(true).prepare(folder, &global.options()).ok();
            }
            batch = batch.with_overwrite(true);
        }
        match to_write {
            Some(folder) => self.folder.carry_out(&batch, folder, &self.write, global),
            None => self.folder.describe(facts(&parts.board, parts.format), &batch, global),
        }
    }
}

/// The board that the scripts of version 1.3 began in `folder`, until that gains a manifest.
pub fn script_parts(folder: &Path) -> Result<Option<Parts>> {
    let record = std::fs::read_to_string(folder.join(SCRIPT_RECORD)).unwrap_or_default();
    let fields: Vec<_> = record.split_terminator('\0').collect();
    let ["format-version=1", count, _names, command @ ..] = &fields[..] else { return Ok(None) };
    if command.first() != Some(&"solve") || folder.join(".tromino-batch").try_exists()? {
        return Ok(None);
    }
    match Cli::try_parse_from([&["tromino"], command, &["--parts", count]].concat()) {
        Ok(Cli { command: Command::Solve(solve), .. }) => solve.parts().map(Some),
        _ => Err(anyhow!("cannot read {}: it is damaged", folder.join(SCRIPT_RECORD).display())),
    }
}

fn facts(board: &Rectangle, format: Format) -> Facts {
    let mut facts = Facts::default();
    let size = board.size();
    if let Some(k) = size.k() {
        facts.number("k", k);
    }
    let sides = if size.rows() == size.cols() { size.rows().to_string() } else { size.to_string() };
    facts.add("size", sides, &json!([size.rows(), size.cols()]));
    match board.hole() {
        Some(hole) => facts.add("hole", hole, &json!([hole.row(), hole.col()])),
        None => facts.add("hole", "none", &json!(null)),
    }
    if board.variant() != 0 {
        facts.number("variant", board.variant());
    }
    facts.add("format", format, &json!(format.to_string()));
    facts.number("tiles", board.tile_count());
    facts
}
