//! Timing people's own solvers beside ours, as a judge would run them.

use std::time::Duration;

use anyhow::Result;
use tromino::Size;
use tromino::batch::Holes;

use super::measurement::{Experiment, Measurement};
use super::timing::Lap;
use crate::cli::runner::{Convention, Program, Runner, TestCase};
use crate::cli::{console, os};

/// A program, and the convention that it is run under.
struct Entrant {
    program: Program,
    convention: Convention,
    /// `None` for ours, and for a program that no convention fits.
    flags: Option<String>,
    is_ours: bool,
}

pub struct Contest<'a> {
    runner: Runner<'a>,
    runs: u16,
    /// Ours is the last.
    entrants: Vec<Entrant>,
}

impl<'a> Contest<'a> {
    /// Fails if any program could get no verdict at one of the sizes `ks`.
    pub fn new(
        runner: Runner<'a>,
        programs: Vec<Program>,
        detects: bool,
        ks: &[u32],
        runs: u16,
    ) -> Result<Self> {
        let mut contest = Self { runner, runs, entrants: Vec::new() };
        for program in programs {
            let mut convention = Some(runner.convention.clone());
            if detects {
                let is_usable = |convention: &Convention| contest.cases(2, convention).is_ok();
                let smallest = ks.iter().min().map(|&k| Size::from_k(k)).transpose()?;
                let found = runner.detect(&program, smallest, &is_usable)?;
                convention = found.shown.is_none().then_some(found.convention);
                console::note(match &convention {
                    Some(convention) => format!("{program}: detected {}", convention.flags()),
                    None => format!(
                        "{program}: no convention fits it; `tromino test --detect` shows why"
                    ),
                });
            }
            let flags = convention.as_ref().map(Convention::flags);
            let convention = convention.unwrap_or_else(|| runner.convention.clone());
            contest.entrants.push(Entrant { program, convention, flags, is_ours: false });
        }

        // With one program, ours writes the same kind of answer as it does.
        let convention = match &contest.entrants[..] {
            [only] => only.convention.of_our_judge(),
            _ => runner.convention.of_our_judge(),
        };
        let program = Program::ours(&format!(
            "judge {}{} -j {}",
            convention.dialect()?.name(),
            if convention.files { " --files" } else { "" },
            runner.options.threads()
        ))?;
        contest.entrants.push(Entrant { program, convention, flags: None, is_ours: true });

        for entrant in &contest.entrants {
            for &k in ks {
                let cases = contest.cases(k, &entrant.convention)?;
                contest.runner_for(entrant).check_limits(&cases[0])?;
            }
        }
        Ok(contest)
    }

    /// A row for each program. They take turns on each case, so that a busy machine slows all.
    pub fn measure(&self, k: u32) -> Result<Vec<Measurement>> {
        let mut entries = Vec::new();
        for entrant in &self.entrants {
            let cases = self.cases(k, &entrant.convention)?;
            let name = if entrant.is_ours { "tromino" } else { "yours" };
            let row = Measurement {
                command: Some(entrant.program.to_string()),
                flags: entrant.flags.clone(),
                threads: None,
                holes: cases[1..].iter().map(|case| case.hole).collect(),
                ..Measurement::new(Experiment::Against, k, name, 0, 0)
            };
            let timing = match entrant.flags {
                None if !entrant.is_ours => Err("no convention fits it".to_owned()),
                _ => row.timing,
            };
            entries.push((entrant, cases, Measurement { timing, ..row }));
        }
        for run in 0..=usize::from(self.runs) {
            for (entrant, cases, row) in &mut entries {
                let Ok(timing) = &mut row.timing else { continue };
                let case = &cases[run];
                let cpu_before = os::childrens_cpu_seconds();
                let outcome = self.runner_for(entrant).run(&entrant.program, case, &|| false)?;
                let cpu_seconds = os::childrens_cpu_seconds().zip(cpu_before).map(|(a, b)| a - b);
                timing.0.extend((run > 0).then_some(Lap { seconds: outcome.seconds, cpu_seconds }));
                if outcome.failure.is_some() {
                    let input = case.on_one_line();
                    row.timing = Err(format!("{}, on the input `{input}`", outcome.verdict));
                } else {
                    row.bytes = outcome.answer_len;
                }
            }
        }

        let yardstick = entries.last().and_then(|(.., ours)| ours.median());
        let mut rows = Vec::new();
        for (entrant, cases, mut row) in entries {
            if row.timing.is_ok() {
                row.peak_bytes =
                    self.runner_for(entrant).peak_bytes(&entrant.program, &cases[0])?;
            }
            rows.push(Measurement { yardstick, ..row });
        }
        Ok(rows)
    }

    fn runner_for<'b>(&'b self, entrant: &'b Entrant) -> Runner<'b> {
        let timeout = if entrant.is_ours { Duration::MAX } else { self.runner.timeout };
        Runner { convention: &entrant.convention, timeout, ..self.runner }
    }

    /// One to warm up, and one for each run: each with another hole, as far as the board has any.
    fn cases(&self, k: u32, convention: &Convention) -> Result<Vec<TestCase>> {
        // A convention whose boards have no hole gets the nearest square that has a tiling.
        let side = if convention.prefers_powers_of_two() {
            1 << k
        } else {
            (1u64 << k).next_multiple_of(6)
        };
        let holes = Holes::random(self.runs.into(), 0).after_edges();
        let mut cases = TestCase::all_of(Size::new(side, side)?, holes, convention)?;
        // The corners come first, and the random holes last. Even a few runs get some of both.
        if let [_, second, _, fourth, .., last] = &mut cases[..] {
            std::mem::swap(second, fourth);
            std::mem::swap(fourth, last);
        }
        Ok(cases.into_iter().cycle().take(usize::from(self.runs) + 1).collect())
    }
}
