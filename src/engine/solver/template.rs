//! Leaf templates.
//!
//! The leaves of a board are copies of a few small boards, with a base added to each ID. A 2^k
//! square has five: the hole's, and one for each corner that a larger square's tile can take. Any
//! other board has at most nine, by whether a leaf meets the fat unit or an edge.

use foldhash::HashMap;

use super::stack::WorkStack;
use super::{Clip, Plan, Quadrant, Stamp};
use crate::engine::board::{Cell, Cover, Numbering, TileMark};

/// How many entries past the end of a run a vector kernel may read.
pub(crate) const RUN_OVERREAD: usize = 4;
/// Templates are kept from one board to the next until they take this much.
const MAX_KEPT_BYTES: usize = 1 << 20;

/// Templates, each built when first needed.
pub(crate) struct Templates<T> {
    slots: HashMap<Plan, usize>,
    built: Vec<Vec<T>>,
    bytes: usize,
}

impl<T> Templates<T> {
    pub(in crate::engine) fn new() -> Self {
        Self { slots: HashMap::default(), built: Vec::new(), bytes: 0 }
    }

    /// The slot of the template for `leaf`. `build` gets the leaf as a board of its own.
    #[inline]
    pub(in crate::engine) fn slot_for(
        &mut self,
        plan: &Plan,
        leaf: &Quadrant,
        build: impl FnOnce(&Plan) -> Vec<T>,
    ) -> usize {
        let leaf = plan.of_quadrant(leaf);
        if let Some(&slot) = self.slots.get(&leaf) {
            return slot;
        }
        let template = build(&leaf);
        self.bytes += size_of_val(&template[..]) + size_of::<Plan>();
        self.slots.insert(leaf, self.built.len());
        self.built.push(template);
        self.built.len() - 1
    }

    #[inline]
    pub(in crate::engine) fn get(&self, slot: usize) -> &[T] {
        &self.built[slot]
    }

    /// Bounds the memory that many holes, or a variant's leaves, can take. Slots that were
    /// handed out before are no longer valid.
    pub(in crate::engine) fn trim(&mut self) {
        if self.bytes > MAX_KEPT_BYTES {
            *self = Self::new();
        }
    }
}

/// The template of a leaf, which is given as a board of its own.
pub(super) fn template_of<S: Stamp>(leaf: &Plan, stamp: &S) -> Vec<S::Local> {
    let values = match stamp.mark() {
        TileMark::Id => ids_of(leaf),
        mark => laid_singly(leaf, |cover| mark.letter(cover) as u16),
    };
    let mut template = Vec::new();
    stamp.extend_template(&values, &mut template);
    template
}

/// What `show` makes of each cell of a leaf, in row-major order, laid one tile at a time.
fn laid_singly(leaf: &Plan, show: impl Fn(Cover) -> u16) -> Vec<u16> {
    let mut grid = vec![show(Cover::HOLE); (leaf.rows * leaf.cols) as usize];
    leaf.for_each_tile(|tile| {
        for cell in tile.cells() {
            grid[(cell.row * leaf.cols + cell.col) as usize] = show(tile.cover);
        }
    });
    grid
}

/// A leaf's IDs in row-major order, and [`RUN_OVERREAD`] more entries.
///
/// A leaf has leaves of its own, of 8x8 cells or one block, and copying those is several times as
/// quick as laying every tile.
fn ids_of(leaf: &Plan) -> Vec<u16> {
    let level = match (leaf.numbering, leaf.units) {
        // Row-major IDs are not one range for each square, so no base would serve.
        (Numbering::RowMajor, _) => leaf.level(),
        (_, None) => leaf.level().min(3),
        (_, Some(_)) => 0,
    };
    let laid = |leaf: &Plan| laid_singly(leaf, |cover| cover.id as u16);
    if level == leaf.level() {
        return [&laid(leaf)[..], &[0; RUN_OVERREAD]].concat();
    }
    let index_of = |cell: Cell| (cell.row * leaf.cols + cell.col) as usize;
    let mut grid = vec![0; (leaf.rows * leaf.cols) as usize + RUN_OVERREAD];
    let mut stack = WorkStack::new(leaf, Clip::Cells(leaf.area()));
    let mut small = Templates::new();
    while let Some(part) = stack.next_at(level) {
        let slot = small.slot_for(leaf, &part, laid);
        let rows = grid[index_of(part.origin)..].chunks_mut(leaf.cols as usize);
        for (row, locals) in rows.zip(small.get(slot).chunks(part.cols as usize)) {
            for (id, local) in row.iter_mut().zip(locals) {
                *id = part.first_id as u16 - 1 + local;
            }
        }
        if let Some(taken) = part.taken {
            grid[index_of(taken)] = part.taken_by.id as u16;
        }
    }
    grid
}
