//! The rows of a CSV file that hold something, each with its line number.

use csv::{ByteRecord, Reader, ReaderBuilder};

use crate::support::error::{Error, Result};
use crate::support::input;

pub(super) struct Records<'a> {
    text: &'a [u8],
    reader: Reader<&'a [u8]>,
    delimiter: u8,
    pub(super) fields: ByteRecord,
    /// The line on which `fields` start. The reader's own count misses blank lines and lone CRs.
    pub(super) line: u64,
    line_start: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a [u8], delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader =
            builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text);
        Self { text, reader, delimiter, fields: ByteRecord::new(), line: 1, line_start: 0 }
    }

    /// Moves to the next row that is not empty. False at the end.
    pub(super) fn advance(&mut self) -> Result<bool> {
        loop {
            let start = self.reader.position().byte() as usize;
            if !self.reader.read_byte_record(&mut self.fields).map_err(std::io::Error::from)? {
                return Ok(false);
            }
            let end = self.reader.position().byte() as usize;
            let breaks = self.text[start..].iter().take_while(|byte| b"\r\n".contains(byte));
            let start = start + breaks.count();
            self.line += input::lines(&self.text[self.line_start..start]).count() as u64;
            self.line_start = start;
            self.check_quotes_close(&self.text[start..end])?;
            if self.delimiter == b' ' {
                self.fields = self.fields.iter().filter(|field| !field.is_empty()).collect();
            }
            let is_fence = || input::is_code_fence(&input::normalize(&self.fields[0]));
            if !(self.fields.iter().all(is_blank) || self.fields.len() == 1 && is_fence()) {
                return Ok(true);
            }
        }
    }

    /// A problem with a column of this row.
    pub(super) fn error(&self, (column, message): (usize, String)) -> Error {
        Error::in_table(self.line, Some(column), message)
    }

    /// An open quote would silently take every later job into its field.
    fn check_quotes_close(&self, row: &[u8]) -> Result<()> {
        if input::lines(row.trim_ascii_end()).nth(1).is_some()
            && memchr::memchr_iter(b'"', row).count() % 2 == 1
        {
            let message = "a quote opens here and never closes: close it, or remove it";
            return Err(Error::input(self.line, message));
        }
        Ok(())
    }
}

pub(super) fn is_blank(field: &[u8]) -> bool {
    !field.first().is_some_and(u8::is_ascii_digit) && input::normalize(field).trim().is_empty()
}

/// A table that was typed with full-width commas only, with plain ones in their place.
pub(super) fn with_plain_commas(text: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&text) {
        Ok(typed) if typed.contains('，') && !typed.contains([',', ';', '\t']) => {
            typed.replace('，', ",").into()
        }
        _ => text,
    }
}
