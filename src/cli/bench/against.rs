//! Timing people's own solvers beside ours, as a judge would run them.

use std::time::Duration;

use anyhow::Result;
use tromino::Size;
use tromino::batch::Holes;
use tromino::judge::Dialect;

use super::measurement::{Experiment, Measurement, Timing};
use crate::cli::runner::{Program, Runner, TestCase};

/// One to warm up, and one for each run: each with another hole, as far as the board has any.
pub fn cases(k: u32, runs: u16, dialect: &Dialect) -> Result<Vec<TestCase>> {
    // A dialect whose boards have no hole gets the nearest square that has a tiling.
    let side = if TestCase::have_holes(dialect) { 1 << k } else { (1u64 << k).next_multiple_of(6) };
    let mut cases = TestCase::all_of(
        Size::new(side, side)?,
        Holes::random(runs.into(), 0).after_edges(),
        dialect,
    )?;
    // The corners come first, and the random holes last. Even a few runs get some of both.
    if let [_, second, _, fourth, .., last] = &mut cases[..] {
        std::mem::swap(second, fourth);
        std::mem::swap(fourth, last);
    }
    Ok(cases.into_iter().cycle().take(usize::from(runs) + 1).collect())
}

/// The last of `programs` is ours. They take turns on each case, so that a busy machine slows all.
pub fn measure(
    runner: Runner<'_>,
    programs: &[Program],
    k: u32,
    cases: &[TestCase],
    is_cancelled: impl Fn() -> bool,
) -> Result<Vec<Measurement>> {
    let new_row = |program: &Program| Measurement {
        command: Some(program.to_string()),
        threads: None,
        holes: cases[1..].iter().map(|case| case.hole).collect(),
        ..Measurement::new(Experiment::Against, k, "yours", 0, 0, Timing(Vec::new()))
    };
    let mut rows: Vec<_> = programs.iter().map(new_row).collect();
    let ours = programs.len() - 1;
    rows[ours].name = "tromino".to_owned();
    for (run, case) in cases.iter().enumerate() {
        for (index, (row, program)) in rows.iter_mut().zip(programs).enumerate() {
            let Ok(timing) = &mut row.timing else { continue };
            let timeout = if index == ours { Duration::MAX } else { runner.timeout };
            match (Runner { timeout, ..runner }).run(program, case, &is_cancelled)? {
                Ok(success) => {
                    timing.0.extend((run > 0).then_some(success.seconds));
                    row.bytes = success.answer_bytes;
                    row.peak_bytes = row.peak_bytes.max(success.peak_bytes);
                }
                Err(failure) => {
                    let input = case.input.trim_end().replace('\n', " ");
                    row.timing = Err(format!("{}, on the input `{input}`", failure.verdict));
                    row.peak_bytes = None;
                }
            }
        }
    }
    let yardstick = rows[ours].median();
    rows.iter_mut().for_each(|row| row.yardstick = yardstick);
    Ok(rows)
}
