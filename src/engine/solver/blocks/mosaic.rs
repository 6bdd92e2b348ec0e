//! The leaves of a variant. No two are alike, so none has a template that lasts.
//!
//! Nearly all blocks have one of the 162 tilings of 6x6. A row through those is written straight
//! from a template of each, and a leaf keeps only which lie along the row in hand. Any other row
//! is assembled into a template first. Either way a wide board takes little memory.

use std::ops::Range;

use super::assembly::{Assembler, Order};
use super::block::{Block, UNIT};
use super::colouring::COLOURS;
use super::kept::Tilings;
use super::units::Units;
use crate::engine::board::{Area, Cell, TileMark};
use crate::engine::solver::stack::WorkStack;
use crate::engine::solver::stamp::{BlockRow, PlacedBlock};
use crate::engine::solver::{Clip, Plan, Quadrant, RUN_OVERREAD, Stamp, Templates};

const PLAIN: Block = Block { rows: UNIT, cols: UNIT, hole: None };
const PLAIN_TILINGS: u64 = 162;
/// This many leaves from the left, and the one with the fat column, keep what is assembled for
/// the rows that follow. The others share one piece, and are assembled a row at a time.
const LEAVES_WITH_OWN_PIECE: usize = 16;
const SHARED_PIECE: usize = 0;
const FAT_PIECE: usize = LEAVES_WITH_OWN_PIECE + 1;

pub(in crate::engine) struct Mosaic<Local> {
    plan: Plan,
    units: Units,
    /// Every tiling of 6x6 in light colours, and then in dark. It is made when first needed.
    plain_templates: Vec<Local>,
    /// For each shape of leaf, the IDs before each of its blocks, in row-major order.
    frames: Templates<u16>,
    leaves: Vec<MosaicLeaf>,
    /// The blocks of all the leaves, from left to right.
    blocks: Vec<PlacedBlock>,
    pieces: [Piece<Local>; FAT_PIECE + 1],
    assembler: Assembler,
    /// The row in hand, and the rows of its blocks.
    row: u64,
    block_rows: Range<u64>,
    /// The end of the rows that the caller is sure to ask for.
    wanted_end: u64,
}

struct MosaicLeaf {
    quadrant: Quadrant,
    frame: usize,
    piece: usize,
    /// Whether all its blocks are 6 cells wide, and the stamp can write them straight.
    is_plain: bool,
    /// Its part of the blocks, and the top row of those that are there.
    blocks: Range<usize>,
    placed_for: Option<u64>,
}

/// The template of some cells of one leaf.
pub(in crate::engine) struct Piece<Local> {
    pub(in crate::engine) area: Area,
    pub(in crate::engine) template: Vec<Local>,
}

impl<Local> Mosaic<Local> {
    pub(in crate::engine) fn new(plan: &Plan, units: Units) -> Self {
        Self {
            plan: *plan,
            units,
            plain_templates: Vec::new(),
            frames: Templates::new(),
            leaves: Vec::new(),
            blocks: Vec::new(),
            pieces: std::array::from_fn(|_| Piece { area: Area::default(), template: Vec::new() }),
            assembler: Assembler::default(),
            row: 0,
            block_rows: 0..0,
            wanted_end: 0,
        }
    }

    /// Forgets the leaves. Those to come are of this board.
    pub(in crate::engine) fn start_band(&mut self, plan: &Plan, units: Units) {
        self.plan = *plan;
        self.units = units;
        self.block_rows = 0..0;
        self.frames.trim();
        self.leaves.clear();
        self.blocks.clear();
        for piece in &mut self.pieces {
            piece.area = Area::default();
        }
    }

    /// Adds the next leaf to the right, and returns its number.
    pub(in crate::engine) fn add_leaf(&mut self, leaf: &Quadrant, can_run_blocks: bool) -> usize {
        // Where the blocks and their IDs lie depends on neither the variant nor the hole.
        let mut unvaried = self.plan;
        unvaried.units = Some(self.units.unvaried());
        let frame = self.frames.slot_for(&unvaried, &Quadrant { taken: None, ..*leaf }, frame_of);

        let number = self.leaves.len();
        let has_fat_column =
            self.units.cols.stretches(&leaf.area().cols).any(|stretch| stretch.len != UNIT);
        let piece = if has_fat_column {
            FAT_PIECE
        } else if number < LEAVES_WITH_OWN_PIECE {
            number + 1
        } else {
            SHARED_PIECE
        };
        let is_plain = can_run_blocks && !has_fat_column;
        let count = if is_plain { leaf.cols / UNIT } else { 0 };
        let blocks = self.blocks.len()..self.blocks.len() + count as usize;
        self.blocks.resize(blocks.end, PlacedBlock::default());
        self.leaves.push(MosaicLeaf {
            quadrant: *leaf,
            frame,
            piece,
            is_plain,
            blocks,
            placed_for: None,
        });
        number
    }

    /// Takes the first of `rows` in hand. The caller will go on with the others.
    pub(in crate::engine) fn start_row(&mut self, rows: &Range<u64>) {
        self.row = rows.start;
        self.wanted_end = rows.end;
        if !self.block_rows.contains(&self.row) {
            self.block_rows = self.units.rows.whole_units(&(self.row..self.row + 1));
        }
    }

    /// Writes the columns `cols` of the row in hand, which lie in the leaf of that number.
    #[inline(always)]
    pub(in crate::engine) fn run<S: Stamp<Local = Local>>(
        &mut self,
        stamp: &S,
        number: usize,
        base: &S::Base,
        cols: Range<u64>,
        out: &mut [u8],
    ) -> usize {
        let leaf = &self.leaves[number];
        let Range { start: top, end: bottom } = self.block_rows;
        if !leaf.is_plain || bottom - top != UNIT || cols.end - cols.start != leaf.quadrant.cols {
            return self.run_assembled(stamp, number, base, cols, out);
        }
        if leaf.placed_for != Some(top) {
            self.place_blocks(stamp, number, base);
        }
        let row = BlockRow {
            blocks: &self.blocks[self.leaves[number].blocks.clone()],
            templates: &self.plain_templates,
            first_cell: ((self.row - top) * UNIT) as usize,
        };
        stamp.run_blocks(base, &row, out)
    }

    #[inline(never)]
    fn run_assembled<S: Stamp<Local = Local>>(
        &mut self,
        stamp: &S,
        number: usize,
        base: &S::Base,
        cols: Range<u64>,
        out: &mut [u8],
    ) -> usize {
        if cols.is_empty() {
            return 0;
        }
        let row = self.row;
        let end = match self.leaves[number].piece {
            SHARED_PIECE => row + 1,
            _ => self.block_rows.end.min(self.wanted_end),
        };
        let Piece { area, template } =
            self.piece(stamp, number, &Area::new(row..end, cols.clone()));
        let first =
            ((row - area.rows.start) * area.width() + cols.start - area.cols.start) as usize;
        stamp.run(base, template, first..first + (cols.end - cols.start) as usize, out)
    }

    /// A template that has at least the cells `wanted`, which lie in the leaf of that number.
    #[inline]
    pub(in crate::engine) fn piece<S: Stamp<Local = Local>>(
        &mut self,
        stamp: &S,
        number: usize,
        wanted: &Area,
    ) -> &Piece<Local> {
        let leaf = &self.leaves[number];
        let piece = &mut self.pieces[leaf.piece];
        if piece.area.intersection(wanted) != *wanted {
            piece.area = Area::new(wanted.rows.clone(), self.units.cols.whole_units(&wanted.cols));
            let order = Order {
                units: &self.units,
                leaf: &leaf.quadrant,
                frame: self.frames.get(leaf.frame),
                mark: stamp.mark(),
                area: &piece.area,
            };

            piece.template.clear();
            stamp.extend_template(self.assembler.values(&order), &mut piece.template);
        }
        piece
    }

    /// Draws the tilings of the leaf's blocks along the row in hand, which are all 6x6.
    #[inline(never)]
    fn place_blocks<S: Stamp<Local = Local>>(&mut self, stamp: &S, number: usize, base: &S::Base) {
        if self.plain_templates.is_empty() {
            stamp.extend_template(&plain_values(stamp.mark()), &mut self.plain_templates);
        }
        let leaf = &mut self.leaves[number];
        let units = &self.units;
        let variant = units.variant.expect("a mosaic is of a variant");
        let (top, left) = (self.block_rows.start, leaf.quadrant.origin.col);
        let unit_row = units.rows.unit_of(top);
        let first_unit = units.cols.unit_of(left);
        let ids_before =
            &self.frames.get(leaf.frame)[units.index_in(&leaf.quadrant, unit_row, first_unit)..];
        let has_colours = stamp.mark() == TileMark::Colour;
        let ranks = variant.ranks(Cell::new(top, left), Cell::new(0, UNIT), PLAIN_TILINGS);
        let mut is_dark = has_colours && (unit_row + first_unit) % 2 == 1;
        let blocks = self.blocks[leaf.blocks.clone()].iter_mut().zip(ids_before);
        for ((placed, &ids_before), rank) in blocks.zip(ranks) {
            let start = (u64::from(is_dark) * PLAIN_TILINGS + rank) * UNIT * UNIT;
            *placed = PlacedBlock {
                start: start as u32,
                prepared: stamp.prepare_block(base, ids_before),
            };
            is_dark ^= has_colours;
        }
        leaf.placed_for = Some(top);
    }
}

/// The cells of every tiling of 6x6, and for colours those again in the dark set.
fn plain_values(mark: TileMark) -> Vec<u16> {
    let tilings = Tilings::of(PLAIN);
    let mut values: Vec<u16> = match tilings.kept_cells(mark, PLAIN_TILINGS) {
        Some(cells) => cells.iter().map(|&cell| cell.into()).collect(),
        None => tilings.paint_all(mark).into_iter().map(u16::from).collect(),
    };
    if mark == TileMark::Colour {
        let dark: Vec<_> = values.iter().map(|light| light + u16::from(COLOURS)).collect();
        values.extend(dark);
    }
    values.extend([0; RUN_OVERREAD]);
    values
}

/// The IDs before each of a leaf's blocks, in row-major order.
fn frame_of(leaf: &Plan) -> Vec<u16> {
    let units = leaf.units.expect("a variant is cut into blocks");
    let whole = leaf.whole();
    let index_of = |cell: Cell| {
        units.index_in(&whole, units.rows.unit_of(cell.row), units.cols.unit_of(cell.col))
    };
    let mut frame = vec![0; index_of(Cell::new(leaf.rows - 1, leaf.cols - 1)) + 1];
    let mut stack = WorkStack::new(leaf, Clip::Cells(leaf.area()));
    while let Some(block) = stack.next_at(0) {
        frame[index_of(block.origin)] = block.first_id as u16 - 1;
    }
    frame
}
