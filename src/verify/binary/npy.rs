//! Reading the header of any two-dimensional integer array that NumPy writes.

use std::io::Read;

use super::{Integer, check_rows};
use crate::error::Error;
use crate::format::npy::MAGIC;
use crate::input;
use crate::options::Options;
use crate::verify::fault::Checked;
use crate::verify::{Fault, FaultKind, Hole};

/// NumPy's own reader stops at 10,000 bytes.
const MAX_HEADER: u64 = 64 << 10;

pub(in crate::verify) fn check_npy(input: &mut dyn Read, options: &Options) -> Checked<Hole> {
    let header = read_header(input)?;
    let integer = integer_type(&header)?;
    let is_transposed = match value_of(&header, "fortran_order") {
        Some(value) if value.starts_with("True") => true,
        Some(value) if value.starts_with("False") => false,
        _ => return Err(damaged("has no fortran_order").into()),
    };
    match shape(&header).ok_or_else(|| damaged("has no readable shape"))?[..] {
        [rows, cols] if rows == cols && rows.is_power_of_two() => {
            check_rows(input, rows, integer, is_transposed, options)
        }
        ref shape => {
            let shape = input::printable(&format!("{shape:?}"), 60);
            let detail = format!("the array's shape is {shape}, not 2^k by 2^k");
            Err(Fault::new(FaultKind::WrongSize, detail).into())
        }
    }
}

fn damaged(problem: &str) -> Error {
    Error::setting(format!("the npy header {problem}: save the array again with numpy.save"))
}

fn read_header(mut input: &mut dyn Read) -> Checked<String> {
    if input::read_head(&mut input, MAGIC.len())? != MAGIC {
        return Err(
            Error::setting("this is not an npy file: leave the format to be detected").into()
        );
    }
    let mut take = |len: usize| -> Checked<Vec<u8>> {
        let bytes = input::read_head(&mut input, len)?;
        if bytes.len() < len {
            return Err(Fault::new(FaultKind::CutOff, "the file ends inside its npy header").into());
        }
        Ok(bytes)
    };
    let length_bytes = match take(2)?[0] {
        1 => 2,
        2 | 3 => 4,
        version => return Err(damaged(&format!("has version {version}, not 1 to 3")).into()),
    };
    let len = take(length_bytes)?.iter().rev().fold(0, |len, &byte| len << 8 | u64::from(byte));
    if len > MAX_HEADER {
        return Err(Error::limit(format!(
            "the npy header claims {len} bytes: the limit is 64 KiB"
        ))
        .into());
    }
    Ok(String::from_utf8_lossy(&take(len as usize)?).replace('"', "'"))
}

/// The rest of the header's Python dictionary, from the value of `key`.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = header.split_once(&format!("'{key}'"))?;
    Some(rest.trim_start().strip_prefix(':')?.trim_start())
}

fn integer_type(header: &str) -> Result<Integer, Error> {
    let value = value_of(header, "descr").ok_or_else(|| damaged("has no descr"))?;
    let name = value.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
    match name.unwrap_or_default().as_bytes() {
        &[
            order @ (b'<' | b'>' | b'|'),
            kind @ (b'i' | b'u'),
            size @ (b'1' | b'2' | b'4' | b'8'),
        ] => Ok(Integer {
            bytes: (size - b'0').into(),
            is_signed: kind == b'i',
            is_big_endian: order == b'>',
        }),
        _ => Err(Error::setting(format!(
            "the array holds {}, not integers: save it with .astype(int)",
            name.map_or("records".to_owned(), input::quote)
        ))),
    }
}

fn shape(header: &str) -> Option<Vec<u64>> {
    let (lengths, _) = value_of(header, "shape")?.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote long integers with an L.
    input::tokens(lengths).map(|length| length.trim_end_matches('L').parse().ok()).collect()
}
