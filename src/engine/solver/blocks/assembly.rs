//! Some cells of a variant's leaf, put together from its blocks.
//!
//! Tilings are drawn in one loop and copied in another. The lists that they are copied from are
//! larger than the cache, and in a loop that does nothing else many loads can wait at once.

use super::block::{Block, UNIT};
use super::colouring::COLOURS;
use super::kept::Tilings;
use super::units::{Stretch, Units};
use crate::engine::board::{Area, Cell, TileMark};
use crate::engine::solver::{Quadrant, RUN_OVERREAD};

/// What is to be assembled.
pub(super) struct Order<'a> {
    pub(super) units: &'a Units,
    pub(super) leaf: &'a Quadrant,
    /// The leaf's IDs that come before each of its blocks, in row-major order.
    pub(super) frame: &'a [u16],
    pub(super) mark: TileMark,
    /// Any of the leaf's rows, and the columns of whole blocks.
    pub(super) area: &'a Area,
}

/// The rows of one block that are to be copied.
#[derive(Clone, Copy, Default)]
struct Transfer {
    /// The first of them among the rows of all the tilings, and its first cell among the values.
    from: u32,
    to: u32,
    rows: u16,
    /// What turns the block's own IDs or colours into the leaf's.
    added: u16,
}

/// It keeps its buffers from one order to the next.
#[derive(Default)]
pub(super) struct Assembler {
    values: Vec<u16>,
    transfers: Vec<Transfer>,
}

impl Assembler {
    /// What [`Stamp::extend_template`](crate::engine::solver::Stamp) takes for those cells.
    pub(super) fn values(&mut self, order: &Order<'_>) -> &[u16] {
        let len = order.area.cell_count() as usize + RUN_OVERREAD;
        self.values.resize(self.values.len().max(len), 0);
        for down in order.units.rows.stretches(&order.area.rows) {
            for across in order.units.cols.stretches(&order.area.cols) {
                self.lay(order, &down, &across);
            }
        }
        &self.values[..len]
    }

    /// Copies in the blocks where two stretches cross, which all have one size.
    fn lay(&mut self, order: &Order<'_>, down: &Stretch, across: &Stretch) {
        let block = first_block(order.leaf, down, across);
        let tilings = Tilings::of(block);
        let count = down.count() * across.count();
        let stride = order.area.width() as usize;
        let is_one_row = order.area.height() == 1 && across.len == UNIT;
        if is_one_row
            && let Some(row) =
                tilings.kept_row(order.mark, order.area.rows.start - down.start, count)
        {
            return lay_row(order, down, across, tilings.count(), row, &mut self.values);
        }
        self.transfers.resize(count as usize, Transfer::default());
        let mut painted = Vec::new();
        let kept = if is_one_row { None } else { tilings.kept_cells(order.mark, count) };
        let cells = match kept {
            Some(all) => {
                draw(order, down, across, tilings.count(), &mut self.transfers, |rank| rank);
                all
            }
            None => {
                draw(order, down, across, tilings.count(), &mut self.transfers, |rank| {
                    let place = painted.len() / block.cell_count();
                    tilings.paint(rank, order.mark, &mut painted);
                    place as u64
                });
                &painted
            }
        };
        let width = across.len as usize;
        // A row is copied as two halves that overlap, each of which is one vector.
        let copy = match width {
            _ if width == stride => copy_whole_rows,
            ..4 => copy_rows::<2>,
            4..8 => copy_rows::<4>,
            _ => copy_rows::<8>,
        };
        copy(&self.transfers, cells, width, &mut self.values, stride);
    }
}

fn first_block(leaf: &Quadrant, down: &Stretch, across: &Stretch) -> Block {
    let origin = Cell::new(down.start, across.start);
    let mut unit = Quadrant { origin, rows: down.len, cols: across.len, ..*leaf };
    unit.taken = unit.taken.filter(|&hole| unit.area().contains(hole));
    unit.as_block()
}

/// What turns the own values of blocks that lie side by side into their leaf's. `first` is the sum
/// of the first one's row and column of units, which says whether its colours are dark.
#[inline]
fn added_to_blocks(mark: TileMark, ids_before: &[u16], first: u64) -> impl Iterator<Item = u16> {
    // Masks save a branch on the mark for each block.
    let id_mask = if mark == TileMark::Id { u16::MAX } else { 0 };
    let dark_colours = if mark == TileMark::Colour { COLOURS.into() } else { 0 };
    let mut next_colours = first as u16 % 2 * dark_colours;
    ids_before.iter().map(move |ids_before| {
        let colours = next_colours;
        next_colours ^= dark_colours;
        ids_before & id_mask | colours
    })
}

/// One row through blocks that are 6 wide, which is nearly all that a wide board asks for. `rows`
/// has that row of each of their `count` tilings.
fn lay_row(
    order: &Order<'_>,
    down: &Stretch,
    across: &Stretch,
    count: u64,
    rows: &[u8],
    values: &mut [u16],
) {
    /// A whole vector is stored. Its last two values are overwritten by the next block, or are spare.
    const STORED: usize = 8;
    const _: () = assert!(STORED - UNIT as usize <= RUN_OVERREAD);
    let Order { units, leaf, frame, mark, area } = *order;
    let variant = units.variant.expect("only a variant is assembled");
    let in_frame = units.index_in(leaf, down.units.start, across.units.start);
    let ids_before = &frame[in_frame..][..across.count() as usize];
    let added = added_to_blocks(mark, ids_before, down.units.start + across.units.start);
    let ranks = variant.ranks(Cell::new(down.start, across.start), Cell::new(0, UNIT), count);
    let mut to = (across.start - area.cols.start) as usize;
    for (added, rank) in added.zip(ranks) {
        let from = (rank * UNIT) as usize;
        add::<STORED>(&rows[from..from + STORED], added, &mut values[to..to + STORED]);
        to += UNIT as usize;
    }
}

#[inline(always)]
fn add<const LEN: usize>(cells: &[u8], added: u16, values: &mut [u16]) {
    let mut sums = [added; LEN];
    for (sum, &cell) in sums.iter_mut().zip(cells) {
        *sum += u16::from(cell);
    }
    values.copy_from_slice(&sums);
}

/// Draws one of `count` tilings for each block where two stretches cross. `place_of` says where the
/// tiling of a rank is among those that will be copied from.
#[inline]
fn draw(
    order: &Order<'_>,
    down: &Stretch,
    across: &Stretch,
    count: u64,
    transfers: &mut [Transfer],
    mut place_of: impl FnMut(u64) -> u64,
) {
    let Order { units, leaf, frame, mark, area } = *order;
    let variant = units.variant.expect("only a variant is assembled");
    let mut in_frame = units.index_in(leaf, down.units.start, across.units.start);
    let frame_width = units.blocks_across(leaf);
    let rows_of_transfers = transfers.chunks_mut(across.count() as usize);
    for ((unit_row, top), transfers) in down.units_and_starts().zip(rows_of_transfers) {
        let first_row = top.max(area.rows.start);
        let rows = ((top + down.len).min(area.rows.end) - first_row) as u16;
        let mut to =
            ((first_row - area.rows.start) * area.width() + across.start - area.cols.start) as u32;
        let added = added_to_blocks(mark, &frame[in_frame..], unit_row + across.units.start);
        let ranks = variant.ranks(Cell::new(top, across.start), Cell::new(0, across.len), count);
        for ((transfer, added), rank) in transfers.iter_mut().zip(added).zip(ranks) {
            let from = (place_of(rank) * down.len + first_row - top) as u32;
            *transfer = Transfer { from, to, rows, added };
            to += across.len as u32;
        }
        in_frame += frame_width;
    }
}

/// For blocks of `HALF` to `2 * HALF` columns. `stride` is the length of a row of `values`.
fn copy_rows<const HALF: usize>(
    transfers: &[Transfer],
    cells: &[u8],
    width: usize,
    values: &mut [u16],
    stride: usize,
) {
    assert!(HALF <= width && width <= 2 * HALF);
    for transfer in transfers {
        let mut from = transfer.from as usize * width;
        let mut to = transfer.to as usize;
        for _ in 0..transfer.rows {
            let row = &cells[from..from + width];
            let place = &mut values[to..to + width];
            for start in [0, width - HALF] {
                add::<HALF>(
                    &row[start..start + HALF],
                    transfer.added,
                    &mut place[start..start + HALF],
                );
            }
            from += width;
            to += stride;
        }
    }
}

/// Where one block is as wide as `values`, its rows follow one another there too.
fn copy_whole_rows(
    transfers: &[Transfer],
    cells: &[u8],
    width: usize,
    values: &mut [u16],
    _stride: usize,
) {
    for transfer in transfers {
        let len = usize::from(transfer.rows) * width;
        let block = &cells[transfer.from as usize * width..][..len];
        for (value, &cell) in values[transfer.to as usize..][..len].iter_mut().zip(block) {
            *value = u16::from(cell) + transfer.added;
        }
    }
}
