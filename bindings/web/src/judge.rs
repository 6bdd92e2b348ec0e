//! A board as a judge's input states it.

use serde_json::json;
use tromino::judge::{Dialect, Statement};
use tromino::{Error, Numbering, Rectangle};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::{pair, sides};

#[wasm_bindgen]
impl Board {
    /// The judge's `input` for this board, and the `numbering` of its answer; or else a `refusal`.
    pub fn for_judge(&self, dialect: &str) -> Result<String, JsError> {
        let board = self.tiling()?;
        let dialect: Dialect = dialect.parse()?;
        let outcome =
            match (dialect.input_for_size(board.size(), board.hole()), statement(board, dialect)) {
                (Err(_), _) => json!({"refusal": "board"}),
                (_, Err(_)) if board.variant() != 0 => json!({"refusal": "variant"}),
                (_, Err(_)) => json!({"refusal": "numbering"}),
                (Ok(input), Ok(statement)) => {
                    let numbering = statement.cases()[0].unwrap_or(board).numbering();
                    json!({"input": on_one_line(&input), "numbering": numbering.to_string()})
                }
            };
        Ok(outcome.to_string())
    }
}

/// The size and the hole that a judge's input names. Unless that is one tiled board: a `slip`, which
/// may be empty.
#[wasm_bindgen]
pub fn read_input(dialect: &str, input: &str) -> Result<String, JsError> {
    let statement = Statement::read(&dialect.parse()?, input.as_bytes());
    let board = match statement.as_ref().map(Statement::cases) {
        Ok([Some(board)]) => json!({"size": sides(board.size()), "hole": board.hole().map(pair)}),
        Ok(_) => json!({"slip": ""}),
        Err(Error::Input { message, .. }) => json!({ "slip": message }),
        Err(error) => json!({"slip": error.to_string()}),
    };
    Ok(board.to_string())
}

pub(crate) fn statement(board: Rectangle, mut dialect: Dialect) -> tromino::Result<Statement> {
    // The default leaves a dialect its own numbering.
    if board.numbering() != Numbering::default() {
        dialect = dialect.with_numbering(board.numbering());
    }
    Statement::new(&dialect.with_variant(board.variant())?, board.size(), board.hole())
}

pub(crate) fn on_one_line(input: &str) -> String {
    input.split_whitespace().collect::<Vec<_>>().join(" ")
}
