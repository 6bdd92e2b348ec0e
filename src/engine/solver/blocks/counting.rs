//! Counting a block's tilings, and finding the one of any rank.
//!
//! How a tiling can go on depends only on its first free cell, and on which cells of the next row's
//! worth are covered. That is a state. The states of a size are numbered once, with the state that
//! each shape leads to. The ways to finish from each are then added up from the last state to the
//! first, and a tiling is found by skipping the shapes that have too few.
//!
//! The hole is passed over when it is the first free cell. Past it, the ways to finish are the same
//! wherever it was, so only the states before it are counted again for each hole.

use super::block::{Block, Laid};
use crate::engine::board::Corner;

/// In place of a state's number, for a shape that does not fit.
const NOWHERE: u32 = u32::MAX;

/// A state as one number: its first free cell, and then a bit for each of the `cols` cells after it.
type Key = u32;

#[derive(Clone, Copy)]
struct State {
    /// The first free cell.
    row: u8,
    col: u8,
    /// The state after each shape.
    next: [u32; 4],
}

/// The states that some first ones lead to, in the order of their first free cells.
struct Graph {
    keys: Vec<Key>,
    states: Vec<State>,
}

impl Graph {
    fn new(block: Block, first_keys: impl Iterator<Item = Key>) -> Self {
        // By key. Any number will do to mark a state that is reached, until its turn comes.
        let mut numbers = vec![NOWHERE; (block.cell_count() + 1) << block.cols];
        for key in first_keys {
            numbers[key as usize] = 0;
        }
        let mut keys = Vec::new();
        let mut states = Vec::new();
        for key in 0..numbers.len() as Key {
            if numbers[key as usize] == NOWHERE {
                continue;
            }
            numbers[key as usize] = keys.len() as u32;
            let state = state_with_next_keys(block, key);
            for next in state.next.into_iter().filter(|&next| next != NOWHERE) {
                numbers[next as usize] = 0;
            }
            keys.push(key);
            states.push(state);
        }
        for next in states.iter_mut().flat_map(|state| &mut state.next) {
            *next = numbers.get(*next as usize).copied().unwrap_or(NOWHERE);
        }
        Self { keys, states }
    }

    /// The ways to finish from each state, up to those whose first free cell is `last_cell`. Those
    /// have as many as `ways_from_last` gives for their number, and any beyond them have none.
    fn count(
        &self,
        block: Block,
        last_cell: usize,
        ways_from_last: impl Fn(usize) -> u64,
    ) -> Vec<u64> {
        let states_before =
            |cell: usize| self.keys.partition_point(|&key| key < (cell << block.cols) as Key);
        let first_of_last = states_before(last_cell);
        let count = states_before(last_cell + 1);
        // The last entry stands for all the other states.
        let mut ways = vec![0; count + 1];
        for number in (0..count).rev() {
            ways[number] = if number >= first_of_last {
                ways_from_last(number)
            } else {
                self.states[number].next.iter().map(|&next| ways_from(&ways, next)).sum()
            };
        }
        ways
    }

    /// Lays tiles from `state` on, until it comes to the first free cell `end`. It skips `rank`
    /// tilings, as far as those differ before there, and returns the state and the rank that is left.
    fn walk(
        &self,
        ways: &[u64],
        mut state: u32,
        end: (u8, u8),
        mut rank: u64,
        tiles: &mut Vec<Laid>,
    ) -> (u32, u64) {
        loop {
            let State { row, col, next } = self.states[state as usize];
            if (row, col) == end {
                return (state, rank);
            }
            // The first shape whose tilings reach past `rank`, found without a branch.
            let mut shape = 0;
            let mut skipped = 0;
            let mut total = 0;
            for &next in &next[..3] {
                total += ways_from(ways, next);
                let is_skipped = total <= rank;
                shape += usize::from(is_skipped);
                skipped = std::hint::select_unpredictable(is_skipped, total, skipped);
            }
            rank -= skipped;
            tiles.push(Laid::starting_at(row, col, Corner::ALL[shape]));
            state = next[shape];
        }
    }
}

/// This has no branch, as whether a shape fits could not be foreseen.
#[inline]
fn ways_from(ways: &[u64], state: u32) -> u64 {
    ways[(state as usize).min(ways.len() - 1)]
}

/// The state of `key`, with keys in place of the numbers of the next states.
fn state_with_next_keys(block: Block, key: Key) -> State {
    let cell = key >> block.cols;
    let (row, col) = ((cell / block.cols as u32) as u8, (cell % block.cols as u32) as u8);
    let next = Corner::ALL.map(|missing| {
        let shape = block.shape(missing);
        let from_first_cell = shape >> shape.trailing_zeros();
        if block.contains(Laid::starting_at(row, col, missing)) {
            key_after(block, key, from_first_cell)
        } else {
            NOWHERE
        }
    });
    State { row, col, next }
}

/// The key once `cells` are covered too. Their lowest bit is the first free cell.
fn key_after(block: Block, key: Key, cells: u32) -> Key {
    let covered = (key % (1 << block.cols)) << 1;
    if covered & cells != 0 {
        return NOWHERE;
    }
    let covered = covered | cells;
    let step = covered.trailing_ones();
    ((key >> block.cols) + step) << block.cols | covered >> (step + 1)
}

/// All that the blocks of one size share, wherever their hole is.
pub(super) struct States {
    /// For a block with no hole, these are all.
    before_hole: Graph,
    /// For each of those, the state that follows if its first free cell is the hole.
    across_hole: Vec<u32>,
    after_hole: Graph,
    ways_after_hole: Vec<u64>,
}

impl States {
    pub(super) fn new(block: Block) -> Self {
        let before_hole = Graph::new(block, [0].into_iter());
        let keys_across: Vec<_> = match block.hole {
            Some(_) => before_hole.keys.iter().map(|&key| key_after(block, key, 1)).collect(),
            None => Vec::new(),
        };
        let after_hole = Graph::new(block, keys_across.iter().copied());
        let number_of = |&key: &Key| after_hole.keys.partition_point(|&other| other < key) as u32;
        Self {
            across_hole: keys_across.iter().map(number_of).collect(),
            ways_after_hole: after_hole.count(block, block.cell_count(), |_| 1),
            before_hole,
            after_hole,
        }
    }

    /// The ways to finish from each state before the block's hole. The first is its number of tilings.
    pub(super) fn count(&self, block: Block) -> Vec<u64> {
        match block.hole_index() {
            Some(hole) => self
                .before_hole
                .count(block, hole, |state| self.ways_after_hole[self.across_hole[state] as usize]),
            None => self.before_hole.count(block, block.cell_count(), |_| 1),
        }
    }

    /// The tiling that comes after `rank` others, with no colours. `ways` is from [`States::count`].
    pub(super) fn tiling(&self, block: Block, ways: &[u64], rank: u64) -> Vec<Laid> {
        let mut tiles = Vec::with_capacity(block.tile_count());
        let end = (block.rows as u8, 0);
        let Some(hole) = block.hole else {
            self.before_hole.walk(ways, 0, end, rank, &mut tiles);
            return tiles;
        };
        let hole = (hole.row as u8, hole.col as u8);
        let (at_hole, rank) = self.before_hole.walk(ways, 0, hole, rank, &mut tiles);
        let past_hole = self.across_hole[at_hole as usize];
        self.after_hole.walk(&self.ways_after_hole, past_hole, end, rank, &mut tiles);
        tiles
    }

    /// Calls `take` with each tiling in order of a block that has no hole, and with how many of its
    /// first tiles are as the call before left them.
    pub(super) fn for_each_tiling(
        &self,
        block: Block,
        ways: &[u64],
        mut take: impl FnMut(&mut [Laid], usize),
    ) {
        let mut tiles = Vec::<Laid>::new();
        // The state that each tile was laid from.
        let mut path = Vec::new();
        let mut state = 0;
        let mut first_to_try = 0;
        let mut unchanged = 0;
        loop {
            let State { row, col, next } = self.before_hole.states[state as usize];
            if let Some(shape) = (first_to_try..4).find(|&shape| ways_from(ways, next[shape]) > 0) {
                tiles.push(Laid::starting_at(row, col, Corner::ALL[shape]));
                path.push(state);
                state = next[shape];
                first_to_try = 0;
                continue;
            }
            if tiles.len() == block.tile_count() {
                take(&mut tiles, unchanged);
                unchanged = tiles.len();
            }
            let Some((last, before)) = tiles.pop().zip(path.pop()) else { return };
            state = before;
            first_to_try = last.missing as usize + 1;
            unchanged = unchanged.min(tiles.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::Cell;

    /// Too many for the exhaustive search in `tests/engine/variants.rs`, which has the smaller blocks.
    #[test]
    fn large_blocks_have_their_known_counts() {
        let count = |rows, cols, hole| {
            let block = Block { rows, cols, hole };
            States::new(block).count(block)[0]
        };
        assert_eq!(count(6, 11, None), 39_088);
        assert_eq!(count(8, 8, Some(Cell::new(0, 0))), 30_355);
        assert_eq!(count(11, 11, Some(Cell::new(5, 5))), 3_508_242_944);
    }
}
