//! Reading a statement's input, a number at a time.

use std::collections::VecDeque;
use std::io;

use super::table::Axes;
use super::{Cases, Dialect, Reads};
use crate::engine::board::{Problem, Rectangle, Size};
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::quoting;
use crate::support::setting::Setting;

pub(super) struct Parser<'a> {
    dialect: &'a Dialect,
    /// A line is taken only when a word of it is needed.
    lines: &'a mut dyn Iterator<Item = io::Result<Vec<u8>>>,
    line: u64,
    words: VecDeque<String>,
    case_count: Option<u64>,
    cases: Vec<Option<Rectangle>>,
}

impl<'a> Parser<'a> {
    /// The board of each case. If the input `is_typed_live`, no line after the last case is read.
    pub(super) fn parse(
        dialect: &'a Dialect,
        lines: &'a mut dyn Iterator<Item = io::Result<Vec<u8>>>,
        is_typed_live: bool,
    ) -> Result<Vec<Option<Rectangle>>> {
        let (words, cases) = Default::default();
        let mut parser = Self { dialect, lines, line: 0, words, case_count: None, cases };
        parser.read_cases()?;
        if parser.words.is_empty() && (is_typed_live || !parser.has_more()?) {
            return Ok(parser.cases);
        }
        let extra = &parser.words[0];
        let (quoted, expectation) = (quoting::quote(extra), dialect.expectation());
        let message = format!("extra {quoted} after the last case: {expectation}");
        if dialect.has_several_cases() || input::whole_number(extra).is_none() {
            return Err(parser.error(message));
        }
        let error = parser.error(message + "; it may have several cases");
        let remedy = |cases| [Setting::text("cases", cases)];
        Err(error.suggesting(remedy(Cases::Counted)).suggesting(remedy(Cases::UntilEof)))
    }

    fn read_cases(&mut self) -> Result<()> {
        let Dialect { rules, .. } = self.dialect;
        let names = self.dialect.field_names();
        self.case_count = match rules.cases {
            Cases::One => Some(1),
            Cases::Counted => Some(self.number("T")?),
            Cases::UntilEof => None,
        };
        let shared_size = rules.shares_size.then(|| self.square(names[0])).transpose()?;
        while self.has_another_case()? {
            let problem = if rules.axes == Axes::NoHole {
                let size = Size::new(self.number(names[0])?, self.number(names[1])?);
                Problem::unchecked(size.map_err(|error| self.error(error))?, None)
            } else {
                let size = shared_size.map_or_else(|| self.square(names[0]), Ok)?;
                let stated = [self.coordinate(names[1], size)?, self.coordinate(names[2], size)?];
                Problem::unchecked(size, Some(rules.axes.hole(stated, size.rows())))
            };
            self.cases.push(self.dialect.case_of(problem).map_err(|error| self.error(error))?);
        }
        Ok(())
    }

    fn has_another_case(&mut self) -> Result<bool> {
        match self.case_count {
            Some(count) => Ok((self.cases.len() as u64) < count),
            None => Ok(self.cases.is_empty() || self.has_more()?),
        }
    }

    fn has_more(&mut self) -> Result<bool> {
        while self.words.is_empty() {
            let Some(line) = self.lines.next().transpose()? else { return Ok(false) };
            self.line += 1;
            let line = input::normalize(&line);
            if !input::is_code_fence(&line) {
                self.words.extend(input::tokens(&line).map(String::from));
            }
        }
        Ok(true)
    }

    fn error(&self, message: impl ToString) -> Error {
        Error::input(self.line.max(1), message.to_string())
    }

    fn number(&mut self, name: &str) -> Result<u64> {
        self.has_more()?;
        let problem = match (self.words.pop_front(), self.case_count) {
            (Some(word), _) => match input::whole_number(&word) {
                Some(number) => return Ok(number),
                None => format!("{name} {}", input::describe_bad_number(&word)),
            },
            (None, Some(count @ 2..)) => {
                format!(
                    "the input ends with {name} of case {} of {count} missing",
                    self.cases.len() + 1
                )
            }
            (None, _) => format!("the input ends with {name} missing"),
        };
        Err(self.error(format!("{problem}: {}", self.dialect.expectation())))
    }

    fn square(&mut self, name: &str) -> Result<Size> {
        let number = self.number(name)?;
        let read_as = |reads| match reads {
            Reads::K => Size::from_any_k(number),
            Reads::N => Size::from_side(number),
        };
        read_as(self.dialect.rules.reads).map_err(|error| {
            let other = [Reads::K, Reads::N].into_iter().find(|&reads| read_as(reads).is_ok());
            self.error(error).suggesting(other.map(|reads| Setting::text("reads", reads)))
        })
    }

    /// A row or a column, counted from 0.
    fn coordinate(&mut self, name: &str, size: Size) -> Result<u64> {
        let typed = self.number(name)?;
        let rules = &self.dialect.rules;
        let side = size.rows();
        let (hint, remedy) = match typed.checked_sub(rules.base) {
            Some(coordinate) if coordinate < side => return Ok(coordinate),
            _ if typed <= side => {
                let base = 1 - rules.base;
                (
                    format!("; if the input counts from {base}, say so"),
                    Some(Setting::number("base", base)),
                )
            }
            _ if rules.reads == Reads::N && side <= 32 && typed <= 1 << side => (
                format!("; if {side} is k and not the side N, say so"),
                Some(Setting::text("reads", Reads::K)),
            ),
            _ => (String::new(), None),
        };
        let (first, last) = (rules.base, side - 1 + rules.base);
        let message = format!(
            "{name} {typed} is off the {size} board: {} counts from {first} to {last}{hint}",
            rules.name
        );
        Err(self.error(message).suggesting(remedy))
    }
}
