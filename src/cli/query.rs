//! `tromino query`

use anyhow::{Result, anyhow};
use clap::{ArgGroup, Args};
use tromino::Cell;

use super::args::BoardArgs;
use super::console;

const EXAMPLES: &str = "\
Prints `id r1 c1 r2 c2 r3 c3`, or `0 R C` for the hole.

Examples:
  tromino query -k 32 --hole 7,9 --cell 4000000000,123
  tromino query -k 32 --hole 7,9 --tile 1000000000000";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
#[command(group = ArgGroup::new("question").required(true))]
pub struct Query {
    #[command(flatten)]
    board: BoardArgs,
    /// The tile that covers this cell
    #[arg(long, value_name = "R,C", group = "question", allow_hyphen_values = true)]
    cell: Option<Cell>,
    /// The tile with this ID
    #[arg(long, value_name = "ID", group = "question")]
    tile: Option<u64>,
}

impl Query {
    pub fn run(self) -> Result<()> {
        let board = self.board.board()?;
        let tile = match (self.cell, self.tile) {
            (Some(cell), _) => board.tile_at(cell).map_err(|error| anyhow!("the cell {error}"))?,
            (_, Some(id)) if id > 0 || board.hole().is_none() => Some(board.tile(id)?),
            _ => None,
        };
        let hole = board.hole().unwrap_or_default();
        console::print(match tile {
            Some(tile) => format!("{tile}\n"),
            None => format!("0 {} {}\n", hole.row(), hole.col()),
        })
    }
}
