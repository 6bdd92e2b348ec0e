//! Finding the tiles between two rows, 64 columns at a time.
//!
//! Each pair of neighbouring cells becomes one bit: are their labels equal? A box then holds an L
//! when exactly one of its horizontal pairs and exactly one of its vertical pairs is equal, which
//! takes a few word operations. Only the tiles' labels are visited one by one.
//!
//! Colours may repeat, so their labels are not visited at all. Instead no cell may be in two tiles,
//! and no two equal cells may share an edge that is in no tile.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::seen::Seen;
use crate::engine::board::Cell;

const WORD: usize = 64;

/// Rows are this long, so that every word's comparisons can run to its end.
pub(super) fn padded_len(cols: usize) -> usize {
    cols.next_multiple_of(WORD) + 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Oddity {
    pub(super) cell: Cell,
    /// Whether the cell is in a tile whose label was seen before. If not, it is in no tile.
    pub(super) is_repeat: bool,
}

impl Oddity {
    pub(super) fn bare(cell: Cell) -> Self {
        Self { cell, is_repeat: false }
    }
}

/// What is known of 64 cells of the latest row.
#[derive(Clone, Copy, Default)]
struct Word {
    equals_right: u64,
    covered: u64,
    /// These two are only for colours: the cells that are known to be odd, and the tiles' boxes that
    /// reach into this row from above.
    odd: u64,
    tiles: u64,
}

/// Moves the bits of one word after another a column to the right.
#[derive(Clone, Copy, Default)]
struct Carry(u64);

impl Carry {
    #[inline(always)]
    fn next(&mut self, bits: u64) -> u64 {
        bits << 1 | std::mem::replace(&mut self.0, bits >> 63)
    }

    /// Both columns of each pair or box whose left column is in `bits`.
    #[inline(always)]
    fn both_ends(&mut self, bits: u64) -> u64 {
        bits | self.next(bits)
    }
}

pub(super) struct Boxes {
    level: Level,
    pub(super) are_colours: bool,
    /// The bits of the last word that are cells.
    last_cells: u64,
    words: Vec<Word>,
}

impl Boxes {
    pub(super) fn new(cols: usize, are_colours: bool, level: Level) -> Self {
        let last_cells = u64::MAX >> (cols.next_multiple_of(WORD) - cols);
        Self { level, are_colours, last_cells, words: vec![Word::default(); cols.div_ceil(WORD)] }
    }

    /// Takes the next row, and returns what that settles as odd.
    pub(super) fn advance(
        &mut self,
        row: u64,
        above: Option<&[u64]>,
        below: &[u64],
        seen: &mut Seen,
    ) -> Vec<Oddity> {
        let mut oddities = Vec::new();
        dispatch!(self.level, simd => match above {
            Some(above) if self.are_colours => self.join_colours(simd, row - 1, [above, below], &mut oddities),
            Some(above) => self.join(simd, row - 1, [above, below], seen, &mut oddities),
            None => for index in 0..self.words.len() {
                self.words[index].equals_right = self.equals_right(simd, below, index);
            },
        });
        oddities.sort_unstable();
        oddities
    }

    /// The odd cells of the last row.
    pub(super) fn last_row(&self, row: u64) -> Vec<Oddity> {
        let mut oddities = Vec::new();
        let mut stray = Carry::default();
        for (index, word) in self.words.iter().enumerate() {
            let mut odd = !word.covered;
            if self.are_colours {
                odd |= word.odd | stray.both_ends(word.equals_right & !word.tiles);
            }
            oddities.extend(uncovered(row, index, odd & self.cells(index)));
        }
        oddities
    }

    #[inline(always)]
    fn cells(&self, index: usize) -> u64 {
        if index + 1 == self.words.len() { self.last_cells } else { u64::MAX }
    }

    #[inline(always)]
    fn equals_right<S: Simd>(&self, simd: S, row: &[u64], index: usize) -> u64 {
        let pairs = if index + 1 == self.words.len() { self.last_cells >> 1 } else { u64::MAX };
        equal_bits(simd, &row[index * WORD..], &row[index * WORD + 1..]) & pairs
    }

    #[inline(always)]
    fn join<S: Simd>(
        &mut self,
        simd: S,
        row: u64,
        [above, below]: [&[u64]; 2],
        seen: &mut Seen,
        oddities: &mut Vec<Oddity>,
    ) {
        let mut right_cells = [Carry::default(); 2];
        for index in 0..self.words.len() {
            let start = index * WORD;
            let top = self.words[index].equals_right;
            let bottom = self.equals_right(simd, below, index);
            let labels = [&above[start..][..=WORD], &below[start..][..=WORD]];
            let left = equal_bits(simd, labels[0], labels[1]);
            let right = left >> 1 | u64::from(labels[0][WORD] == labels[1][WORD]) << 63;
            let tiles = (top ^ bottom) & (left ^ right);

            let mut covered = [0; 2];
            for (half, pair) in [top, bottom].into_iter().enumerate() {
                covered[half] =
                    tiles & (pair | left) | right_cells[half].next(tiles & (pair | right));
                for bit in set_bits(tiles & pair) {
                    if !seen.insert(labels[half][bit]) {
                        let cell = Cell::new(row + half as u64, (start + bit) as u64);
                        oddities.push(Oddity { cell, is_repeat: true });
                    }
                }
            }
            let bare = !(self.words[index].covered | covered[0]) & self.cells(index);
            if bare != 0 {
                oddities.extend(uncovered(row, index, bare));
            }
            self.words[index] =
                Word { equals_right: bottom, covered: covered[1], odd: 0, tiles: 0 };
        }
    }

    #[inline(always)]
    fn join_colours<S: Simd>(
        &mut self,
        simd: S,
        row: u64,
        [above, below]: [&[u64]; 2],
        oddities: &mut Vec<Oddity>,
    ) {
        let [mut top_right, mut bottom_right, mut boxes, mut stray] = [Carry::default(); 4];
        for index in 0..self.words.len() {
            let upper = self.words[index];
            let top = upper.equals_right;
            let bottom = self.equals_right(simd, below, index);
            let labels = [&above[index * WORD..][..=WORD], &below[index * WORD..][..=WORD]];
            let left = equal_bits(simd, labels[0], labels[1]);
            let right = left >> 1 | u64::from(labels[0][WORD] == labels[1][WORD]) << 63;
            let tiles = (top ^ bottom) & (left ^ right);

            // The cells that a tile covers from the box to their right, and from that to their left.
            let in_top = [tiles & (top | left), top_right.next(tiles & (top | right))];
            let in_bottom = [tiles & (bottom | left), bottom_right.next(tiles & (bottom | right))];
            let covered = in_top[0] | in_top[1];
            let stray_upright = left & !boxes.both_ends(tiles);
            let odd = !(upper.covered ^ covered)
                | in_top[0] & in_top[1]
                | upper.odd
                | stray_upright
                | stray.both_ends(top & !(tiles | upper.tiles));
            if odd & self.cells(index) != 0 {
                oddities.extend(uncovered(row, index, odd & self.cells(index)));
            }
            self.words[index] = Word {
                equals_right: bottom,
                covered: in_bottom[0] | in_bottom[1],
                odd: in_bottom[0] & in_bottom[1] | stray_upright,
                tiles,
            };
        }
    }
}

#[inline(always)]
fn equal_bits<S: Simd>(simd: S, a: &[u64], b: &[u64]) -> u64 {
    let (a, b) = (&a[..WORD], &b[..WORD]);
    let mut bits = 0;
    for at in (0..WORD / 8).map(|step| step * 8) {
        let equal = u64x8::from_slice(simd, &a[at..at + 8])
            .simd_eq(u64x8::from_slice(simd, &b[at..at + 8]));
        bits |= equal.to_bitmask() << at;
    }
    bits
}

#[inline(always)]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

fn uncovered(row: u64, index: usize, bits: u64) -> impl Iterator<Item = Oddity> {
    set_bits(bits).map(move |bit| Oddity::bare(Cell::new(row, (index * WORD + bit) as u64)))
}
