//! Reading a statement's input, a number at a time.

use super::table::Axes;
use super::{Cases, Dialect, Reads};
use crate::engine::board::{Board, Cell, Problem, Rectangle, Size};
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::remedy::Remedy;

/// The number that the input owes next.
#[derive(Clone, Copy)]
enum Next {
    Count,
    /// k, N, or the rows of a board with no hole.
    Size,
    Cols(u64),
    First(Size),
    Second(Size, u64),
}

pub(super) struct Parser<'a> {
    dialect: &'a Dialect,
    next: Next,
    case_count: Option<u64>,
    cases: Vec<Option<Rectangle>>,
    line: u64,
}

impl<'a> Parser<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> Self {
        let next = if dialect.rules.cases == Cases::Counted { Next::Count } else { Next::Size };
        let case_count = (dialect.rules.cases == Cases::One).then_some(1);
        Self { dialect, next, case_count, cases: Vec::new(), line: 0 }
    }

    fn is_between_cases(&self) -> bool {
        match self.next {
            Next::Size => !self.dialect.rules.shares_size,
            Next::First(_) => self.dialect.rules.shares_size,
            _ => false,
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.case_count == Some(self.cases.len() as u64) && self.is_between_cases()
    }

    fn next_name(&self) -> &'static str {
        let names = self.dialect.field_names();
        match self.next {
            Next::Count => "T",
            Next::Size => names[0],
            Next::Cols(_) | Next::First(_) => names[1],
            Next::Second(..) => names[2],
        }
    }

    fn error(&self, message: impl ToString) -> Error {
        Error::input(self.line.max(1), message.to_string())
    }

    pub(super) fn feed(&mut self, line: &[u8]) -> Result<()> {
        self.line += 1;
        let line = input::normalize(line);
        if input::is_code_fence(&line) {
            return Ok(());
        }
        input::tokens(&line).try_for_each(|token| self.take(token))
    }

    fn take(&mut self, token: &str) -> Result<()> {
        let dialect = self.dialect;
        if self.is_complete() {
            let may_be_a_case =
                dialect.rules.cases == Cases::One && input::whole_number(token).is_some();
            let hint = if may_be_a_case { "; it may have several cases" } else { "" };
            let token = input::quote(token);
            let expectation = dialect.expectation();
            let error =
                self.error(format!("extra {token} after the last case: {expectation}{hint}"));
            return Err(error.suggesting(may_be_a_case.then_some(Remedy::SeveralCases)));
        }
        let number = input::whole_number(token).ok_or_else(|| {
            let name = self.next_name();
            let problem = input::describe_bad_number(token);
            self.error(format!("{name} {problem}: {}", dialect.expectation()))
        })?;
        self.next = match self.next {
            Next::Count => {
                self.case_count = Some(number);
                Next::Size
            }
            Next::Size if dialect.rules.axes == Axes::NoHole => Next::Cols(number),
            Next::Size => Next::First(self.square(number)?),
            Next::Cols(rows) => {
                self.push(Size::new(rows, number).map_err(|error| self.error(error))?, None)?
            }
            Next::First(size) => Next::Second(size, self.coordinate(number, size)?),
            Next::Second(size, first) => {
                let stated = [first, self.coordinate(number, size)?];
                self.push(size, Some(dialect.rules.axes.hole(stated, size.rows())))?
            }
        };
        Ok(())
    }

    fn push(&mut self, size: Size, hole: Option<Cell>) -> Result<Next> {
        let case = self.dialect.case_of(Problem::unchecked(size, hole));
        self.cases.push(case.map_err(|error| self.error(error))?);
        Ok(if self.dialect.rules.shares_size { Next::First(size) } else { Next::Size })
    }

    fn square(&self, number: u64) -> Result<Size> {
        let as_k = Size::from_any_k(number);
        let as_side = Board::from_side(number, Cell::default()).map(|board| board.0.size());
        let (meant, other, remedy) = match self.dialect.rules.reads {
            Reads::K => (as_k, as_side, Remedy::ReadSide),
            Reads::N => (as_side, as_k, Remedy::ReadExponent),
        };
        meant.map_err(|error| self.error(error).suggesting(other.is_ok().then_some(remedy)))
    }

    /// A row or column as it was typed, counted from 0.
    fn coordinate(&self, typed: u64, size: Size) -> Result<u64> {
        let rules = &self.dialect.rules;
        let side = size.rows();
        let (hint, remedy) = match typed.checked_sub(rules.base) {
            Some(coordinate) if coordinate < side => return Ok(coordinate),
            None => ("; if the input counts from 0, say so".to_owned(), Some(Remedy::Base(0))),
            Some(_) if typed == side => {
                ("; if the input counts from 1, say so".to_owned(), Some(Remedy::Base(1)))
            }
            Some(_) if rules.reads == Reads::N && side <= 32 && typed <= 1 << side => {
                (format!("; if {side} is k and not the side N, say so"), Some(Remedy::ReadExponent))
            }
            Some(_) => (String::new(), None),
        };
        let name = self.next_name();
        let first = rules.base;
        let last = side - 1 + rules.base;
        let message = format!(
            "{name} {typed} is off the {size} board: {} counts from {first} to {last}{hint}",
            rules.name
        );
        Err(self.error(message).suggesting(remedy))
    }

    pub(super) fn finish(self) -> Result<Vec<Option<Rectangle>>> {
        let may_end =
            self.case_count.is_none() && !self.cases.is_empty() && self.is_between_cases();
        if may_end || self.is_complete() {
            return Ok(self.cases);
        }
        let case = match self.case_count {
            Some(count) if count > 1 => format!(" of case {} of {count}", self.cases.len() + 1),
            _ => String::new(),
        };
        let name = self.next_name();
        let expectation = self.dialect.expectation();
        Err(self.error(format!("the input ends with {name}{case} missing: {expectation}")))
    }
}
