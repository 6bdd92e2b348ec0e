//! Line breaks of every system.

use std::ops::Range;

/// The length of the first line of `text`, and of that line with its LF, CRLF or CR.
fn line_end(text: &[u8]) -> (usize, usize) {
    match memchr::memchr2(b'\n', b'\r', text) {
        // Windows programs that write CRLF in text mode get a second CR.
        Some(end) if text[end..].starts_with(b"\r\r\n") => (end, end + 3),
        Some(end) if text[end..].starts_with(b"\r\n") => (end, end + 2),
        Some(end) => (end, end + 1),
        None => (text.len(), text.len()),
    }
}

/// Where each line of `text` is, from `next` on, and whether a line break ends it.
pub(crate) fn line_spans(
    text: &[u8],
    mut next: usize,
) -> impl Iterator<Item = (Range<usize>, bool)> {
    std::iter::from_fn(move || {
        let start = next;
        let (len, with_break) = line_end(&text[start..]);
        next += with_break;
        (with_break > 0).then_some((start..start + len, with_break > len))
    })
}

pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    line_spans(text, 0).map(|(span, _)| &text[span])
}
