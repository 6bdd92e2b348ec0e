//! A text cut into chunks of whole lines, each of which one thread parses.

use std::io::{self, Read};
use std::ops::Range;

use fearless_simd::Level;

use super::numbers::{NumberScanner, Numbers, OVERREAD, UNDERREAD, parse_characters, parse_signed};
use crate::support::input;

/// A chunk and its numbers stay in a core's second-level cache.
pub(super) const CHUNK: usize = 256 << 10;

/// Which lines are parsed by the fast paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plain {
    Numbers,
    /// Those too whose labels are single characters, with one separator after each.
    NumbersOrCharacters,
    /// Only those whose labels are single characters with nothing between them.
    Touching,
}

/// The fast parser of numbers, for one line at a time.
pub(in crate::answers) struct LineParser {
    scanner: NumberScanner,
    text: Vec<u8>,
    numbers: Numbers,
}

impl LineParser {
    pub(in crate::answers) fn new() -> Self {
        Self {
            scanner: NumberScanner::new(Level::new()),
            text: vec![0; UNDERREAD],
            numbers: Numbers::default(),
        }
    }

    /// `None` if the line has anything but plain numbers.
    pub(in crate::answers) fn parse(&mut self, line: &str) -> Option<&[u64]> {
        self.text.truncate(UNDERREAD);
        self.text.extend_from_slice(line.as_bytes());
        self.text.extend([0; OVERREAD]);
        self.numbers.clear();
        let is_plain =
            self.scanner.parse(&self.text, UNDERREAD..UNDERREAD + line.len(), &mut self.numbers)
                || parse_signed(line.as_bytes(), &mut self.numbers);
        is_plain.then_some(self.numbers.as_slice())
    }
}

/// Whole lines, and the numbers in them.
#[derive(Default)]
pub(super) struct Chunk {
    /// The lines are at `UNDERREAD..len`.
    pub(super) text: Vec<u8>,
    len: usize,
    pub(super) numbers: Numbers,
    /// Each line's place in `text` and, if it is plain, in `numbers`; and whether it is ended.
    pub(super) lines: Vec<(Range<usize>, Option<Range<usize>>, bool)>,
    pub(super) error: Option<io::Error>,
    /// Whether its line went on past the limit, and was given up.
    pub(super) is_endless: bool,
}

impl Chunk {
    /// Starts with the `unfinished` line of the chunk before, and leaves its own there. Returns
    /// whether more chunks follow.
    pub(super) fn read(
        &mut self,
        input: &mut dyn Read,
        unfinished: &mut Vec<u8>,
        max_line: usize,
    ) -> io::Result<bool> {
        let mut filled = UNDERREAD + unfinished.len();
        self.make_room(filled);
        self.text[UNDERREAD..filled].copy_from_slice(unfinished);
        unfinished.clear();
        let is_last = loop {
            self.make_room(filled + CHUNK);
            let more = input::fill(input, &mut self.text[filled..][..CHUNK])?;
            filled += more;
            // Only the new bytes, and a CR just before them, can end a line.
            let searched = filled - more - 2;
            match end_of_last_line(&self.text[searched..filled]) {
                _ if more < CHUNK => break true,
                Some(end) => {
                    unfinished.extend_from_slice(&self.text[searched + end..filled]);
                    filled = searched + end;
                    break false;
                }
                None if filled > max_line => {
                    self.is_endless = true;
                    return Ok(false);
                }
                None => {}
            }
        };
        self.len = filled;
        Ok(!is_last)
    }

    fn make_room(&mut self, len: usize) {
        self.text.resize(self.text.len().max(len + OVERREAD), 0);
    }

    pub(super) fn parse(&mut self, plain: Plain) {
        let level = Level::new();
        self.numbers.clear();
        self.lines.clear();
        let mut parser = NumberScanner::new(level);
        for (span, is_ended) in input::line_spans(&self.text[..self.len], UNDERREAD) {
            let start = self.numbers.as_slice().len();
            let line = &self.text[span.clone()];
            let numbers = &mut self.numbers;
            let is_plain = match plain {
                Plain::Touching => parse_characters::<1>(level, line, numbers),
                Plain::NumbersOrCharacters if parse_characters::<2>(level, line, numbers) => true,
                _ => parser.parse(&self.text, span.clone(), numbers) || parse_signed(line, numbers),
            };
            self.lines.push((
                span,
                is_plain.then_some(start..self.numbers.as_slice().len()),
                is_ended,
            ));
        }
    }
}

/// Just past the last line break that more text cannot lengthen.
pub(super) fn end_of_last_line(text: &[u8]) -> Option<usize> {
    let lone_cr = || memchr::memrchr(b'\r', &text[..text.len().saturating_sub(2)]);
    memchr::memrchr(b'\n', text).or_else(lone_cr).map(|at| at + 1)
}
