//! Timing people's own solvers beside ours, as a judge would run them.

use std::time::Duration;

use anyhow::Result;
use tromino::Size;
use tromino::batch::Holes;

use super::machine;
use super::measurement::{Experiment, Measurement};
use super::timing::Lap;
use crate::cli::progress::Steps;
use crate::cli::runner::{Convention, Program, Runner, TestCase};
use crate::cli::{console, os};

const NO_FIT: &str = "no convention fits it";

/// A program, and the convention that it is run under.
struct Entrant {
    program: Program,
    convention: Convention,
    timeout: Duration,
    /// What its rows have at every size.
    row: Measurement,
}

impl Entrant {
    fn new(name: &str, program: Program, convention: Convention, timeout: Duration) -> Self {
        let (name, command) = (name.to_owned(), Some(program.to_string()));
        let row = Measurement {
            experiment: Experiment::Against,
            name,
            command,
            ..Measurement::default()
        };
        Self { program, convention, timeout, row }
    }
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
            let mut entrant =
                Entrant::new("yours", program, runner.convention.clone(), runner.timeout);
            let Entrant { program, convention, row, .. } = &mut entrant;
            runner.check_can_start(program)?;
            if detects {
                let is_usable = |convention: &Convention| contest.cases(2, convention).is_ok();
                let smallest = ks.iter().min().map(|&k| Size::from_k(k)).transpose()?;
                let found = runner.detect(program, smallest, &is_usable)?;
                if let Some((_, outcome)) = &found.shown {
                    runner.check_copy_was_faithful(program, outcome)?;
                    console::note(format_args!(
                        "{program}: {NO_FIT}; `tromino test --detect` shows why"
                    ));
                    row.failure = Some(NO_FIT.to_owned() + program.note_on_its_copy());
                } else {
                    *convention = found.convention;
                    console::note(format_args!("{program}: detected {}", convention.flags()));
                }
            }
            row.flags = row.failure.is_none().then(|| convention.flags());
            contest.entrants.push(entrant);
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
        contest.entrants.push(Entrant::new("tromino", program, convention, Duration::MAX));

        for entrant in &contest.entrants {
            for &k in ks {
                let cases = contest.cases(k, &entrant.convention)?;
                contest.runner_for(entrant).check_limits(&cases[0])?;
            }
        }
        Ok(contest)
    }

    /// A row for each program. They take turns on each case, so that a busy machine slows all.
    pub fn measure(&self, k: u32, shows_progress: bool) -> Result<Vec<Measurement>> {
        let mut entries = Vec::new();
        for entrant in &self.entrants {
            let cases = self.cases(k, &entrant.convention)?;
            let holes = cases[1..].iter().map(|case| case.hole).collect();
            entries.push((entrant, cases, Measurement { k, holes, ..entrant.row.clone() }));
        }
        let progress = Steps::new(shows_progress, format!("k={k}"), usize::from(self.runs) + 1);
        for run in 0..=usize::from(self.runs) {
            for (entrant, cases, row) in entries.iter_mut().filter(|it| it.2.failure.is_none()) {
                let case = &cases[run];
                let cpu_before = os::childrens_cpu_seconds();
                let outcome = self.runner_for(entrant).run(&entrant.program, case, &|| false)?;
                let cpu_seconds = os::childrens_cpu_seconds().zip(cpu_before).map(|(a, b)| a - b);
                let (seconds, machine_speed) = (outcome.seconds, Some(machine::speed()));
                let lap = Lap { seconds, cpu_seconds, machine_speed, effort: None };
                row.runs.0.extend((run > 0).then_some(lap));
                if outcome.failure.is_some() {
                    self.runner_for(entrant).check_copy_was_faithful(&entrant.program, &outcome)?;
                    let (input, note) = (case.on_one_line(), entrant.program.note_on_its_copy());
                    row.failure =
                        Some(format!("{}, on the input `{input}`{note}", outcome.verdict));
                } else {
                    row.bytes = outcome.answer_len;
                }
            }
            progress.advance();
        }

        let yardstick = entries.last().and_then(|(.., ours)| ours.median());
        let mut rows = Vec::new();
        for (entrant, cases, mut row) in entries {
            if row.failure.is_none() {
                row.peak_bytes =
                    self.runner_for(entrant).peak_bytes(&entrant.program, &cases[0])?;
            }
            rows.push(Measurement { yardstick, ..row });
        }
        Ok(rows)
    }

    fn runner_for<'b>(&'b self, entrant: &'b Entrant) -> Runner<'b> {
        Runner { convention: &entrant.convention, timeout: entrant.timeout, ..self.runner }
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
