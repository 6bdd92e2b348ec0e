//! Holding all that a program printed to a judge's input, but not to its conventions.

use std::io::Read;

use crate::answers::judge::Statement;
use crate::answers::verify::{Fault, Verifier};
use crate::engine::format::{Fields, Format};
use crate::support::error::{Error, Result};
use crate::support::options::Options;

impl Statement {
    /// As [`Statement::check`], but [searches](Verifier::with_loose) `output` for a tiling of the
    /// right size and hole, under any mark for the hole. There must be one case.
    pub fn check_loosely(
        &self,
        output: impl Read + Send,
        options: &Options,
    ) -> Result<Option<Fault>> {
        let dialect = &self.dialect;
        let style = &self.dialect.style;
        let board = match self.cases[..] {
            _ if dialect.rules.tile_line == Some(Fields::Elbow) => {
                let name = dialect.name();
                return Err(Error::setting(format!(
                    "the lines of {name} cannot be told from other numbers, so they are not searched for"
                )));
            }
            [Some(board)] => board,
            [None] => return self.check(output, options),
            _ => {
                return Err(Error::setting(
                    "a program's output is searched for one case at a time",
                ));
            }
        };
        let mut verifier = Verifier::for_problem(board.problem, style)
            .with_loose(true)
            .with_base(dialect.rules.base)?;
        if style.format != Format::Tiles {
            // A list of tiles will do in place of a grid.
            verifier.reading.format = None;
        }
        Ok(verifier.verify(output, options)?.fault().cloned().map(|mut fault| {
            fault.detail += &dialect.how_cells_are_named(&fault, board.size());
            fault
        }))
    }
}
