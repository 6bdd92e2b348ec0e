//! Reading the header of any integer array that NumPy writes.

use std::io::Read;

use super::{Array, IntegerType};
use crate::answers::fault::{Fault, FaultKind, Stop};
use crate::engine::board::Size;
use crate::engine::format::Format;
use crate::engine::format::npy::MAGIC;
use crate::support::error::Error;
use crate::support::input;
use crate::support::quoting;

/// NumPy's own reader stops at 10,000 bytes.
const MAX_HEADER: u64 = 64 << 10;

pub(in crate::answers) fn read_header(input: &mut dyn Read) -> Result<Array, Stop> {
    let header = read_dictionary(input)?;
    let integer = integer_type(&header)?;
    let is_transposed = match value_of(&header, "fortran_order") {
        Some(value) if value.starts_with("True") => true,
        Some(value) if value.starts_with("False") => false,
        _ => return Err(damaged("has no fortran_order").into()),
    };
    let (layers, rows, cols) =
        match shape(&header).ok_or_else(|| damaged("has no readable shape"))?[..] {
            [rows @ (1..), cols @ (1..)] => (None, rows, cols),
            [_, _, _] if is_transposed => {
                return Err(Error::setting(
                "the boards are interleaved in Fortran order: save numpy.ascontiguousarray of them",
            )
            .into());
            }
            [layers @ (1..), rows @ (1..), cols @ (1..)] => (Some(layers), rows, cols),
            ref shape => {
                let shape = quoting::printable(&format!("{shape:?}"), 60);
                return Err(Fault::new(
                    FaultKind::WrongSize,
                    format!("the array's shape is {shape}, not rows by columns"),
                )
                .into());
            }
        };
    Ok(Array { format: Format::Npy, size: Size::new(rows, cols)?, layers, integer, is_transposed })
}

fn damaged(problem: &str) -> Error {
    Error::setting(format!("the npy header {problem}: save the array again with numpy.save"))
}

fn read_dictionary(mut input: &mut dyn Read) -> Result<String, Stop> {
    if input::read_head(&mut input, MAGIC.len())? != MAGIC {
        return Err(
            Error::setting("this is not an npy file: leave the format to be detected").into()
        );
    }
    let mut take = |len: usize| -> Result<Vec<u8>, Stop> {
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

fn integer_type(header: &str) -> Result<IntegerType, Error> {
    let value = value_of(header, "descr").ok_or_else(|| damaged("has no descr"))?;
    let name = value.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
    name.and_then(parse_type).ok_or_else(|| {
        let held = name.map_or("records".to_owned(), quoting::quote);
        Error::setting(format!("the array holds {held}, not integers: save it with .astype(int)"))
    })
}

/// Any of NumPy's spellings: `<u4`, `u4`, `=I` or `uint32`.
fn parse_type(name: &str) -> Option<IntegerType> {
    let code = name.strip_prefix(['<', '>', '|', '=']).unwrap_or(name);
    let is_big_endian =
        name.starts_with('>') || cfg!(target_endian = "big") && !name.starts_with('<');
    let (is_signed, bytes) = match *code.as_bytes() {
        [kind @ (b'i' | b'u'), size] => (kind == b'i', size.wrapping_sub(b'0').into()),
        [letter] => {
            let bytes = match letter.to_ascii_lowercase() {
                b'b' => 1,
                b'h' => 2,
                b'i' => 4,
                b'l' => size_of::<std::ffi::c_long>(),
                b'q' => 8,
                _ => return None,
            };
            (letter.is_ascii_lowercase(), bytes)
        }
        _ => {
            let bits: usize = code.trim_start_matches('u').strip_prefix("int")?.parse().ok()?;
            (!code.starts_with('u'), if bits.is_multiple_of(8) { bits / 8 } else { 0 })
        }
    };
    [1, 2, 4, 8].contains(&bytes).then_some(IntegerType { bytes, is_signed, is_big_endian })
}

fn shape(header: &str) -> Option<Vec<u64>> {
    let (lengths, _) = value_of(header, "shape")?.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote long integers with an L.
    input::tokens(lengths).map(|length| length.trim_end_matches('L').parse().ok()).collect()
}
