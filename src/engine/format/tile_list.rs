//! Tile lists, stamped a leaf at a time.
//!
//! A leaf's lines draw on a few hundred numbers: its rows and its columns. Those are rendered once,
//! and the template says which of them each line copies. The IDs just count up. In most leaves all
//! the rows have one length and all the columns another, so no store waits to learn its place,
//! and a cell's row and column go out in one.

use std::ops::Range;

use super::tile_line::{Field, LineStyle};
use super::{Encoder, Fields, Room};
use crate::engine::board::{Area, Cell, Tile};
use crate::engine::solver::{Clip, InIdOrder, MAX_LEAF_SIDE, Plan, Quadrant, Templates, Work};

/// A rendered number has ten digits at most, then the separator, and then zeros.
const WORD: usize = 16;
pub(super) const MAX_TILE_SEPARATOR: usize = 5;
const _: () = assert!(10 + MAX_TILE_SEPARATOR <= WORD);

/// One table holds a leaf's rows, then its columns, then the four shapes. Empty words part them.
const COLS_START: usize = WORD * (MAX_LEAF_SIDE + 1);
const SHAPES_START: usize = 2 * COLS_START;
/// Any `u16` offset into a table this long finds a whole word, so loads need no bounds check.
const TABLE_LEN: usize = (1 << 16) + WORD;
/// Any `u8` offset into this much room can take a whole store, so lines need one bounds check.
const LINE_ROOM: usize = 256 + 2 * WORD;

type WordTable = [u8; TABLE_LEN];

/// The offsets in the table of one line's words.
type Places = [u16; 6];

pub(super) struct TileList {
    plan: Plan,
    lines: LineStyle,
    templates: Templates<Places>,
    /// One word of padding, and the table.
    table: Vec<u8>,
    /// The length of each word's text.
    lens: Vec<u8>,
    /// The leaf that `table` was made for.
    table_area: Option<Area>,
    /// The length of each of a line's words, if that is the same throughout that leaf.
    even_lens: Option<[u8; 6]>,
}

impl TileList {
    pub(super) fn new(plan: &Plan, lines: LineStyle) -> Self {
        Self {
            plan: *plan,
            lines,
            templates: Templates::new(),
            table: Vec::new(),
            lens: Vec::new(),
            table_area: None,
            even_lens: None,
        }
    }

    fn render_table(&mut self, leaf: &Quadrant) {
        self.table.resize(TABLE_LEN + WORD, 0);
        self.lens.resize(TABLE_LEN / WORD, 0);
        let area = leaf.area();
        let previous = self.table_area.replace(area.clone());
        let mut render = |start: usize, count: u64, field: &dyn Fn(u64) -> Field| {
            let words = self.table[WORD + start..].chunks_exact_mut(WORD);
            for ((word, len), offset) in words.zip(&mut self.lens[start / WORD..]).zip(0..count) {
                word.fill(0);
                *len = self.lines.write_number(self.lines.value(field(offset)), word) as u8;
            }
        };
        if previous.is_none() {
            render(SHAPES_START, 4, &Field::Shape);
        }
        if previous.as_ref().is_none_or(|previous| previous.rows != area.rows) {
            render(0, leaf.rows, &|offset| Field::Row(leaf.origin.row + offset));
        }
        if previous.is_none_or(|previous| previous.cols != area.cols) {
            render(COLS_START, leaf.cols, &|offset| Field::Col(leaf.origin.col + offset));
        }
        let len_at = |start: usize, index: u64| self.lens[start / WORD + index as usize];
        let [row, col] = [0, COLS_START].map(|start| len_at(start, 0));
        let third =
            if self.lines.line.fields == Fields::Elbow { len_at(SHAPES_START, 0) } else { row };
        let is_even = [len_at(0, leaf.rows - 1), len_at(COLS_START, leaf.cols - 1)] == [row, col];
        self.even_lens = is_even.then_some([row, col, third, col, row, col]);
    }

    fn stamp_leaf(&mut self, leaf: &Quadrant, wanted: &Range<u64>, out: &mut [u8]) -> usize {
        self.render_table(leaf);
        let kind = self.lines.line.fields;
        self.templates.trim();
        let slot = self.templates.slot_for(&self.plan, leaf, |leaf| template(kind, leaf));
        let end = wanted.end.min(self.plan.last_id(leaf) + 1);
        let mut id = wanted.start.max(leaf.first_id);
        let mut written = 0;
        while id < end {
            // Up to a hundred lines share all but the last two digits of their IDs.
            let count = (100 - id % 100).min(end - id);
            let places =
                &self.templates.get(slot)[(id - leaf.first_id) as usize..][..count as usize];
            let out = &mut out[written..];
            written += match kind {
                Fields::IdAndCells => self.stamp_numbered_lines(id, places, out),
                Fields::Cells => self.stamp_lines::<6>(places, out, |_, _| 0),
                Fields::Elbow => self.stamp_lines::<3>(places, out, |_, _| 0),
            };
            id += count;
        }
        written
    }

    fn stamp_numbered_lines(&self, first_id: u64, places: &[Places], out: &mut [u8]) -> usize {
        if first_id < 100 {
            return self.stamp_lines::<6>(places, out, |index, line| {
                self.lines.write_number(first_id + index as u64, line) as u8
            });
        }
        let mut text = [0; 2 * WORD];
        let len = self.lines.write_number(first_id, &mut text) as u8;
        let tens_at = len - self.lines.separator.len() as u8 - 2;
        let head = text.as_chunks::<WORD>().0[0];
        let first_two = (first_id % 100) as u8;
        let write_id = move |index: usize, line: &mut [u8]| {
            let last_two = DIGIT_PAIRS[usize::from(first_two.wrapping_add(index as u8))];
            line[..WORD].copy_from_slice(&head);
            if usize::from(len) > WORD {
                line[WORD..2 * WORD].copy_from_slice(&text[WORD..]);
            }
            line[tens_at.into()..][..2].copy_from_slice(&last_two);
            len
        };
        self.stamp_lines::<6>(places, out, write_id)
    }

    #[inline(always)]
    fn stamp_lines<const FIELDS: usize>(
        &self,
        places: &[Places],
        out: &mut [u8],
        write_id: impl Fn(usize, &mut [u8]) -> u8,
    ) -> usize {
        let table = self.table_from(WORD);
        match self.even_lens {
            Some([row, col, ..]) if FIELDS == 6 && usize::from(row + col) <= WORD => {
                // Read this much early, a column comes after zeros that make room for the row.
                let early = self.table_from(WORD - usize::from(row));
                self.copy_words::<3>(places, out, write_id, move |places, cell| {
                    let quarters = |word| bytemuck::cast::<_, [u32; 4]>(word);
                    let rows = quarters(word_at(table, places[2 * cell]));
                    let cols = quarters(word_at(early, places[2 * cell + 1]));
                    // In this form the compiler makes one vector operation of it.
                    let both = [
                        rows[0] | cols[0],
                        rows[1] | cols[1],
                        rows[2] | cols[2],
                        rows[3] | cols[3],
                    ];
                    (bytemuck::cast(both), row + col)
                })
            }
            Some(lens) => self.copy_words::<FIELDS>(places, out, write_id, move |places, field| {
                (word_at(table, places[field]), lens[field])
            }),
            None => self.copy_words::<FIELDS>(places, out, write_id, move |places, field| {
                (word_at(table, places[field]), self.lens[usize::from(places[field]) / WORD])
            }),
        }
    }

    fn table_from(&self, start: usize) -> &WordTable {
        self.table[start..].first_chunk().expect("the table was rendered")
    }

    /// `word_of` gives each of a line's words, and its length.
    #[inline(never)]
    fn copy_words<const WORDS: usize>(
        &self,
        places: &[Places],
        out: &mut [u8],
        write_id: impl Fn(usize, &mut [u8]) -> u8,
        word_of: impl Fn(&Places, usize) -> ([u8; WORD], u8),
    ) -> usize {
        let separator_len = self.lines.separator.len() as u8;
        let room = out.len();
        let mut rest = out;
        for (index, places) in places.iter().enumerate() {
            // All the loads come first, as some processors let none pass a store that waits.
            let words: [_; WORDS] = std::array::from_fn(|word| word_of(places, word));
            let line = &mut rest[..LINE_ROOM];
            let mut len = write_id(index, line);
            for (word, word_len) in words {
                line[len.into()..][..WORD].copy_from_slice(&word);
                len += word_len;
            }
            let end = usize::from(len - separator_len);
            line[end] = b'\n';
            rest = &mut rest[end + 1..];
        }
        room - rest.len()
    }
}

#[inline(always)]
fn word_at(table: &WordTable, place: u16) -> [u8; WORD] {
    let mut word = [0; WORD];
    word.copy_from_slice(&table[place.into()..][..WORD]);
    word
}

/// `00` to `99`, and then enough for any `u8` to be an index.
const DIGIT_PAIRS: [[u8; 2]; 256] = {
    let mut pairs = [[0; 2]; 256];
    let mut number = 0;
    while number < 100 {
        pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1;
    }
    pairs
};

/// For each of a leaf's tiles, where the words of its line are in the table.
fn template(kind: Fields, leaf: &Plan) -> Vec<Places> {
    let place = |start: usize, index: u64| (start + index as usize * WORD) as u16;
    let row_and_col = |cell: Cell| [place(0, cell.row), place(COLS_START, cell.col)];
    let places_of = |tile: Tile| {
        if kind == Fields::Elbow {
            let [row, col] = row_and_col(tile.elbow());
            let shape = place(SHAPES_START, tile.missing_corner() as u64);
            return [row, col, shape, 0, 0, 0];
        }
        let [[a, b], [c, d], [e, f]] = tile.cells().map(row_and_col);
        [a, b, c, d, e, f]
    };
    let mut template = Vec::with_capacity(leaf.tile_count() as usize);
    leaf.for_each_tile(|tile| template.push(places_of(tile)));
    template
}

fn ids_of(clip: &Clip) -> &Range<u64> {
    let Clip::Ids(ids) = clip else { unreachable!("a list of tiles is clipped to IDs") };
    ids
}

impl Encoder for TileList {
    fn move_to(&mut self, plan: &Plan) {
        self.plan = *plan;
    }

    fn room(&self) -> Room {
        Room { per_item: self.lines.max_len(&self.plan), spare: LINE_ROOM }
    }

    fn byte_len(&self, clip: &Clip) -> u128 {
        self.lines.byte_len(&self.plan, ids_of(clip))
    }

    fn encode(&mut self, clip: &Clip, out: &mut [u8]) -> usize {
        let ids = ids_of(clip);
        let mut written = 0;
        for work in InIdOrder::with_leaves(&self.plan, ids.clone()) {
            written += match work {
                Work::Quadrant(leaf) => self.stamp_leaf(&leaf, ids, &mut out[written..]),
                Work::Tile(tile) => self.lines.write(&tile, &mut out[written..]),
            };
        }
        written
    }
}
