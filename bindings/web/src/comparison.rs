//! How an answer differs from the expected one.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use tromino::Cell;
use tromino::explain::{Aspect, Sample, cases_in, lines_of};
use wasm_bindgen::prelude::*;

use crate::{pair, sides};

/// How much of a line is shown, and how much of that comes before the first difference.
const SHOWN_CHARS: usize = 48;
const CHARS_BEFORE: usize = 24;

/// The first way in which the two differ. Pasted text has lost its encoding and its line ends, so
/// those count only if both `are_files`.
#[wasm_bindgen]
pub fn compare(answer: &[u8], expected: &[u8], are_files: bool) -> String {
    let (Ok(our_lines), Ok(their_lines)) = (lines_of(answer), lines_of(expected)) else {
        return json!({"aspect": "unreadable"}).to_string();
    };
    let lines = [our_lines, their_lines];
    let outcome = if are_files && answer == expected {
        json!({"aspect": "same-bytes"})
    } else if lines[0] == lines[1] {
        json!({"aspect": if are_files { "line-ends" } else { "same-text" }})
    } else {
        let expected_cases = boards_in(&lines[1]);
        let has_cases = expected_cases.len() > 1
            && expected_cases.iter().all(|board| tiling_in(board.as_bytes()).is_some());
        let difference = match has_cases {
            true => first_other_case(&boards_in(&lines[0]), &expected_cases),
            false => between_boards(answer, expected),
        };
        difference.unwrap_or_else(|| first_other_line(&lines))
    };
    outcome.to_string()
}

fn boards_in(lines: &[String]) -> Vec<String> {
    let text_of = |case: RangeInclusive<u64>| {
        lines[*case.start() as usize - 1..*case.end() as usize].join("\n")
    };
    cases_in(&lines.join("\n")).into_iter().map(text_of).collect()
}

fn tiling_in(bytes: &[u8]) -> Option<Sample> {
    let is_tiling = |sample: &Sample| sample.fault().is_none();
    let strict = Sample::read(bytes).ok().filter(is_tiling);
    strict.or_else(|| Sample::read_loose(bytes).ok().filter(is_tiling))
}

/// `None` if they differ only in the text around the cells.
fn between_boards(answer: &[u8], expected: &[u8]) -> Option<Value> {
    let Some(theirs) = tiling_in(expected) else {
        return Some(json!({"aspect": "broken-expected"}));
    };
    let Some(ours) = tiling_in(answer) else { return Some(json!({"aspect": "broken-answer"})) };
    let found = ours.compare(&theirs).filter(|found| found.aspect() != Aspect::Spacing)?;
    Some(json!({
        "aspect": found.aspect().to_string(),
        "cell": found.cell().map(pair),
        "sides": ([ours, theirs].map(|sample| describe(&sample, found.cell()))),
    }))
}

fn first_other_case(ours: &[String], theirs: &[String]) -> Option<Value> {
    (0..ours.len().max(theirs.len())).find_map(|index| {
        let mut difference = match (ours.get(index), theirs.get(index)) {
            (Some(ours), Some(theirs)) => between_boards(ours.as_bytes(), theirs.as_bytes())?,
            _ => json!({"aspect": "case-count"}),
        };
        difference["case"] = json!(index + 1);
        Some(difference)
    })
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
