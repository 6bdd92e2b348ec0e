//! The quick yes or no for an array of IDs: in its own integer type, and on several threads.
//!
//! The array is cut into bands of rows. Any thread finds a band's tiles, and the caller sees to it
//! that no ID comes twice. This never says why an array is no tiling. For that it is read again, by
//! the check that takes a row at a time.

use std::io::{self, Read};
use std::ops::Range;

use fearless_simd::Level;

use super::boxes::{Boxes, Label, Oddity, padded_len};
use super::seen::Seen;
use crate::engine::board::{Cell, Size};
use crate::engine::parallel;
use crate::support::error::Result;
use crate::support::options::Options;

/// A band and its IDs stay in the second-level cache.
const BAND_BYTES: u64 = 256 << 10;
/// Two rows of each band are those of its neighbours, so fewer would waste much of the work.
const LEAST_BAND_ROWS: u64 = 8;
/// Reading and the IDs are serial, so more would only wait.
const MAX_THREADS: u128 = 3;
/// This bounds memory, as each thread has three bands.
const MAX_SHARED_ROW_BYTES: u64 = 128 << 10;

/// What is known of an array that is a tiling.
pub(super) struct Sound {
    pub(super) hole: Option<Cell>,
}

/// Reads a board of `size` from `input`, which must have all of it. `None` if it is no tiling.
pub(super) fn check(
    input: &mut (dyn Read + Send),
    size: Size,
    id_bytes: usize,
    options: &Options,
) -> Result<Option<Sound>> {
    match id_bytes {
        1 => check_as::<u8>(input, size, options),
        2 => check_as::<u16>(input, size, options),
        4 => check_as::<u32>(input, size, options),
        _ => check_as::<u64>(input, size, options),
    }
}

fn check_as<L: Label>(
    input: &mut (dyn Read + Send),
    size: Size,
    options: &Options,
) -> Result<Option<Sound>> {
    let row_bytes = size.cols() * size_of::<L>() as u64;
    let band_rows = (BAND_BYTES / row_bytes).max(LEAST_BAND_ROWS);
    let bands = if row_bytes > MAX_SHARED_ROW_BYTES { 1 } else { size.rows() / band_rows / 4 };
    let threads = options.threads_for(MAX_THREADS.min(bands.into()));
    let mut cutter = Cutter { input, size, band_rows, next_row: 0, shared: Vec::<L>::new() };
    let mut found = Found::default();
    let take = |band: &mut Band<L>| match found.add(band, options) {
        Ok(true) => Ok(()),
        other => Err(other.err()),
    };
    let finder = || move |band: &mut Band<L>| band.find_tiles(size);
    match parallel::in_order(threads, |band| cutter.fetch(band), finder, take) {
        Ok(()) => Ok(Some(Sound { hole: found.hole })),
        Err(None) => Ok(None),
        Err(Some(error)) => Err(error),
    }
}

#[derive(Default)]
struct Band<L> {
    rows: Range<u64>,
    /// Those rows, with the one above and the one below where the board has them, and some padding.
    labels: Vec<L>,
    /// Why the input did not have all of them.
    error: Option<io::Error>,
    /// The ID of each tile whose box starts in its rows, and then the label of any hole.
    ids: Vec<L>,
    id_count: usize,
    bare: Vec<Oddity>,
}

impl<L: Label> Band<L> {
    fn find_tiles(&mut self, size: Size) {
        let Self { rows, labels, ids, id_count, bare, .. } = self;
        let cols = size.cols() as usize;
        let top = rows.start.saturating_sub(1);
        let labels_from = |row: u64| &labels[(row - top) as usize * cols..];
        ids.resize(labels.len(), L::default());
        *id_count = 0;
        bare.clear();
        let mut boxes = Boxes::new(cols, Level::new());
        boxes.start(labels_from(top));
        for row in top..rows.end.min(size.rows() - 1) {
            let pair = [labels_from(row), labels_from(row + 1)];
            *id_count += boxes.advance_ids(row, pair, &mut ids[*id_count..], bare);
            // The row above is the last band's, and counts only for the cells that it covers here.
            if row < rows.start {
                *id_count = 0;
                bare.clear();
            } else if bare.len() > 1 {
                return;
            }
        }
        if rows.end == size.rows() {
            bare.extend(boxes.last_row(rows.end - 1, false));
        }
        if let [Oddity { cell, .. }] = bare[..] {
            ids[*id_count] = labels_from(cell.row)[cell.col as usize];
            *id_count += 1;
        }
    }
}

struct Cutter<'a, L> {
    input: &'a mut (dyn Read + Send),
    size: Size,
    band_rows: u64,
    next_row: u64,
    /// The last two rows that were read, which the next band starts with.
    shared: Vec<L>,
}

impl<L: Label> Cutter<'_, L> {
    fn fetch(&mut self, band: &mut Band<L>) -> bool {
        let (rows, cols) = (self.size.rows(), self.size.cols() as usize);
        if self.next_row == rows {
            return false;
        }
        band.rows = self.next_row..rows.min(self.next_row + self.band_rows);
        self.next_row = band.rows.end;
        let len = (rows.min(band.rows.end + 1) - band.rows.start.saturating_sub(1)) as usize * cols;
        band.labels.resize(len + padded_len(cols) - cols, L::default());
        let (shared, fresh) = band.labels[..len].split_at_mut(self.shared.len());
        shared.copy_from_slice(&self.shared);
        band.error = self.input.read_exact(bytemuck::cast_slice_mut(fresh)).err();
        if self.next_row < rows {
            band.labels[len - 2 * cols..len].clone_into(&mut self.shared);
        }
        true
    }
}

#[derive(Default)]
struct Found {
    seen: Seen,
    hole: Option<Cell>,
}

impl Found {
    /// False if the bands so far cannot be those of a tiling. A cell in two tiles repeats an ID.
    fn add<L: Label>(&mut self, band: &mut Band<L>, options: &Options) -> Result<bool> {
        options.check_cancelled()?;
        band.error.take().map_or(Ok(()), Err)?;
        let has_one_hole = band.bare.iter().all(|odd| self.hole.replace(odd.cell).is_none());
        let is_sound =
            has_one_hole && self.seen.insert_until_a_repeat(&band.ids[..band.id_count]).is_none();
        self.seen.check_memory()?;
        Ok(is_sound)
    }
}
