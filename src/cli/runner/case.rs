//! The inputs that a solver gets, which are those of a batch.

use anyhow::{Result, bail};
use tromino::batch::{Batch, Holes, Jobs};
use tromino::judge::{Dialect, Statement};
use tromino::{Cell, Size};

/// The cells of k = 16, whose answer takes 46 GB.
const MAX_CELLS: u128 = 1 << 32;

#[derive(Clone)]
pub struct TestCase {
    pub input: String,
    pub size: Size,
    pub hole: Option<Cell>,
    pub(super) statement: Statement,
    pub(super) answer_len: u64,
}

impl TestCase {
    /// An answer that is searched or compared is held in memory.
    pub(super) const MAX_HELD_BYTES: u64 = 64 << 20;

    /// One for each of these holes; or only one, if the dialect's boards have none.
    pub fn all_of(size: Size, holes: Holes, dialect: &Dialect) -> Result<Vec<Self>> {
        if u128::from(size.rows()) * u128::from(size.cols()) > MAX_CELLS {
            bail!("a {size} board is too large to run a program on: the limit is k = 16");
        }
        let holes = if Self::have_holes(dialect) { holes } else { Holes::none() };
        let batch = Batch::for_dialect(Jobs::generate(&[size], holes)?, dialect.clone());
        let case = |input: String| {
            let statement = Statement::read(dialect, input.as_bytes())?;
            let hole = statement.cases()[0].and_then(|board| board.hole());
            let answer_len = statement.clone().into_answer().byte_len()? as u64;
            Ok(Self { input, size, hole, statement, answer_len })
        };
        batch.inputs()?.map(case).collect()
    }

    pub fn have_holes(dialect: &Dialect) -> bool {
        Size::from_k(1).is_ok_and(|size| Holes::all().suit(size, Some(dialect)))
    }
}
