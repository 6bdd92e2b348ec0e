//! The leaves of a variant. No two are alike, so each is put together from its blocks.
//!
//! Templates are kept for blocks, of which most have one of the 162 tilings of 6x6. A leaf keeps
//! only which of them lie along the row in hand, so a wide board takes little memory.

use std::ops::Range;

use foldhash::HashMap;

use super::block::UNIT;
use super::search::Block;
use super::units::Units;
use crate::engine::board::Cell;
use crate::engine::solver::stack::WorkStack;
use crate::engine::solver::stamp::{BlockRow, PlacedBlock};
use crate::engine::solver::{Clip, Plan, Quadrant, Stamp, Templates};

const PLAIN: Block = Block { rows: UNIT, cols: UNIT, hole: None };
/// Enough for every tiling of a 10x6 block as text.
const MAX_KEPT_BYTES: usize = 4 << 20;

pub(crate) struct Mosaic<Local> {
    plan: Plan,
    units: Units,
    templates: BlockTemplates<Local>,
    /// For each shape of leaf, the IDs before each of its blocks, in row-major order.
    frames: Templates<u16>,
    leaves: Vec<MosaicLeaf>,
    /// Those of all the leaves, from left to right.
    blocks: Vec<PlacedBlock>,
    /// The row in hand, and the rows of its blocks.
    row: u64,
    block_rows: Range<u64>,
}

struct MosaicLeaf {
    quadrant: Quadrant,
    frame: usize,
    first_unit: u64,
    /// Whether all its blocks are 6 cells wide.
    is_plain: bool,
    /// Its part of the blocks, and the top row of those that are there.
    blocks: Range<usize>,
    placed_for: Option<u64>,
}

impl MosaicLeaf {
    /// The leaf's IDs that come before each of its blocks along `row`.
    #[inline]
    fn locals<'a>(&self, frames: &'a Templates<u16>, units: Units, row: u64) -> &'a [u16] {
        let above = units.rows.unit_of(row) - units.rows.unit_of(self.quadrant.origin.row);
        &frames.get(self.frame)[above as usize * self.blocks.len()..]
    }
}

impl<Local> Mosaic<Local> {
    pub(crate) fn new(plan: &Plan, units: Units) -> Self {
        Self {
            plan: *plan,
            units,
            templates: BlockTemplates::new(),
            frames: Templates::new(),
            leaves: Vec::new(),
            blocks: Vec::new(),
            row: 0,
            block_rows: 0..0,
        }
    }

    /// Forgets the leaves. Those to come are of this board.
    pub(crate) fn start_band(&mut self, plan: &Plan, units: Units) {
        self.plan = *plan;
        self.units = units;
        self.block_rows = 0..0;
        self.frames.trim();
        self.leaves.clear();
        self.blocks.clear();
    }

    /// Adds the next leaf to the right, and returns its number.
    pub(crate) fn add_leaf(&mut self, leaf: &Quadrant) -> usize {
        // Where the blocks and their IDs lie is the same in every variant.
        let mut unvaried = self.plan;
        unvaried.units = Some(self.units.unvaried());
        let frame = self.frames.slot_for(&unvaried, leaf, frame_of);
        let first_unit = self.units.cols.unit_of(leaf.origin.col);
        let count = self.units.cols.unit_of(leaf.origin.col + leaf.cols - 1) + 1 - first_unit;
        let blocks = self.blocks.len()..self.blocks.len() + count as usize;
        self.blocks.resize(blocks.end, PlacedBlock::default());
        let is_plain = leaf.cols == count * UNIT;
        self.leaves.push(MosaicLeaf {
            is_plain,
            quadrant: *leaf,
            frame,
            first_unit,
            blocks,
            placed_for: None,
        });
        self.leaves.len() - 1
    }

    pub(crate) fn start_row(&mut self, row: u64) {
        let axis = self.units.rows;
        let unit = self.units.rows.unit_of(row);
        self.row = row;
        self.block_rows = axis.start_of(unit)..axis.start_of(unit + 1);
    }

    /// Writes the columns `cols` of the row in hand, which lie in that leaf.
    #[inline(always)]
    pub(crate) fn run<S: Stamp<Local = Local>>(
        &mut self,
        stamp: &S,
        (number, prepared): (usize, &S::Base),
        cols: Range<u64>,
        out: &mut [S::Out],
    ) -> usize {
        if self.leaves[number].placed_for != Some(self.block_rows.start) {
            self.place_blocks(stamp, number, prepared);
        }
        let leaf = &self.leaves[number];
        if leaf.is_plain && cols.end - cols.start == leaf.quadrant.cols {
            return stamp.run_blocks(prepared, &self.row_through(leaf, leaf.blocks.clone()), out);
        }
        self.run_in_parts(stamp, (leaf, prepared), cols, out)
    }

    #[inline(always)]
    fn row_through(&self, leaf: &MosaicLeaf, blocks: Range<usize>) -> BlockRow<'_, Local> {
        BlockRow {
            blocks: &self.blocks[blocks],
            templates: &self.templates.cells,
            first_cell: ((self.row - self.block_rows.start) * UNIT) as usize,
            base: leaf.quadrant.first_id - 1,
        }
    }

    /// For columns that meet the fat unit, or only a part of some block.
    #[inline(never)]
    fn run_in_parts<S: Stamp<Local = Local>>(
        &self,
        stamp: &S,
        (leaf, prepared): (&MosaicLeaf, &S::Base),
        mut cols: Range<u64>,
        out: &mut [S::Out],
    ) -> usize {
        let axis = self.units.cols;
        let row = self.row - self.block_rows.start;
        let mut written = 0;
        while !cols.is_empty() {
            let unit = axis.unit_of(cols.start);
            let out = &mut out[written..];
            let first = leaf.blocks.start + (unit - leaf.first_unit) as usize;
            if let count @ 1.. = axis.plain_units_in(&cols) {
                let row = self.row_through(leaf, first..first + count as usize);
                written += stamp.run_blocks(prepared, &row, out);
                cols.start += count * UNIT;
            } else {
                let left = axis.start_of(unit);
                let right = axis.start_of(unit + 1);
                let index = |col: u64| (row * (right - left) + col - left) as usize;
                let cells = index(cols.start)..index(right.min(cols.end));
                let local =
                    leaf.locals(&self.frames, self.units, self.row)[first - leaf.blocks.start];
                let base = leaf.quadrant.first_id - 1 + u64::from(local);
                let templates = &self.templates.cells;
                written += self.blocks[first].run(stamp, base, templates, cells, out);
                cols.start = right;
            }
        }
        written
    }

    /// Draws the tilings of the leaf's blocks along the row in hand.
    #[inline(never)]
    fn place_blocks<S: Stamp<Local = Local>>(
        &mut self,
        stamp: &S,
        number: usize,
        prepared: &S::Base,
    ) {
        if size_of_val(&self.templates.cells[..]) > MAX_KEPT_BYTES {
            self.templates = BlockTemplates::new();
            self.leaves.iter_mut().for_each(|leaf| leaf.placed_for = None);
        }
        let leaf = &mut self.leaves[number];
        let units = self.units;
        let variant = units.variant.expect("a mosaic is of a variant");
        let top = self.block_rows.start;
        let rows = self.block_rows.end - self.block_rows.start;
        let locals = leaf.locals(&self.frames, units, top);
        let blocks = &mut self.blocks[leaf.blocks.clone()];
        let left = leaf.quadrant.origin.col;
        let is_first_dark = units.is_dark(Cell::new(top, left));
        let is_dark = |index: u64| S::MAY_SHOW_COLOURS && is_first_dark == index.is_multiple_of(2);

        // Nearly always every block is 6x6, and has a template already.
        let plain = &self.templates.plain[..];
        let mut is_done = leaf.is_plain && rows == UNIT;
        for (index, (placed, &local)) in (0..).zip(blocks.iter_mut().zip(locals)) {
            let rank = variant.rank(Cell::new(top, left + index * UNIT), plain.len() as u64);
            let start = plain[rank as usize][usize::from(is_dark(index))];
            is_done &= start != UNBUILT;
            *placed = PlacedBlock { start, prepared: stamp.prepare_block(prepared, local) };
        }
        for (index, placed) in (0..).zip(if is_done { &mut [] } else { blocks }) {
            let [left, right] =
                [0, 1].map(|next| units.cols.start_of(leaf.first_unit + index + next));
            let origin = Cell::new(top, left);
            let cols = right - left;
            let mut block = Quadrant { origin, rows, cols, level: 0, ..leaf.quadrant };
            block.taken = block.taken.filter(|&hole| block.area().contains(hole));
            let build = || stamp.template(&self.plan.of_quadrant(&block));
            let rank = variant.rank(origin, block.as_block().count());
            placed.start = self.templates.start_of(block.as_block(), rank, is_dark(index), build);
        }
        leaf.placed_for = Some(top);
    }
}

/// Where the template of a tiling starts, in light colours and in dark.
type Starts = [u32; 2];
const UNBUILT: u32 = u32::MAX;

struct BlockTemplates<Local> {
    cells: Vec<Local>,
    /// By rank.
    plain: Vec<Starts>,
    fat: HashMap<(Block, u64), Starts>,
}

impl<Local> BlockTemplates<Local> {
    fn new() -> Self {
        let plain = vec![[UNBUILT; 2]; PLAIN.count() as usize];
        Self { cells: Vec::new(), plain, fat: HashMap::default() }
    }

    #[inline(never)]
    fn start_of(
        &mut self,
        block: Block,
        rank: u64,
        is_dark: bool,
        build: impl FnOnce() -> Vec<Local>,
    ) -> u32 {
        let starts = match block {
            PLAIN => &mut self.plain[rank as usize],
            _ => self.fat.entry((block, rank)).or_insert([UNBUILT; 2]),
        };
        let start = &mut starts[usize::from(is_dark)];
        if *start == UNBUILT {
            *start = self.cells.len() as u32;
            self.cells.extend(build());
        }
        *start
    }
}

fn frame_of(leaf: &Plan) -> Vec<u16> {
    let mut stack = WorkStack::new(leaf, Clip::Cells(leaf.area()));
    let mut blocks: Vec<_> = std::iter::from_fn(|| stack.next_at(0))
        .map(|block| (block.origin, block.first_id as u16 - 1))
        .collect();
    blocks.sort_unstable();
    blocks.into_iter().map(|(_, local)| local).collect()
}
