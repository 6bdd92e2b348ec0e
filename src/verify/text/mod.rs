//! Checking an answer that is text, whether a grid or a list of tiles.

mod block;
mod fields;
mod head;
mod lines;
pub(super) mod plain;
mod rows;
mod title;

use std::io::Read;

pub(super) use block::ENDLESS_LINE;
use head::{Body, Head};
pub(super) use lines::{Line, Lines};
pub(super) use rows::TextGrid;

use super::Hole;
use super::fault::{Checked, Stop};
use super::tile_list::TileCheck;
use crate::format::{Format, TileLine};
use crate::options::Options;

pub(super) fn check(
    input: &mut (dyn Read + Send),
    format: Option<Format>,
    width: Option<usize>,
    options: &Options,
) -> Checked<Hole> {
    let lines = Lines::open(input)?;
    let Head { first_line, body, title } = Head::of(&lines, format, width)?;
    let is_answer = |line: &Line<'_>| line.number >= first_line && !line.is_decoration();
    let checked = || match body {
        Body::Grid { side, likely_cause } => {
            let mut grid = TextGrid::new(side, width)?;
            let pushed = lines
                .for_each(options, |line| if is_answer(line) { grid.push(line) } else { Ok(()) });
            pushed.and_then(|()| grid.finish()).map_err(|stop| match (stop, likely_cause) {
                (Stop::Fault(_), Some(cause)) => cause.into(),
                (stop, _) => stop,
            })
        }
        Body::Tiles => {
            let mut tiles = TileCheck::new(TileLine::IdAndCells, 0, None);
            lines.for_each(
                options,
                |line| if is_answer(line) { tiles.push(line) } else { Ok(()) },
            )?;
            tiles.finish()
        }
    };
    checked().map_err(|stop| stop.amended(|fault| fault.detail.extend(title)))
}
