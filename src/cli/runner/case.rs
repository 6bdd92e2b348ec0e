//! One board, as a program is asked for it.

use anyhow::{Result, bail};
use tromino::batch::{Holes, Jobs};
use tromino::judge::Statement;
use tromino::{Cell, Size};

use super::Convention;

/// The cells of k = 16, whose answer takes 46 GB.
const MAX_CELLS: u128 = 1 << 32;

#[derive(Clone)]
pub struct TestCase {
    pub input: String,
    pub arguments: Vec<String>,
    pub size: Size,
    pub hole: Option<Cell>,
    /// Whether the program chooses the hole.
    pub is_hole_open: bool,
    pub(super) statement: Statement,
}

impl TestCase {
    /// One for each of these holes; or only one, if the convention's boards have none.
    pub fn all_of(size: Size, holes: Holes, convention: &Convention) -> Result<Vec<Self>> {
        if u128::from(size.rows()) * u128::from(size.cols()) > MAX_CELLS {
            bail!("a {size} board is too large to run a program on: the limit is k = 16");
        }
        if !convention.has_holes() && convention.suits(size) {
            return Ok(vec![convention.case(size, None)?]);
        }
        // A program that picks its own hole may do so at random, so it gets as many cases.
        let has_holes = convention.has_holes() || convention.leaves_the_hole_open(size);
        let holes = if has_holes { holes } else { Holes::none() };
        let jobs = Jobs::generate(&[size], holes)?;
        // This says why, if the board has no tiling.
        let case = |(size, hole)| {
            tromino::Rectangle::new(size, hole)?;
            convention.case(size, hole)
        };
        jobs.boards().map(case).collect()
    }

    /// Its arguments and its input, for a message.
    pub fn on_one_line(&self) -> String {
        let words = self.arguments.iter().map(String::as_str).chain(self.input.lines());
        crate::cli::text::printable(&words.collect::<Vec<_>>().join(" "))
    }

    /// Whether a program cannot tell the two apart.
    pub fn is_asked_like(&self, other: &Self) -> bool {
        self.input == other.input && self.arguments == other.arguments
    }

    /// The bytes of our own answer.
    pub(super) fn answer_len(&self) -> Result<u64> {
        Ok(self.statement.clone().into_answer().byte_len()? as u64)
    }
}
