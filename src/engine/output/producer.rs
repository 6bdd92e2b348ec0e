//! The bytes of any run of an output, in portions of any length.
//!
//! Encoders work in whole items, but the kernel's page cache is much quicker with writes that
//! start and end on round offsets. So the item that straddles a boundary spills into a small
//! buffer.

use std::io::{self, Read};
use std::ops::Range;

use super::Output;
use super::source::Part;
use crate::engine::board::BoardKind;
use crate::engine::format::{Encoder, Room};
use crate::engine::solver::{Clip, Pieces, Plan};

const SPILLED_ITEMS: usize = 16;

/// Quadrants whose output is one unbroken piece.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub(super) boards: Range<u64>,
    /// If there is only one board, and it is not wanted whole.
    pub(super) clip: Option<Clip>,
}

/// What a run has of one board.
pub(super) struct Opened {
    pub(super) before: Vec<u8>,
    pub(super) quadrants: Option<(Plan, Clip)>,
    pub(super) after: &'static [u8],
}

/// One thread's view of an output. It keeps its encoder, and so its templates, from run to run.
pub(super) struct Producer<'a> {
    pub(super) output: &'a Output,
    encoder: Option<(BoardKind, Box<dyn Encoder>)>,
    /// Bytes that are already made, and how many of them were handed out. They come first.
    spill: Vec<u8>,
    spill_taken: usize,
    /// The rest of the open board's quadrants, and the text after that board.
    pieces: Option<Pieces>,
    after: &'static [u8],
    unopened: Run,
}

impl<'a> Producer<'a> {
    pub(super) fn new(output: &'a Output) -> Self {
        let (encoder, spill, pieces, unopened) = Default::default();
        Self { output, encoder, spill, spill_taken: 0, pieces, after: b"", unopened }
    }

    /// Turns the encoder to a board, of which only `wanted` is written if that is given.
    pub(super) fn open(&mut self, index: u64, wanted: Option<&Clip>) -> Opened {
        let Output { source, style, .. } = self.output;
        let Part { mut before, board, after } = source.part(index);
        let Some(board) = board else { return Opened { before, quadrants: None, after } };
        let plan = Plan::new(&board);
        let size = board.size();
        let kind = board.kind();
        let whole = self.output.clip(size);
        match &mut self.encoder {
            Some((known, encoder)) if *known == kind => encoder.move_to(&plan),
            _ => {
                let cols = if let Clip::Cells(cells) = &whole { cells.cols.clone() } else { 0..0 };
                self.encoder = Some((kind, style.encoder(&board, cols)));
            }
        }
        let [has_first, has_last] = wanted.map_or([true; 2], |clip| clip.ends_shared_with(&whole));
        if !has_first {
            before.clear();
        } else if let (0, Clip::Cells(cells)) = (index, &whole) {
            let mut shape = vec![cells.height(), cells.width()];
            if source.is_stack() {
                shape.insert(0, source.count());
            }
            before.extend(style.header(size, &shape));
        }
        let quadrants = Some((plan, wanted.cloned().unwrap_or(whole)));
        Opened { before, quadrants, after: if has_last { after } else { b"" } }
    }

    /// The room that the items of the board last opened need.
    pub(super) fn room(&mut self) -> Room {
        self.encoder().room()
    }

    fn encoder(&mut self) -> &mut dyn Encoder {
        self.encoder.as_mut().expect("a board was opened").1.as_mut()
    }

    pub(super) fn byte_len(&mut self, run: &Run) -> u128 {
        let Run { boards, clip: wanted } = run.clone();
        if self.output.source.is_stack() && boards.end - boards.start > 2 {
            // Every layer is as long as the last, and only the first has a header.
            let [first, last] = [boards.start, boards.end - 1]
                .map(|at| self.byte_len(&Run { boards: at..at + 1, clip: None }));
            return first + last * u128::from(boards.end - boards.start - 1);
        }
        let mut total = 0;
        for index in boards {
            let Opened { before, quadrants, after } = self.open(index, wanted.as_ref());
            total += (before.len() + after.len()) as u128;
            total += quadrants.map_or(0, |(_, clip)| self.encoder().byte_len(&clip));
        }
        total
    }

    /// Starts on a run. The one before must have been read to its end.
    pub(super) fn start(&mut self, run: &Run) {
        self.unopened = run.clone();
    }

    /// Fills `out` with the run's next bytes. Returns how many there were, which is fewer only at
    /// the end of the run.
    pub(super) fn read(&mut self, out: &mut [u8]) -> usize {
        let mut filled = 0;
        loop {
            let spilled = &self.spill[self.spill_taken..];
            let len = spilled.len().min(out.len() - filled);
            out[filled..][..len].copy_from_slice(&spilled[..len]);
            self.spill_taken += len;
            filled += len;
            while let Some(len) = self.encode_what_fits(&mut out[filled..]) {
                filled += len;
            }
            if filled == out.len() || !self.refill_spill() {
                return filled;
            }
        }
    }

    fn encode_what_fits(&mut self, out: &mut [u8]) -> Option<usize> {
        let (pieces, (_, encoder)) = self.pieces.as_mut().zip(self.encoder.as_mut())?;
        let clip = pieces.take(encoder.room().items_in(out.len()) as u64)?;
        Some(encoder.encode(&clip, out))
    }

    /// Puts the next few items, or the text between two boards, in the spill. False at the end.
    fn refill_spill(&mut self) -> bool {
        self.spill_taken = 0;
        self.spill.clear();
        if let Some(clip) =
            self.pieces.as_mut().and_then(|pieces| pieces.take(SPILLED_ITEMS as u64))
        {
            let mut spill = std::mem::take(&mut self.spill);
            spill.resize(self.room().for_items(SPILLED_ITEMS), 0);
            let len = self.encoder().encode(&clip, &mut spill);
            spill.truncate(len);
            self.spill = spill;
            return true;
        }
        self.spill.extend(std::mem::take(&mut self.after));
        let Some(index) = self.unopened.boards.next() else { return !self.spill.is_empty() };
        let wanted = self.unopened.clip.take();
        let Opened { before, quadrants, after } = self.open(index, wanted.as_ref());
        self.spill.extend(before);
        self.pieces = quadrants.map(|(plan, clip)| Pieces::new(&plan, clip));
        self.after = after;
        true
    }
}

impl Output {
    /// The bytes, made on the thread that reads them.
    pub(crate) fn reader(&self) -> impl Read + Send {
        let mut producer = Producer::new(self);
        producer.start(&self.everything());
        producer
    }
}

impl Read for Producer<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        Ok(Producer::read(self, out))
    }
}
