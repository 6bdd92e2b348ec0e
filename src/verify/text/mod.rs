//! Checking an answer that is text, whether a grid or a list of tiles.

mod answer;
mod block;
mod fields;
mod head;
mod lines;
pub(super) mod plain;
mod rows;
mod title;

use std::io::Read;

pub(super) use answer::Answer;
pub(super) use block::ENDLESS_LINE;
use head::{Body, Head};
pub(super) use lines::{Line, Lines};
pub(super) use rows::TextGrid;

use super::Hole;
use super::fault::Checked;
use super::tile_list::TileCheck;
use crate::format::{Fields, Format};
use crate::options::Options;

pub(super) fn check(
    input: &mut (dyn Read + Send),
    format: Option<Format>,
    width: Option<usize>,
    options: &Options,
) -> Checked<Hole> {
    let lines = Lines::open(input)?;
    let Head { first_line, body, title } = Head::of(&lines, format, width)?;
    let (mut answer, likely_cause) = match body {
        Body::Grid { side, likely_cause } => {
            (Answer::Grid(TextGrid::new(side, width)?.into()), likely_cause)
        }
        Body::Tiles => (Answer::Tiles(TileCheck::new(Fields::IdAndCells, 0, None).into()), None),
    };
    let pushed = lines.for_each(options, |line| {
        if line.number < first_line || line.is_decoration() { Ok(()) } else { answer.push(line) }
    });
    pushed.and_then(|()| answer.finish()).map_err(|stop| {
        stop.amended(|fault| {
            if let Some(cause) = likely_cause {
                *fault = *cause;
            }
            fault.detail.extend(title);
        })
    })
}
