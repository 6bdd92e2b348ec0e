//! The one reader of text as people type and save it: statements, grids and job tables.

mod bytes;
mod encoding;
mod lines;
mod numbers;
mod tokens;

pub(crate) use bytes::{fill, read_head, read_up_to};
pub(crate) use encoding::{decode, decode_line};
pub(crate) use lines::{line_spans, lines};
pub(crate) use numbers::{checked_base, describe_bad_number, whole_number};
pub(crate) use tokens::{
    ends_as_a_prompt, is_code_fence, is_error_value, is_hole_mark, is_invisible, is_separator,
    normalize, tokens,
};
