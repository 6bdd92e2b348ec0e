//! What the test files share.

#![allow(dead_code, reason = "each test file uses its own part of this module")]

#[cfg(feature = "cli")]
pub mod command;
pub mod reference;
pub mod saved;
pub mod tilings;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reference::Problem;
use tromino::verify::{Verdict, Verifier};
use tromino::{Board, Cell, Options, Output};

pub fn board(problem: &Problem) -> Board {
    Board::new(problem.k, Cell::new(problem.hole.0, problem.hole.1))
        .unwrap()
        .with_quadrants(problem.quadrants().parse().unwrap())
        .with_numbering(problem.numbering.parse().unwrap())
        .unwrap()
}

pub fn bytes(output: &Output) -> Vec<u8> {
    let mut bytes = Vec::new();
    output.write_to(&mut bytes, &Options::new()).unwrap();
    bytes
}

pub fn string(output: &Output) -> String {
    String::from_utf8(bytes(output)).unwrap()
}

/// As `assert_eq!`, but shows only the first difference of what may be megabytes.
#[track_caller]
pub fn assert_same(actual: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
    let (actual, expected) = (actual.as_ref(), expected.as_ref());
    if actual != expected {
        let at = actual.iter().zip(expected).take_while(|(a, b)| a == b).count();
        let near = |bytes: &[u8]| {
            bytes[at.saturating_sub(30)..bytes.len().min(at + 30)].escape_ascii().to_string()
        };
        panic!(
            "differ at byte {at} of {} and {}:\n{}\n{}",
            actual.len(),
            expected.len(),
            near(actual),
            near(expected)
        );
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_time: 10_000,
        ..Default::default()
    }
}

pub const NUMBERINGS: [&str; 3] = ["preorder", "postorder", "row-major"];

/// Any hole and quadrant order, with one of these sizes and numberings.
pub fn problems(
    ks: std::ops::RangeInclusive<u32>,
    numberings: &'static [&'static str],
) -> impl Strategy<Value = Problem> {
    let order = Just([0, 1, 2, 3]).prop_shuffle();
    (ks, any::<(u64, u64)>(), order, prop::sample::select(numberings)).prop_map(
        |(k, (row, col), order, numbering)| Problem {
            k,
            hole: (row % (1 << k), col % (1 << k)),
            order,
            numbering,
        },
    )
}

/// The names in a folder, sorted.
pub fn listing(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn verdict(verifier: &Verifier, input: impl AsRef<[u8]>) -> Verdict {
    verifier.verify(input.as_ref(), &Options::new()).unwrap()
}

/// The hole of an answer whose format is detected, if the answer is valid.
pub fn verified_hole(input: impl AsRef<[u8]>) -> Option<(u64, u64)> {
    verdict(&Verifier::new(), input).hole().map(|hole| (hole.row(), hole.col()))
}

/// The verdict's line must hold `words`.
#[track_caller]
pub fn assert_verdict(verifier: &Verifier, input: impl AsRef<[u8]>, words: &str) {
    let line = verdict(verifier, input).to_string();
    assert!(line.contains(words), "no {words:?} in {line:?}");
}
