//! `tromino render`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use terminal_size::{Width, terminal_size_of};
use tromino::render::Picture;

use super::args::{BoardArgs, Global, IfGiven, WindowArgs};
use super::{console, signals};

/// Enough for 32x32 cells with labels, when the output is not a terminal.
const PIPED_COLUMNS: usize = 200;

const EXAMPLES: &str = "\
Examples:
  tromino render -k 4 --hole 5,5
  tromino render -k 10 --hole 300,700 -o board.png
  tromino render -k 4 --hole 5,5 --depth 2 --labels -o step2.svg
  tromino render -k 3 --hole 1,2 --animate --labels -o steps.svg
  tromino render -k 32 --hole 7,9 --rows 0..12 --cols 0..16";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Render {
    #[command(flatten)]
    board: BoardArgs,
    /// A .png or .svg file [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
    /// The side of a cell in a file [default: 4 to 32, to suit the board]
    #[arg(long, value_name = "PIXELS")]
    cell_size: Option<u32>,
    /// Show only the tiles of the first D splits, with the split lines
    #[arg(long, value_name = "D")]
    depth: Option<u32>,
    /// Show only the first N tiles, in the order that the recursion lays them
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Lay the tiles one by one, in an SVG
    #[arg(long)]
    animate: bool,
    /// Write the IDs (in SVG and the terminal)
    #[arg(long)]
    labels: bool,
    /// Flush the file to the disk before finishing
    #[arg(long)]
    sync: bool,
}

impl Render {
    pub fn run(self, global: &Global) -> Result<()> {
        let board = self.board.board()?;
        let mut picture = Picture::new(board)
            .with_window(self.window.window())?
            .with_labels(self.labels)
            .try_if_given(self.depth, Picture::with_depth)?
            .try_if_given(self.steps, Picture::with_steps)?
            .try_if_given(self.cell_size, Picture::with_cell_size)?;
        if self.animate {
            picture = picture.with_animation()?;
        }
        let Some(path) = self.output.filter(|path| !console::is_dash(path)) else {
            if self.cell_size.is_some() {
                bail!("a terminal has no pixels: --cell-size needs -o with a .png or .svg file");
            }
            return console::print_coloured(&as_text(picture)?);
        };
        if self.labels
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
        {
            bail!("a PNG has no text: --labels needs a .svg file or the terminal");
        }
        save(&picture, &path, global.options().with_sync(self.sync))
    }
}

pub fn as_text(picture: Picture) -> tromino::Result<String> {
    let columns = terminal_size_of(std::io::stdout()).map(|(Width(columns), _)| columns.into());
    picture.with_colour(true).to_text(columns.unwrap_or(PIPED_COLUMNS))
}

pub fn save(picture: &Picture, path: &Path, options: tromino::Options) -> Result<()> {
    Ok(signals::cleanly(Some(path), options, |options| picture.write_path(path, &options))?)
}
