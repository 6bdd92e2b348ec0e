//! Bytes to rows of cells, or to tiles: the one reader of answers.
//!
//! A [`Reading`] says how to take them, and [`read`] hands each row to a [`Sink`]. Only the form of
//! the input decides what is read, never whether it is a tiling. docs/checking.md has the rules.
//!
//! Text is streamed by [`lines`] from below its [`titles`], or else held whole for a [`search`].
//! Either way a line becomes cells as a [`row`].

mod array;
mod blocks;
mod chunk;
mod form;
#[cfg(test)]
pub(crate) mod kernel_tests;
mod labels;
mod lines;
mod misfit;
mod npy;
mod numbers;
mod passed_over;
mod raw;
mod reading;
mod row;
mod search;
mod sink;
mod table;
mod text;
mod titles;
mod transcript;

use std::io::Read;

pub(crate) use array::{Array, may_be_raw};
pub(crate) use labels::{FIRST_NEGATIVE, FIRST_WORD, Labels, canonical, integer, out_of_memory};
pub(crate) use lines::{Line, Lines, MAX_LINE};
pub(crate) use misfit::{Cause, Misfit, likelier_misfit, run_together, too_few_rows};
pub(crate) use passed_over::PassedOver;
pub(crate) use reading::{MAX_SIDE, Reading, Sizes, too_large};
pub(crate) use row::{columns, with_spaces_for_separator};
pub(crate) use sink::{Form, Sink, Stop};
pub(crate) use table::Table;

use crate::engine::format::{Format, npy::MAGIC};
use crate::support::input;
use crate::support::options::Options;

/// Reads an answer of `len` bytes, if that is known, into the sink that `start` makes for its form.
pub(crate) fn read<S: Sink>(
    mut input: &mut (dyn Read + Send),
    len: Option<u64>,
    reading: &Reading,
    passed_over: &mut PassedOver,
    options: &Options,
    start: impl Fn(Form) -> sink::Outcome<S, S>,
) -> sink::Outcome<S::Output, S> {
    let magic = input::read_head(&mut input, MAGIC.len())?;
    let input = &mut magic.as_slice().chain(input);
    match reading.format.or((magic == MAGIC).then_some(Format::Npy)) {
        Some(Format::Npy) => npy::read_header(input)?.read(input, options, start),
        Some(Format::Raw) => {
            let head = input::read_head(input, raw::HEAD + 1)?;
            let len = if head.len() <= raw::HEAD { Some(head.len() as u64) } else { len };
            let array = raw::find_array(&head, len, reading)?;
            array.read(&mut head.as_slice().chain(input), options, start)
        }
        _ => text::read(input, reading, passed_over, options, start),
    }
}
