//! How an answer differs from the expected one.

use serde_json::{Value, json};
use tromino::Cell;
use tromino::explain::{Aspect, Sample, lines_of};
use wasm_bindgen::prelude::*;

use crate::{pair, sides};

/// How much of a line is shown, and how much of that comes before the first difference.
const SHOWN_CHARS: usize = 48;
const CHARS_BEFORE: usize = 24;

/// The first way in which the two differ. Pasted text has lost its encoding and its line ends, so
/// those count only if both `are_files`.
#[wasm_bindgen]
pub fn compare(answer: &[u8], expected: &[u8], are_files: bool) -> Result<String, JsError> {
    let lines = [lines_of(answer)?, lines_of(expected)?];
    let read = |bytes: &[u8]| {
        let strict = Sample::read(bytes).ok().filter(|sample| sample.fault().is_none());
        strict.or_else(|| Sample::read_loose(bytes).ok())
    };
    let is_tiling = |sample: &Sample| sample.fault().is_none();
    let outcome = if are_files && answer == expected {
        json!({"aspect": "same-bytes"})
    } else if lines[0] == lines[1] {
        json!({"aspect": if are_files { "line-ends" } else { "same-text" }})
    } else {
        match (read(answer).filter(is_tiling), read(expected).filter(is_tiling)) {
            (_, None) => json!({"aspect": "broken-expected"}),
            (None, _) => json!({"aspect": "broken-answer"}),
            (Some(ours), Some(theirs)) => match ours.compare(&theirs) {
                Some(found) if found.aspect() != Aspect::Spacing => json!({
                    "aspect": found.aspect().to_string(),
                    "cell": found.cell().map(pair),
                    "sides": ([ours, theirs].map(|sample| describe(&sample, found.cell()))),
                }),
                _ => first_other_line(&lines),
            },
        }
    };
    Ok(outcome.to_string())
}

fn describe(sample: &Sample, cell: Option<Cell>) -> Value {
    let numbering = sample.numbering().map(|(numbering, quadrants, first)| {
        json!({"name": numbering.to_string(), "quadrants": quadrants.to_string(), "first": first})
    });
    json!({
        "size": sides(sample.size()),
        "hole": sample.hole().map(pair),
        "label": cell.and_then(|cell| sample.label(cell)),
        "numbering": numbering,
    })
}

/// Its number, and the part of it where they first differ. A text that has ended has `null`.
fn first_other_line([ours, theirs]: &[Vec<String>; 2]) -> Value {
    let index = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let lines = [ours.get(index), theirs.get(index)];
    let same_chars = match lines {
        [Some(a), Some(b)] => a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count(),
        _ => 0,
    };
    let start = same_chars.saturating_sub(CHARS_BEFORE);
    let part = |line: &String| line.chars().skip(start).take(SHOWN_CHARS).collect::<String>();
    json!({"aspect": "spacing", "line": index + 1, "texts": lines.map(|line| line.map(part))})
}
