//! Finding the tiles between two rows, 64 columns at a time.
//!
//! Each pair of neighbouring cells becomes one bit: are their labels equal? A box then holds an L
//! when exactly one of its horizontal pairs and exactly one of its vertical pairs is equal, which
//! takes a few word operations. Only the tiles' labels are visited one by one.
//!
//! Colours may repeat, so their labels are not visited at all. Instead no cell may be in two tiles,
//! and no two equal cells may share an edge that is in no tile.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::engine::board::Cell;

const WORD: usize = 64;

/// Rows are this long, so that every word's comparisons can run to its end.
pub(super) fn padded_len(cols: usize) -> usize {
    cols.next_multiple_of(WORD) + 1
}

/// An integer that a label is stored in. The narrower it is, the more are compared at once.
pub(super) trait Label: bytemuck::Pod + Default + Eq + Into<u64> + Send {
    /// A bit for each of the first 64 places at which `a` and `b` are equal.
    fn equal_bits<S: Simd>(simd: S, a: &[Self], b: &[Self]) -> u64;

    /// Copies the label at each of the bits `wanted`, from the second of the `rows` where that bit is
    /// in `lower` too. Returns how many. It may overwrite 64 places of `out`.
    fn pick<S: Simd>(
        simd: S,
        rows: [&[Self]; 2],
        lower: u64,
        wanted: u64,
        out: &mut [Self],
    ) -> usize;
}

macro_rules! labels {
    ($($type:ty => $vector:ident),+) => {$(
        impl Label for $type {
            #[inline(always)]
            fn equal_bits<S: Simd>(simd: S, a: &[Self], b: &[Self]) -> u64 {
                let lanes = S::$vector::LEN;
                let (a, b) = (&a[..WORD], &b[..WORD]);
                let mut bits = 0;
                for at in (0..WORD / lanes).map(|step| step * lanes) {
                    let equal = S::$vector::from_slice(simd, &a[at..at + lanes])
                        .simd_eq(S::$vector::from_slice(simd, &b[at..at + lanes]));
                    bits |= equal.to_bitmask() << at;
                }
                bits
            }

            #[inline(always)]
            fn pick<S: Simd>(
                simd: S,
                [above, below]: [&[Self]; 2],
                lower: u64,
                wanted: u64,
                out: &mut [Self],
            ) -> usize {
                type Mask<S> = <<S as Simd>::$vector as SimdBase<S>>::Mask;
                let lanes = S::$vector::LEN;
                for at in (0..WORD / lanes).map(|step| step * lanes) {
                    let labels = Mask::<S>::from_bitmask(simd, lower >> at).select(
                        S::$vector::from_slice(simd, &below[at..at + lanes]),
                        S::$vector::from_slice(simd, &above[at..at + lanes]),
                    );
                    let before = (wanted & ((1 << at) - 1)).count_ones() as usize;
                    let picked = labels.compress(Mask::<S>::from_bitmask(simd, wanted >> at));
                    picked.store_slice(&mut out[before..before + lanes]);
                }
                wanted.count_ones() as usize
            }
        }
    )+};
}

labels!(u8 => u8s, u16 => u16s, u32 => u32s, u64 => u64s);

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
    /// For colours, the cells that are known to be odd.
    odd: u64,
    /// The boxes of the tiles that reach into this row from above.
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
    /// The bits of the last word that are cells.
    last_cells: u64,
    words: Vec<Word>,
}

impl Boxes {
    pub(super) fn new(cols: usize, level: Level) -> Self {
        let last_cells = u64::MAX >> (cols.next_multiple_of(WORD) - cols);
        Self { level, last_cells, words: vec![Word::default(); cols.div_ceil(WORD)] }
    }

    /// Starts anew on this row. Each row must reach on to [`padded_len`], with any labels there.
    pub(super) fn start<L: Label>(&mut self, row: &[L]) {
        dispatch!(self.level, simd => for index in 0..self.words.len() {
            let equals_right = self.equals_right(simd, row, index);
            self.words[index] = Word { equals_right, ..Word::default() };
        });
    }

    /// Takes the row below `row`, and adds the cells that this leaves bare. It puts the ID of each
    /// tile between the two rows in `ids`, which must have room for a row, and returns how many.
    pub(super) fn advance_ids<L: Label>(
        &mut self,
        row: u64,
        rows: [&[L]; 2],
        ids: &mut [L],
        oddities: &mut Vec<Oddity>,
    ) -> usize {
        dispatch!(self.level, simd => self.join(simd, row, rows, ids, oddities))
    }

    /// A cell of each tile that [`Boxes::advance_ids`] has just found below `row`, in the same order.
    pub(super) fn tile_cells(&self, row: u64) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.words).flat_map(move |(index, word)| {
            let half = |bit: usize| word.equals_right >> bit & 1;
            set_bits(word.tiles)
                .map(move |bit| Cell::new(row + half(bit), (index * WORD + bit) as u64))
        })
    }

    /// As [`Boxes::advance_ids`], for colours.
    pub(super) fn advance_colours(&mut self, row: u64, rows: [&[u64]; 2], odd: &mut Vec<Oddity>) {
        dispatch!(self.level, simd => self.join_colours(simd, row, rows, odd));
    }

    /// The odd cells of the last row.
    pub(super) fn last_row(&self, row: u64, are_colours: bool) -> Vec<Oddity> {
        let mut oddities = Vec::new();
        let mut stray = Carry::default();
        for (index, word) in self.words.iter().enumerate() {
            let mut odd = !word.covered;
            if are_colours {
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
    fn equals_right<S: Simd, L: Label>(&self, simd: S, row: &[L], index: usize) -> u64 {
        let pairs = if index + 1 == self.words.len() { self.last_cells >> 1 } else { u64::MAX };
        L::equal_bits(simd, &row[index * WORD..], &row[index * WORD + 1..]) & pairs
    }

    #[inline(always)]
    fn join<S: Simd, L: Label>(
        &mut self,
        simd: S,
        row: u64,
        [above, below]: [&[L]; 2],
        ids: &mut [L],
        oddities: &mut Vec<Oddity>,
    ) -> usize {
        let mut right_cells = [Carry::default(); 2];
        let mut count = 0;
        for index in 0..self.words.len() {
            let start = index * WORD;
            let top = self.words[index].equals_right;
            let bottom = self.equals_right(simd, below, index);
            let labels = [&above[start..][..=WORD], &below[start..][..=WORD]];
            let left = L::equal_bits(simd, labels[0], labels[1]);
            let right = left >> 1 | u64::from(labels[0][WORD] == labels[1][WORD]) << 63;
            let tiles = (top ^ bottom) & (left ^ right);

            let covered = [
                tiles & (top | left) | right_cells[0].next(tiles & (top | right)),
                tiles & (bottom | left) | right_cells[1].next(tiles & (bottom | right)),
            ];
            // A tile has two cells in one of the rows, and the first of those is at its bit.
            count += L::pick(simd, labels, bottom, tiles, &mut ids[count..]);
            let bare = !(self.words[index].covered | covered[0]) & self.cells(index);
            if bare != 0 {
                oddities.extend(uncovered(row, index, bare));
            }
            self.words[index] = Word { equals_right: bottom, covered: covered[1], odd: 0, tiles };
        }
        count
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
            let left = u64::equal_bits(simd, labels[0], labels[1]);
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
