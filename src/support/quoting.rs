//! Users' text in messages.

use std::ops::RangeInclusive;

/// The most of a user's text that a message repeats.
const QUOTED_CHARS: usize = 40;

/// A user's text as a message may show it: short, and with nothing that a terminal would obey.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", printable(text.trim(), QUOTED_CHARS))
}

pub(crate) fn printable(text: &str, most_chars: usize) -> String {
    let mut shown = String::new();
    for (index, c) in text.chars().enumerate() {
        if index == most_chars {
            return shown + "...";
        }
        if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Such as `1 row` or `3 rows`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Such as `line 3` or `lines 1-2, 6`. Of a long list, only the start is given.
pub(crate) fn listed(noun: &str, ranges: &[RangeInclusive<u64>]) -> String {
    const MAX_LISTED: usize = 6;
    let shown = |range: &RangeInclusive<u64>| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let numbers: Vec<_> = ranges.iter().take(MAX_LISTED).map(shown).collect();
    let is_one = matches!(ranges, [only] if only.start() == only.end());
    let more = if ranges.len() > MAX_LISTED { ", ..." } else { "" };
    format!("{noun}{} {}{more}", if is_one { "" } else { "s" }, numbers.join(", "))
}
