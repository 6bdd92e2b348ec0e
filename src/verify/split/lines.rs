//! The lines of a text of any length, parsed on several threads and handed over in order.

use std::borrow::Cow;
use std::convert::Infallible;
use std::io::{self, Read};

use fearless_simd::Level;

use super::block::{BLOCK, Block, MAX_LINE, end_of_last_line};
use super::cells;
use crate::options::Options;
use crate::verify::fault::{Checked, Stop};
use crate::{input, parallel};

/// Enough lines to get past any title.
pub(crate) const HEAD_LINES: usize = 100;
/// Reading and checking take turns, so more threads would only wait.
const MAX_THREADS: u128 = 4;

pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) bytes: &'a [u8],
    /// The line's numbers, if it is plain: see [`super::numbers`].
    pub(crate) numbers: Option<&'a [u64]>,
    /// False if the input stops short of a line break.
    pub(crate) is_ended: bool,
}

impl<'a> Line<'a> {
    pub(crate) fn text(&self) -> Cow<'a, str> {
        input::normalize(self.bytes)
    }

    pub(crate) fn quoted(&self) -> String {
        input::quote(&self.text())
    }

    /// Calls `take` with this line unless it is blank; or, if it is a list of lists, with each of
    /// those as a line of its own.
    #[inline]
    pub(crate) fn for_each_row<E>(
        &self,
        mut take: impl FnMut(&Line<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(numbers) = self.numbers {
            return if numbers.is_empty() { Ok(()) } else { take(self) };
        }
        let text = self.text();
        let is_blank = |text: &str| input::tokens(text).next().is_none();
        match cells::nested_list(&text)
            .filter(|(before, _, after)| is_blank(before) && is_blank(after))
        {
            Some((_, rows, _)) => rows
                .iter()
                .try_for_each(|row| take(&Line { bytes: row.as_bytes(), is_ended: true, ..*self })),
            None if is_blank(&text) => Ok(()),
            None => take(self),
        }
    }
}

/// A row that is kept, to be read in several ways.
#[derive(Clone)]
pub(crate) struct RowText {
    /// From 1. The rows of a list of lists share one.
    pub(crate) line: u64,
    pub(crate) text: String,
}

/// The rows in the first `most_lines` lines of `text` that are not empty.
pub(crate) fn rows_in(text: &[u8], most_lines: usize) -> Vec<RowText> {
    let lines = (1..).zip(input::lines(text)).filter(|(_, bytes)| !bytes.trim_ascii().is_empty());
    let mut rows = Vec::new();
    for (number, bytes) in lines.take(most_lines) {
        let Ok(()) = Line { number, bytes, numbers: None, is_ended: true }.for_each_row(|row| {
            rows.push(RowText { line: number, text: row.text().into_owned() });
            Ok::<_, Infallible>(())
        });
    }
    rows
}

pub(crate) struct Lines<'a> {
    head: Vec<u8>,
    /// `None` if the head is all there is.
    rest: Option<Box<dyn Read + Send + 'a>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn open(input: impl Read + Send + 'a) -> Checked<Self> {
        let mut input = input::decode(input)?;
        let (mut head, mut breaks) = (Vec::new(), 0);
        while head.len() <= MAX_LINE
            && breaks < HEAD_LINES
            && (breaks < 8 || head.len() < 4 * BLOCK)
        {
            let start = head.len();
            if input.by_ref().take(BLOCK as u64).read_to_end(&mut head)? < BLOCK {
                return Ok(Self { head, rest: None });
            }
            breaks += memchr::memchr2_iter(b'\n', b'\r', &head[start..]).count();
        }
        Ok(Self { head, rest: Some(Box::new(input)) })
    }

    /// The first bytes, decoded.
    pub(crate) fn start(&self) -> &[u8] {
        &self.head
    }

    /// The rows in the first few whole lines.
    pub(crate) fn first_rows(&self) -> Checked<Vec<RowText>> {
        let whole =
            if self.rest.is_some() { end_of_last_line(&self.head) } else { Some(self.head.len()) };
        Ok(rows_in(&self.head[..whole.ok_or(Stop::EndlessLine)?], HEAD_LINES))
    }

    /// Calls `take` with each line, until it fails.
    pub(crate) fn for_each(
        self,
        options: &Options,
        mut take: impl FnMut(&Line<'_>) -> Checked,
    ) -> Checked {
        let threads = if self.rest.is_some() { options.threads_for(MAX_THREADS) } else { 1 };
        let mut input =
            io::Cursor::new(self.head).chain(self.rest.unwrap_or(Box::new(io::empty())));
        let (mut unfinished, mut has_more, mut number) = (Vec::new(), true, 0);
        let fetch = |block: &mut Block| {
            if !has_more {
                return false;
            }
            let read = block.read(&mut input, &mut unfinished);
            has_more = matches!(read, Ok(true));
            block.stop = read.err();
            true
        };
        let level = Level::new();
        let parse = |block: &mut Block| {
            if block.stop.is_none() {
                block.parse(level);
            }
        };
        parallel::in_order(
            threads,
            fetch,
            || parse,
            |block| {
                options.check_cancelled()?;
                if let Some(stop) = block.stop.take() {
                    return Err(stop);
                }
                block.lines.iter().try_for_each(|(span, numbers, is_ended)| {
                    number += 1;
                    let numbers = numbers.clone().map(|numbers| &block.numbers.as_slice()[numbers]);
                    take(&Line {
                        number,
                        bytes: &block.text[span.clone()],
                        numbers,
                        is_ended: *is_ended,
                    })
                })
            },
        )
    }
}
