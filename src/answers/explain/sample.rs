//! An answer, read once and understood as far as it can be.

use std::fmt;
use std::io::Read;

use super::grid::Grid;
use super::labelling::Labelling;
use super::spacing;
use crate::answers::read::{self, Reading, Sizes, Stop, Table};
use crate::answers::verify::Fault;
use crate::engine::board::Rectangle;
use crate::engine::format::{Format, Spacing, npy};
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::remedy::Remedy;

pub(super) const MAX_BYTES: usize = 64 << 20;

/// A grid or a list of tiles, valid or not, in any format and layout.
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
        self.grid.fault.as_deref()
    }

    fn read_as(input: &mut dyn Read, is_loose: bool) -> Result<Self> {
        let limit = || "an answer is explained up to 64 MiB: try a smaller board".to_owned();
        let mut bytes = input::read_up_to(input, MAX_BYTES, limit)?;
        let is_raw = read::may_be_raw(&bytes);
        let is_binary = is_raw || bytes.starts_with(npy::MAGIC);
        let text = input::read_head(
            &mut input::decode(&bytes[..])?,
            if is_binary { 0 } else { usize::MAX },
        )?;
        let reading =
            Reading { format: is_raw.then_some(Format::Raw), is_loose, ..Reading::default() };
        let grid = find_grid(&bytes, &text, &reading, is_binary).map_err(|error| {
            let may_be_found = matches!(error, Error::Setting { .. }) && !is_loose && !is_binary;
            error.suggesting(
                (may_be_found && Self::read_loose(&bytes[..]).is_ok()).then_some(Remedy::Loose),
            )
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
        let hole_mark = grid.hole.filter(|_| format != Format::Tiles).map(|hole| {
            let as_printed = || spacing::hole_mark(&spacing, &grid, hole, &printed(hole.row));
            (format == Format::Text).then(as_printed).flatten().unwrap_or_else(|| grid.text(hole))
        });
        if is_loose && let Some((&first, &last)) = lines.first().zip(lines.last()) {
            let [start, end] =
                [first, last + 1].map(|line| span_of(line).map_or(text.len(), |span| span.start));
            bytes = text[start..end].to_vec();
        }
        let board = Rectangle::new(grid.size, grid.hole).ok().filter(|_| grid.fault.is_none());
        let labelling = board.and_then(|board| Labelling::find(&grid, board));
        Ok(Self { bytes, format, grid, labelling, spacing, hole_mark })
    }
}

/// The first reading that is a tiling, or else the first that gives a grid at all.
fn find_grid(bytes: &[u8], text: &[u8], first: &Reading, is_binary: bool) -> Result<Grid> {
    // The grid itself shows what its labels are. Without a flag, a search may only split cells.
    let is_tried = |changes: &Vec<Remedy>| {
        let is_for_lists =
            !matches!(changes[..], [.., Remedy::Base(_)]) || changes.contains(&Remedy::Tiles);
        let is_of_no_use =
            |change: &Remedy| matches!(change, Remedy::Shapes | Remedy::Alphabet | Remedy::AnySize);
        is_for_lists
            && !changes.iter().any(is_of_no_use)
            && (changes.len() == 1 || !changes.contains(&Remedy::Loose))
    };
    let any = Reading { sizes: Sizes::Any, ..first.clone() };
    let others = any
        .alternatives(is_binary)
        .into_iter()
        .filter(is_tried)
        .map(|changes| any.changed(&changes));
    let readings = [first.clone(), any.clone()]
        .into_iter()
        .chain(others)
        .chain([Reading { is_loose: true, ..first.clone() }]);
    let mut fallback = None;
    let mut refusal = None;
    let mut forms = Vec::new();
    let mut consider = |bytes: &[u8], reading: &Reading, may_be_wrong: bool| {
        let grid = Table::read(bytes, reading).and_then(|table| {
            let form =
                (table.form.format, table.form.cols, table.lines.first().copied(), reading.base);
            let is_new = !may_be_wrong || !forms.contains(&form);
            let is_hidden =
                reading.is_loose && !first.is_loose && !table.passed_over.ranges().is_empty();
            forms.push(form);
            Ok((is_new && !is_hidden && !table.codes.is_empty())
                .then(|| Grid::new(table, reading.base))
                .transpose()?)
        });
        match grid {
            Ok(Some(grid)) if grid.fault.is_none() => return Some(Ok(grid)),
            Ok(grid) => {
                fallback =
                    fallback.take().or(grid.filter(|grid| may_be_wrong && grid.size.cols() > 1));
            }
            Err(Stop::Error(error @ Error::Limit { .. }))
                if refusal.is_none() && fallback.is_none() =>
            {
                return Some(Err(error));
            }
            Err(stop) => drop(refusal.get_or_insert(stop)),
        }
        None
    };
    let mut found = readings.into_iter().find_map(|reading| consider(bytes, &reading, true));
    if found.is_none() {
        let text = String::from_utf8_lossy(text);
        let models = [text.lines().next(), text.lines().next_back()].into_iter().flatten();
        let mut respaced = models.filter_map(|model| read::with_spaces_for_separator(&text, model));
        found = respaced.find_map(|text| consider(text.as_bytes(), &any, false));
    }
    found.or(fallback.map(Ok)).unwrap_or_else(|| {
        Err(match refusal {
            Some(Stop::Misfit(misfit)) => {
                let fault = Box::<Fault>::from(misfit);
                Error::setting(format!(
                    "this is no tiling, nor a grid whose rows all have one length: {fault}"
                ))
            }
            Some(Stop::Error(error)) => error,
            _ => Error::setting("there is no grid here whose rows all have one length"),
        })
    })
}
