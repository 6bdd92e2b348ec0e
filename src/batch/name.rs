//! The names that a board's file may have.

use crate::engine::board::{Cell, Problem, Size};
use crate::support::error::Error;
use crate::support::input;
use crate::support::os;
use crate::support::quoting;

/// The longest name that the usual file systems allow.
pub(super) const MAX_FILE_NAME_BYTES: usize = 255;
/// Leaves room for an extension.
const MAX_NAME_BYTES: usize = 250;
const MAX_EXTENSION_BYTES: usize = 16;

pub(super) fn default_for(problem: Problem) -> String {
    let size = problem.size;
    let size = match size.k() {
        Some(k) => format!("k{k}"),
        None if size.rows() == size.cols() => format!("n{}", size.rows()),
        None => format!("n{size}"),
    };
    match problem.hole() {
        Some(hole) => format!("{size}_r{}_c{}", hole.row, hole.col),
        None => size,
    }
}

pub(super) fn with_variant(name: String, variant: Option<u64>) -> String {
    match variant {
        Some(variant) => format!("{name}_v{variant}"),
        None => name,
    }
}

/// Whether this could be the name of a file that no table has named.
pub(super) fn may_be_generated(name: &str) -> bool {
    let prefixes = ["k", "n", "part-", "boards-", ""];
    let mut rests = prefixes.into_iter().filter_map(|prefix| name.strip_prefix(prefix));
    rests.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// A size as a manifest stores it: k for a 2^k square, and else `RxC`.
pub(super) fn size_field(size: Size) -> String {
    size.k().map_or_else(|| size.to_string(), |k| k.to_string())
}

pub(super) fn parse_size(field: &str) -> Option<Size> {
    field.parse().map_or_else(|_| field.parse(), Size::from_k).ok()
}

/// The `row` and `col` of a table.
pub(super) fn hole_fields(problem: Problem) -> String {
    problem.hole().map_or_else(|| "none,none".to_owned(), |hole| hole.to_string())
}

/// The reverse of [`hole_fields`].
pub(super) fn parse_problem(size: Size, row: &str, col: &str) -> Option<Problem> {
    let hole = match (row, col) {
        ("none", "none") => None,
        _ => Some(Cell::new(row.parse().ok()?, col.parse().ok()?)),
    };
    Problem::new(size, hole).ok()
}

pub(super) fn parse_extension(text: &str) -> Result<String, Error> {
    let extension = text.strip_prefix('.').unwrap_or(text);
    let is_plain =
        extension.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if !is_plain
        || !(1..=MAX_EXTENSION_BYTES).contains(&extension.len())
        || extension.eq_ignore_ascii_case("in")
    {
        return Err(Error::setting(format!(
            "{} cannot end an answer's name: use up to {MAX_EXTENSION_BYTES} letters and digits \
             other than \"in\", such as ans",
            quoting::quote(text)
        )));
    }
    Ok(extension.to_owned())
}

/// Whether a name that was read from a manifest or an index stays within the folder.
pub(super) fn is_plain(name: &str) -> bool {
    !name.contains(['/', '\\'])
        && !name.contains(char::is_control)
        && ![".", ".."].contains(&name)
        && !os::is_reserved_name(name)
}

/// The name in a table's field, which is empty if there is none.
pub(super) fn parse(field: &[u8]) -> Result<&str, String> {
    let name = str::from_utf8(field).map_err(
        |_| "the name is not UTF-8, so its letters would be a guess: save the table as CSV UTF-8",
    )?;
    let name = name.trim_matches(|c: char| c.is_whitespace() || input::is_invisible(c));
    // After a comma and a space, the CSV reader leaves quotes in place.
    let unquoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let name = if field.starts_with(b" ") { unquoted.unwrap_or(name) } else { name };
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
    Err(format!("the name {} {problem}", quoting::quote(name)))
}
