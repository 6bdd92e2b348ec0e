//! Cutting an output into runs of quadrants.

use super::Output;
use super::producer::{Opened, Producer, Run};
use crate::engine::solver::{Clip, Pieces, Plan};

/// The runs of an output, in order. Each has at most about `most_bytes`.
pub(super) struct Runs<'a> {
    producer: Producer<'a>,
    pub(super) most_bytes: u64,
    next_board: u64,
    /// What is left of the board before `next_board`, if that was too large for one run.
    rest: Option<Pieces>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(output: &'a Output, most_bytes: u64) -> Self {
        Self { producer: Producer::new(output), most_bytes, next_board: 0, rest: None }
    }
}

impl Iterator for Runs<'_> {
    type Item = Run;

    fn next(&mut self) -> Option<Run> {
        if let Some(pieces) = &mut self.rest {
            let items = self.most_bytes / self.producer.room().per_item as u64;
            if let Some(clip) = pieces.take(items) {
                return Some(Run {
                    boards: self.next_board - 1..self.next_board,
                    clip: Some(clip),
                });
            }
            self.rest = None;
        }
        let (source, first) = (&self.producer.output.source, self.next_board);
        let mut bytes = 0;
        while self.next_board < source.count() {
            let (more, quadrants) = bound_of(&mut self.producer, self.next_board);
            bytes += more;
            if bytes > self.most_bytes.into() && self.next_board > first {
                break;
            }
            self.next_board += 1;
            if bytes > self.most_bytes.into()
                && let Some((plan, clip)) = quadrants
            {
                self.rest = Some(Pieces::new(&plan, clip));
                return self.next();
            }
            if source.is_stack() {
                // Its other layers are no longer than this one.
                self.next_board = source.count().min(first + self.most_bytes / more as u64);
                break;
            }
        }
        (self.next_board > first).then_some(Run { boards: first..self.next_board, clip: None })
    }
}

/// The most bytes that a board can come to, which is quicker to find than their exact number.
fn bound_of(producer: &mut Producer<'_>, index: u64) -> (u128, Option<(Plan, Clip)>) {
    let Opened { before, quadrants, after } = producer.open(index, None);
    let of_items = quadrants
        .as_ref()
        .map_or(0, |(_, clip)| clip.item_count() * producer.room().per_item as u128);
    ((before.len() + after.len()) as u128 + of_items, quadrants)
}

/// The most bytes that an output can come to. Counting stops once it has reached `enough`.
pub(super) fn bound(output: &Output, enough: u128) -> u128 {
    let mut producer = Producer::new(output);
    if output.source.is_stack() {
        return producer.byte_len(&output.everything());
    }
    let mut total = 0;
    for index in 0..output.source.count() {
        total += bound_of(&mut producer, index).0;
        if total >= enough {
            break;
        }
    }
    total
}
