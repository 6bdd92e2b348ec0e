//! `tromino solve`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use tromino::{Format, Output, Rectangle, Shard};

use super::args::{BoardArgs, Global, LayoutArgs, WindowArgs, WriteArgs};
use super::values::named;
use super::{console, emit};

const EXAMPLES: &str = "\
Examples:
  tromino solve -k 3 --hole 1,2
  tromino solve -n 1024 --hole 511,512 -o board.txt
  tromino solve -k 10 -o board.npy
  tromino solve -k 3 --hole 1,2 --variant 7
  tromino solve -n 6x9 --no-hole --tile-mark colour --sep ''
  tromino solve -k 32 --hole 7,9 --rows 1000000..1000016 --cols 0..16
  tromino solve -k 18 --shard 3/64 --dry-run";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    board: BoardArgs,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How the board is written [default: from .csv, .bin or .npy, else text]
    #[arg(long, value_parser = named!(Format))]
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
        let output = Output::of_rectangle(board, format)
            .with_layout(self.layout.layout())?
            .with_window(self.window.window())?
            .with_shard(self.shard.unwrap_or_default())?;
        if self.dry_run {
            return console::print(facts(&board, format, output.byte_len()?));
        }
        if let Some(advice) = self.output.as_deref().and_then(|path| self.misleading_name(path)) {
            console::warning(advice);
        }
        emit::emit(
            &output,
            format.is_binary(),
            self.output.as_deref(),
            self.write.options(global),
            global,
        )
    }

    /// What was probably meant, if the file will not be what its name says.
    fn misleading_name(&self, path: &Path) -> Option<String> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        let advice = match extension.as_str() {
            "png" | "svg" => "`tromino render` draws a picture",
            "npz" => "name it .npy for NumPy",
            "gz" | "xz" | "zst" | "bz2" | "zip" => "to compress it, pipe it to a program that does",
            "csv" if self.format == Some(Format::Tiles) && self.layout.sep.is_none() => {
                "add --sep , for commas"
            }
            _ => return None,
        };
        Some(format!(
            "{} will not be a .{extension} file, in spite of its name; {advice}",
            path.display()
        ))
    }
}

fn facts(board: &Rectangle, format: Format, bytes: u128) -> String {
    let size = board.size();
    let tiles = board.tile_count();
    let k = size.k().map(|k| format!("k: {k}\n")).unwrap_or_default();
    let size = if size.rows() == size.cols() { size.rows().to_string() } else { size.to_string() };
    let hole = board.hole().map_or("none".to_owned(), |hole| hole.to_string());
    let variant = match board.variant() {
        0 => String::new(),
        variant => format!("variant: {variant}\n"),
    };
    format!(
        "{k}size: {size}\nhole: {hole}\n{variant}format: {format}\ntiles: {tiles}\nbytes: {bytes}\n"
    )
}
