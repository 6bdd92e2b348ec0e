//! Cells as decimal text: the choice of a kernel for each leaf, and exact sizes.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::cell_text::CellText;
use super::decimal::{self, DIGITS_RANGE, Digits, MAX_DIGITS};
use super::digit_count;
use super::pattern::{self, Pattern, STORE};
use super::vector::{self, Base, DigitPlaces, Kernel, LeafRow};
use crate::engine::board::{Area, Cover, TileMark};
use crate::engine::solver::{
    BLOCK_WIDTH, BlockRow, MAX_LEAF_SIDE, Plan, Stamp, TemplateRow, TwoRanges,
};

const _: () = assert!(MAX_LEAF_SIDE * MAX_LEAF_SIDE / 3 < DIGITS_RANGE as usize);
const RECENT_PATTERNS: usize = 8;

pub(super) struct Text {
    labels: CellText,
    kernel: Option<Kernel>,
    /// These two are indexed by an ID's number of digits, and made when first needed.
    blanks: [OnceCell<Pattern>; MAX_DIGITS + 1],
    shuffles: [OnceCell<DigitPlaces>; MAX_DIGITS + 1],
    /// The patterns last used, each with its high digits, which neighbouring leaves often share.
    recent: [Cell<Option<(u64, Pattern)>>; RECENT_PATTERNS],
    /// For row-major numbering: what the last run had, which the next one nearly always shares.
    two_ranges: RefCell<Option<TwoPatterns>>,
}

/// The IDs that share their high digits with each of a row's two ranges, and the cells of those.
struct TwoPatterns {
    starts: [u64; 2],
    base: Base,
}

/// What the cells of one leaf share.
pub(super) struct LeafText {
    /// One less than the leaf's first ID.
    number: u64,
    /// The last four digits of `number`.
    low: u16,
    base: Base,
    /// Whether all the IDs have the same number of digits, and at least four.
    is_uniform: bool,
}

impl Text {
    pub(super) fn new(labels: CellText, kernel: Option<Kernel>) -> Self {
        Self {
            labels,
            kernel,
            blanks: [const { OnceCell::new() }; _],
            shuffles: [const { OnceCell::new() }; _],
            recent: [const { Cell::new(None) }; _],
            two_ranges: RefCell::new(None),
        }
    }

    fn blank(&self, digits: usize) -> &Pattern {
        self.blanks[digits].get_or_init(|| Pattern::blank(&self.labels, digits))
    }

    #[inline]
    fn pattern(&self, high: u64) -> Pattern {
        let slot = &self.recent[high as usize % RECENT_PATTERNS];
        let pattern = match slot.get() {
            Some((found, pattern)) if found == high => return pattern,
            _ if high == 0 => *self.blank(4),
            _ => self.blank(digit_count(high) + 4).with_high_digits(high),
        };
        slot.set(Some((high, pattern)));
        pattern
    }

    /// Readies `out` for `count` cells as long as that of `like_id`, and returns their size.
    #[inline(always)]
    fn start_run(
        &self,
        base: &Base,
        like_id: u64,
        count: usize,
        out: &mut [u8],
    ) -> (&DigitPlaces, usize) {
        let cell_len = base.same.cell_len.into();
        if STORE < cell_len && count > 0 {
            self.lay_wide_cells(like_id, &mut out[..count * cell_len]);
        }
        (self.shuffle(base.same.digits.into()), count * cell_len)
    }

    /// [`Stamp::run`], within code for that instruction set.
    #[inline(always)]
    fn run_on<S: Simd>(
        &self,
        simd: S,
        leaf: &LeafText,
        template: &[Digits],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize {
        if !leaf.is_uniform {
            return self.run_scalar(leaf, &template[cells], out);
        }
        let (template, count) = (&template[cells.start..], cells.end - cells.start);
        let (shuffle, len) = self.start_run(&leaf.base, leaf.number, count, out);
        let lows = ([leaf.base.biased; 2], 0);
        vector::stamp::<_, false>(
            simd,
            &LeafRow { template, count, shuffle },
            &leaf.base,
            lows,
            out,
        );
        len
    }

    /// `None` unless all the IDs have one length, and those of each range the same high digits.
    #[cold]
    fn two_patterns(&self, ids: &TwoRanges) -> Option<TwoPatterns> {
        let highs = ids.first_ids.map(|id| id / DIGITS_RANGE);
        let [same, carried] = highs.map(|high| self.pattern(high));
        let starts = highs.map(|high| high * DIGITS_RANGE);
        let patterns = TwoPatterns { starts, base: Base { biased: 0, same, carried } };
        (same.digits == carried.digits && patterns.fit(ids)).then_some(patterns)
    }

    #[inline(always)]
    fn shuffle(&self, digits: usize) -> &DigitPlaces {
        self.shuffles[digits].get_or_init(|| DigitPlaces::new(self.blank(digits)))
    }

    #[inline(never)]
    fn one_by_one(&self, template: &[Digits], out: &mut [u8], id: impl Fn(u16) -> u64) -> usize {
        template.iter().fold(0, |written, &local| {
            written + self.labels.write(id(decimal::from_digits(local)), &mut out[written..])
        })
    }

    /// Lays the padding and separators that a store is too narrow to write.
    #[inline(never)]
    fn lay_wide_cells(&self, like_id: u64, out: &mut [u8]) {
        let mut laid = self.labels.write(like_id, out);
        while laid < out.len() {
            let more = laid.min(out.len() - laid);
            out.copy_within(..more, laid);
            laid += more;
        }
    }

    #[inline(never)]
    fn run_two_ranges_scalar(&self, ids: &TwoRanges, template: &[Digits], out: &mut [u8]) -> usize {
        let leaves = [0, 1].map(|range| self.prepare(ids.bases[range], ids.last_ids[range]));
        let first_own = decimal::to_digits(ids.first_own);
        if leaves.iter().any(|leaf| !leaf.is_uniform || STORE < leaf.base.same.cell_len.into()) {
            return self.one_by_one(template, out, |local| ids.id(local));
        }
        template.chunks(1).fold(0, |written, cell| {
            let Base { biased, same, carried } = &leaves[usize::from(cell[0] >= first_own)].base;
            let pick = |_, has_carried| [same, carried][usize::from(has_carried)];
            written + pattern::stamp(cell, *biased, &mut out[written..], pick)
        })
    }

    #[inline(never)]
    fn run_scalar(&self, leaf: &LeafText, template: &[Digits], out: &mut [u8]) -> usize {
        let Base { biased, same, carried } = &leaf.base;
        if usize::from(carried.cell_len) > STORE {
            return self.one_by_one(template, out, |local| leaf.number + u64::from(local));
        }
        if leaf.number >= 1000 {
            let patterns = [same, carried];
            return pattern::stamp(template, *biased, out, |_, carried| {
                patterns[usize::from(carried)]
            });
        }
        // So low a base cannot carry, but its IDs may have fewer than four digits.
        let patterns = [4, 3, 2, 1].map(|digits| self.blank(digits));
        pattern::stamp(template, *biased, out, |low, _| {
            patterns[(low | 1).leading_zeros() as usize / 8]
        })
    }
}

impl TwoPatterns {
    #[inline(always)]
    fn fit(&self, ids: &TwoRanges) -> bool {
        let fits = |range: usize| {
            let start = self.starts[range];
            start.max(1000) <= ids.first_ids[range] && ids.last_ids[range] < start + DIGITS_RANGE
        };
        fits(0) && fits(1)
    }
}

impl Stamp for Text {
    type Local = Digits;
    type Base = LeafText;

    fn mark(&self) -> TileMark {
        TileMark::Id
    }

    fn extend_template(&self, ids: &[u16], template: &mut Vec<Digits>) {
        let start = template.len();
        template.resize(start + ids.len(), 0);
        match self.kernel {
            Some(kernel) => kernel.split_into_digits(ids, &mut template[start..]),
            None => decimal::split_into_digits(ids, &mut template[start..]),
        }
    }

    #[inline]
    fn prepare(&self, number: u64, last_id: u64) -> LeafText {
        let high = number / DIGITS_RANGE;
        let same = self.pattern(high);
        let carried = if last_id / DIGITS_RANGE > high { self.pattern(high + 1) } else { same };
        let low = (number % DIGITS_RANGE) as u16;
        let biased = decimal::biased(low);
        let is_uniform = number >= 1000 && same.digits == carried.digits;
        LeafText { number, low, base: Base { biased, same, carried }, is_uniform }
    }

    fn is_even(&self, leaf: &LeafText) -> bool {
        leaf.is_uniform
    }

    #[inline(always)]
    fn run(
        &self,
        leaf: &LeafText,
        template: &[Digits],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize {
        match self.kernel {
            Some(kernel) => {
                dispatch!(kernel.0, simd => self.run_on(simd, leaf, template, cells, out))
            }
            None => self.run_scalar(leaf, &template[cells], out),
        }
    }

    /// A leaf's row is only 16 to 32 stores, so entering the kernel for each would cost a third more.
    #[inline]
    fn run_row(&self, row: &TemplateRow<'_, Self>, out: &mut [u8]) -> usize {
        let Some(kernel) = self.kernel else {
            return row.write(out, |leaf, template, cells, out| {
                self.run_scalar(leaf, &template[cells], out)
            });
        };
        dispatch!(kernel.0, simd => row.write(
            out,
            #[inline(always)]
            |leaf, template, cells, out| self.run_on(simd, leaf, template, cells, out),
        ))
    }

    #[inline(always)]
    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[Digits],
        cells: Range<usize>,
        out: &mut [u8],
    ) -> usize {
        let mut kept = self.two_ranges.borrow_mut();
        if !kept.as_ref().is_some_and(|patterns| patterns.fit(ids)) {
            *kept = self.two_patterns(ids);
        }
        let Some((kernel, TwoPatterns { starts, base })) = self.kernel.zip(kept.as_ref()) else {
            return self.run_two_ranges_scalar(ids, &template[cells], out);
        };
        // The second range is made to carry, so that the kernel gives it the second pattern.
        let low = |range: usize| ids.bases[range].wrapping_sub(starts[range]) as i16;
        let lows = [low(0), low(1) + DIGITS_RANGE as i16].map(decimal::biased_signed);
        let template = &template[cells.start..];
        let count = cells.end - cells.start;
        let (shuffle, len) = self.start_run(base, ids.first_ids[0], count, out);
        let first_own = decimal::to_digits(ids.first_own);
        let run = LeafRow { template, count, shuffle };
        dispatch!(kernel.0, simd => vector::stamp::<_, true>(simd, &run, base, (lows, first_own), out));
        len
    }

    fn can_run_blocks(&self, leaf: &LeafText) -> bool {
        leaf.is_uniform && self.kernel.is_some()
    }

    #[inline]
    fn prepare_block(&self, leaf: &LeafText, ids_before: u16) -> u32 {
        decimal::biased(leaf.low + ids_before)
    }

    #[inline(always)]
    fn run_blocks(&self, leaf: &LeafText, row: &BlockRow<'_, Digits>, out: &mut [u8]) -> usize {
        let kernel = self.kernel.expect("only the vector kernel writes by the block");
        let (shuffle, len) =
            self.start_run(&leaf.base, leaf.number, row.blocks.len() * BLOCK_WIDTH, out);
        kernel.stamp_blocks(row, shuffle, &leaf.base, out);
        len
    }

    fn single(&self, cover: Cover, out: &mut [u8]) -> usize {
        self.labels.write(cover.id, out)
    }

    fn cell_lens(&self) -> [usize; 2] {
        [self.labels.cell_len(self.labels.most_chars), self.labels.hole.len()]
    }

    fn tiled_len(&self, plan: &Plan, cells: &Area) -> u128 {
        plan.weigh_ids(cells, |id| self.labels.cell_len(digit_count(id)))
    }
}
