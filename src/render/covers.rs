//! The stamp for pictures, which keeps all that a cell can show.

use std::ops::Range;

use crate::engine::board::Cover;
use crate::engine::solver::{Plan, Stamp, TwoRanges, template_of};

pub(super) struct Covers;

fn renumbered(template: &[Cover], out: &mut [Cover], id: impl Fn(u64) -> u64) -> usize {
    for (slot, &cover) in out.iter_mut().zip(template) {
        *slot = Cover { id: id(cover.id), ..cover };
    }
    template.len()
}

impl Stamp for Covers {
    type Local = Cover;
    type Base = u64;
    type Out = Cover;

    const MAY_SHOW_COLOURS: bool = true;

    fn template(&self, leaf: &Plan) -> Vec<Cover> {
        template_of(leaf, |cover| cover)
    }

    fn prepare(&self, base: u64, _last_id: u64) -> u64 {
        base
    }

    fn is_even(&self, _base: &u64) -> bool {
        true
    }

    fn run(&self, base: &u64, template: &[Cover], cells: Range<usize>, out: &mut [Cover]) -> usize {
        renumbered(&template[cells], out, |local| base + local)
    }

    fn run_row_major(
        &self,
        ids: &TwoRanges,
        template: &[Cover],
        cells: Range<usize>,
        out: &mut [Cover],
    ) -> usize {
        renumbered(&template[cells], out, |local| ids.id(local as u16))
    }

    fn single(&self, cover: Cover, out: &mut [Cover]) -> usize {
        out[0] = cover;
        1
    }
}
