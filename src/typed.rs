//! The one reader of text as people type and save it: statements, grids and job tables.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most of a user's text that a message repeats.
const QUOTED_CHARS: usize = 40;

/// Reads the first `len` bytes, or all there are.
pub(crate) fn read_head(reader: &mut impl Read, len: usize) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(len as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// Reads until `buffer` is full or the input ends, and returns how far it got.
pub(crate) fn fill(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match reader.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(more) => filled += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

/// Drops a byte order mark and turns UTF-16, with or without one, into UTF-8.
pub(crate) fn decode<R: Read>(mut reader: R) -> io::Result<impl Read + use<R>> {
    let head = read_head(&mut reader, 2)?;
    let unmarked = match head[..] {
        [1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(io::Cursor::new(head).chain(reader)))
}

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

/// A line with look-alikes turned into ASCII and invisible marks dropped.
pub(crate) fn normalize(line: &[u8]) -> Cow<'_, str> {
    // Text that is not UTF-8 comes from Windows: in Chinese, or else in a western language.
    let text = str::from_utf8(line).map(Cow::Borrowed).unwrap_or_else(|_| {
        GBK.decode_without_bom_handling_and_without_replacement(line)
            // Digits between Latin-1 no-break spaces decode too, as characters that nobody types.
            .filter(|text| text.chars().all(|c| c <= '\u{FFFF}'))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
    });
    if text.is_ascii() && !text.contains('\x1A') {
        return text;
    }
    text.chars().filter_map(plain_char).collect()
}

fn plain_char(typed: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match typed {
        _ if is_invisible(typed) => None,
        '！'..='～' => char::from_u32(typed as u32 - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '−' | '–' | '‐' | '‑' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        _ if typed.is_whitespace() && !typed.is_ascii() => Some(' '),
        _ => Some(typed),
    }
}

/// Ctrl-Z, a stray byte order mark, and the zero-width marks that come along with pasted text.
pub(crate) fn is_invisible(typed: char) -> bool {
    matches!(typed, '\x1A' | '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}')
}

/// The words and numbers of a normalized line. Brackets and quotes only part them, so a printed
/// Python list reads like a grid.
pub(crate) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
    };
    line.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether a normalized line opens or closes a Markdown code block.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || line.starts_with("~~~")
}

/// `12`, `+12`, `012` or, as spreadsheets and NumPy write it, `12.0` and `1.200e+01`.
///
/// Every digit must be written out, because `1.2E+04` may have been rounded.
pub(crate) fn whole_number(token: &str) -> Option<u64> {
    token.parse().ok().or_else(|| {
        let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // Without its sign, `1e0` is as likely a hexadecimal label.
        let has_sign = mantissa == token || exponent.starts_with('+');
        let (shifted, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
        let is_whole = !whole.is_empty() && rest.bytes().all(|digit| digit == b'0');
        (has_sign && is_whole && !mantissa.ends_with('.'))
            .then(|| format!("{whole}{shifted}").parse().ok())?
    })
}

/// Why `token` is no [`whole_number`].
pub(crate) fn describe_bad_number(token: &str) -> String {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let problem = match token.strip_prefix('-') {
        Some(digits) if is_digits(digits) => "is negative",
        None if is_digits(token) => "is too large",
        None if token.contains("E+") && token.parse::<f64>().is_ok() => "may have been rounded",
        _ => "is not a whole number",
    };
    format!("{} {problem}", quote(token))
}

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
