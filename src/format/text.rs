//! Cells as decimal text: the choice of a kernel for each leaf, and exact sizes.

use std::cell::OnceCell;

use super::decimal::{self, DIGITS_RANGE, Digits, MAX_DIGITS};
use super::grid::GridFormat;
use super::labels::Labels;
use super::pattern::{self, Pattern, STORE};
use super::vector::{Kernel, Run, Shuffle};
use super::{Room, digit_count};
use crate::board::{Board, Rect};
use crate::solver::{Clip, LocalId, MAX_LEAF_LEVEL, Square, Stamp, WorkStack};

const _: () = assert!(4u64.pow(MAX_LEAF_LEVEL) / 3 < DIGITS_RANGE);

pub(super) struct Text {
    labels: Labels,
    kernel: Option<Kernel>,
    /// By number of digits, each made when first needed.
    blanks: [OnceCell<Pattern>; MAX_DIGITS + 1],
    shuffles: [OnceCell<Shuffle>; MAX_DIGITS + 1],
}

/// What the cells of one leaf share.
pub(super) struct LeafText {
    base: u64,
    biased_base: u32,
    /// For the IDs with the base's high digits, and for those with the next.
    plain: Pattern,
    carried: Pattern,
    /// Whether all the IDs have the same number of digits, and at least four.
    is_uniform: bool,
}

impl Text {
    pub(super) fn new(labels: Labels, kernel: Option<Kernel>) -> Self {
        Self { labels, kernel, blanks: Default::default(), shuffles: Default::default() }
    }

    fn blank(&self, digits: usize) -> &Pattern {
        self.blanks[digits].get_or_init(|| Pattern::blank(&self.labels, digits))
    }

    fn pattern(&self, high: u64) -> Pattern {
        match high {
            0 => *self.blank(4),
            _ => self.blank(digit_count(high) + 4).with_high_digits(high),
        }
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
    fn run_scalar(&self, leaf: &LeafText, template: &[Digits], out: &mut [u8]) -> usize {
        if usize::from(leaf.carried.cell_len) > STORE {
            return template.iter().fold(0, |written, local| {
                written + self.labels.write(leaf.base + u64::from(local.get()), &mut out[written..])
            });
        }
        if leaf.base >= 1000 {
            let patterns = [&leaf.plain, &leaf.carried];
            return pattern::stamp(template, leaf.biased_base, out, |_, carried| {
                patterns[usize::from(carried)]
            });
        }
        // So low a base cannot carry, but its IDs may have fewer than four digits.
        let patterns = [4, 3, 2, 1].map(|digits| self.blank(digits));
        pattern::stamp(template, leaf.biased_base, out, |low, _| {
            patterns[(low | 1).leading_zeros() as usize / 8]
        })
    }
}

impl Stamp for Text {
    type Local = Digits;
    type Base = LeafText;
    type Out = u8;

    fn prepare(&self, base: u64, last_id: u64) -> LeafText {
        let high = base / DIGITS_RANGE;
        let plain = self.pattern(high);
        let carried = if last_id / DIGITS_RANGE > high { self.pattern(high + 1) } else { plain };
        LeafText {
            base,
            biased_base: decimal::biased((base % DIGITS_RANGE) as u16),
            plain,
            carried,
            is_uniform: base >= 1000 && plain.digits == carried.digits,
        }
    }

    #[inline]
    fn run(&self, leaf: &LeafText, template: &[Digits], count: usize, out: &mut [u8]) -> usize {
        let (Some(kernel), true) = (self.kernel, leaf.is_uniform) else {
            return self.run_scalar(leaf, &template[..count], out);
        };
        let LeafText { plain, carried, biased_base, .. } = leaf;
        let len = count * usize::from(plain.cell_len);
        if usize::from(plain.cell_len) > STORE && count > 0 {
            self.lay_wide_cells(leaf.base, &mut out[..len]);
        }
        let digits = usize::from(plain.digits);
        let shuffle = self.shuffles[digits].get_or_init(|| Shuffle::new(self.blank(digits)));
        kernel.stamp(
            &Run { template, biased_base: *biased_base, plain, carried, shuffle },
            count,
            out,
        );
        len
    }

    fn single(&self, id: u64, out: &mut [u8]) -> usize {
        self.labels.write(id, out)
    }
}

impl GridFormat for Text {
    fn room(&self) -> Room {
        let newline = usize::from(self.labels.separator.is_empty());
        Room {
            per_item: self.labels.cell_len(self.labels.max_digits) + newline,
            spare: self.labels.hole.len() + 2 * STORE,
        }
    }

    /// A square whose IDs are all equally long is sized by its area. Only the squares that hold a
    /// power of ten are split, which is one on each level for each power.
    fn byte_len(&self, board: &Board, cells: &Rect, row_ends: u64) -> u128 {
        let len_of = |id| self.labels.len_of(id) as u128;
        let is_uniform = |square: &Square| {
            square.level == 0 || len_of(square.first_id) == len_of(square.last_id(board))
        };
        let mut stack = WorkStack::new(board, Clip::Cells(cells.clone()));
        let mut total = 0;
        while let Some(square) = stack.next_square(is_uniform) {
            let covered = u128::from(cells.contains(square.covered));
            let own = cells.intersection(&square.area()).cell_count() - covered;
            total += own * len_of(square.first_id) + covered * len_of(square.covered_id);
        }
        total + u128::from(row_ends) - u128::from(row_ends) * self.labels.separator.len() as u128
    }

    fn end_row(&self, out: &mut [u8], written: usize) -> usize {
        let end = written - self.labels.separator.len();
        out[end] = b'\n';
        end + 1
    }
}
