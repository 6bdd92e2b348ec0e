//! A statement's input: reading it, and writing it for a test case.

use std::io::{BufRead, Read};

use super::table::Axes;
use super::{Cases, Dialect, Reads};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::input;

/// About a million cases.
const MAX_INPUT_BYTES: usize = 8 << 20;

impl Dialect {
    /// Reads a statement's whole input, of up to 8 MiB, and returns a board for each case.
    pub fn read(&self, input: impl Read) -> Result<Vec<Board>> {
        let text = input::read_head(&mut input::decode(input)?, MAX_INPUT_BYTES + 1)?;
        if text.len() > MAX_INPUT_BYTES {
            return Err(Error::limit(format!("the input is over 8 MiB; {}", self.expectation())));
        }
        let mut parser = Parser::new(self);
        input::lines(&text).try_for_each(|line| parser.feed(line))?;
        parser.finish()
    }

    /// As [`Dialect::read`], but stops at the line that completes the last case, so that a person
    /// at a terminal need not end the input.
    pub fn read_interactive(&self, input: impl BufRead) -> Result<Vec<Board>> {
        let mut parser = Parser::new(self);
        let mut lines = input.take(MAX_INPUT_BYTES as u64).split(b'\n');
        while let Some(line) = (!parser.is_complete()).then(|| lines.next()).flatten() {
            parser.feed(&line?)?;
        }
        parser.finish()
    }

    /// The input that has `board` as its only case.
    pub(crate) fn statement(&self, board: &Board) -> String {
        let size = if self.row.reads == Reads::K { board.k().into() } else { board.side() };
        let hole = board.hole();
        let place = match self.row.axes {
            Axes::RowCol => [hole.row, hole.col],
            Axes::XyFromBottom => [hole.col, board.side() - 1 - hole.row],
        };
        let [first, second] = place.map(|coordinate| coordinate + self.row.base);
        let count = if self.row.cases == Cases::Counted { "1\n" } else { "" };
        format!("{count}{size}{}{first} {second}\n", self.row.after_size)
    }

    fn expectation(&self) -> String {
        format!("{} reads {}", self.name(), self.input_shape())
    }

    /// The board of that size, with its hole still to be placed.
    fn sized_board(&self, size: u64) -> Result<Board, String> {
        let read_as = |reads| match reads {
            Reads::K => Board::from_typed_k(size, Cell::default()),
            Reads::N => Board::from_side(size, Cell::default()),
        };
        let other = if self.row.reads == Reads::K { Reads::N } else { Reads::K };
        let board = read_as(self.row.reads).map_err(|error| match read_as(other) {
            Ok(_) => format!("{error} (--reads {other} takes it as it is)"),
            Err(_) => error.to_string(),
        })?;
        self.number(board).map_err(|error| error.to_string())
    }

    /// A typed row or column, counted from 0.
    fn coordinate(&self, name: &str, typed: u64, board: &Board) -> Result<u64, String> {
        let (base, side) = (self.row.base, board.side());
        let hint = match typed.checked_sub(base) {
            Some(coordinate) if coordinate < side => return Ok(coordinate),
            None => "; if the input counts from 0, add --base 0".to_owned(),
            Some(_) if typed == side => "; if the input counts from 1, add --base 1".to_owned(),
            Some(_) if self.row.reads == Reads::N && side <= 32 && typed <= 1 << side => {
                format!("; if {side} is k and not the side N, add --reads k")
            }
            Some(_) => String::new(),
        };
        let last = side - 1 + base;
        Err(format!(
            "{name} {typed} is off the {side}x{side} board: {} counts from {base} to {last}{hint}",
            self.name()
        ))
    }
}

/// The number that the input owes next.
#[derive(Clone, Copy)]
enum Next {
    Count,
    Size,
    First(Board),
    Second(Board, u64),
}

struct Parser<'a> {
    dialect: &'a Dialect,
    next: Next,
    case_count: Option<u64>,
    boards: Vec<Board>,
    line: u64,
}

impl<'a> Parser<'a> {
    fn new(dialect: &'a Dialect) -> Self {
        let next = if dialect.row.cases == Cases::Counted { Next::Count } else { Next::Size };
        let case_count = (dialect.row.cases == Cases::One).then_some(1);
        Self { dialect, next, case_count, boards: Vec::new(), line: 0 }
    }

    fn is_complete(&self) -> bool {
        self.case_count == Some(self.boards.len() as u64)
    }

    fn next_name(&self) -> &'static str {
        let [size, first, second] = self.dialect.field_names();
        match self.next {
            Next::Count => "T",
            Next::Size => size,
            Next::First(_) => first,
            Next::Second(..) => second,
        }
    }

    fn feed(&mut self, line: &[u8]) -> Result<()> {
        self.line += 1;
        let line = input::normalize(line);
        if input::is_code_fence(&line) {
            return Ok(());
        }
        input::tokens(&line)
            .try_for_each(|token| self.take(token))
            .map_err(|message| Error::input(self.line, message))
    }

    fn take(&mut self, token: &str) -> Result<(), String> {
        let (dialect, name) = (self.dialect, self.next_name());
        if self.is_complete() {
            let may_be_a_case =
                dialect.row.cases == Cases::One && input::whole_number(token).is_some();
            let hint = if may_be_a_case {
                "; for several cases add --cases counted or until-eof"
            } else {
                ""
            };
            return Err(format!(
                "extra {} after the last case: {}{hint}",
                input::quote(token),
                dialect.expectation()
            ));
        }
        let number = input::whole_number(token).ok_or_else(|| {
            format!("{name} {}: {}", input::describe_bad_number(token), dialect.expectation())
        })?;
        self.next = match self.next {
            Next::Count => {
                self.case_count = Some(number);
                Next::Size
            }
            Next::Size => Next::First(dialect.sized_board(number)?),
            Next::First(board) => Next::Second(board, dialect.coordinate(name, number, &board)?),
            Next::Second(board, first) => {
                let second = dialect.coordinate(name, number, &board)?;
                let hole = match dialect.row.axes {
                    Axes::RowCol => Cell::new(first, second),
                    Axes::XyFromBottom => Cell::new(board.side() - 1 - second, first),
                };
                self.boards.push(board.with_hole(hole).map_err(|error| error.to_string())?);
                Next::Size
            }
        };
        Ok(())
    }

    fn finish(self) -> Result<Vec<Board>> {
        let is_between_cases = matches!(self.next, Next::Size) && !self.boards.is_empty();
        if self.is_complete() || (self.case_count.is_none() && is_between_cases) {
            return Ok(self.boards);
        }
        let case = match self.case_count {
            Some(count) if count > 1 => format!(" of case {} of {count}", self.boards.len() + 1),
            _ => String::new(),
        };
        let message = format!(
            "the input ends with {}{case} missing: {}",
            self.next_name(),
            self.dialect.expectation()
        );
        Err(Error::input(self.line.max(1), message))
    }
}
