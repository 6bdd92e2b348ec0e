//! All that a program printed, as lines that can be read in several ways.

use std::borrow::Cow;

use crate::answers::read::row::rows_in;
use crate::answers::read::{Reading, form};
use crate::support::input;

/// A search takes some 200 bytes a line. A text with more is read as only an answer.
pub(in crate::answers) const MAX_LINES: usize = 1 << 21;
const WALLS: [char; 3] = ['│', '┃', '║'];

/// A line that is not blank, or the lines of one row of a list of lists.
pub(super) struct Printed<'a> {
    /// These count from 1.
    pub(super) first: u64,
    pub(super) last: u64,
    pub(super) text: Cow<'a, str>,
    pub(super) is_decoration: bool,
}

/// What may be a row: a line that is no decoration, or one list of a list of lists.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
    /// How many lines on it is from the one before: 1 if it follows that, and 0 if they share one.
    pub(super) gap: u64,
}

/// The lines of `bytes` without their colour escapes, or `None` if there are too many.
pub(super) fn printed<'a>(bytes: &'a [u8], reading: &Reading) -> Option<Vec<Printed<'a>>> {
    let mut all = Vec::<Printed<'a>>::new();
    let mut depth = 0;
    let mut is_in_a_row = false;
    for (number, line) in (1..).zip(input::lines(bytes)) {
        if line.trim_ascii().is_empty() {
            continue;
        }
        let text = plain(line);
        let brackets = memchr::memchr2_iter(b'[', b']', text.as_bytes());
        let mut brackets = brackets.map(|at| text.as_bytes()[at]).peekable();
        // A row of a list of lists goes on until its bracket closes.
        let goes_on = is_in_a_row && brackets.peek() != Some(&b'[');
        for bracket in brackets {
            depth = if bracket == b'[' { depth + 1 } else { usize::saturating_sub(depth, 1) };
            is_in_a_row = bracket == b'[' && depth >= 2;
        }
        if goes_on && let Some(row) = all.last_mut() {
            row.text.to_mut().extend([" ", &text]);
            row.last = number;
        } else if all.len() == MAX_LINES {
            return None;
        } else {
            let is_decoration = form::is_decoration(&text, reading) || form::is_narrow_rule(&text);
            all.push(Printed { first: number, last: number, text, is_decoration });
        }
    }
    Some(all)
}

fn plain(line: &[u8]) -> Cow<'_, str> {
    let mut text = input::normalize(line);
    if memchr::memchr3(b'\x1B', b'\x08', b'\x07', text.as_bytes()).is_some() {
        text = anstream::adapter::strip_str(&text).to_string().into();
    }
    if !text.is_ascii() && text.contains(WALLS) {
        text = text.replace(WALLS, "|").into();
    }
    text
}

/// `None` if there are too many.
pub(super) fn lines<'a>(printed: &'a [Printed<'_>]) -> Option<Vec<Line<'a>>> {
    let mut lines = Vec::new();
    let mut previous = 0;
    for line in printed.iter().filter(|line| !line.is_decoration) {
        for text in rows_in(&line.text, true) {
            lines.push(Line { number: line.first, text, gap: line.first.saturating_sub(previous) });
            previous = line.last;
        }
        if lines.len() > MAX_LINES {
            return None;
        }
    }
    Some(lines)
}
