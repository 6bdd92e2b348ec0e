//! What the test files share.

#![allow(dead_code, unused_imports, reason = "each test file uses its own part of this module")]

#[cfg(feature = "cli")]
pub mod command;
#[cfg(feature = "batch")]
mod jobs;
pub mod rectangles;
pub mod reference;
pub mod saved;
pub mod tilings;
#[cfg(feature = "verify")]
mod verdicts;

#[cfg(feature = "batch")]
pub use jobs::*;
#[cfg(feature = "verify")]
pub use verdicts::*;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rectangles::Oblong;
use reference::Problem;
use tromino::{Board, Cell, Options, Output, Rectangle, Size, Writer};

pub fn board(problem: &Problem) -> Board {
    Board::new(problem.k, Cell::new(problem.hole.0, problem.hole.1))
        .unwrap()
        .with_quadrants(problem.quadrants().parse().unwrap())
        .with_numbering(problem.numbering.parse().unwrap())
        .unwrap()
}

fn try_rectangle(oblong: &Oblong) -> tromino::Result<Rectangle> {
    let order = Problem { order: oblong.order, ..Problem::new(0, (0, 0)) }.quadrants().parse()?;
    let hole = oblong.hole.map(|(row, col)| Cell::new(row, col));
    let board = Rectangle::new(Size::new(oblong.rows, oblong.cols)?, hole)?;
    board.with_quadrants(order).with_variant(oblong.variant)
}

pub fn rectangle(oblong: &Oblong) -> Rectangle {
    try_rectangle(oblong).unwrap()
}

/// Any board that is cut into blocks: often a thin one, and half the time a variant.
pub fn oblongs(longest: u64) -> impl Strategy<Value = Oblong> {
    let side = move || prop_oneof![1 => 2..8u64, 3 => 2..=longest];
    let square = (1..=longest.ilog2()).prop_map(|k| (1 << k, 1 << k));
    let size = prop_oneof![4 => (side(), side()), 1 => square];
    (size, any::<(u64, u64)>(), Just([0, 1, 2, 3]).prop_shuffle(), any::<Option<u64>>())
        .prop_map(|((rows, cols), (row, col), order, variant)| {
            let hole = (rows % 3 != 0 && cols % 3 != 0).then_some((row % rows, col % cols));
            Oblong { rows, cols, hole, order, variant: variant.unwrap_or(0) }
        })
        .prop_filter("no tiling", |oblong| {
            try_rectangle(oblong)
                .is_ok_and(|board| board.size().k().is_none() || board.variant() > 0)
        })
}

/// Any writer. Threads start only for megabytes, and have tests of their own.
pub fn writers() -> impl Strategy<Value = Options> {
    let writers = prop::sample::select(&[Writer::Auto, Writer::Buffered, Writer::Mmap][..]);
    writers.prop_map(|writer| Options::new().with_writer(writer))
}

/// Checks the size, the stream and a file against `expected`, which leaves out any npy header.
pub fn check_output(output: &Output, expected: &[u8], header: usize, options: &Options) {
    assert_eq!(output.byte_len().unwrap(), (header + expected.len()) as u128);
    let mut streamed = Vec::new();
    output.write_to(&mut streamed, &options.clone().with_writer(Writer::Buffered)).unwrap();
    assert_same(&streamed[header..], expected);
    let folder = tempfile::tempdir().unwrap();
    output.write_path(folder.path().join("board"), options).unwrap();
    assert_same(std::fs::read(folder.path().join("board")).unwrap(), streamed);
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

/// Each way out that an error suggests.
pub fn ways_out(error: &tromino::Error) -> Vec<String> {
    error.remedies().iter().map(|settings| flags(settings)).collect()
}

fn flags(settings: &[tromino::Setting]) -> String {
    settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
