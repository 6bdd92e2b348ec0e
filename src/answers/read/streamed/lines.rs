//! The lines of a text of any length, parsed on several threads and handed over in order.

use std::borrow::Cow;
use std::io::{self, Read};

use super::chunk::{CHUNK, Chunk, Plain, end_of_last_line};
use crate::answers::fault::Stop;
use crate::engine::parallel;
use crate::support::input;
use crate::support::options::Options;

/// Twice a row of the largest board.
pub(crate) const MAX_LINE: usize = 8 << 20;
/// Enough lines to get past any title.
pub(crate) const HEAD_LINES: usize = 100;
/// Reading and checking take turns, so more threads would only wait.
const MAX_THREADS: u128 = 4;

pub(crate) struct Line<'a> {
    /// From 1.
    pub(in crate::answers) number: u64,
    pub(in crate::answers) bytes: &'a [u8],
    /// The codes of the line's labels, if it is [`Plain`]. A number is its own code.
    pub(in crate::answers) codes: Option<&'a [u64]>,
    /// False if the input stops short of a line break.
    pub(in crate::answers) is_ended: bool,
}

impl<'a> Line<'a> {
    pub(in crate::answers) fn text(&self) -> Cow<'a, str> {
        input::normalize(self.bytes)
    }
}

pub(crate) struct Lines<'a> {
    head: Vec<u8>,
    /// `None` if the head is all there is.
    rest: Option<Box<dyn Read + Send + 'a>>,
    max_line: usize,
}

impl<'a> Lines<'a> {
    /// `input` must be decoded. A line of over `max_line` bytes is past a limit.
    pub(in crate::answers) fn open(
        mut input: impl Read + Send + 'a,
        max_line: usize,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        let mut breaks = 0;
        while head.len() <= MAX_LINE
            && breaks < HEAD_LINES
            && (breaks < 8 || head.len() < 4 * CHUNK)
        {
            let start = head.len();
            if input.by_ref().take(CHUNK as u64).read_to_end(&mut head)? < CHUNK {
                return Ok(Self { head, rest: None, max_line });
            }
            breaks += memchr::memchr2_iter(b'\n', b'\r', &head[start..]).count();
        }
        Ok(Self { head, rest: Some(Box::new(input)), max_line })
    }

    /// The first few whole lines.
    pub(super) fn head(&self) -> Result<&[u8], Stop> {
        let whole =
            if self.rest.is_some() { end_of_last_line(&self.head) } else { Some(self.head.len()) };
        Ok(&self.head[..whole.ok_or(Stop::EndlessLine)?])
    }

    /// Calls `take` with each line, until it fails.
    pub(in crate::answers) fn for_each(
        self,
        plain: Plain,
        options: &Options,
        take: &mut dyn FnMut(&Line<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let threads = if self.rest.is_some() { options.threads_for(MAX_THREADS) } else { 1 };
        let mut input =
            io::Cursor::new(self.head).chain(self.rest.unwrap_or(Box::new(io::empty())));
        let mut unfinished = Vec::new();
        let mut has_more = true;
        let mut number = 0;
        let fetch = |chunk: &mut Chunk| {
            if !has_more {
                return false;
            }
            let read = chunk.read(&mut input, &mut unfinished, self.max_line);
            has_more = matches!(read, Ok(true));
            chunk.error = read.err();
            true
        };
        let parse = |chunk: &mut Chunk| {
            if chunk.error.is_none() && !chunk.is_endless {
                chunk.parse(plain);
            }
        };
        let hand_over = |chunk: &mut Chunk| {
            options.check_cancelled()?;
            chunk.error.take().map_or(Ok(()), Err)?;
            if chunk.is_endless {
                return Err(Stop::EndlessLine);
            }
            chunk.lines.iter().try_for_each(|(span, numbers, is_ended)| {
                number += 1;
                let codes = numbers.clone().map(|numbers| &chunk.numbers.as_slice()[numbers]);
                take(&Line { number, bytes: &chunk.text[span.clone()], codes, is_ended: *is_ended })
            })
        };
        parallel::in_order(threads, fetch, || parse, hand_over)
    }
}
