//! Users' text in messages.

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
