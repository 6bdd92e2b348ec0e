//! The names that a board's file may have.

use crate::board::Board;
use crate::{input, os};

/// Leaves room for an extension within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 250;

pub(super) fn default_for(board: &Board) -> String {
    format!("k{}_r{}_c{}", board.k(), board.hole().row, board.hole().col)
}

/// The name in a table's field, which is empty if there is none.
pub(super) fn parse(field: &[u8]) -> Result<&str, String> {
    let name = str::from_utf8(field).map_err(
        |_| "the name is not UTF-8, so its letters would be a guess: save the table as CSV UTF-8",
    )?;
    let name = name.trim_matches(|c: char| c.is_whitespace() || input::is_invisible(c));
    // After a comma and a space, the CSV reader leaves quotes in place.
    let unquoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let name = unquoted.filter(|_| field.starts_with(b" ")).unwrap_or(name);
    let problem = if name.contains(['/', '\\']) || name == "." || name == ".." {
        "would leave the folder: use a plain file name, without / or \\".to_owned()
    } else if name.contains(char::is_control) {
        "holds a line break or another control character: use a plain file name".to_owned()
    } else if name.len() > MAX_NAME_BYTES {
        format!("is too long: the limit is {MAX_NAME_BYTES} bytes")
    } else if os::is_reserved_name(name) {
        "is not allowed as a file name on this system: choose another".to_owned()
    } else {
        return Ok(name);
    };
    Err(format!("the name {} {problem}", input::quote(name)))
}
