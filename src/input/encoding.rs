//! The encodings that are read. The set is promised, and closed.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::read_head;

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

/// A line that is not UTF-8 comes from Windows: in Chinese, or else in a western language.
pub(crate) fn decode_line(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line).map(Cow::Borrowed).unwrap_or_else(|_| {
        GBK.decode_without_bom_handling_and_without_replacement(line)
            // Digits between Latin-1 no-break spaces decode too, as characters that nobody types.
            .filter(|text| text.chars().all(|c| c <= '\u{FFFF}'))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
    })
}
