//! A statement's input: its cases, and its text for a test.

use std::fmt::Write;
use std::io::{BufRead, Read};

use super::parser::Parser;
use super::table::{Axes, Frame};
use super::{Cases, Dialect, Reads};
use crate::engine::board::{Cell, Problem, Rectangle, Size};
use crate::engine::output::{Output, Part, Source};
use crate::support::error::{Error, Result};
use crate::support::input;

/// Room for about a million cases.
const MAX_INPUT_BYTES: usize = 8 << 20;

/// The cases of one input in some dialect. They may have any size, and may have no tiling.
///
/// ```
/// use tromino::{Options, judge::Statement};
///
/// let statement = Statement::read(&"cses2423".parse()?, "2  2 3  3 3".as_bytes())?;
/// let mut answer = Vec::new();
/// statement.into_answer().write_to(&mut answer, &Options::new())?;
/// assert_eq!(answer, b"YES\nABB\nAAB\nNO\n");
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) dialect: Dialect,
    /// `None` for a case that has no tiling.
    pub(crate) cases: Vec<Option<Rectangle>>,
}

impl Statement {
    /// A statement with one case, of any size, whether or not the dialect's input could state it.
    pub fn new(dialect: &Dialect, size: Size, hole: Option<Cell>) -> Result<Self> {
        let case = dialect.case_of(Problem::new(size, hole)?)?;
        Ok(Self { dialect: dialect.clone(), cases: vec![case] })
    }

    /// Reads a whole input, of up to 8 MiB.
    pub fn read(dialect: &Dialect, input: impl Read) -> Result<Self> {
        let limit = || format!("the input is over 8 MiB; {}", dialect.expectation());
        let text = input::read_up_to(input::decode(input)?, MAX_INPUT_BYTES, limit)?;
        let lines = &mut input::lines(&text).map(|line| Ok(line.to_vec()));
        Ok(Self { cases: Parser::parse(dialect, lines, false)?, dialect: dialect.clone() })
    }

    /// As [`Statement::read`], but stops at the line that completes the last case, so that a
    /// person at a terminal need not end the input.
    pub fn read_interactive(dialect: &Dialect, input: impl BufRead) -> Result<Self> {
        let lines = &mut input.take(MAX_INPUT_BYTES as u64).split(b'\n');
        Ok(Self { cases: Parser::parse(dialect, lines, true)?, dialect: dialect.clone() })
    }

    /// The board of each case, or `None` where it has no tiling.
    pub fn cases(&self) -> &[Option<Rectangle>] {
        &self.cases
    }

    /// The output that the judge expects.
    pub fn into_answer(self) -> Output {
        let style = self.dialect.style.clone();
        Output::styled(self, style)
    }
}

/// The answer: each board, and the text that the dialect puts around it.
impl Source for Statement {
    fn count(&self) -> u64 {
        self.cases.len() as u64
    }

    fn part(&self, index: u64) -> Part {
        let (board, frame) = (self.cases[index as usize], self.dialect.rules.frame);
        let before = frame.heading(index, board.is_some()).map(|heading| heading + "\n");
        let after: &[u8] = if frame == Frame::EmptyLineAfter { b"\n" } else { b"" };
        Part { before: before.unwrap_or_default().into(), board, after }
    }
}

impl Dialect {
    /// The input that has this board as its only case. The board need have no tiling.
    pub fn input_for_size(&self, size: Size, hole: Option<Cell>) -> Result<String> {
        let problem = Problem::new(size, hole)?;
        self.check_can_state(problem)?;
        Ok(self.input_text(&[problem]))
    }

    /// The board as this dialect numbers it, or `None` if it has no tiling.
    pub(super) fn case_of(&self, problem: Problem) -> Result<Option<Rectangle>> {
        if !problem.has_tiling() {
            return Ok(None);
        }
        let board = Rectangle::of(problem)?.with_quadrants(self.quadrants);
        board.with_numbering(self.rules.numbering)?.with_variant(self.variant).map(Some)
    }

    pub(crate) fn check_can_state(&self, problem: Problem) -> Result<()> {
        let name = self.name();
        let size = problem.size;
        match (self.rules.axes, problem.hole()) {
            (Axes::NoHole, None) => Ok(()),
            (Axes::NoHole, Some(_)) => {
                Err(Error::setting(format!("the boards of {name} have no hole")))
            }
            (_, Some(_)) if size.k().is_some() => Ok(()),
            _ => Err(Error::setting(format!(
                "the boards of {name} have a hole and a side that is a power of two, unlike this \
                 {size}"
            ))),
        }
    }

    /// The dialect must be able to state these problems, and as many of them.
    pub(crate) fn input_text(&self, problems: &[Problem]) -> String {
        let rules = &self.rules;
        let mut text = String::new();
        if rules.cases == Cases::Counted {
            write!(text, "{}{}", problems.len(), if rules.shares_size { ' ' } else { '\n' }).ok();
        }
        for (index, problem) in problems.iter().enumerate() {
            let (rows, cols) = (problem.size.rows(), problem.size.cols());
            let Some(hole) = problem.hole() else {
                writeln!(text, "{rows} {cols}").ok();
                continue;
            };
            if index == 0 || !rules.shares_size {
                let size = if rules.reads == Reads::K { rows.ilog2().into() } else { rows };
                write!(text, "{size}{}", rules.after_size).ok();
            }
            let [first, second] = rules.axes.stated(hole, rows).map(|at| at + rules.base);
            writeln!(text, "{first} {second}").ok();
        }
        text
    }
}
