//! The lines of a text of any length, parsed on several threads and handed over in order.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use fearless_simd::Level;

use super::block::{BLOCK, Block, MAX_LINE, end_of_last_line};
use crate::options::Options;
use crate::verify::fault::{Checked, Stop};
use crate::verify::{Fault, FaultKind};
use crate::{input, parallel};

/// Enough lines to get past any title.
const HEAD_LINES: usize = 100;
/// Reading and checking take turns, so more threads would only wait.
const MAX_THREADS: usize = 4;

pub(in crate::verify) struct Line<'a> {
    /// From 1.
    pub(in crate::verify) number: u64,
    bytes: &'a [u8],
    /// The line's numbers, if it is plain: see [`super::plain`].
    pub(in crate::verify) numbers: Option<&'a [u64]>,
    /// False if the input stops short of a line break.
    pub(in crate::verify) is_ended: bool,
}

impl<'a> Line<'a> {
    pub(in crate::verify) fn text(&self) -> Cow<'a, str> {
        input::normalize(self.bytes)
    }

    pub(in crate::verify) fn quoted(&self) -> String {
        input::quote(&self.text())
    }

    /// The fault of being there when the answer is already complete.
    pub(in crate::verify) fn after_the_end(&self) -> Box<Fault> {
        let kind = if self.numbers.is_some() { FaultKind::WrongSize } else { FaultKind::StrayText };
        Fault::on_line(
            kind,
            self.number,
            format!("is {}, after the answer's last line", self.quoted()),
        )
    }

    fn is_blank(&self) -> bool {
        self.numbers.map_or_else(|| input::tokens(&self.text()).next().is_none(), <[u64]>::is_empty)
    }

    /// Whether this is a code fence, or a rule such as `+---+---+`.
    pub(in crate::verify) fn is_decoration(&self) -> bool {
        let is_rule = |text: &str| {
            text.chars().all(|c| "-=+|: ".contains(c))
                && (text.contains("---") || text.contains("==="))
        };
        self.numbers.is_none() && {
            let text = self.text();
            input::is_code_fence(&text) || is_rule(&text)
        }
    }
}

pub(in crate::verify) struct Lines<'a> {
    head: Vec<u8>,
    /// `None` if the head is all there is.
    rest: Option<Box<dyn Read + Send + 'a>>,
}

impl<'a> Lines<'a> {
    pub(in crate::verify) fn open(input: impl Read + Send + 'a) -> Checked<Self> {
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

    pub(super) fn looks_binary(&self) -> bool {
        let start = &self.head[..self.head.len().min(1024)];
        start.contains(&0) || start.starts_with(b"\x1F\x8B")
    }

    /// The first few whole lines that are not blank, and whether there are no others.
    pub(super) fn head(&self) -> Checked<(Vec<Line<'_>>, bool)> {
        let whole =
            if self.rest.is_some() { end_of_last_line(&self.head) } else { Some(self.head.len()) };
        let whole = &self.head[..whole.ok_or(Stop::EndlessLine)?];
        let line = |(number, (span, is_ended)): (u64, (Range<usize>, bool))| Line {
            number,
            bytes: &whole[span],
            numbers: None,
            is_ended,
        };
        let lines =
            (1..).zip(input::line_spans(whole, 0)).map(line).filter(|line| !line.is_blank());
        let lines: Vec<_> = lines.take(HEAD_LINES).collect();
        let is_all = self.rest.is_none() && lines.len() < HEAD_LINES;
        Ok((lines, is_all))
    }

    /// Calls `take` with each line that is not blank, until it fails.
    pub(in crate::verify) fn for_each(
        self,
        options: &Options,
        mut take: impl FnMut(&Line<'_>) -> Checked + Send,
    ) -> Checked {
        let threads = if self.rest.is_some() { options.threads().min(MAX_THREADS) } else { 1 };
        let mut input =
            io::Cursor::new(self.head).chain(self.rest.unwrap_or(Box::new(io::empty())));
        let (mut unfinished, mut number) = (Vec::new(), 0);
        let level = Level::new();
        let mut has_more = true;
        parallel::in_order(
            threads,
            |(block, stop): &mut (Block, Option<Stop>)| {
                let is_fetched = has_more;
                if has_more {
                    let read = block.read(&mut input, &mut unfinished);
                    has_more = matches!(read, Ok(true));
                    *stop = read.err();
                }
                is_fetched
            },
            || {
                |(block, stop): &mut (Block, Option<Stop>)| {
                    if stop.is_none() {
                        block.parse(level)
                    }
                }
            },
            |(block, stop)| {
                options.check_cancelled()?;
                stop.take().map_or(Ok(()), Err)?;
                block.lines.iter().try_for_each(|(span, numbers, is_ended)| {
                    number += 1;
                    let numbers = numbers.clone().map(|numbers| &block.numbers[numbers]);
                    let line = Line {
                        number,
                        bytes: &block.text[span.clone()],
                        numbers,
                        is_ended: *is_ended,
                    };
                    if line.is_blank() { Ok(()) } else { take(&line) }
                })
            },
        )
    }
}
