//! `tromino solve`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tromino::{Format, Output, Shard};

use super::args::{BoardArgs, Global, LayoutArgs, WindowArgs, WriteArgs};
use super::{console, emit};

const EXAMPLES: &str = "\
Examples:
  tromino solve -k 3 --hole 1,2
  tromino solve -n 1024 --hole 511,512 -o board.txt
  tromino solve -k 10 -o board.npy
  tromino solve -k 32 --hole 7,9 --rows 1000000..1000016 --cols 0..16
  tromino solve -k 18 --shard 3/64 --dry-run";

/// Write one board, or a part of one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// text, csv, raw, npy or tiles [default: from .csv, .bin or .npy, else text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    window: WindowArgs,
    /// Only part I of N, counted from 1; joined in order, the parts are the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the exact size instead of writing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Solve {
    pub fn run(self, global: &Global) -> Result<()> {
        let board = self.board.board()?;
        let format =
            self.format.or(self.output.as_ref().map(Format::from_path)).unwrap_or_default();
        let output = Output::new(board, format)
            .with_layout(self.layout.layout())?
            .with_window(self.window.window())?
            .with_shard(self.shard.unwrap_or_default())?;
        if self.dry_run {
            let (k, side, hole, tiles) =
                (board.k(), board.side(), board.hole(), board.tile_count());
            let bytes = output.byte_len()?;
            return console::print(format!(
                "k: {k}\nsize: {side}\nhole: {hole}\nformat: {format}\ntiles: {tiles}\n\
                 bytes: {bytes}\n"
            ));
        }
        emit::emit(
            &output,
            format.is_binary(),
            self.output.as_deref(),
            self.write.options(global),
            global,
        )
    }
}
