//! A verdict's fields, under the names that every front end gives them.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::Verdict;
use crate::engine::board::Cell;

impl Verdict {
    /// An object with `valid`, `k`, `hole` and `fault`, and whichever apply of `size` (if `k` does
    /// not give it), `passed_over`, `passed_over_in_part`, `earlier_boards`, `valid_boards`,
    /// `boards`, `missing_files`, `first_missing`, `damaged_files`, `first_damaged` and
    /// `missing_shards`. Of a board in parts, `k`, `size` and `hole` are the board's.
    ///
    /// Needs the feature `json`. `advice` ends the fault's message: the caller's words for its
    /// [settings](super::Fault::settings).
    pub fn to_json(&self, advice: &str) -> Value {
        let pair = |cell: Cell| [cell.row, cell.col];
        let fault = self.fault().map(|fault| {
            json!({
                "kind": fault.kind().to_string(),
                "message": format!("{fault}{advice}"),
                "label": fault.label(),
                "cells": fault.cells().iter().copied().map(pair).collect::<Vec<_>>(),
                "line": fault.line(),
            })
        });
        let mut object = json!({
            "valid": self.is_valid(),
            "k": self.k(),
            "hole": self.hole().map(pair),
            "fault": fault,
        });
        if let Some(size) = self.size().filter(|size| size.k().is_none()) {
            object["size"] = json!([size.rows(), size.cols()]);
        }
        let passed_over = &self.passed_over;
        if !passed_over.ranges().is_empty() {
            object["passed_over"] = pairs(passed_over.ranges());
        }
        if !passed_over.in_part.is_empty() {
            object["passed_over_in_part"] = json!(passed_over.in_part);
        }
        if passed_over.earlier_boards > 0 {
            object["earlier_boards"] = json!(passed_over.earlier_boards);
        }
        if let Some(folder) = &self.folder {
            if let Some(board) = folder.board {
                object["k"] = json!(board.size.k());
                object["size"] = json!([board.size.rows(), board.size.cols()]);
                object["hole"] = json!(board.hole().map(pair));
            }
            if !folder.missing_shards.is_empty() {
                object["missing_shards"] = pairs(&folder.missing_shards);
            }
            for (state, files) in [("missing", &folder.missing), ("damaged", &folder.damaged)] {
                object[format!("{state}_files")] = json!(files.count);
                object[format!("first_{state}")] = json!(files.first.as_ref().map(|it| &it.1));
            }
        }
        if let Some((valid, all)) = self.boards() {
            object["valid_boards"] = json!(valid);
            object["boards"] = json!(all);
        }
        object
    }
}

fn pairs(ranges: &[RangeInclusive<u64>]) -> Value {
    ranges.iter().map(|range| json!([range.start(), range.end()])).collect()
}
