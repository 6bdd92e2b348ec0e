//! An answer, read once and understood as far as it can be.

use std::fmt;
use std::io::Read;

use super::finding::find_grid;
use super::grid::Grid;
use super::labelling::Labelling;
use super::spacing;
use crate::answers::fault::Fault;
use crate::answers::read;
use crate::engine::board::{Cell, Numbering, QuadrantOrder, Rectangle, Size};
use crate::engine::format::{Format, Spacing, npy};
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::setting::Setting;

pub(super) const MAX_BYTES: usize = 64 << 20;

/// A grid or a list of tiles, valid or not, in any format and layout.
#[derive(Clone)]
pub struct Sample {
    /// All of the input, or only the board's lines if it was searched for those.
    pub(super) bytes: Vec<u8>,
    pub(super) format: Format,
    pub(super) grid: Grid,
    /// `None` if the labels are none of ours.
    pub(super) labelling: Option<Labelling>,
    pub(super) spacing: Spacing,
    pub(super) hole_mark: Option<String>,
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Sample");
        shown.field("size", &self.grid.size).field("format", &self.format).finish_non_exhaustive()
    }
}

impl Sample {
    /// Reads an answer of up to 64 MiB. Fails if there is no grid in it.
    pub fn read(mut input: impl Read) -> Result<Self> {
        Self::read_as(&mut input, false)
    }

    /// Takes the input for all that a program printed, and keeps the lines of its last grid.
    pub fn read_loose(mut input: impl Read) -> Result<Self> {
        Self::read_as(&mut input, true)
    }

    /// Why the answer is no tiling, if it is none.
    pub fn fault(&self) -> Option<&Fault> {
        self.grid.fault.as_ref()
    }

    /// The size of its grid.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// The cell that no tile covers. In an answer that is no tiling, the likeliest such cell.
    pub fn hole(&self) -> Option<Cell> {
        self.grid.hole
    }

    /// How a grid prints its hole. A list of tiles has no such mark.
    pub fn hole_mark(&self) -> Option<String> {
        self.hole().filter(|_| self.format != Format::Tiles).and_then(|hole| self.label(hole))
    }

    /// What the grid has at `cell`, or `None` if that is off the board.
    pub fn label(&self, cell: Cell) -> Option<String> {
        self.grid.size.area().contains(cell).then(|| self.grid.text(cell))
    }

    /// If it is our tiling under IDs: their numbering, their order of quadrants, and the first ID.
    pub fn numbering(&self) -> Option<(Numbering, QuadrantOrder, i64)> {
        match self.labelling {
            Some(Labelling::Ids { numbering, quadrants, first }) => {
                Some((numbering, quadrants, first))
            }
            _ => None,
        }
    }

    fn read_as(input: &mut dyn Read, is_loose: bool) -> Result<Self> {
        let limit = || "an answer is explained up to 64 MiB: try a smaller board".to_owned();
        let mut bytes = input::read_up_to(input, MAX_BYTES, limit)?;
        let is_raw = read::may_be_raw(&bytes);
        let is_binary = is_raw || bytes.starts_with(npy::MAGIC);
        let text = if is_binary {
            Vec::new()
        } else {
            input::read_head(&mut input::decode(&bytes[..])?, usize::MAX)?
        };
        let grid = find_grid(&bytes, &text, is_raw, is_loose).map_err(|error| {
            let may_be_found = matches!(error, Error::Setting { .. }) && !is_loose && !is_binary;
            let is_found = may_be_found && find_grid(&bytes, &text, false, true).is_ok();
            error.suggesting(is_found.then_some(Setting::on("loose")))
        })?;

        let format = grid.table.form.format;
        let lines = &grid.table.lines;
        let span_of =
            |line: u32| input::line_spans(&text, 0).nth(line as usize - 1).map(|(span, _)| span);
        let printed = |row: u64| {
            input::decode_line(&text[span_of(lines[row as usize]).unwrap_or_default()]).into_owned()
        };
        let spacing = match format {
            Format::Text => spacing::of_grid(&grid, printed),
            Format::Tiles if !lines.is_empty() => spacing::of_tile_line(&printed(0)),
            _ => Spacing::with_separator(" "),
        };
        let hole_mark = match (grid.hole, format) {
            (None, _) | (_, Format::Tiles) => None,
            (Some(hole), Format::Text) => {
                spacing::hole_mark(&spacing, &grid, hole, &printed(hole.row))
                    .or_else(|| Some(grid.text(hole)))
            }
            (Some(hole), _) => Some(grid.text(hole)),
        };
        if is_loose && let Some((&first, &last)) = lines.first().zip(lines.last()) {
            let [start, end] =
                [first, last + 1].map(|line| span_of(line).map_or(text.len(), |span| span.start));
            bytes = text[start..end].to_vec();
        }
        let labelling = match (&grid.fault, Rectangle::new(grid.size, grid.hole)) {
            (None, Ok(board)) => Labelling::find(&grid, board),
            _ => None,
        };
        Ok(Self { bytes, format, grid, labelling, spacing, hole_mark })
    }
}

/// The lines of a text in any of the encodings that answers are read in, without their line ends.
pub fn lines_of(bytes: &[u8]) -> Result<Vec<String>> {
    let text = input::read_head(&mut input::decode(bytes)?, usize::MAX)?;
    Ok(input::lines(&text).map(|line| input::decode_line(line).into_owned()).collect())
}
