//! Bytes to rows of cells, or to tiles: the one reader of answers.
//!
//! A [`Reading`] says how to take them, and a [`Reader`] hands each row to a [`Sink`]. Binary input is
//! one of the [`arrays`]. Text that is only the answer is [`streamed`]. All that a program printed
//! is held whole for a [`search`]. Both tell a row from other text by [`is_row`]. A line that is no
//! row is worded by [`misfit`] or by [`causes`]. docs/checking.md has the rules.

mod arrays;
mod causes;
mod form;
mod is_row;
mod labels;
mod misfit;
mod passed_over;
mod reading;
mod row;
mod search;
mod sink;
mod streamed;
mod table;

use std::io::Read;

pub(crate) use arrays::{Array, may_be_raw};
pub(super) use causes::likelier_misfit;
pub(crate) use labels::{
    FIRST_NEGATIVE, FIRST_WORD, Labels, canonical, integer, is_same_in_any_answer, out_of_memory,
};
pub(super) use misfit::{run_together, too_few_rows};
pub(crate) use passed_over::PassedOver;
pub(crate) use reading::{MAX_SIDE, Reading, Sizes, too_large};
pub(crate) use row::{columns, with_spaces_for_separator};
pub(super) use search::transcript::MAX_LINES;
pub(crate) use sink::{Form, Sink};
#[cfg(test)]
pub(crate) use streamed::kernel_tests;
pub(crate) use streamed::{Line, Lines, MAX_LINE, Plain};
pub(crate) use table::Table;

use crate::answers::fault::Checked;
use crate::engine::format::{Format, npy::MAGIC};
use crate::support::error::Error;
use crate::support::input;
use crate::support::options::Options;
use crate::support::setting::Setting;

/// The numbers of a tile, with its ID.
const TILE_LEN: usize = 7;
const MAX_SEARCHED_BYTES: usize = 64 << 20;

/// One reading of one answer.
pub(super) struct Reader<'a> {
    pub(super) reading: &'a Reading,
    pub(super) options: &'a Options,
    /// It must reject what is no tiling: a search tries its proposals on it.
    pub(super) checker: &'a mut dyn Sink,
    /// If there is one, it gets the answer's rows in place of the checker.
    pub(super) keeper: Option<&'a mut dyn Sink>,
    pub(super) passed_over: &'a mut PassedOver,
}

impl Reader<'_> {
    /// Reads an answer of `len` bytes, if that is known.
    pub(super) fn read(&mut self, input: &mut (dyn Read + Send), len: Option<u64>) -> Checked {
        let options = self.options;
        let magic = input::read_head(input, MAGIC.len())?;
        let input = &mut magic.as_slice().chain(input);
        match self.reading.format.or((magic == MAGIC).then_some(Format::Npy)) {
            Some(Format::Npy) => arrays::read_header(input)?.read(input, options, self.sink()),
            Some(Format::Raw) => {
                let head = input::read_head(input, arrays::raw::HEAD + 1)?;
                let len =
                    if head.len() <= arrays::raw::HEAD { Some(head.len() as u64) } else { len };
                let array = arrays::raw::find_array(&head, len, self.reading)?;
                array.read(&mut head.as_slice().chain(input), options, self.sink())
            }
            _ => self.read_text(input, len),
        }
    }

    fn read_text(&mut self, input: &mut (dyn Read + Send), len: Option<u64>) -> Checked {
        let mut input = input::decode(input)?;
        let mut bytes = input::read_head(&mut input, arrays::TELLING_BYTES)?;
        if bytes.contains(&0) || bytes.starts_with(b"\x1F\x8B") {
            let advice = "this is neither text nor npy: a compressed file needs unpacking, and a \
                          raw array must be named as one";
            return Err(Error::setting(advice)
                .suggesting([Setting::text("format", Format::Raw)])
                .into());
        }
        if !self.reading.is_loose {
            return self.stream(&mut bytes.as_slice().chain(input));
        }
        bytes.try_reserve(len.unwrap_or(0).min(MAX_SEARCHED_BYTES as u64) as usize).ok();
        input.take(MAX_SEARCHED_BYTES as u64).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_SEARCHED_BYTES {
            let limit = "a program's whole output is searched up to 64 MiB: give only the board";
            return Err(Error::limit(limit).into());
        }
        // What has nothing like a grid or a list in it may still be a single cell.
        if self.search(&bytes)? { Ok(()) } else { self.stream(&mut &bytes[..]) }
    }

    /// Where the answer's rows go.
    fn sink(&mut self) -> &mut dyn Sink {
        match &mut self.keeper {
            Some(keeper) => *keeper,
            None => self.checker,
        }
    }
}
