//! Bytes to text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::read_head;

/// What an encoding is told from.
enum Evidence<'a> {
    /// The first two bytes of an input.
    Start(&'a [u8]),
    /// A line. Each may have its own, as a program's prompts and its board do.
    Line(&'a [u8]),
}

/// The encodings that are read where there is no byte order mark. The set is promised, and closed.
fn encoding_of(evidence: Evidence<'_>) -> &'static Encoding {
    // Digits between Latin-1 no-break spaces decode too, as characters that nobody types.
    let is_chinese = |line| {
        GBK.decode_without_bom_handling_and_without_replacement(line)
            .is_some_and(|text| text.chars().all(|c| c <= '\u{FFFF}'))
    };
    match evidence {
        Evidence::Start([1..=127, 0]) => UTF_16LE,
        Evidence::Start([0, 1..=127]) => UTF_16BE,
        Evidence::Start(_) => UTF_8,
        Evidence::Line(line) if str::from_utf8(line).is_ok() => UTF_8,
        Evidence::Line(line) if is_chinese(line) => GBK,
        Evidence::Line(_) => WINDOWS_1252,
    }
}

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes are left for [`decode_line`].
pub(crate) fn decode<R: Read>(mut reader: R) -> io::Result<impl Read + use<R>> {
    let head = read_head(&mut reader, 2)?;
    let wide = Some(encoding_of(Evidence::Start(&head))).filter(|&found| found != UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(wide).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(io::Cursor::new(head).chain(reader)))
}

pub(crate) fn decode_line(line: &[u8]) -> Cow<'_, str> {
    encoding_of(Evidence::Line(line)).decode_without_bom_handling(line).0
}
