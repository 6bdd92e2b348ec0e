//! The record of what was not read as part of the answer.

use std::fmt;
use std::ops::RangeInclusive;

const MAX_KEPT: usize = 1000;
const MAX_SHOWN: usize = 6;

/// Prints as the end of a verdict's line, which is nothing if nothing was passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PassedOver {
    ranges: Vec<RangeInclusive<u64>>,
    /// The lines of the answer that have a prompt or a remark too.
    pub(crate) in_part: Vec<u64>,
    pub(crate) row_indices: bool,
}

impl PassedOver {
    /// Both must be in order.
    pub(super) fn all_but(
        lines: impl Iterator<Item = u64>,
        read: impl Iterator<Item = u64>,
    ) -> Self {
        let mut passed_over = Self::default();
        let mut read = read.peekable();
        for line in lines {
            while read.next_if(|&read| read < line).is_some() {}
            if read.peek() != Some(&line) {
                passed_over.add(line);
            }
        }
        passed_over
    }

    /// Lines must come in order.
    pub(super) fn add(&mut self, line: u64) {
        let has_room = self.ranges.len() < MAX_KEPT;
        match self.ranges.last_mut() {
            Some(last) if line <= last.end() + 1 => *last = *last.start()..=line,
            _ if has_room => self.ranges.push(line..=line),
            _ => {}
        }
    }

    pub(crate) fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.ranges
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if let Some(first) = self.ranges.first() {
            let shown = |lines: &RangeInclusive<u64>| match (lines.start(), lines.end()) {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            };
            let listed: Vec<_> = self.ranges.iter().take(MAX_SHOWN).map(shown).collect();
            let noun =
                if self.ranges == [*first.start()..=*first.start()] { "line" } else { "lines" };
            let more = if self.ranges.len() > MAX_SHOWN { ", ..." } else { "" };
            parts.push(format!("{noun} {}{more}", listed.join(", ")));
        }
        parts.extend(self.in_part.iter().map(|line| format!("part of line {line}")));
        parts.extend(self.row_indices.then(|| "the row indices".to_owned()));
        if parts.is_empty() { Ok(()) } else { write!(f, "; passed over {}", parts.join(" and ")) }
    }
}
