//! The strictest way of reading a program's answers under which the most are right.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;
use tromino::explain::Sample;
use tromino::verify::Fault;
use tromino::{Cell, SettingValue, Size, TileMark};

use super::Search;
use super::candidates::{Candidate, in_other_dialects};
use crate::cli::runner::{Convention, Outcome, Runner, TestCase};

impl Search<'_> {
    pub(super) fn find_answer(
        &mut self,
        found: &Candidate,
        kept: &Convention,
    ) -> Result<Convention> {
        let probes = (0..Candidate::PROBE_COUNT).flat_map(|index| found.probe(index, self.size));
        let mut cases: Vec<_> = probes.collect();
        if found.convention.has_holes() && self.size.k() == Some(2) {
            // A wrong program may still get 2x2 right, and letters only repeat on larger boards.
            for k in [1, 3, 4] {
                cases.push(found.convention.case(Size::from_k(k)?, Some(Cell::new(0, 1)))?);
            }
        }
        self.best_reading(&found.convention, kept, &cases, self.is_usable)
    }

    /// `found`, with the reading that suits its answers to `cases` best.
    pub(super) fn best_reading(
        &mut self,
        found: &Convention,
        kept: &Convention,
        cases: &[TestCase],
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Convention> {
        let mut runs = Vec::new();
        for case in cases {
            runs.push((case.clone(), self.trial(found, case)?));
        }

        // With no right board to go by, the search for one gives the clearest verdict.
        let mut best = Convention { loose: true, ..found.clone() };
        let mut most_right = 0;
        for reading in self.readings(found, kept, &runs) {
            let is_right = |(case, trial): &&(TestCase, Rc<Outcome>)| {
                let same = reading.case(case.size, case.hole);
                same.is_ok_and(|same| {
                    same.is_asked_like(case) && self.is_right(&reading, &same, trial)
                })
            };
            let right = runs.iter().filter(is_right).count();
            if right > most_right && is_usable(&reading) {
                most_right = right;
                best = reading;
            }
        }
        Ok(best)
    }

    /// The ways to read the answers, with the strictest first.
    fn readings(
        &self,
        found: &Convention,
        kept: &Convention,
        runs: &[(TestCase, Rc<Outcome>)],
    ) -> Vec<Convention> {
        let loose = Convention { loose: true, ..found.clone() };
        let mut readings = vec![found.clone()];
        readings.extend(in_other_dialects(kept).filter(|other| other.files == found.files));
        readings.push(loose.clone());
        // A program that counts its tiles and repeats a number has a bug, and not colours.
        let counts_tiles = runs.iter().any(|(_, trial)| trial.board.as_ref().is_some_and(has_ids));
        if counts_tiles || kept.alphabet.is_some() {
            return readings;
        }
        for mark in [TileMark::Shape, TileMark::Colour] {
            if kept.tile_mark.is_some_and(|kept| kept != mark) {
                continue;
            }
            let marked = Convention { tile_mark: Some(mark), ..loose.clone() };
            readings.push(marked.clone());
            let runner = Runner { convention: &marked, ..self.runner };
            for (case, trial) in runs.iter().filter(|(_, trial)| !trial.is_a_flood()) {
                let fault = runner.fault_in(case, &trial.answer[..]).ok().flatten();
                for setting in fault.iter().flat_map(Fault::settings) {
                    if let SettingValue::List(letters) = setting.value() {
                        let alphabet = Some(letters.join(","));
                        readings.push(Convention { alphabet, ..marked.clone() });
                    }
                }
            }
        }
        readings
    }
}

/// Whether the board has a number for each of its tiles, or more numbers than colours would need.
fn has_ids(board: &Sample) -> bool {
    const MOST_COLOURS: u64 = 12;
    let Some(k @ 2..=4) = board.size().k() else { return false };
    let side = 1 << k;
    let cells = (0..side * side).map(|at| Cell::new(at / side, at % side));
    let covered = cells.filter(|&cell| Some(cell) != board.hole());
    let numbers: HashSet<u64> =
        covered.filter_map(|cell| board.label(cell)?.parse().ok()).collect();
    numbers.len() as u64 >= (side * side / 3).min(MOST_COLOURS + 1)
}
